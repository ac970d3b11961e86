/* Finds which maths functions glibc's libmvec has in vector form, for compile.c to tell the
 * compiler. The set depends on glibc's version and on the CPU's family, and other C libraries have
 * none. */
#include <dlfcn.h>

#include "device/host/host.h"

/* A function's vector forms all come together, so the narrowest stands for them. */
#ifdef __aarch64__
#define NARROWEST "_ZGVn"
#else
#define NARROWEST "_ZGVb"
#endif

static bool has_both_precisions(void *library, const char *name, const char *arguments)
{
    char single[48], wide[48];
    kwi_format(single, sizeof single, NARROWEST "N4%s_%sf", arguments, name);
    kwi_format(wide, sizeof wide, NARROWEST "N2%s_%s", arguments, name);
    return dlsym(library, single) && dlsym(library, wide);
}

kw_status kwi_host_find_vector_maths(kwi_text *flag)
{
    static const char *const unary[] = {"acos",  "acosh", "asin", "asinh", "atan", "atanh", "cbrt",
                                        "cosh",  "erf",   "erfc", "exp",   "exp2", "expm1", "log",
                                        "log10", "log1p", "log2", "sin",   "sinh", "tan",   "tanh"};
    static const char *const binary[] = {"atan2", "hypot", "pow"};
    /* It stays open, and global, for kernels whose compiler links against an older C library. */
    void *library = dlopen("libmvec.so.1", RTLD_LAZY | RTLD_GLOBAL);
    if (!library || !has_both_precisions(library, "cos", "v"))
        return KW_OK;
    kwi_text_add(flag, "-DKW_VECTOR_MATHS=");
    for (size_t i = 0; i < KWI_COUNT(unary); i++)
        if (has_both_precisions(library, unary[i], "v"))
            kwi_text_printf(flag, "KW_UNARY(%s)", unary[i]);
    for (size_t i = 0; i < KWI_COUNT(binary); i++)
        if (has_both_precisions(library, binary[i], "vv"))
            kwi_text_printf(flag, "KW_BINARY(%s)", binary[i]);
    return kwi_text_status(flag);
}
