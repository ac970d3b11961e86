/* Reduce and MapReduce: whole, by rows and by columns. */
#include "skeleton/reduce.h"

#include <stdlib.h>
#include <string.h>

extern const kw_source kwm_skeleton_kernels_reduce, kwm_skeleton_kernels_lines,
    kwm_skeleton_kernels_cells;

enum { LINE_TILE = 16, LONGEST_SHORT_ROW = LINE_TILE * LINE_TILE };

#define TILES "(kw_count > KW_TILE ? (kw_count + KW_TILE - 1) / KW_TILE : 1) * kw_lines"

int64_t kwm_scan_tile(const kwm_job *job)
{
    return kwm_tile_of(job, 16 << 10, 512);
}

static int64_t whole_tile(const kwm_job *job)
{
    return kwm_tile_of(job, 64 << 10, 1024);
}

static kw_status set_up_tiles(kw_native *native, const kwm_job *job, int64_t tile)
{
    const bool is_cpu = kw_context_device(job->skeleton->context)->type == KW_DEVICE_CPU;
    KWI_TRY(kw_native_define(native, "KW_TILE", kwi_integer_label(tile).text));
    KWI_TRY(kw_native_add_tunable(native, "KW_GROUP", is_cpu ? "1" : "256 128 512 1024 64"));
    KWI_TRY(is_cpu ? kwm_add_prefetching(native, job)
                   : kw_native_add_tunable(native, "KW_RUN", "8 4 16"));
    KWI_TRY(is_cpu ? KW_OK : kw_native_require(native, "KW_GROUP * KW_RUN <= KW_TILE"));
    return kw_native_set_geometry(native,
                                  &(kw_native_geometry){.group = {"KW_GROUP"}, .groups = {TILES}});
}

static kw_status set_up_whole(kw_native *native, const kwm_job *job)
{
    return set_up_tiles(native, job, whole_tile(job));
}

static kw_status set_up_for_scan(kw_native *native, const kwm_job *job)
{
    return set_up_tiles(native, job, kwm_scan_tile(job));
}

static kw_status set_up_lines(kw_native *native, const kwm_job *job)
{
    (void)job;
    KWI_TRY(kw_native_define(native, "KW_TILE", kwi_integer_label(LINE_TILE).text));
    KWI_TRY(kw_native_add_tunable(native, "KW_GROUP", "128 64 256"));
    return kw_native_set_geometry(native,
                                  &(kw_native_geometry){.group = {"KW_GROUP"}, .items = {TILES}});
}

static const kwm_recipe by_groups = {&kwm_skeleton_kernels_reduce, "skeleton_reduce",
                                     .set_up = set_up_whole};
static const kwm_recipe for_scan = {&kwm_skeleton_kernels_reduce, "skeleton_reduce",
                                    .set_up = set_up_for_scan};
static const kwm_recipe by_items = {&kwm_skeleton_kernels_lines, "skeleton_reduce_lines",
                                    .set_up = set_up_lines};

kw_status kwm_reduce_scan_tiles(const kwm_job *job, int64_t count, kw_field *partials,
                                kw_field *totals)
{
    kw_native *native = NULL;
    kw_pass pass = job->pass;
    pass.count = count;
    KWI_TRY(kwm_stage_find(job, &for_scan, &native));
    KWI_TRY(kwm_stage_aim(job, native, pass, partials, totals));
    return kwm_stage_run(job, native);
}

/* The cell function for a `combine` that a reduced result can stand for, or NULL. */
static const kwm_recipe *find_cell_recipe(const kwm_job *job)
{
    static const kwm_recipe recipes[] = {
        {&kwm_skeleton_kernels_cells, "skeleton_cells", true, "KW_SUM"},
        {&kwm_skeleton_kernels_cells, "skeleton_cells", true, "KW_MIN"},
        {&kwm_skeleton_kernels_cells, "skeleton_cells", true, "KW_MAX"}};
    static const char *const forms[] = {"a+b", "min(a,b)",  "max(a,b)",
                                        "b+a", "fmin(a,b)", "fmax(a,b)"};
    if (job->operation != KW_REDUCE || !job->is_all_on_grid || !job->is_plain || job->partials ||
        job->value.is_struct)
        return NULL;
    char bare[16] = "";
    size_t length = 0;
    for (const char *at = job->skeleton->params.combine; *at && length + 1 < sizeof bare; at++)
        if (!strchr(" \t\r\n", *at))
            bare[length++] = *at;
    for (size_t i = 0; i < KWI_COUNT(forms); i++)
        if (strcmp(bare, forms[i]) == 0)
            return &recipes[i % KWI_COUNT(recipes)];
    return NULL;
}

static kw_pass first_pass(const kwm_job *job)
{
    kw_pass pass = job->pass;
    pass.lines = job->results;
    if (job->operation == KW_REDUCE_ROWS) {
        pass.count = pass.line_step = pass.size[0];
    } else if (job->operation == KW_REDUCE_COLUMNS) {
        pass.count = pass.size[1] * pass.size[2];
        pass.step = pass.size[0];
        pass.line_step = 1;
    }
    return pass;
}

kw_status kwm_reduce(const kwm_job *job)
{
    const kwm_recipe *on_cells = find_cell_recipe(job);
    if (on_cells)
        return kwm_run_cells(job, on_cells);
    if (job->is_split && !job->partials)
        return kwm_run_in_pieces(job);
    kw_pass pass = first_pass(job);
    const bool is_by_items = job->operation == KW_REDUCE_COLUMNS ||
                             (job->operation == KW_REDUCE_ROWS && pass.count <= LONGEST_SHORT_ROW);
    kw_native *native = NULL;
    kw_field *partials = job->partials;
    KWI_TRY(kwm_stage_find(job, is_by_items ? &by_items : &by_groups, &native));
    for (kwm_scratch level = KWM_PARTIALS; !pass.is_last; level++) {
        const int64_t tiles =
            kwm_count_tiles(pass.count, is_by_items ? LINE_TILE : whole_tile(job));
        pass.is_last = tiles == 1;
        if (!pass.is_last)
            KWI_TRY(kwm_skeleton_scratch(job->skeleton, level, job->value.type,
                                         kwm_job_words(job, tiles * pass.lines), false));
        kw_field *out = pass.is_last ? job->output : job->skeleton->scratch[level];
        KWI_TRY(kwm_stage_aim(job, native, pass, partials, out));
        KWI_TRY(kwm_stage_run(job, native));
        partials = out;
        pass.count = tiles;
        pass.step = is_by_items ? pass.lines : 1;
        pass.line_step = is_by_items ? 1 : tiles;
    }
    return KW_OK;
}
