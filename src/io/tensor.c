/* The shapes and types of arrays on the host. */
#include "io/tensor.h"

#include <inttypes.h>
#include <stdlib.h>

size_t kwi_tensor_count(const kwi_tensor *tensor)
{
    size_t count = 1;
    for (int i = 0; i < tensor->dimensions; i++)
        count *= (size_t)tensor->shape[i];
    return count;
}

void kwi_tensor_describe(const kwi_tensor *tensor, kwi_text *text)
{
    kwi_text_add(text, "(");
    for (int i = 0; i < tensor->dimensions; i++)
        kwi_text_printf(text, "%s%" PRId64, i ? ", " : "", tensor->shape[i]);
    kwi_text_add(text, tensor->dimensions == 1 ? ",)" : ")");
}

kw_status kwi_tensor_allocate(kwi_tensor *tensor)
{
    tensor->values = calloc(kwi_tensor_count(tensor) + 1, kw_type_size(tensor->type));
    return tensor->values ? KW_OK : kwi_out_of_memory();
}

void kwi_tensor_free(kwi_tensor *tensor)
{
    free(tensor->values);
    tensor->values = NULL;
}

kw_status kwi_tensor_convert(kwi_tensor *tensor, kw_type type)
{
    if (tensor->type == type)
        return KW_OK;
    KWI_SCOPED(kwi_tensor_free) kwi_tensor old = *tensor;
    tensor->type = type;
    KWI_TRY(kwi_tensor_allocate(tensor));
    return kw_type_convert(old.type, old.values, type, tensor->values, kwi_tensor_count(tensor));
}
