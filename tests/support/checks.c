/* Assertions that say what was found. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void check_parts_at(const char *file, int line, const char *text, const char *const *parts)
{
    for (; *parts; parts++)
        if (!text || !strstr(text, *parts))
            fail_at(file, line, "'%s' is not in: %.4000s", *parts, text ? text : "(nothing)");
}

void check_near_at(const char *file, int line, const char *what, double found, double expected,
                   double tolerance)
{
    if (found != expected && !(fabs(found - expected) <= tolerance))
        fail_at(file, line, "%s is %.17g, not within %g of %.17g", what, found, tolerance,
                expected);
}

outcome check_status_at(const char *file, int line, outcome result, int status)
{
    if (result.status != status)
        fail_at(file, line, "the exit status is %d, not %d:\n%.2000s%.4000s", result.status, status,
                result.output, result.errors);
    return result;
}
