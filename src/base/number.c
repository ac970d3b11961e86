#include "base/number.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"

bool kwi_parse_real(const char *string, double *value)
{
    char *end = NULL;
    *value = strtod_l(string, &end, kwi_c_locale());
    return end != string && *end == '\0';
}

bool kwi_parse_integer(const char *string, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(string, &end, 10);
    if (end != string && *end == '\0')
        return errno == 0;
    double real = 0;
    if (!kwi_parse_real(string, &real) || real != floor(real) || fabs(real) > 0x1p53)
        return false;
    *value = (int64_t)real;
    return true;
}

bool kwi_parse_boolean(const char *string, bool *value)
{
    static const char *const words[] = {"no", "yes", "false", "true", "n", "y",
                                        "f",  "t",   "off",   "on",   "0", "1"};
    for (size_t i = 0; i < KWI_COUNT(words); i++)
        if (kwi_same_word(string, words[i])) {
            *value = i % 2;
            return true;
        }
    return false;
}

kwi_label kwi_integer_label(int64_t value)
{
    kwi_label label;
    kwi_format(label.text, sizeof label.text, "%lld", (long long)value);
    return label;
}

kwi_label kwi_real_label(double value)
{
    kwi_label label;
    for (int digits = 15; digits <= 17; digits++) {
        double back = 0;
        kwi_format(label.text, sizeof label.text, "%.*g", digits, value);
        if (kwi_parse_real(label.text, &back) && back == value)
            break;
    }
    return label;
}

kwi_label kwi_bytes_label(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < KWI_COUNT(units); unit++)
        bytes /= 1024;
    kwi_label label;
    kwi_format(label.text, sizeof label.text, "%.*f %s", unit ? 2 : 0, bytes, units[unit]);
    return label;
}
