/* Doubles on the host to and from either precision on the device. */
#include <stdlib.h>

#include "base/list.h"
#include "sparse/system.h"

kw_status sparse_create_matrix(kw_context *context, const kwi_block_matrix *a, kw_type type,
                               int slice, kw_matrix **matrix)
{
    const kw_matrix_params params = {type, a->block, a->rows, a->row_starts, a->columns, slice};
    return kw_matrix_create(context, &params, matrix);
}

kw_status sparse_set_values(kw_matrix *matrix, const double *values)
{
    KWI_TRY(sparse_write(kw_matrix_values(matrix), values));
    return kw_matrix_update(matrix);
}

kw_status sparse_write(kw_field *array, const double *values)
{
    const kw_field_info *info = kw_field_describe(array);
    if (info->type == KW_F64)
        return kw_field_write(array, values);
    KWI_FREED float *singles = calloc((size_t)info->cells + 1, sizeof *singles);
    if (!singles)
        return kwi_out_of_memory();
    KWI_TRY(kw_type_convert(KW_F64, values, KW_F32, singles, (size_t)info->cells));
    return kw_field_write(array, singles);
}

kw_status sparse_read(kw_field *array, double *values)
{
    const kw_field_info *info = kw_field_describe(array);
    if (info->type == KW_F64)
        return kw_field_read(array, values);
    KWI_FREED float *singles = calloc((size_t)info->cells + 1, sizeof *singles);
    KWI_TRY(singles ? kw_field_read(array, singles) : kwi_out_of_memory());
    return kw_type_convert(KW_F32, singles, KW_F64, values, (size_t)info->cells);
}
