/* Running an operation: on the device, or on the host if the plan says so. */
#include "skeleton/run.h"

#include <string.h>

/* Arrays of the host's context over the host's copies of a job's arrays. */
typedef struct views {
    kw_field *arrays[KW_MAX_SKELETON_ARGUMENTS + 1];
} views;

static void free_views(views *all)
{
    for (size_t i = 0; i < KWI_COUNT(all->arrays); i++)
        kw_field_destroy(all->arrays[i]);
}

static void drop_settings(kw_settings **settings)
{
    kw_settings_destroy(*settings);
}

static kw_status make_twin(kw_skeleton *skeleton)
{
    static const char *const shared[] = {"tune",          "tune_seconds",  "cache_dir",
                                         "wisdom_dir",    "deterministic", "flush_denormals",
                                         "host_compiler", "host_options"};
    __attribute__((cleanup(drop_settings))) kw_settings *settings = NULL;
    KWI_TRY(kw_settings_create(&settings));
    for (size_t i = 0; i < KWI_COUNT(shared); i++) {
        const char *value = NULL;
        KWI_TRY(kw_settings_get(kw_context_settings(skeleton->context), shared[i], &value));
        KWI_TRY(kw_settings_set(settings, shared[i], value));
    }
    KWI_TRY(kw_settings_set(settings, "device", "host"));
    KWI_TRY(kw_settings_set(settings, "memory_model", "map"));
    KWI_TRY(kw_settings_set(settings, "trace_file", ""));
    kw_context *context = NULL;
    KWI_TRY(kw_context_create(&context, &(kw_context_params){.settings = settings}));
    const kw_status status = kw_skeleton_create(context, &skeleton->params, &skeleton->on_host);
    if (status)
        kw_context_destroy(context);
    return status;
}

static kw_status make_view(kw_context *host, kw_field *array, kw_intent intent, kw_field **view)
{
    const kw_field_info *info = kw_field_describe(array);
    kw_array_params params = {info->type, info->cells, info->name};
    KWI_TRY(kw_field_access_level(array, 0, intent, &params.host_array));
    return kw_array_create(host, &params, view);
}

/* `deterministic` can be steered, and decides the bits. */
static kw_status update_twin(const kw_skeleton *skeleton, kw_skeleton *twin)
{
    const char *ours = NULL, *theirs = NULL;
    KWI_TRY(kw_settings_get(kw_context_settings(skeleton->context), "deterministic", &ours));
    KWI_TRY(kw_settings_get(kw_context_settings(twin->context), "deterministic", &theirs));
    memcpy(twin->shape, skeleton->shape, sizeof twin->shape);
    twin->has_shape = skeleton->has_shape;
    twin->is_untuned = skeleton->is_untuned;
    return strcmp(ours, theirs) != 0 ? kw_context_set(twin->context, "deterministic", ours) : KW_OK;
}

kw_status kwm_run_on_host(const kwm_job *job)
{
    kw_skeleton *skeleton = job->skeleton;
    KWI_TRY(skeleton->on_host ? KW_OK : make_twin(skeleton));
    kw_skeleton *twin = skeleton->on_host;
    KWI_TRY(update_twin(skeleton, twin));
    __attribute__((cleanup(free_views))) views all = {0};
    kw_field **output = &all.arrays[skeleton->count];
    kwm_job there = *job;
    kw_intent intent = KW_WRITE;
    for (size_t i = 0; i < skeleton->count; i++) {
        twin->arguments[i] = skeleton->arguments[i];
        twin->arguments[i].field = NULL;
        intent = job->fields[i] == job->output ? KW_READ_WRITE : intent;
        if (job->fields[i] && job->fields[i] != job->output)
            KWI_TRY(make_view(twin->context, job->fields[i], KW_READ, &all.arrays[i]));
    }
    KWI_TRY(make_view(twin->context, job->output, intent, output));
    for (size_t i = 0; i < skeleton->count; i++)
        there.fields[i] = job->fields[i] == job->output ? *output : all.arrays[i];
    there.skeleton = twin;
    there.output = *output;
    KWI_TRY(kwm_job_enqueue(&there));
    return kw_field_access_level(*output, 0, KW_READ, NULL);
}

static kw_status run(const kwm_job *job)
{
    const kw_skeleton *skeleton = job->skeleton;
    const bool is_short = job->length < skeleton->crossovers[job->operation] && job->results &&
                          !kw_context_recording(skeleton->context);
    return is_short && job->is_plain && !job->grid &&
                   !kw_context_device(skeleton->context)->runs_in_caller
               ? kwm_run_on_host(job)
               : kwm_job_enqueue(job);
}

kw_status kw_skeleton_run(kw_skeleton *skeleton, kw_operation operation, kw_field *output)
{
    KWI_REQUIRE(output);
    kwm_job job;
    KWI_TRY(kwm_job_make(&job, skeleton, operation, output));
    return run(&job);
}

kw_status kw_skeleton_reduce(kw_skeleton *skeleton, void *value, size_t size)
{
    KWI_REQUIRE(value);
    kwm_job job;
    KWI_TRY(kwm_job_make(&job, skeleton, KW_REDUCE, NULL));
    KWI_TRY(kw_context_refuse_recording(skeleton->context, __func__));
    if (size != job.value.size)
        return kwi_fail(KW_ERROR_INPUT, "the result is %s, of %zu bytes, but there is room for %zu",
                        job.value.spelling, job.value.size, size);
    KWI_TRY(
        kwm_skeleton_scratch(skeleton, KWM_RESULT, job.value.type, kwm_job_words(&job, 1), true));
    job.output = skeleton->scratch[KWM_RESULT];
    KWI_TRY(run(&job));
    return kw_field_read(job.output, value);
}

kw_status kw_skeleton_set_crossover(kw_skeleton *skeleton, kw_operation operation,
                                    int64_t crossover)
{
    KWI_REQUIRE(skeleton);
    if ((unsigned)operation >= KWM_OPERATION_COUNT || crossover < 0)
        return kwi_fail(KW_ERROR_INPUT, "a crossover is a length, for one of the kw_operations");
    skeleton->crossovers[operation] = crossover;
    return KW_OK;
}
