/* Builds the tuner's candidates in the background, in this process or in workers. */
#include "tune/builder.h"

#include <math.h>
#include <string.h>

#include "base/system.h"

/* A worker that builds for OpenCL holds a context of its own on the device. */
enum { MOST_CONTEXTS = 8, BYTES_A_CONTEXT = 1 << 30, START_SECONDS = 120 };

static int choose_width(const kwi_builder *builder, bool has_workers)
{
    kw_context *context = builder->context;
    const kwi_device *device = &context->device;
    if (!has_workers && !device->backend->builds_in_parallel)
        return 1;
    if (context->settings->tune_builders != KWI_UNSET)
        return context->settings->tune_builders;
    /* A GPU is timed meanwhile, and the thread that feeds it needs a core. */
    int64_t width = KWI_MIN(kwi_core_count() - !kwi_device_is_cpu(device), KWI_MAX_LANES);
    if (!device->backend->builds_in_parallel)
        width = KWI_MIN(width, (int64_t)KWI_MIN(MOST_CONTEXTS,
                                                kw_context_free_memory(context) / BYTES_A_CONTEXT));
    return (int)KWI_MAX(width, 1);
}

void kwi_builder_start(kwi_builder *builder, int64_t most)
{
    const kwi_device *device = &builder->context->device;
    const bool is_isolated = builder->timeout > 0;
    KWI_TEXT(path);
    /* A CPU's driver does most of its compiling at the first launch, where no worker can help. */
    bool has_workers = is_isolated || (!kwi_device_is_cpu(device) &&
                                       !kwi_worker_find(builder->context->settings, &path));
    const int width = choose_width(builder, has_workers);
    builder->width = (int)KWI_MAX(KWI_MIN(width, most), 1);
    has_workers &= is_isolated || builder->width > 1;
    pthread_mutex_init(&builder->lock, NULL);
    pthread_mutex_init(&builder->own_compiler, NULL);
    pthread_cond_init(&builder->has_finished, NULL);
    for (int i = 0; has_workers && i < builder->width; i++) {
        builder->lanes[i].has_worker = true;
        kwi_worker_start(&builder->lanes[i].worker, builder->context, true);
    }
}

void kwi_builder_stop(kwi_builder *builder)
{
    for (int i = 0; i < builder->width; i++)
        kwi_worker_kill(&builder->lanes[i].worker);
    for (int i = 0; i < builder->width; i++)
        kwi_worker_stop(&builder->lanes[i].worker);
    pthread_cond_destroy(&builder->has_finished);
    pthread_mutex_destroy(&builder->own_compiler);
    pthread_mutex_destroy(&builder->lock);
}

static kw_status ready_worker(const kwi_build *build)
{
    kwi_worker *worker = &build->lane->worker;
    if (!worker->process)
        KWI_TRY(kwi_worker_start(worker, build->builder->context, true));
    return kwi_worker_await(worker, fmin(build->deadline, kwi_now() + START_SECONDS));
}

static kw_status compile_in_worker(kwi_build *build)
{
    const kwi_builder *builder = build->builder;
    KWI_MESSAGE(request);
    KWI_MESSAGE(reply);
    kwi_message_put_number(&request, KWI_BUILD);
    kwi_message_put_text(&request, kwi_text_string(&build->text));
    kwi_message_put_number(&request, builder->options.deterministic);
    kwi_message_put_number(&request, builder->options.flush_denormals);
    kwi_message_put_text(&request, builder->options.extra);
    kwi_message_put_text(&request, builder->name);
    const double timeout =
        fmin(builder->timeout > 0 ? builder->timeout : INFINITY, build->deadline - kwi_now());
    const double start = kwi_now();
    const kw_status status = kwi_worker_ask(&build->lane->worker, &request, timeout, &reply);
    build->seconds = kwi_now() - start;
    if (!build->lane->worker.process && status != KW_ERROR_MEMORY)
        return kwi_fail(status == KWI_TIMED_OUT ? status : KW_ERROR_BUILD,
                        "the compiler did not finish: %s", kw_last_error());
    kwi_message_take_into(&reply, &build->program.log);
    kwi_message_take_into(&reply, &build->program.binary);
    return status ? status : kwi_text_status(&build->program.binary);
}

