/* Wells, standard and multisegment alike: y -= C^T D^-1 B x, as three scalar products on the
 * device. Each well's D is inverted on the host, as a dense matrix. C^T has a row for each unknown
 * of a perforated cell, so wells that share a cell add to it in a fixed order. */
#include "sparse/wells.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sparse/dense.h"

enum { MOST_BLOCK = 16, MOST_WELL_UNKNOWNS = 4096 };

/* Copies the starts of `count` rows. NULL gives each row one entry. */
static kw_status keep_starts(kw_wells *wells, const char *name, const int32_t *given, int32_t count,
                             int32_t **kept)
{
    if (!(*kept = kwm_resources_allocate(&wells->resources, (size_t)count + 1, sizeof **kept)))
        return kwi_out_of_memory();
    for (int32_t i = 0; i <= count; i++) {
        (*kept)[i] = given ? given[i] : i;
        if (i ? (*kept)[i] < (*kept)[i - 1] : (*kept)[0] != 0)
            return kwi_fail(KW_ERROR_INPUT, "%s must rise from 0, and [%d] does not", name, i);
    }
    return kwm_check_slots((int64_t)(*kept)[count] * MOST_BLOCK * MOST_BLOCK, 1);
}

/* Copies a pattern with a row for each segment. NULL `columns` are the diagonal. */
static kw_status keep_pattern(kw_wells *wells, const char *name, const int32_t *starts,
                              const int32_t *columns, kwm_pattern *kept)
{
    const int32_t rows = wells->segment_starts[wells->count];
    int32_t *own_starts = NULL;
    KWI_TRY(keep_starts(wells, name, starts, rows, &own_starts));
    int32_t *own = kwm_resources_allocate(&wells->resources, (size_t)own_starts[rows], sizeof *own);
    if (!own)
        return kwi_out_of_memory();
    for (int32_t at = 0; at < own_starts[rows]; at++)
        own[at] = columns ? columns[at] : at;
    *kept = (kwm_pattern){rows, own_starts, own};
    return KW_OK;
}

static kw_status check_well(const kw_wells *wells, int well)
{
    const int32_t first = wells->segment_starts[well], end = wells->segment_starts[well + 1];
    const kwm_pattern *cells = &wells->perforations, *d = &wells->d;
    if ((end - first) * wells->block > MOST_WELL_UNKNOWNS)
        return kwi_fail(KW_ERROR_INPUT, "well %d has more than the limit of %d unknowns", well,
                        MOST_WELL_UNKNOWNS);
    for (int32_t at = cells->starts[first]; at < cells->starts[end]; at++)
        if (cells->columns[at] < 0 || cells->columns[at] >= wells->matrix->pattern.rows)
            return kwi_fail(KW_ERROR_INPUT, "well %d perforates the cell %d, outside 0 to %d", well,
                            cells->columns[at], wells->matrix->pattern.rows - 1);
    for (int32_t at = d->starts[first]; at < d->starts[end]; at++)
        if (d->columns[at] < first || d->columns[at] >= end)
            return kwi_fail(KW_ERROR_INPUT,
                            "D couples well %d to the segment %d, outside its own %d to %d", well,
                            d->columns[at], first, end - 1);
    return KW_OK;
}

static kw_status take_params(kw_wells *wells, const kw_wells_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_wells_params");
    if (params->count < 0 || params->block < 0 || params->block > MOST_BLOCK)
        return kwi_fail(KW_ERROR_INPUT,
                        "there cannot be %d wells with blocks of %d: the most is %d", params->count,
                        params->block, MOST_BLOCK);
    if ((params->count && (!params->perforation_starts || !params->cells)) ||
        !params->row_starts != !params->columns)
        return kwi_fail(KW_ERROR_INPUT, "wells need perforation_starts and cells, and either both "
                                        "of row_starts and columns or neither");
    wells->count = params->count;
    wells->block = params->block ? params->block : wells->matrix->block + 1;
    KWI_TRY(keep_starts(wells, "segment_starts", params->segment_starts, params->count,
                        &wells->segment_starts));
    KWI_TRY(keep_pattern(wells, "perforation_starts", params->perforation_starts, params->cells,
                         &wells->perforations));
    KWI_TRY(keep_pattern(wells, "row_starts", params->row_starts, params->columns, &wells->d));
    for (int well = 0; well < wells->count; well++)
        KWI_TRY(check_well(wells, well));
    return KW_OK;
}

