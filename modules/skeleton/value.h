/* The type that a reduction or a scan works in, where the caller has named none. */
#ifndef KWM_VALUE_H
#define KWM_VALUE_H

#include "skeleton/skeleton.h"

/* Sets the skeleton's `natural` type: that of the map's value, or of the first argument if that is
 * wider. It stays without a spelling if the map's text does not tell. */
kw_status kwm_find_natural_type(kw_skeleton *skeleton);

#endif
