/* Messages to the application. */
#ifndef KWI_LOG_H
#define KWI_LOG_H

#include "kernwise/context.h"
#include "settings/settings.h"

typedef struct kwi_log {
    const kw_settings *settings;
    void (*receive)(void *user, kw_log_level level, const char *message);
    void *user;
} kwi_log;

void kwi_log_message(const kwi_log *log, kw_log_level level, const char *format, ...) KWI_PRINTF(3);

#define kwi_warn(log, ...) kwi_log_message(log, KW_LOG_WARNING, __VA_ARGS__)
#define kwi_inform(log, ...) kwi_log_message(log, KW_LOG_INFO, __VA_ARGS__)

/* Costs only a test on the paths of launches and transfers. */
#define kwi_trace(log, ...)                                                                        \
    ((log)->settings->veryverbose ? kwi_log_message(log, KW_LOG_TRACE, __VA_ARGS__) : (void)0)

#endif
