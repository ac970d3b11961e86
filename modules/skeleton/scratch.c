/* The arrays that a skeleton makes for itself, and keeps between runs. */
#include "skeleton/skeleton.h"

kw_status kwm_skeleton_scratch(kw_skeleton *skeleton, kwm_scratch which, kw_type type,
                               int64_t length, bool is_exact)
{
    kw_field **array = &skeleton->scratch[which];
    const kw_field_info *info = *array ? kw_field_describe(*array) : NULL;
    if (info && !info->grid && info->type == type &&
        (is_exact ? info->cells == length : info->cells >= length))
        return KW_OK;
    kw_field_disown(*array);
    *array = NULL;
    return kw_array_create(skeleton->context, &(kw_array_params){type, length, "skeleton"}, array);
}
