/* NumPy's .npy files of numbers. */
#ifndef KWI_NPY_H
#define KWI_NPY_H

#include <stdio.h>

#include "io/tensor.h"

/* Takes either byte order, Fortran order, and booleans as u8. Free it after a failure too. */
kw_status kwi_npy_read(const char *path, kwi_tensor *tensor);

/* Refuses shapes that differ in more than dimensions of 1. */
kw_status kwi_check_shape(const char *path, const kwi_tensor *found, const kwi_tensor *wanted);

/* As kwi_npy_read, converted to the type of `wanted`, whose shape it must have but for dimensions
 * of 1. */
kw_status kwi_npy_read_like(const char *path, const kwi_tensor *wanted, kwi_tensor *tensor);

/* Checks the shape likewise, and gives the values' type and where they start; or an offset of 0 if
 * they must be reordered, as kwi_npy_read does. */
kw_status kwi_npy_locate(const char *path, const kwi_tensor *wanted, kw_type *type,
                         int64_t *offset);

/* Writes all but the values, and gives their place. */
kw_status kwi_npy_frame(FILE *stream, const kwi_tensor *tensor, int64_t *offset);

#endif
