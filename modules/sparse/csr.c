/* Scalar CSR matrices: the patterns of products and transposes, and the way to the device. */
#include "sparse/csr.h"
#include "setting.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

extern const kw_source kwm_sparse_kernels_csr;

enum {
    MOST_LANES = 5,
    ITEMS_TO_FILL_A_GPU = 1 << 17,
    LEAST_ROWS_FOR_THREADS = 2000,
};

/* A work item of a GPU that walks a long row alone waits for one load after another, and its
 * neighbours read far apart. Sharing a row changes the order of its sum, but not of an entry's. */
static void choose_lanes(const kwm_resources *resources, int64_t entries, kwm_csr *csr)
{
    const bool is_deterministic = kwm_is_set(resources->context, "deterministic");
    csr->lanes = csr->entry_lanes = 0;
    if (kwm_group_items(kw_context_device(resources->context)) != KWM_CHUNK)
        return;
    for (int lanes = 1; lanes <= MOST_LANES; lanes++) {
        const int64_t items = (int64_t)csr->rows << lanes;
        if (items > entries || items > KW_MAX_UNKNOWNS)
            break;
        csr->entry_lanes = lanes;
        if (!is_deterministic && (3 * items <= entries || items <= ITEMS_TO_FILL_A_GPU))
            csr->lanes = lanes;
    }
}

kw_status kwm_csr_create(kwm_resources *resources, const kwm_pattern *pattern, kwm_csr *csr)
{
    const int32_t entries = pattern->starts[pattern->rows];
    csr->rows = pattern->rows;
    choose_lanes(resources, entries, csr);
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
    return KWM_LAUNCH_WIDE(multiply, *a, a->lanes, {"x", x}, {"b", b ? b : x}, {"y", y},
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

/* The rows of a product from `first` up to `end`. */
typedef struct band {
    int32_t first, end;
    int32_t *columns;
    bool is_complete;
} band;

static void merge_band(const kwm_pattern *left, const kwm_pattern *right, int32_t width, band *rows,
                       int32_t *lengths)
{
    KWI_FREED int32_t *seen = calloc((size_t)width + 1, sizeof *seen);
    size_t count = 0, room = 0;
    for (int32_t row = rows->first; seen && row < rows->end; row++) {
        if (!rows->columns || room <= count + (size_t)width) {
            room = 2 * (count + (size_t)width + 1);
            int32_t *larger = realloc(rows->columns, room * sizeof *larger);
            if (!larger)
                return;
            rows->columns = larger;
        }
        count += (size_t)(lengths[row] = merge_row(left, right, row, seen, rows->columns + count));
    }
    rows->is_complete = seen != NULL;
}

static kw_status join_bands(const band *bands, int count, int32_t *starts, kwm_pattern *product)
{
    for (int i = 0; i < count; i++)
        KWI_TRY(bands[i].is_complete ? KW_OK : kwi_out_of_memory());
    for (int32_t row = 0; row < product->rows; row++) {
        KWI_TRY(kwm_check_slots((int64_t)starts[row] + starts[row + 1], 1));
        starts[row + 1] += starts[row];
    }
    int32_t *columns = kwi_calloc_huge((size_t)starts[product->rows] + 1, sizeof *columns);
    if (!(product->columns = columns))
        return kwi_out_of_memory();
#pragma omp parallel for if (count > 1)
    for (int i = 0; i < count; i++)
        if (bands[i].columns)
            memcpy(columns + starts[bands[i].first], bands[i].columns,
                   (size_t)(starts[bands[i].end] - starts[bands[i].first]) * sizeof *columns);
    return KW_OK;
}

kw_status kwm_pattern_multiply(const kwm_pattern *left, const kwm_pattern *right, int32_t width,
                               kwm_pattern *product)
{
    const int count = left->rows < LEAST_ROWS_FOR_THREADS ? 1 : omp_get_max_threads();
    KWI_FREED band *bands = calloc((size_t)count, sizeof *bands);
    int32_t *starts = calloc((size_t)left->rows + 1, sizeof *starts);
    *product = (kwm_pattern){left->rows, starts};
    if (!bands || !starts)
        return kwi_out_of_memory();
#pragma omp parallel for if (count > 1)
    for (int64_t i = 0; i < count; i++) {
        bands[i] =
            (band){(int32_t)(left->rows * i / count), (int32_t)(left->rows * (i + 1) / count)};
        merge_band(left, right, width, &bands[i], starts + 1);
    }
    const kw_status status = join_bands(bands, count, starts, product);
    for (int i = 0; i < count; i++)
        free(bands[i].columns);
    return status;
}

kw_status kwm_pattern_transpose(const kwm_pattern *pattern, int32_t width, kwm_pattern *transpose,
                                int32_t *origins)
{
    const int32_t entries = pattern->starts[pattern->rows];
    int32_t *starts = calloc((size_t)width + 2, sizeof *starts);
    int32_t *columns = kwi_calloc_huge((size_t)entries + 1, sizeof *columns);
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
