/* Checking the pattern that a caller gives, before any kernel indexes by it. */
#include "sparse/pattern.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SLICE = 128 };

static kw_status check_params(const kw_matrix_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_matrix_params");
    if (params->type != KW_F32 && params->type != KW_F64)
        return kwi_fail(KW_ERROR_INPUT, "a matrix is f32 or f64, not %s",
                        kw_type_name(params->type));
    if (params->block < 0 || params->block > KW_MAX_BLOCK)
        return kwi_fail(KW_ERROR_INPUT, "the block size is from 1 to %d, not %d", KW_MAX_BLOCK,
                        params->block);
    const int64_t most = KW_MAX_UNKNOWNS / (params->block ? params->block : 1);
    if (params->rows < 1 || params->rows > most)
        return kwi_fail(KW_ERROR_INPUT,
                        "a matrix has from 1 to %" PRId64 " block rows, not %" PRId64, most,
                        params->rows);
    if (params->slice < 0 || params->slice > MOST_SLICE || params->slice & (params->slice - 1))
        return kwi_fail(KW_ERROR_INPUT, "a slice is a power of two up to %d, not %d", MOST_SLICE,
                        params->slice);
    KWI_REQUIRE(params->row_starts);
    if (params->row_starts[0])
        return kwi_fail(KW_ERROR_INPUT, "row_starts[0] is %d: count blocks and columns from 0",
                        params->row_starts[0]);
    for (int64_t row = 0; row < params->rows; row++)
        if (params->row_starts[row + 1] < params->row_starts[row])
            return kwi_fail(KW_ERROR_INPUT, "row_starts falls after block row %" PRId64, row);
    KWI_REQUIRE(params->columns || !params->row_starts[params->rows]);
    return KW_OK;
}

static kw_status check_range(const kwm_pattern *pattern, int64_t first, int64_t total)
{
    for (int32_t row = 0; row < pattern->rows; row++)
        for (int32_t at = pattern->starts[row]; at < pattern->starts[row + 1]; at++)
            if (pattern->columns[at] < 0 || pattern->columns[at] >= total)
                return kwi_fail(KW_ERROR_INPUT,
                                "block row %" PRId64 " has the column %d, outside 0 to %" PRId64,
                                first + row, pattern->columns[at], total - 1);
    return KW_OK;
}

/* `given` has the columns as the caller counts them. */
static kw_status check_repeats(const kwm_pattern *pattern, const kwm_halo *halo,
                               const int32_t *given)
{
    KWI_FREED int32_t *seen_after =
        calloc((size_t)pattern->rows + (size_t)kwm_ghost_count(halo), sizeof *seen_after);
    if (!seen_after)
        return kwi_out_of_memory();
    for (int32_t row = 0; row < pattern->rows; row++)
        for (int32_t at = pattern->starts[row]; at < pattern->starts[row + 1]; at++) {
            if (seen_after[pattern->columns[at]] > row)
                return kwi_fail(KW_ERROR_INPUT,
                                "block row %" PRId64 " has the column %d twice: add the blocks up",
                                row + (halo ? halo->first : 0), given[at]);
            seen_after[pattern->columns[at]] = row + 1;
        }
    return KW_OK;
}

kw_status kwm_pattern_take(kwm_resources *owner, kw_context *team, const kw_matrix_params *params,
                           kwm_pattern *pattern, kwm_halo **halo)
{
    KWI_TRY(check_params(params));
    int64_t first = 0, total = params->rows;
    KWI_TRY(team ? kwm_team_count(team, params->rows, &first, &total) : KW_OK);
    if (params->total_rows && (params->total_rows != total || total > INT32_MAX))
        return kwi_fail(KW_ERROR_INPUT,
                        "total_rows is %" PRId64 ", but must be the sum of all ranks' rows, which "
                        "is %" PRId64 ", and below 2^31",
                        params->total_rows, total);
    const size_t rows = (size_t)params->rows, blocks = (size_t)params->row_starts[rows];
    int32_t *starts = kwm_resources_allocate(owner, rows + 1 + blocks, sizeof *starts);
    if (!starts)
        return kwi_out_of_memory();
    int32_t *columns = starts + rows + 1;
    memcpy(starts, params->row_starts, (rows + 1) * sizeof *starts);
    if (blocks)
        memcpy(columns, params->columns, blocks * sizeof *starts);
    *pattern = (kwm_pattern){(int32_t)rows, starts, columns};
    KWI_TRY(check_range(pattern, first, total));
    if (team)
        KWI_TRY(kwm_halo_of_columns(owner, team, pattern->rows, KWI_MAX(params->block, 1), columns,
                                    (int32_t)blocks, halo));
    return check_repeats(pattern, *halo, params->columns);
}
