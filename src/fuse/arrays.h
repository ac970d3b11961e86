/* The part of a survey that looks at flat arrays, results among them. A pass keeps no order between
 * steps, so its launches can take no array that another writes, but for clocks. The operations that
 * follow it are run in order, and so are the deliveries of its results. */
#ifndef KWI_FUSED_ARRAYS_H
#define KWI_FUSED_ARRAYS_H

#include "fuse/survey.h"

/* Finds the clocks, and the launches that need no tap after all. Fails with KW_ERROR_UNSUPPORTED.
 */
kw_status kwi_arrays_survey(kwi_survey *survey);

#endif
