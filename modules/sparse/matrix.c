/* A matrix: its pattern cut into slices, and its product. */
#include "sparse/matrix.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sparse/pattern.h"

extern const kw_source kwm_sparse_kernels_product;

enum { GPU_SLICE = 32 };

kw_status kwm_check_slots(int64_t slots, int slice)
{
    if (slots * slice < INT32_MAX - (1 << 24))
        return KW_OK;
    return kwi_fail(KW_ERROR_MEMORY,
                    "with rows padded to slices of %d, the matrix has more than the limit of 2.1e9 "
                    "blocks: choose a smaller slice",
                    slice);
}

/* A slice has as many slots as its longest row has blocks. */
static kw_status count_slots(const kwm_pattern *pattern, int slice, int32_t *starts)
{
    for (int32_t row = 0; row < pattern->rows; row++) {
        int32_t *start = &starts[row / slice];
        const int64_t end = (int64_t)start[0] + pattern->starts[row + 1] - pattern->starts[row];
        KWI_TRY(kwm_check_slots(end, slice));
        start[1] = end > start[1] ? (int32_t)end : start[1];
    }
    return KW_OK;
}

/* Padding is a block of zeros in the row's own column. */
static void fill_columns(const kwm_pattern *pattern, int slice, const int32_t *starts,
                         int32_t *columns)
{
    for (int32_t row = 0; row < pattern->rows; row++) {
        int32_t at = pattern->starts[row];
        for (int32_t slot = starts[row / slice]; slot < starts[row / slice + 1]; slot++)
            columns[slot * slice + row % slice] =
                at < pattern->starts[row + 1] ? pattern->columns[at++] : row;
    }
}

static kw_status make_arrays(kw_matrix *matrix)
{
    kwm_resources *resources = &matrix->resources;
    const kwm_pattern *pattern = &matrix->pattern;
    const int64_t area = (int64_t)matrix->block * matrix->block;
    const int32_t slices = (pattern->rows - 1) / matrix->slice + 1;
    KWI_FREED int32_t *starts = calloc((size_t)slices + 1, sizeof *starts);
    KWI_TRY(starts ? count_slots(pattern, matrix->slice, starts) : kwi_out_of_memory());
    const int64_t blocks = (int64_t)starts[slices] * matrix->slice;
    KWI_TRY(kwm_resources_array(resources, "values", resources->type, blocks * area, NULL,
                                &matrix->given));
    KWI_FREED int32_t *columns = calloc((size_t)blocks + 1, sizeof *columns);
    if (!columns)
        return kwi_out_of_memory();
    fill_columns(pattern, matrix->slice, starts, columns);
    KWI_TRY(kwm_resources_array(resources, "starts", KW_I32, slices + 1, starts, NULL));
    KWI_TRY(kwm_resources_array(resources, "columns", KW_I32, blocks, columns, NULL));
    if (matrix->slice == 1)
        return KW_OK;
    KWI_TRY(kwm_resources_array(resources, "row_starts", KW_I32, pattern->rows + 1, pattern->starts,
                                NULL));
    return kwm_resources_array(resources, "given", resources->type,
                               pattern->starts[pattern->rows] * area, NULL, &matrix->given);
}

kw_status kwm_block_kernel(kwm_resources *resources, const kw_matrix *matrix,
                           const kw_source *source, const char *name, const char *const *arrays,
                           kw_native **native)
{
    KWI_TRY(kwm_row_kernel(resources, source, name, native));
    for (; *arrays; arrays++)
        KWI_TRY(kw_native_bind(*native, *arrays, kwm_resources_find(resources, *arrays)));
    KWI_TRY(kw_native_define(*native, "BLOCK", kwi_integer_label(matrix->block).text));
    return kw_native_define(*native, "SLICE", kwi_integer_label(matrix->slice).text);
}

static kw_status make_kernel(kw_matrix *matrix, const char *name, const char *const *arrays,
                             kw_native **native)
{
    KWI_TRY(kwm_block_kernel(&matrix->resources, matrix, &kwm_sparse_kernels_product, name, arrays,
                             native));
    KWI_TRY(kw_native_set_size(*native, matrix->pattern.rows, 1, 1));
    return kw_native_set_integer(*native, "rows", matrix->pattern.rows);
}

static kw_status bind_product(kw_matrix *matrix, kw_field *x, kw_field *b, kw_field *y)
{
    KWI_TRY(kw_native_bind(matrix->multiply, "x", x));
    KWI_TRY(kw_native_bind(matrix->multiply, "b", b ? b : x));
    KWI_TRY(kw_native_bind(matrix->multiply, "y", y));
    return kw_native_set_integer(matrix->multiply, "subtracts", b != NULL);
}

static kw_status make_values(kw_matrix *matrix)
{
    KWI_TRY(make_arrays(matrix));
    if (matrix->slice == 1)
        return KW_OK;
    KWI_TRY(make_kernel(matrix, "arrange", KWM_NAMES("values", "given", "row_starts", "starts"),
                        &matrix->arrange));
    return kw_native_prepare(matrix->arrange);
}

