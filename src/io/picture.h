/* A plane of values as a PNG. */
#ifndef KWI_PICTURE_H
#define KWI_PICTURE_H

#include "io/tensor.h"

/* `plane` is packed as kw_field_read gives it. Each cell is a pixel, with y upward, and several
 * components show as their length. Values of both signs run from blue through white to red, others
 * from dark to light; what is not finite is green. A single row is drawn as a graph.
 * `range` gets the values at the two ends of the scale. */
kw_status kwi_picture_write(const char *path, const kwi_tensor *plane, int64_t width,
                            int64_t height, double range[2]);

#endif
