/* What the skeletons are measured against. Each program links one of these. */
#ifndef YARDSTICK_H
#define YARDSTICK_H

#include <kernwise.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const char yardstick_name[], yardstick_device[];

/* Sums or scans f32 values, in arrays of a context on its device. */
kw_status yardstick_run(kw_operation operation, kw_field *input, kw_field *output);

#ifdef __cplusplus
}
#endif

#endif
