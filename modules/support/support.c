#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void kwm_error_format(const char *format, ...)
{
    KWM_FREED char *message = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0)
        message = NULL;
    va_end(arguments);
    kw_set_error(KW_ERROR_INPUT, message ? message : format);
}

kw_status kwm_check_reserved(const uint64_t *reserved, size_t count, const char *what)
{
    while (count && !reserved[count - 1])
        count--;
    return count ? kwm_fail(KW_ERROR_INPUT,
                            "%s has reserved members that are not zero: clear them, or use a newer "
                            "Kernwise",
                            what)
                 : KW_OK;
}

void kwm_free_pointer(void *pointer)
{
    free(*(void **)pointer);
}
