#include "source/narrow_token.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *wide, *narrow;
} replacements[] = {
    {"DBL_MAX", "FLT_MAX"},
    {"DBL_MIN", "FLT_MIN"},
    {"DBL_EPSILON", "FLT_EPSILON"},
    {"DBL_DIG", "FLT_DIG"},
    {"DBL_MANT_DIG", "FLT_MANT_DIG"},
    {"DBL_MAX_EXP", "FLT_MAX_EXP"},
    {"DBL_MIN_EXP", "FLT_MIN_EXP"},
    {"HUGE_VAL", "INFINITY"},
    {"M_E", "2.71828182845904523536f"},
    {"M_LOG2E", "1.44269504088896340736f"},
    {"M_LOG10E", "0.43429448190325182765f"},
    {"M_LN2", "0.69314718055994530942f"},
    {"M_LN10", "2.30258509299404568402f"},
    {"M_PI", "3.14159265358979323846f"},
    {"M_PI_2", "1.57079632679489661923f"},
    {"M_PI_4", "0.78539816339744830962f"},
    {"M_1_PI", "0.31830988618379067154f"},
    {"M_2_PI", "0.63661977236758134308f"},
    {"M_2_SQRTPI", "1.12837916709551257390f"},
    {"M_SQRT2", "1.41421356237309504880f"},
    {"M_SQRT1_2", "0.70710678118654752440f"},
};

/* CUDA's intrinsics, which a rounding mode follows. */
static const struct {
    const char *wide, *narrow;
} intrinsics[] = {{"__dadd_r", "__fadd_r"},
                  {"__dsub_r", "__fsub_r"},
                  {"__dmul_r", "__fmul_r"},
                  {"__ddiv_r", "__fdiv_r"},
                  {"__drcp_r", "__frcp_r"},
                  {"__dsqrt_r", "__fsqrt_r"},
                  {"__fma_r", "__fmaf_r"},
                  {"__double2int_r", "__float2int_r"},
                  {"__int2double_r", "__int2float_r"}};

/* double, double4, cl_double2, make_double3, convert_double8_rte: where "double" lies, or NULL. */
static const char *find_type_name(const kwi_token *word)
{
    static const char *const prefixes[] = {"", "cl_", "make_", "convert_"};
    for (size_t i = 0; i < KWI_COUNT(prefixes); i++) {
        const char *type = word->text + strlen(prefixes[i]);
        if (!kwi_starts_with(word->text, prefixes[i]) || !kwi_starts_with(type, "double"))
            continue;
        kwi_token width = {.text = type + strlen("double")};
        width.length = (int)strspn(width.text, "0123456789");
        const char *rest = width.text + width.length;
        const kwi_token mode = {.text = rest, .length = (int)(word->text + word->length - rest)};
        if ((!width.length || kwi_token_among(&width, " 1 2 3 4 8 16 ")) &&
            (!mode.length || (i == 3 && kwi_token_among(&mode, " _rte _rtz _rtp _rtn "))))
            return type;
    }
    return NULL;
}

bool kwi_narrow_word(const kwi_token *word, kwi_text *text)
{
    const char *type = find_type_name(word), *end = word->text + word->length;
    if (type) {
        const char *rest = type + strlen("double");
        kwi_text_printf(text, "%.*sfloat%.*s", (int)(type - word->text), word->text,
                        (int)(end - rest), rest);
        return true;
    }
    if (kwi_token_is(word, "long") && kwi_token_is(word + 1, "double"))
        return true;
    for (size_t i = 0; i < KWI_COUNT(replacements); i++)
        if (kwi_token_is(word, replacements[i].wide)) {
            kwi_text_add(text, replacements[i].narrow);
            return true;
        }
    for (size_t i = 0; i < KWI_COUNT(intrinsics); i++)
        if (kwi_starts_with(word->text, intrinsics[i].wide) &&
            (size_t)word->length == strlen(intrinsics[i].wide) + 1) {
            kwi_text_printf(text, "%s%c", intrinsics[i].narrow, end[-1]);
            return true;
        }
    return false;
}

kw_status kwi_narrow_number(const kwi_token *number, kwi_text *text)
{
    const bool is_hexadecimal = number->text[0] == '0' && (number->text[1] | 32) == 'x';
    char *end = NULL;
    const double value = strtod_l(number->text, &end, kwi_c_locale());
    const int digits = (int)(end - number->text);
    const bool is_plain = digits == number->length - (*end == 'l' || *end == 'L');
    if (!is_plain || (int)strcspn(number->text, is_hexadecimal ? "pP" : ".eE") >= digits) {
        kwi_text_append(text, number->text, (size_t)number->length);
        return KW_OK;
    }
    if (value > FLT_MAX * (1 + 0x1p-26) || (value > 0 && value < FLT_TRUE_MIN))
        return kwi_fail(KW_ERROR_INPUT,
                        "%s:%d: a float cannot hold %.*s: write DBL_MAX or DBL_MIN, which follow "
                        "the precision, or put /* " KWI_KEEP " */ on this line",
                        number->file, number->line, KWI_TOKEN_TEXT(number));
    kwi_text_printf(text, "%.*sf", digits, number->text);
    return KW_OK;
}
