/* Scan: in one pass where a group that has started is sure to go on, and otherwise by reducing
 * tiles, scanning their totals, and scanning each tile from its carry. */
#include "setting.h"
#include "skeleton/reduce.h"

extern const kw_source kwm_skeleton_kernels_scan, kwm_skeleton_kernels_scan_cuda;

/* No configuration of a single pass has a smaller tile. */
enum { LEAST_TILE = 512 };

static kw_status set_geometry(kw_native *native, const char *groups)
{
    return kw_native_set_geometry(native,
                                  &(kw_native_geometry){.group = {"KW_GROUP"}, .groups = {groups}});
}

static kw_status set_up_tiles(kw_native *native, const kwm_job *job, int64_t tile, bool is_chained)
{
    const bool is_cpu = kw_context_device(job->skeleton->context)->type == KW_DEVICE_CPU;
    KWI_TRY(kw_native_define(native, "KW_TILE", kwi_integer_label(tile).text));
    KWI_TRY(kw_native_define(native, "KW_CHAINED", kwi_integer_label(is_chained).text));
    KWI_TRY(kw_native_add_tunable(native, "KW_GROUP", is_cpu ? "1" : "256 128 512 1024 64"));
    KWI_TRY(is_cpu ? kwm_add_prefetching(native, job)
                   : kw_native_define(native, "KW_RUN", kwi_integer_label(4).text));
    KWI_TRY(kw_native_require(native, "4 * KW_GROUP <= KW_TILE"));
    return set_geometry(native, "(kw_count + KW_TILE - 1) / KW_TILE");
}

static kw_status set_up_from_carries(kw_native *native, const kwm_job *job)
{
    return set_up_tiles(native, job, kwm_scan_tile(job), false);
}

static kw_status set_up_chained(kw_native *native, const kwm_job *job)
{
    return set_up_tiles(native, job, kwm_tile_of(job, 64 << 10, LEAST_TILE), true);
}

/* A work item holds 4 * KW_ROUNDS elements in registers. */
static kw_status set_up_looking_back(kw_native *native, const kwm_job *job)
{
    const size_t size = job->value.size;
    KWI_TRY(kw_native_define(native, "KW_RUN", kwi_integer_label(4).text));
    KWI_TRY(kw_native_add_tunable(native, "KW_GROUP", size <= 32 ? "512 256 128" : "128 256"));
    KWI_TRY(kw_native_add_tunable(native, "KW_ROUNDS",
                                  size <= 4    ? "8 16 4"
                                  : size <= 8  ? "4 8 2"
                                  : size <= 16 ? "2 1 4"
                                               : "1"));
    KWI_TRY(kw_native_add_tunable(native, "KW_STREAMS", "1 0"));
    return set_geometry(native,
                        "(kw_count + 4 * KW_GROUP * KW_ROUNDS - 1) / (4 * KW_GROUP * KW_ROUNDS)");
}

static const kwm_recipe from_carries = {&kwm_skeleton_kernels_scan, "skeleton_scan",
                                        .set_up = set_up_from_carries};
static const kwm_recipe chained = {&kwm_skeleton_kernels_scan, "skeleton_scan",
                                   .set_up = set_up_chained};
static const kwm_recipe looking_back = {&kwm_skeleton_kernels_scan_cuda, "skeleton_scan",
                                        .set_up = set_up_looking_back};

/* OpenCL promises no progress among groups. In a look-back the order of sums depends on timing. */
static const kwm_recipe *choose_recipe(kw_context *context)
{
    if (kwm_is_set(context, "deterministic"))
        return &from_carries;
    const kw_device_info *device = kw_context_device(context);
    return !device->groups_progress ? &from_carries
           : device->runs_in_caller ? &chained
                                    : &looking_back;
}

/* `carries` may be NULL. */
static kw_status aim(const kwm_job *job, kw_native *native, kw_pass pass, kw_field *partials,
                     kw_field *carries)
{
    kw_field *const *scratch = job->skeleton->scratch;
    KWI_TRY(kwm_stage_aim(job, native, pass, partials, partials ? partials : job->output));
    return kw_native_bind(native, "carries", carries ? carries : scratch[KWM_UNUSED_INPUT]);
}

static kw_status scan_in_one_pass(const kwm_job *job, kw_native *native, kw_pass pass)
{
    kw_skeleton *skeleton = job->skeleton;
    const int64_t words =
        kwm_count_tiles(pass.count, LEAST_TILE) * (int64_t)((job->value.size + 3) / 4);
    KWI_TRY(kwm_skeleton_scratch(skeleton, KWM_STATES, KW_U64, 1 + words, false));
    KWI_TRY(kw_native_bind(native, "states", skeleton->scratch[KWM_STATES]));
    KWI_TRY(aim(job, native, pass, NULL, NULL));
    return kwm_stage_run(job, native);
}

static kw_status scan_in_two_passes(const kwm_job *job, kw_native *native, kw_pass pass)
{
    kw_skeleton *skeleton = job->skeleton;
    /* Level 0 is the elements, and each further one the totals of the last one's tiles. */
    int64_t counts[KWM_SCRATCH_COUNT - KWM_PARTIALS] = {pass.count};
    kw_field *totals[KWI_COUNT(counts) + 1] = {job->partials};
    int top = 0;
    for (; counts[top] > kwm_scan_tile(job); top++) {
        counts[top + 1] = kwm_count_tiles(counts[top], kwm_scan_tile(job));
        KWI_TRY(kwm_skeleton_scratch(skeleton, KWM_PARTIALS + top, job->value.type,
                                     kwm_job_words(job, counts[top + 1]), false));
        totals[top + 1] = skeleton->scratch[KWM_PARTIALS + top];
        KWI_TRY(kwm_reduce_scan_tiles(job, counts[top], totals[top], totals[top + 1]));
    }
    /* It is tuned on the pass that matters, which runs last. */
    KWI_TRY(kwm_skeleton_scratch(skeleton, KWM_UNUSED_STATES, KW_U64, 1, false));
    KWI_TRY(kw_native_bind(native, "states", skeleton->scratch[KWM_UNUSED_STATES]));
    KWI_TRY(aim(job, native, pass, NULL, totals[1]));
    KWI_TRY(kwm_stage_prepare(job, native));
    for (int level = top; level >= 0; level--) {
        kw_pass part = pass;
        part.count = counts[level];
        part.is_exclusive &= level == 0;
        KWI_TRY(aim(job, native, part, totals[level], totals[level + 1]));
        KWI_TRY(kwm_stage_run(job, native));
    }
    return KW_OK;
}

kw_status kwm_scan(const kwm_job *job)
{
    if (job->is_split && !job->partials)
        return kwm_run_in_pieces(job);
    const kwm_recipe *recipe =
        job->partials ? &from_carries : choose_recipe(job->skeleton->context);
    kw_native *native = NULL;
    kw_pass pass = job->pass;
    pass.is_exclusive = job->operation == KW_SCAN_EXCLUSIVE;
    KWI_TRY(kwm_stage_find(job, recipe, &native));
    return (recipe == &from_carries ? scan_in_two_passes : scan_in_one_pass)(job, native, pass);
}