/* C has the pattern of B, and its transpose keeps only the rows that have entries. */
static kw_status make_c_transposed(kw_wells *wells, const kwm_pattern *b)
{
    const int32_t unknowns = (int32_t)kwm_unknowns(wells->matrix), entries = b->starts[b->rows];
    KWI_SCOPED(kwm_pattern_free) kwm_pattern whole = {0};
    KWI_FREED int32_t *targets = calloc(2 * (size_t)entries + 1, sizeof *targets);
    KWI_TRY(targets ? kwm_pattern_transpose(b, unknowns, &whole, wells->c_origins)
                    : kwi_out_of_memory());
    int32_t rows = 0, *starts = targets + entries;
    for (int32_t at = 0; at < entries; at++)
        wells->c_origins[at] = wells->b_origins[wells->c_origins[at]];
    for (int32_t unknown = 0; unknown < unknowns; unknown++)
        if (whole.starts[unknown + 1] > whole.starts[unknown]) {
            targets[rows++] = unknown;
            starts[rows] = whole.starts[unknown + 1];
        }
    KWI_TRY(
        kwm_resources_array(&wells->resources, "targets", KW_I32, rows, targets, &wells->targets));
    return kwm_csr_create(&wells->resources, &(kwm_pattern){rows, starts, whole.columns},
                          &wells->c_transposed);
}

static kw_status make_b_and_c(kw_wells *wells)
{
    const kwm_pattern *cells = &wells->perforations;
    const int32_t height = wells->block, width = wells->matrix->block, rows = cells->rows * height;
    const size_t entries = (size_t)cells->starts[cells->rows] * (size_t)(height * width);
    KWI_FREED int32_t *starts = calloc((size_t)rows + 1 + entries, sizeof *starts);
    wells->b_origins = kwm_resources_allocate(&wells->resources, 2 * entries, sizeof(int32_t));
    if (!starts || !wells->b_origins)
        return kwi_out_of_memory();
    wells->c_origins = wells->b_origins + entries;
    int32_t *columns = starts + rows + 1;
    for (int32_t row = 0, next = 0; row < rows; starts[++row] = next)
        for (int32_t at = cells->starts[row / height]; at < cells->starts[row / height + 1]; at++)
            for (int32_t j = 0; j < width; j++, next++) {
                columns[next] = cells->columns[at] * width + j;
                wells->b_origins[next] = (at * height + row % height) * width + j;
            }
    const kwm_pattern b = {rows, starts, columns};
    KWI_TRY(kwm_csr_create(&wells->resources, &b, &wells->b));
    return make_c_transposed(wells, &b);
}

static int32_t unknowns_of(const kw_wells *wells, int well)
{
    return (wells->segment_starts[well + 1] - wells->segment_starts[well]) * wells->block;
}

static kw_status make_inverse(kw_wells *wells)
{
    int64_t entries = 0;
    for (int well = 0; well < wells->count; well++)
        entries += (int64_t)unknowns_of(wells, well) * unknowns_of(wells, well);
    KWI_TRY(kwm_check_slots(entries, 1));
    KWI_FREED int32_t *starts = calloc((size_t)(wells->b.rows + 1 + entries), sizeof *starts);
    if (!starts)
        return kwi_out_of_memory();
    int32_t *columns = starts + wells->b.rows + 1;
    for (int32_t well = 0, row = 0, next = 0; well < wells->count; well++)
        for (int32_t first = row, end = row + unknowns_of(wells, well); row < end;
             starts[++row] = next)
            for (int32_t column = first; column < end; column++)
                columns[next++] = column;
    return kwm_csr_create(&wells->resources, &(kwm_pattern){wells->b.rows, starts, columns},
                          &wells->inverse);
}

static kw_status set_up(kw_wells *wells, kw_matrix *matrix, const kw_wells_params *params)
{
    kwm_resources *resources = &wells->resources;
    kwm_resources_hold(resources, wells->matrix = matrix);
    KWI_TRY(take_params(wells, params));
    KWI_TRY(make_b_and_c(wells));
    KWI_TRY(make_inverse(wells));
    KWI_TRY(kwm_resources_array(resources, "rates", resources->type, wells->b.rows, NULL,
                                &wells->rates));
    KWI_TRY(kwm_resources_array(resources, "unknowns", resources->type, wells->b.rows, NULL,
                                &wells->unknowns));
    KWI_TRY(kwm_csr_kernel(resources, "multiply", &wells->multiply));
    KWI_TRY(kwm_csr_kernel(resources, "subtract_at", &wells->subtract));
    /* A product of zeros builds the kernels. */
    return kwm_csr_multiply(wells->multiply, &wells->inverse, 1, wells->rates, NULL,
                            wells->unknowns);
}

