/* An array of numbers on the host, with its type and shape. */
#ifndef KWI_TENSOR_H
#define KWI_TENSOR_H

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

#endif
