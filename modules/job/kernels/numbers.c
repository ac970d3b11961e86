/* The numbers that a job file gives to its constants, fields and arrays. Integers arrive exactly,
 * and a number that its type cannot stand for is refused. */
#include <math.h>
#include <string.h>

#include "base/type.h"
#include "job/kernels/kernel_job.h"

static kw_status convert(kwj_node node, long double value, kw_type type, void *target)
{
    kwi_scalar number = {.bits = 0};
    const kw_type carrier = kwi_type_is_floating(type) ? KW_F64 : value < 0 ? KW_I64 : KW_U64;
    /* A double is read from the text again, since rounding `value` would round it twice. */
    if (carrier == KW_F64)
        KWI_TRY(kwj_real(node, &number.f64));
    else if (value != floorl(value) || value < INT64_MIN || value > UINT64_MAX)
        return kwj_fail(node, "the type %s cannot hold %.20Lg", kw_type_name(type), value);
    else
        number.bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    return kwj_locate(node, kw_type_convert(carrier, &number, type, target, 1));
}

kw_status kwj_read_number(kwj_node node, kw_type type, void *target)
{
    long double value = 0;
    KWI_TRY(kwj_exact(node, &value));
    KWI_TRY(kwj_locate(node, kwi_type_check_range(type, value)));
    return convert(node, value, type, target);
}

/* Small values may round to 0 beside larger ones, as in the tail of a pulse. */
kw_status kwj_read_numbers(kwj_node node, kwi_tensor *tensor)
{
    const size_t count = kwi_tensor_count(tensor), size = kw_type_size(tensor->type);
    if (kwj_is_map(node) || (kwj_is_list(node) && kwj_count(node) != count))
        return kwj_fail(node, "'%s' takes one number, or a list of %zu", node.name, count);
    KWI_TRY(kwi_tensor_allocate(tensor));
    char *values = tensor->values;
    long double largest = 0;
    for (size_t i = 0; i < kwj_count(node); i++) {
        long double value = 0;
        KWI_TRY(kwj_exact(kwj_item(node, i), &value));
        KWI_TRY(convert(kwj_item(node, i), value, tensor->type, values + i * size));
        largest = isfinite(value) && fabsl(value) > fabsl(largest) ? value : largest;
    }
    for (size_t i = kwj_count(node); i < count; i++)
        memcpy(values + i * size, values, size);
    return kwj_locate(node, kwi_type_check_range(tensor->type, largest));
}
