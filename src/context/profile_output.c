/* The profile as a table, and as a trace in Chrome's JSON format. */
#include <math.h>

#include "base/file.h"
#include "context/context.h"

static void add_row(kwi_text *text, const kw_timing *timing, double copy_rate)
{
    const double rate = timing->total > 0 ? timing->bytes / timing->total : 0;
    kwi_text_printf(text, "\n%-24s %8lld %10.4f %10.4f %10.4f %10.4f %9.1f", timing->name,
                    (long long)timing->count, 1e3 * timing->mean, 1e3 * timing->deviation,
                    1e3 * timing->minimum, 1e3 * timing->maximum, 1e-9 * rate);
    /* Transfers have no cells, and cross the bus, so the device's copy is not their yardstick. */
    if (copy_rate > 0 && timing->cells > 0)
        kwi_text_printf(text, " %7.0f%%", 100 * rate / copy_rate);
}

kw_status kw_context_report(kw_context *context, const char **text)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(text);
    kwi_profile *profile = &context->profile;
    KWI_TRY(kwi_profile_settle(context));
    const double copy_rate = kw_context_copy_rate(context);
    kwi_text_free(&profile->report);
    kwi_text_printf(&profile->report, "%-24s %8s %10s %10s %10s %10s %9s%s", "work", "count",
                    "mean ms", "deviation", "minimum", "maximum", "GB/s",
                    copy_rate > 0 ? "  of copy" : "");
    for (size_t i = 0; i < profile->timing_count; i++)
        add_row(&profile->report, &profile->timings[i], copy_rate);
    *text = kwi_text_string(&profile->report);
    return kwi_text_status(&profile->report);
}

kw_status kw_context_write_trace(kw_context *context, const char *path)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(path);
    const kwi_profile *profile = &context->profile;
    KWI_TRY(kwi_profile_settle(context));
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    fputs("{\"traceEvents\": [\n{\"ph\": \"M\", \"name\": \"thread_name\", \"pid\": 1, \"tid\": 1, "
          "\"args\": {\"name\": \"device\"}}",
          output.stream);
    /* The queue is in order, so work starts when it is enqueued or when the last has ended. Whole
     * nanoseconds keep rounding from making neighbours overlap. */
    double end = 0;
    for (size_t i = 0; i < profile->trace_count; i++) {
        const kwi_event *event = &profile->trace[i];
        const double start = fmax(end, rint(1e9 * (event->start - profile->trace[0].start)));
        end = start + rint(1e9 * event->timer.seconds);
        /* Names are identifiers, so they need no escapes. */
        KWI_TEXT(line);
        kwi_text_printf(
            &line,
            ",\n{\"ph\": \"X\", \"name\": \"%s\", \"pid\": 1, \"tid\": 1, \"ts\": %.3f, "
            "\"dur\": %.3f, \"args\": {\"cells\": %.0f, \"bytes\": %.0f}}",
            profile->timings[event->timing].name, 1e-3 * start, 1e-3 * (end - start), event->cells,
            event->bytes);
        KWI_TRY(kwi_text_status(&line));
        fputs(line.data, output.stream);
    }
    fputs("\n]}\n", output.stream);
    return kwi_output_commit(&output);
}

void kwi_profile_conclude(kw_context *context)
{
    const kw_settings *settings = context->settings;
    const char *report = NULL;
    kwi_profile_settle(context);
    if (context->team.rank > 0)
        return;
    if ((settings->verbose || settings->veryverbose) && context->profile.timing_count &&
        !kw_context_report(context, &report))
        kwi_inform(&context->log, "profile:\n%s", report);
    if (*settings->trace_file && kw_context_write_trace(context, settings->trace_file))
        kwi_warn(&context->log, "%s", kw_last_error());
}
