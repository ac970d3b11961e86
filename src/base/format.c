/* Formatting in the C locale, whatever the application's is. Nothing here can fail, so even the
 * messages of failures are made with it. */
#include <pthread.h>
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"

static locale_t c_locale;

static void make_c_locale(void)
{
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

locale_t kwi_c_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_c_locale);
    return c_locale;
}

int kwi_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    const locale_t previous = uselocale(kwi_c_locale());
    const int length = vsnprintf(buffer, size, format, arguments);
    uselocale(previous);
    return length;
}

int kwi_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = kwi_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}
