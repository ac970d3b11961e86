#include "settings/log.h"

#include <stdio.h>

#include "base/text.h"

void kwi_log_message(const kwi_log *log, kw_log_level level, const char *format, ...)
{
    const bool asked = log->settings->verbose || log->settings->veryverbose;
    if (!asked && !(level == KW_LOG_WARNING && log->receive))
        return;
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    kwi_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    if (log->receive)
        log->receive(log->user, level, message);
    else
        fprintf(stderr, "kernwise: %s%s\n", level == KW_LOG_WARNING ? "warning: " : "", message);
}