static kw_status make_product(kw_matrix *matrix)
{
    const int64_t ghosts = matrix->halo ? matrix->halo->ghost_count : 0;
    KWI_TRY(kwm_resources_array(&matrix->resources, "ghosts", matrix->resources.type,
                                ghosts * matrix->block, NULL, &matrix->ghosts));
    KWI_TRY(make_kernel(matrix, "multiply", KWM_NAMES("starts", "columns", "values", "ghosts"),
                        &matrix->multiply));
    KWI_TRY(kw_native_define(matrix->multiply, "HAS_GHOSTS", ghosts ? "1" : "0"));
    /* Any array of the right type will do for the build. */
    KWI_TRY(bind_product(matrix, matrix->given, NULL, matrix->given));
    return kw_native_prepare(matrix->multiply);
}

/* `team` is NULL unless the matrix is split. */
static kw_status set_up(kw_matrix *matrix, kw_context *team, const kw_matrix_params *params)
{
    const bool is_cpu = kw_context_device(matrix->resources.context)->type == KW_DEVICE_CPU;
    matrix->block = params->block ? params->block : 1;
    matrix->slice = params->slice ? params->slice : is_cpu ? 1 : GPU_SLICE;
    KWI_TRY(kwm_pattern_take(&matrix->resources, team, params, &matrix->pattern, &matrix->halo));
    KWI_TRY(make_values(matrix));
    return make_product(matrix);
}

kw_status kw_matrix_create(kw_context *context, const kw_matrix_params *params, kw_matrix **matrix)
{
    KWI_REQUIRE(matrix);
    *matrix = NULL;
    KWI_REQUIRE(context);
    KWI_REQUIRE(params);
    KWI_TRY(kw_context_refuse_recording(context, __func__));
    kw_context *team = params->total_rows && kw_context_rank_count(context) > 1 ? context : NULL;
    KWI_TRY(team ? kw_context_own(team, &context) : KW_OK);
    kw_matrix *made = kwm_resources_create(context, params->type, sizeof *made);
    kw_status status = made ? set_up(made, team, params) : kwi_out_of_memory();
    status = team ? kw_context_agree(team, status) : status;
    if (status)
        kw_matrix_destroy(made);
    else
        *matrix = made;
    return status;
}

kw_status kwm_matrix_narrow(kwm_resources *owner, const kw_matrix *matrix, kw_matrix **copy)
{
    kw_matrix *made = *copy = kwm_resources_create_part(owner, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    made->pattern = matrix->pattern;
    made->block = matrix->block;
    made->slice = matrix->slice;
    made->halo = matrix->halo;
    return kwm_resources_array(&made->resources, "given", KW_F32,
                               kw_field_describe(matrix->given)->cells, NULL, &made->given);
}

void kw_matrix_destroy(kw_matrix *matrix)
{
    kwm_resources_destroy(matrix);
}

kw_status kw_matrix_set_values(kw_matrix *matrix, const void *values)
{
    KWI_REQUIRE(matrix);
    KWI_TRY(kw_context_refuse_recording(matrix->resources.context, __func__));
    KWI_TRY(kw_field_write(matrix->given, values));
    return kw_matrix_update(matrix);
}

kw_field *kw_matrix_values(kw_matrix *matrix)
{
    return matrix ? matrix->given : NULL;
}

kw_status kw_matrix_update(kw_matrix *matrix)
{
    KWI_REQUIRE(matrix);
    return matrix->arrange ? kw_native_run(matrix->arrange) : KW_OK;
}

kw_status kw_matrix_create_vector(kw_matrix *matrix, kw_field **vector)
{
    KWI_REQUIRE(matrix);
    KWI_TRY(kw_context_refuse_recording(matrix->resources.context, __func__));
    return kw_array_create(
        matrix->resources.context,
        &(kw_array_params){.type = matrix->resources.type, .length = kwm_unknowns(matrix)}, vector);
}

kw_status kwm_check_vector(const kw_matrix *matrix, kw_field *vector, const char *name)
{
    const kw_field_info *info = vector ? kw_field_describe(vector) : NULL;
    if (info && !info->grid && info->context == matrix->resources.context &&
        info->type == matrix->resources.type && info->cells == kwm_unknowns(matrix))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "'%s' must be an array of %" PRId64 " values of %s in the matrix's context, "
                    "such as kw_matrix_create_vector makes",
                    name, kwm_unknowns(matrix), kw_type_name(matrix->resources.type));
}

static kw_status run_product(kw_matrix *matrix, kw_field *x, kw_field *b, kw_field *result)
{
    KWI_TRY(kwm_check_vector(matrix, x, "x"));
    KWI_TRY(kwm_check_vector(matrix, result, b ? "r" : "y"));
    if (result == x || result == b)
        return kwi_fail(KW_ERROR_INPUT, "a product cannot overwrite its input: use another vector");
    KWI_TRY(kwm_halo_exchange(matrix->halo, x, matrix->ghosts, 0));
    KWI_TRY(bind_product(matrix, x, b, result));
    return kw_native_run(matrix->multiply);
}

kw_status kw_matrix_multiply(kw_matrix *matrix, kw_field *x, kw_field *y)
{
    KWI_REQUIRE(matrix);
    return run_product(matrix, x, NULL, y);
}

kw_status kw_matrix_residual(kw_matrix *matrix, kw_field *x, kw_field *b, kw_field *r)
{
    KWI_REQUIRE(matrix);
    KWI_TRY(kwm_check_vector(matrix, b, "b"));
    return run_product(matrix, x, b, r);
}
