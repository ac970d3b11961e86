#include "support/support.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void kwm_error_format(const char *format, ...)
{
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    kw_set_error(KW_ERROR_INPUT, message);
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

bool kwm_is_on(const kw_context *context, const char *backend)
{
    return strcmp(kw_context_device(context)->backend, backend) == 0;
}

kw_status kwm_define_number(kw_native *native, const char *name, int64_t value)
{
    char text[32];
    snprintf(text, sizeof text, "%" PRId64, value);
    return kw_native_define(native, name, text);
}

kw_status kwm_check_includable(const kw_source *source)
{
    KWM_CHECK_RESERVED(source, "kw_source");
    if (!source->path && !source->text)
        return kwm_fail(KW_ERROR_INPUT, "the source has neither a path nor a text");
    if (source->path && strpbrk(source->path, "\"\r\n"))
        return kwm_fail(KW_ERROR_INPUT, "the path %s cannot have a quote or a line break",
                        source->path);
    return KW_OK;
}

void kwm_free_pointer(void *pointer)
{
    free(*(void **)pointer);
}
