/* NumPy's .npy files of numbers. */
#ifndef KWI_NPY_H
#define KWI_NPY_H

#include <stdio.h>

#include "base/text.h"
#include "kernwise/type.h"

enum { KWI_MAX_DIMENSIONS = 8 };

/* Values in C order: the last dimension is the fastest. */
typedef struct kwi_tensor {
    kw_type type;
    int dimensions;
    int64_t shape[KWI_MAX_DIMENSIONS];
    void *values;
} kwi_tensor;

size_t kwi_tensor_count(const kwi_tensor *tensor);

/* Appends such as "(3, 4)". */
void kwi_tensor_describe(const kwi_tensor *tensor, kwi_text *text);

/* Allocates the values for the type and the shape. */
kw_status kwi_tensor_allocate(kwi_tensor *tensor);
kw_status kwi_tensor_convert(kwi_tensor *tensor, kw_type type);
void kwi_tensor_free(kwi_tensor *tensor);

/* Takes either byte order, Fortran order, and booleans as u8. Free it after a failure too. */
kw_status kwi_npy_read(const char *path, kwi_tensor *tensor);

/* The same, converted to the type of `wanted`, whose shape it must have but for dimensions of 1. */
kw_status kwi_npy_read_like(const char *path, const kwi_tensor *wanted, kwi_tensor *tensor);

/* Checks the shape likewise, and gives the values' type and where they start; or an offset of 0 if
 * they must be reordered, as kwi_npy_read does. */
kw_status kwi_npy_locate(const char *path, const kwi_tensor *wanted, kw_type *type,
                         int64_t *offset);

/* Writes all but the values, and gives their place. */
kw_status kwi_npy_frame(FILE *stream, const kwi_tensor *tensor, int64_t *offset);

#endif
