#include "kernel/builder.h"

#include <string.h>

#include "base/system.h"

void kwi_builder_start(kwi_builder *builder, kw_context *context, const char *name)
{
    *builder =
        (kwi_builder){.context = context, .name = name, .options = kwi_build_options_of(context)};
    pthread_mutex_init(&builder->lock, NULL);
    pthread_cond_init(&builder->has_finished, NULL);
}

void kwi_builder_stop(kwi_builder *builder)
{
    pthread_cond_destroy(&builder->has_finished);
    pthread_mutex_destroy(&builder->lock);
}

int kwi_builder_width(const kwi_builder *builder)
{
    const kwi_device *device = &builder->context->device;
    if (!device->backend->builds_in_parallel)
        return 1;
    /* A GPU is timed meanwhile, and the thread that feeds it needs a core. */
    const int cores = kwi_core_count() - !kwi_device_is_cpu(device);
    return KWI_MIN(KWI_MAX(cores, 1), 32);
}

static void *compile(void *pointer)
{
    kwi_build *build = pointer;
    kwi_builder *builder = build->builder;
    const double start = kwi_now();
    build->status = kwi_program_compile(&builder->context->device, builder->name, &build->text,
                                        &builder->options, &build->program);
    if (build->status)
        kwi_text_add(&build->message, kw_last_error());
    build->seconds = kwi_now() - start;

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
    const int error = pthread_create(&build->thread, NULL, compile, build);
    if (error)
        return kwi_fail(KW_ERROR_MEMORY, "cannot start a thread to build on: %s", strerror(error));
    builder->running++;
    builder->context->counters.builds++;
    return KW_OK;
}

kwi_build *kwi_builder_collect(kwi_builder *builder)
{
    if (!builder->running)
        return NULL;
    pthread_mutex_lock(&builder->lock);
    while (!builder->finished)
        pthread_cond_wait(&builder->has_finished, &builder->lock);
    kwi_build *build = builder->finished;
    builder->finished = build->next;
    pthread_mutex_unlock(&builder->lock);
    pthread_join(build->thread, NULL);
    builder->running--;
    kwi_trace(&builder->context->log, "build %s in %.2f s", builder->name, build->seconds);
    return build;
}

void kwi_build_free(kw_context *context, kwi_build *build)
{
    kwi_program_free(&context->device, &build->program);
    kwi_text_free(&build->text);
    kwi_text_free(&build->message);
}