kw_status kw_wells_create(kw_matrix *matrix, const kw_wells_params *params, kw_wells **wells)
{
    KWI_REQUIRE(wells);
    *wells = NULL;
    KWI_REQUIRE(matrix);
    KWI_REQUIRE(params);
    KWI_TRY(kw_context_refuse_recording(matrix->resources.context, __func__));
    kw_wells *made =
        kwm_resources_create(matrix->resources.context, matrix->resources.type, sizeof *made);
    const kw_status status = made ? set_up(made, matrix, params) : kwi_out_of_memory();
    if (status)
        kw_wells_destroy(made);
    else
        *wells = made;
    return status;
}

void kw_wells_destroy(kw_wells *wells)
{
    kwm_resources_destroy(wells);
}

static double value_at(const kw_wells *wells, const void *values, int32_t at)
{
    return wells->resources.type == KW_F32 ? ((const float *)values)[at]
                                           : ((const double *)values)[at];
}

static kw_status invert_well(const kw_wells *wells, int well, const void *d, double *dense)
{
    const int32_t first = wells->segment_starts[well], n = unknowns_of(wells, well),
                  block = wells->block;
    for (int32_t row = first; row < wells->segment_starts[well + 1]; row++)
        for (int32_t at = wells->d.starts[row]; at < wells->d.starts[row + 1]; at++)
            for (int32_t e = 0; e < block * block; e++)
                dense[((row - first) * block + e / block) * n +
                      (wells->d.columns[at] - first) * block + e % block] +=
                    value_at(wells, d, at * block * block + e);
    int lost = 0;
    KWI_TRY(kwm_invert_dense(dense, n, 4 * DBL_EPSILON, &lost));
    for (int32_t e = 0; e < n * n; e++)
        lost += !isfinite(dense[e]);
    if (!lost)
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK,
                    "D of well %d, counted from 0, is singular or not finite: check its equations",
                    well);
}

static kw_status write_in_order(const kw_wells *wells, kw_field *array, const void *values,
                                const int32_t *origins)
{
    const int64_t count = kw_field_describe(array)->cells;
    KWI_FREED double *ordered = calloc((size_t)count + 1, sizeof *ordered);
    if (!ordered)
        return kwi_out_of_memory();
    for (int64_t i = 0; i < count; i++)
        ordered[i] = value_at(wells, values, origins[i]);
    return kwm_write_doubles(array, ordered);
}

kw_status kw_wells_set_values(kw_wells *wells, const void *b, const void *c, const void *d)
{
    KWI_REQUIRE(wells);
    KWI_TRY(kw_context_refuse_recording(wells->resources.context, __func__));
    KWI_REQUIRE((b && c && d) || !wells->count);
    KWI_FREED double *inverses =
        calloc((size_t)kw_field_describe(wells->inverse.values)->cells + 1, sizeof *inverses);
    if (!inverses)
        return kwi_out_of_memory();
    for (int32_t well = 0, at = 0; well < wells->count; well++) {
        KWI_TRY(invert_well(wells, well, d, inverses + at));
        at += unknowns_of(wells, well) * unknowns_of(wells, well);
    }
    KWI_TRY(kwm_write_doubles(wells->inverse.values, inverses));
    KWI_TRY(write_in_order(wells, wells->b.values, b, wells->b_origins));
    return write_in_order(wells, wells->c_transposed.values, c, wells->c_origins);
}

kw_status kw_wells_apply(kw_wells *wells, kw_field *x, kw_field *y)
{
    KWI_REQUIRE(wells);
    KWI_TRY(kwm_check_vector(wells->matrix, x, "x"));
    KWI_TRY(kwm_check_vector(wells->matrix, y, "y"));
    KWI_TRY(kwm_csr_multiply(wells->multiply, &wells->b, 1, x, NULL, wells->rates));
    KWI_TRY(
        kwm_csr_multiply(wells->multiply, &wells->inverse, 1, wells->rates, NULL, wells->unknowns));
    return KWM_LAUNCH(wells->subtract, wells->c_transposed.rows, KWM_CSR("", wells->c_transposed),
                      {"targets", wells->targets}, {"x", wells->unknowns}, {"y", y});
}
