/* Settings from the flags, and messages and progress bars on standard error. */
#include "console.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/list.h"
#include "ranks.h"
#include "tools/tools.h"

volatile sig_atomic_t cli_stop_signal;

static kw_status apply_assignment(kw_settings *settings, const char *assignment)
{
    const char *sign = strchr(assignment, '=');
    if (!sign)
        return kwi_fail(KW_ERROR_INPUT, "--set takes NAME=VALUE, not '%s'", assignment);
    KWI_FREED char *name = strndup(assignment, (size_t)(sign - assignment));
    return name ? kw_settings_set(settings, name, sign + 1) : kwi_out_of_memory();
}

kw_status cli_apply_flags(const cli_call *call, kw_settings *settings)
{
    const cli_given *end = call->given + call->given_count;
    for (const cli_given *given = call->given; given < end; given++)
        if (strcmp(given->name, "par") == 0)
            KWI_TRY(kw_settings_load(settings, given->value));
    for (const cli_given *given = call->given; given < end; given++) {
        if (strcmp(given->name, "set") == 0)
            KWI_TRY(apply_assignment(settings, given->value));
        if (strcmp(given->name, "device") == 0)
            KWI_TRY(kw_settings_set(settings, "device", given->value));
    }
    return KW_OK;
}

/* Returns to the start of the line and wipes it, in case a bar stands there. */
static const char *line_start(void)
{
    return isatty(STDERR_FILENO) ? "\r\033[K" : "";
}

void cli_progress(const char *label, double fraction, const char *detail)
{
    static const char filled[] = "####################";
    const int width = (int)strlen(filled);
    if (fraction >= 1 || isatty(STDERR_FILENO))
        fprintf(stderr, "%s%s [%-*.*s] %3.0f%%  %s%s", line_start(), label, width,
                (int)(fraction * width), filled, 100 * fraction, detail, fraction >= 1 ? "\n" : "");
}

static void print_line(const char *lead, const char *format, va_list arguments)
{
    fprintf(stderr, "%s%s", line_start(), lead);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("kernwise: warning: ", format, arguments);
    va_end(arguments);
}

void cli_tell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

static void show_message(void *user, kw_log_level level, const char *message)
{
    (void)user;
    if (level == KW_LOG_WARNING)
        cli_warn("%s", message);
    else
        cli_tell("kernwise: %s", message);
}

static void show_tuning(void *user, const kw_progress *progress)
{
    (void)user;
    char label[48], detail[64];
    kwi_format(label, sizeof label, "tuning %.20s", progress->kernel);
    kwi_format(detail, sizeof detail,
               progress->best_seconds > 0 ? "%lld tried, best %.3g ms" : "%lld tried",
               (long long)progress->candidates, 1e3 * progress->best_seconds);
    cli_progress(label, progress->is_done ? 1 : KWI_MIN(progress->fraction, 0.99), detail);
}

kw_context_params cli_context_params(void)
{
    return (kw_context_params){.log = show_message, .progress = show_tuning, .team = cli_team()};
}

kw_status cli_open_context(const cli_call *call, kw_settings *settings, kw_context **context)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *own = NULL;
    if (!settings)
        KWI_TRY(kw_settings_create(&own));
    settings = settings ? settings : own;
    KWI_TRY(cli_apply_flags(call, settings));
    kw_context_params params = cli_context_params();
    params.settings = settings;
    return kw_context_create(context, &params);
}

void cli_close_context(kw_context **context)
{
    kw_context_destroy(*context);
    *context = NULL;
}
