/* Execution plans: where the host stops being faster than the device. */
#include <math.h>
#include <time.h>

#include "skeleton/run.h"

enum { TIMINGS = 5 };

/* A job on copies of the beginnings of another's arrays. */
typedef struct sample {
    kwm_job job;
    kw_field *owned[KW_MAX_SKELETON_ARGUMENTS + 1];
} sample;

static void free_sample(sample *part)
{
    for (size_t i = 0; i < KWI_COUNT(part->owned); i++)
        kw_field_destroy(part->owned[i]);
}

/* Takes `wanted` of its `count` elements. */
static kw_status copy_beginning(kw_field *array, int64_t count, int64_t wanted, kw_field **copy)
{
    const kw_field_info *info = kw_field_describe(array);
    const int64_t length = info->cells / count * wanted;
    KWI_TRY(kw_array_create(info->context, &(kw_array_params){info->type, length}, copy));
    return kw_array_copy(*copy, 0, array, 0, length);
}

/* Cuts the last axis that is longer than 1 to `layers`. */
static kw_status make_sample(sample *part, const kwm_job *whole, int axis, int64_t layers)
{
    kwm_job *job = &part->job;
    *job = *whole;
    job->pass.size[axis] = layers;
    job->length = job->pass.count = whole->length / whole->pass.size[axis] * layers;
    const bool shrinks = job->operation == KW_REDUCE_ROWS      ? axis > 0
                         : job->operation == KW_REDUCE_COLUMNS ? axis == 0
                                                               : job->operation != KW_REDUCE;
    job->results = shrinks ? whole->results / whole->pass.size[axis] * layers : whole->results;
    for (size_t i = 0; i < job->skeleton->count; i++)
        if (kwm_is_element_wise(whole, i)) {
            KWI_TRY(copy_beginning(whole->fields[i], whole->length, job->length, &part->owned[i]));
            job->fields[i] = part->owned[i];
        }
    kw_field **output = &part->owned[job->skeleton->count];
    KWI_TRY(copy_beginning(whole->output, whole->results, job->results, output));
    job->output = *output;
    return KW_OK;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static kw_status run_on_device(const kwm_job *job, bool counts_transfers)
{
    for (size_t i = 0; i < job->skeleton->count && counts_transfers; i++)
        if (kwm_is_element_wise(job, i))
            KWI_TRY(kw_field_access_level(job->fields[i], 0, KW_READ_WRITE, NULL));
    KWI_TRY(kwm_job_enqueue(job));
    return counts_transfers ? kw_field_access_level(job->output, 0, KW_READ, NULL)
                            : kw_context_wait(job->skeleton->context);
}

/* The least of a few, so the first, which builds and moves data, does not count. */
static kw_status time_side(const kwm_job *job, bool on_host, bool counts_transfers, double *seconds)
{
    *seconds = INFINITY;
    for (int i = 0; i < TIMINGS; i++) {
        const double start = now();
        KWI_TRY(on_host ? kwm_run_on_host(job) : run_on_device(job, counts_transfers));
        *seconds = fmin(*seconds, now() - start);
    }
    return KW_OK;
}

/* Ends once the device has won twice in a row, since the host may be far too slow beyond that. */
static kw_status search(const kwm_job *whole, bool counts_transfers, int64_t *crossover)
{
    const int64_t *size = whole->pass.size;
    const int axis = size[2] > 1 ? 2 : size[1] > 1 ? 1 : 0;
    *crossover = INT64_MAX;
    for (int64_t layers = 0, wins = 0; layers < size[axis] && wins < 2;) {
        layers = layers ? (2 * layers < size[axis] ? 2 * layers : size[axis]) : 1;
        __attribute__((cleanup(free_sample))) sample part = {0};
        double host = 0, device = 0;
        KWI_TRY(make_sample(&part, whole, axis, layers));
        KWI_TRY(time_side(&part.job, true, counts_transfers, &host));
        KWI_TRY(time_side(&part.job, false, counts_transfers, &device));
        wins = device < host ? wins + 1 : 0;
        *crossover = wins == 0 ? INT64_MAX : wins == 1 ? part.job.length : *crossover;
    }
    return KW_OK;
}

kw_status kw_skeleton_plan(kw_skeleton *skeleton, kw_operation operation, kw_field *output,
                           const kw_skeleton_plan_params *params, int64_t *crossover)
{
    KWI_REQUIRE(output);
    KWI_TRY(kw_context_refuse_recording(kw_field_describe(output)->context, __func__));
    params = params ? params : &(kw_skeleton_plan_params){0};
    KWI_CHECK_RESERVED(params, "kw_skeleton_plan_params");
    kwm_job whole;
    KWI_TRY(kwm_job_make(&whole, skeleton, operation, output));
    if (whole.grid || !whole.length || !whole.is_plain)
        return kwi_fail(KW_ERROR_INPUT,
                        "a plan is measured on flat arrays that are not empty, with no "
                        "marks, strides or edge keep");
    int64_t found = 0;
    /* Tuning for each length on the way would take far longer than all that it could save. */
    const bool was_untuned = skeleton->is_untuned;
    skeleton->is_untuned = true;
    const kw_status status = kw_context_device(skeleton->context)->runs_in_caller
                                 ? KW_OK
                                 : search(&whole, params->counts_transfers, &found);
    skeleton->is_untuned = was_untuned;
    KWI_TRY(status);
    if (crossover)
        *crossover = found;
    return kw_skeleton_set_crossover(skeleton, operation, found);
}