static kw_status compile_here(kwi_build *build)
{
    const kwi_builder *builder = build->builder;
    const double start = kwi_now();
    const kw_status status = kwi_program_compile(&builder->context->device, builder->name,
                                                 &build->text, &builder->options, &build->program);
    build->seconds = kwi_now() - start;
    return status;
}

/* Lanes whose workers have failed may be more than this process can serve at once. */
static kw_status compile_in_turn(kwi_build *build)
{
    pthread_mutex_lock(&build->builder->own_compiler);
    const kw_status status = kwi_now() < build->deadline ? compile_here(build) : KWI_TIMED_OUT;
    pthread_mutex_unlock(&build->builder->own_compiler);
    return status;
}

static kw_status compile(kwi_build *build)
{
    /* This process can build while the workers start. */
    kwi_builder *builder = build->builder;
    if (build->lane->has_worker && builder->timeout == 0 && !build->lane->worker.is_ready &&
        !kwi_worker_has_replied(&build->lane->worker) &&
        !pthread_mutex_trylock(&builder->own_compiler)) {
        const kw_status status = compile_here(build);
        pthread_mutex_unlock(&builder->own_compiler);
        return status;
    }
    const kw_status readied = build->lane->has_worker ? ready_worker(build) : KW_OK;
    if (readied && kwi_now() >= build->deadline)
        return KWI_TIMED_OUT;
    if (readied && builder->timeout > 0)
        return readied;
    if (readied)
        kwi_text_add(&build->worker_fault, kw_last_error());
    if ((build->lane->has_worker &= !readied))
        return compile_in_worker(build);
    return builder->context->device.backend->builds_in_parallel ? compile_here(build)
                                                                : compile_in_turn(build);
}

static void *work(void *pointer)
{
    kwi_build *build = pointer;
    kwi_builder *builder = build->builder;
    build->status = compile(build);
    build->is_abandoned = build->status == KWI_TIMED_OUT && kwi_now() >= build->deadline;
    build->causes = kwi_error_causes();
    if (build->status)
        kwi_text_add(&build->message, kw_last_error());
    pthread_mutex_lock(&builder->lock);
    kwi_build **end = &builder->finished;
    while (*end)
        end = &(*end)->next;
    *end = build;
    pthread_cond_signal(&builder->has_finished);
    pthread_mutex_unlock(&builder->lock);
    return NULL;
}

kw_status kwi_builder_submit(kwi_builder *builder, kwi_build *build)
{
    build->builder = builder;
    for (build->lane = builder->lanes; build->lane->is_busy;)
        build->lane++;
    const int error = pthread_create(&build->thread, NULL, work, build);
    if (error)
        return kwi_fail(KW_ERROR_MEMORY, "there is no memory for a thread to build on: %s",
                        strerror(error));
    build->lane->is_busy = true;
    builder->running++;
    builder->context->counters.builds++;
    return KW_OK;
}

kwi_build *kwi_builder_collect(kwi_builder *builder, bool waits)
{
    if (!builder->running)
        return NULL;
    pthread_mutex_lock(&builder->lock);
    while (waits && !builder->finished)
        pthread_cond_wait(&builder->has_finished, &builder->lock);
    kwi_build *build = builder->finished;
    builder->finished = build ? build->next : NULL;
    pthread_mutex_unlock(&builder->lock);
    if (!build)
        return NULL;
    pthread_join(build->thread, NULL);
    build->lane->is_busy = false;
    builder->running--;
    if (build->worker_fault.size && !builder->has_warned)
        kwi_warn(&builder->context->log, "'%s' is tuned more slowly, since %s", builder->name,
                 build->worker_fault.data);
    builder->has_warned |= build->worker_fault.size > 0;
    kwi_trace(&builder->context->log, "build %s in %.2f s", builder->name, build->seconds);
    return build;
}

void kwi_build_free(kw_context *context, kwi_build *build)
{
    kwi_program_free(&context->device, &build->program);
    kwi_text_free(&build->text);
    kwi_text_free(&build->message);
    kwi_text_free(&build->worker_fault);
}
