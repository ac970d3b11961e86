#include "source/names.h"

#include <stdlib.h>
#include <string.h>

/* Stands for a byte past ASCII, with two hexadecimal digits after it. */
#define ESCAPE "kw_x"

static const char keywords[] =
    /* OpenCL C */
    " global local constant private generic kernel read_only write_only read_write uniform pipe"
    " half quad complex imaginary uchar ushort uint ulong event_t sampler_t queue_t image1d_t"
    " image2d_t image3d_t vec_step MAXFLOAT"
    /* C++ */
    " alignas alignof and and_eq asm bitand bitor catch class compl concept const_cast consteval"
    " constexpr decltype delete dynamic_cast explicit export friend mutable namespace new noexcept"
    " not not_eq nullptr operator or or_eq protected public reinterpret_cast requires"
    " static_assert static_cast template this thread_local throw try typeid typename typeof using"
    " virtual wchar_t xor xor_eq"
    /* CUDA */
    " threadIdx blockIdx blockDim gridDim warpSize dim3 ";

static const char opencl_functions[] =
    " abs_diff acospi add_sat all any asinpi atan2pi atanpi barrier bitselect clamp clz cospi cross"
    " ctz degrees distance dot exp10 fast_distance fast_length fast_normalize fdim fract frexp hadd"
    " ilogb isequal isgreater isgreaterequal isless islessequal islessgreater isnormal isnotequal"
    " isordered isunordered length lgamma_r logb mad mad24 mad_hi mad_sat maxmag mem_fence minmag"
    " mix modf mul24 mul_hi nan nextafter normalize popcount pown powr prefetch printf radians"
    " remquo rhadd rootn rotate select shuffle shuffle2 sign sincos sinpi smoothstep step sub_sat"
    " tanpi upsample ";

static const char *const opencl_families[] = {
    "as_",         "async_work_", "atom_",       "atomic_",     "convert_",
    "get_global_", "get_group_",  "get_image_",  "get_local_",  "get_num_",
    "get_work_",   "half_",       "native_",     "read_image",  "sub_group_",
    "vload",       "vstore",      "work_group_", "write_image",
};

static const char maths[] =
    " abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2"
    " expm1 fabs floor fma fmax fmin fmod hypot isfinite isinf isnan ldexp lgamma log log10 log1p"
    " log2 max min pow remainder rint round rsqrt signbit sin sinh sqrt tan tanh tgamma trunc ";

/* Such as float4 or uchar16. */
static bool is_vector_type(const kwi_token *word)
{
    kwi_token base = *word;
    while (base.length && strchr("123468", base.text[base.length - 1]))
        base.length--;
    return base.length < word->length &&
           kwi_token_among(&base, " char uchar short ushort int uint long ulong longlong float"
                                  " double half bool ");
}

bool kwi_name_is_reserved(const kwi_token *word)
{
    for (size_t i = 0; i < KWI_COUNT(opencl_families); i++)
        if (kwi_starts_with(word->text, opencl_families[i]))
            return true;
    return kwi_token_among(word, keywords) || kwi_token_among(word, opencl_functions) ||
           is_vector_type(word);
}

int kwi_name_of_maths(const kwi_token *word)
{
    kwi_token plain = *word;
    if (!kwi_token_among(&plain, maths) && plain.text[plain.length - 1] == 'f')
        plain.length--;
    /* absf, minf and maxf are not C's, so they stay the user's. */
    if (plain.length < word->length && kwi_token_among(&plain, " abs min max "))
        return 0;
    return kwi_token_among(&plain, maths) ? plain.length : 0;
}

void kwi_name_emit(const kwi_token *word, kwi_text *text)
{
    for (int i = 0; i < word->length; i++)
        if (word->text[i] & 0x80)
            kwi_text_printf(text, ESCAPE "%02X", (unsigned char)word->text[i]);
        else
            kwi_text_append(text, word->text + i, 1);
}

/* The byte that is escaped at the start of the text, or 0. */
static char escaped_byte(const char *text)
{
    if (!kwi_starts_with(text, ESCAPE))
        return 0;
    const char *digits = text + strlen(ESCAPE);
    if (!digits[0] || !strchr("89ABCDEF", digits[0]) || !digits[1] ||
        !strchr("0123456789ABCDEF", digits[1]))
        return 0;
    return (char)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16);
}

void kwi_names_restore(kwi_text *log)
{
    const size_t length = strlen(KWI_RENAMED);
    size_t kept = 0;
    for (size_t i = 0; i < log->size; i++) {
        if (kwi_starts_with(log->data + i, KWI_RENAMED) &&
            !kwi_identifier_length(log->data + i + length)) {
            i += length - 1;
            continue;
        }
        const char byte = escaped_byte(log->data + i);
        log->data[kept++] = (char)(byte ? byte : log->data[i]);
        i += byte ? strlen(ESCAPE) + 1 : 0;
    }
    kwi_text_truncate(log, kept);
}
