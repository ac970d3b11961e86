/* VTK's image data, as ParaView opens it: one point for each cell. */
#ifndef KWI_VTI_H
#define KWI_VTI_H

#include <stdio.h>

#include "io/tensor.h"

typedef struct kwi_vti_array {
    const char *name;
    const kwi_tensor *tensor; /* its type and shape; VTK has no f16 */
} kwi_vti_array;

/* Writes all but the values, and gives the place of each array's. `size` is 1 on unused axes. */
void kwi_vti_frame(FILE *stream, const int64_t size[3], const double origin[3],
                   const double spacing[3], const kwi_vti_array *arrays, size_t count,
                   int64_t *offsets);

#endif
