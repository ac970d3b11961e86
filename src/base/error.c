/* The latest failure of each thread: its message, its causes and its number. */
#include "base/error.h"

#include <string.h>

#include "base/text.h"

static _Thread_local kwi_failure latest;
static _Thread_local uint64_t failure_count;

/* Only the start of the old message is looked for, since a long one is cut when it is wrapped. */
static bool wraps_message(const char *fresh)
{
    return *latest.message &&
           memmem(fresh, strlen(fresh), latest.message, strnlen(latest.message, 256));
}

void kwi_error_format(const char *format, ...)
{
    char fresh[sizeof latest.message];
    va_list arguments;
    va_start(arguments, format);
    kwi_vformat(fresh, sizeof fresh, format, arguments);
    va_end(arguments);
    if (!wraps_message(fresh)) {
        latest.causes = 0;
        latest.number = ++failure_count;
    }
    memcpy(latest.message, fresh, strlen(fresh) + 1);
}

kw_status kwi_because(unsigned causes, kw_status status)
{
    latest.causes |= status ? causes : 0;
    return status;
}

unsigned kwi_error_causes(void)
{
    return latest.causes;
}

uint64_t kwi_error_number(void)
{
    return latest.number;
}

kwi_failure kwi_error_save(void)
{
    return latest;
}

kw_status kwi_error_restore(const kwi_failure *saved, kw_status status)
{
    latest = *saved;
    return status;
}

const char *kw_last_error(void)
{
    return latest.message;
}

kw_status kw_set_error(kw_status status, const char *text)
{
    return kwi_fail(status, "%s", text ? text : "");
}

kw_status kwi_check_reserved(const uint64_t *reserved, size_t count, const char *what)
{
    for (size_t i = 0; i < count; i++)
        if (reserved[i])
            return kwi_fail(KW_ERROR_INPUT,
                            "%s has a member set that Kernwise %s does not know: start the struct "
                            "from zeros, or link a newer library",
                            what, kw_version());
    return KW_OK;
}

const char *kw_version(void)
{
    return KWI_VERSION;
}
