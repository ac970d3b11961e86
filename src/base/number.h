/* Numbers to and from text, exactly and whatever the locale; and a little integer arithmetic. */
#ifndef KWI_NUMBER_H
#define KWI_NUMBER_H

#include <locale.h>

#include "base/error.h"

locale_t kwi_c_locale(void);

/* The whole string must be the number. An integer may be written as 1e6 or 64.0 too. */
bool kwi_parse_real(const char *string, double *value);
bool kwi_parse_integer(const char *string, int64_t *value);

/* yes, no, true, false, y, n, t, f, on, off, 1 or 0, in any case. */
bool kwi_parse_boolean(const char *string, bool *value);

/* Short text that is returned by value, for use within one expression. */
typedef struct kwi_label {
    char text[40];
} kwi_label;

kwi_label kwi_integer_label(int64_t value);

/* The shortest text that reads back as the same double. */
kwi_label kwi_real_label(double value);

/* Such as "1.50 GiB". */
kwi_label kwi_bytes_label(double bytes);

static inline int64_t kwi_divide_up(int64_t value, int64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline int64_t kwi_round_up(int64_t value, int64_t multiple)
{
    return kwi_divide_up(value, multiple) * multiple;
}

/* The greatest common divisor, which for 0 and b is b. */
static inline int64_t kwi_common_divisor(int64_t a, int64_t b)
{
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The least power of two that is not below `value`. */
static inline int64_t kwi_power_of_two_above(int64_t value)
{
    return value <= 1 ? 1 : INT64_C(1) << (64 - __builtin_clzll((uint64_t)value - 1));
}

#endif
