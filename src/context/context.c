/* What every layer asks of an open context. lifetime.c creates and destroys it. */
#include "context/context.h"

const kw_settings *kw_context_settings(const kw_context *context)
{
    return context ? context->settings : NULL;
}

const kw_device_info *kw_context_device(const kw_context *context)
{
    return context ? &context->device.record.info : NULL;
}

const kw_counters *kw_context_counters(const kw_context *context)
{
    return context ? &context->counters : NULL;
}

uint64_t kw_context_recording(const kw_context *context)
{
    return context && context->recording && !context->pauses ? context->recordings : 0;
}

void kw_context_pause_recording(kw_context *context, bool pauses)
{
    if (context)
        context->pauses += pauses ? 1 : -1;
}

kw_status kw_context_refuse_recording(const kw_context *context, const char *call)
{
    if (!kw_context_recording(context))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "%s cannot be recorded, since the host takes part in it, and a step is being "
                    "recorded: call kw_step_end first, and do this between runs of the step",
                    call);
}

void kw_context_warn(const kw_context *context, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    kwi_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    if (context)
        kwi_warn(&context->log, "%s", message);
}

void kwi_context_note_store(kw_context *context, kw_status status)
{
    if (status && !context->has_warned_of_store)
        kwi_warn(&context->log,
                 "%s; the run goes on, but the next will build and tune again unless cache_dir "
                 "names a writable folder of your own",
                 kw_last_error());
    context->has_warned_of_store |= status != KW_OK;
}
