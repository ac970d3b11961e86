/* Scalar CSR matrices: the patterns of products and transposes, and the way to the device. */
#include "sparse/csr.h"

#include <stdlib.h>

extern const kw_source kwm_sparse_kernels_csr;

kw_status kwm_csr_create(kwm_resources *resources, const kwm_pattern *pattern, kwm_csr *csr)
{
    const int32_t entries = pattern->starts[pattern->rows];
    csr->rows = pattern->rows;
    KWI_TRY(kwm_resources_array(resources, "csr_starts", KW_I32, pattern->rows + 1, pattern->starts,
                                &csr->starts));
    KWI_TRY(kwm_resources_array(resources, "csr_columns", KW_I32, entries, pattern->columns,
                                &csr->columns));
    if (csr->values)
        return KW_OK;
    return kwm_resources_array(resources, "csr_values", resources->type, entries, NULL,
                               &csr->values);
}

kw_status kwm_csr_kernel(kwm_resources *resources, const char *name, kw_native **native)
{
    return kwm_row_kernel(resources, &kwm_sparse_kernels_csr, name, native);
}

kw_status kwm_csr_multiply(kw_native *multiply, const kwm_csr *a, double factor, kw_field *x,
                           kw_field *b, kw_field *y)
{
    return KWM_LAUNCH(multiply, a->rows, KWM_CSR("", *a), {"x", x}, {"b", b ? b : x}, {"y", y},
                      {"factor", .number = factor}, {"adds", .number = b != NULL});
}

void kwm_pattern_free(kwm_pattern *pattern)
{
    free((void *)pattern->starts);
    free((void *)pattern->columns);
    *pattern = (kwm_pattern){0};
}

/* Writes a row's distinct columns, and gives how many there are. seen[column] is row + 1 once the
 * row has it. */
static int32_t merge_row(const kwm_pattern *left, const kwm_pattern *right, int32_t row,
                         int32_t *seen, int32_t *columns)
{
    int32_t count = 0;
    for (int32_t at = left->starts[row]; at < left->starts[row + 1]; at++) {
        const int32_t *starts = right->starts + left->columns[at];
        for (int32_t other = starts[0], end = starts[1]; other < end; other++) {
            const int32_t column = right->columns[other];
            if (seen[column] == row + 1)
                continue;
            seen[column] = row + 1;
            int32_t place = count++;
            for (; place && columns[place - 1] > column; place--)
                columns[place] = columns[place - 1];
            columns[place] = column;
        }
    }
    return count;
}

kw_status kwm_pattern_multiply(const kwm_pattern *left, const kwm_pattern *right, int32_t width,
                               kwm_pattern *product)
{
    KWI_FREED int32_t *seen = calloc((size_t)width + 1, sizeof *seen);
    int32_t *starts = calloc((size_t)left->rows + 1, sizeof *starts), *columns = NULL;
    *product = (kwm_pattern){left->rows, starts};
    if (!seen || !starts)
        return kwi_out_of_memory();
    size_t room = 0;
    for (int32_t row = 0; row < left->rows; row++) {
        const size_t most = (size_t)starts[row] + (size_t)width + 1;
        KWI_TRY(kwm_check_slots((int64_t)most, 1));
        if (room < most) {
            room = 2 * most;
            if (!(columns = realloc(columns, room * sizeof *columns)))
                return kwi_out_of_memory();
            product->columns = columns;
        }
        starts[row + 1] = starts[row] + merge_row(left, right, row, seen, columns + starts[row]);
    }
    return KW_OK;
}

kw_status kwm_pattern_transpose(const kwm_pattern *pattern, int32_t width, kwm_pattern *transpose,
                                int32_t *origins)
{
    const int32_t entries = pattern->starts[pattern->rows];
    int32_t *starts = calloc((size_t)width + 2, sizeof *starts);
    int32_t *columns = calloc((size_t)entries + 1, sizeof *columns);
    *transpose = (kwm_pattern){width, starts, columns};
    if (!starts || !columns)
        return kwi_out_of_memory();
    /* The starts are counted one place too far, and filling the rows moves each to its own. */
    for (int32_t at = 0; at < entries; at++)
        starts[pattern->columns[at] + 2]++;
    for (int32_t column = 0; column < width; column++)
        starts[column + 2] += starts[column + 1];
    for (int32_t row = 0; row < pattern->rows; row++)
        for (int32_t at = pattern->starts[row]; at < pattern->starts[row + 1]; at++) {
            const int32_t place = starts[pattern->columns[at] + 1]++;
            columns[place] = row;
            origins[place] = at;
        }
    return KW_OK;
}
