/* Loads NVRTC on first use, and compiles a kernel's text with it. */
#include "device/cuda/nvrtc.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "device/assembler.h"
#include "device/tools.h"

// clang-format off
#define FUNCTIONS(X) \
    X(Version, int *, int *) \
    X(CreateProgram, void **, const char *, const char *, int, const char **, const char **) \
    X(CompileProgram, void *, int, const char *const *) \
    X(GetProgramLogSize, void *, size_t *) X(GetProgramLog, void *, char *) \
    X(GetCUBINSize, void *, size_t *) X(GetCUBIN, void *, char *) \
    X(GetPTXSize, void *, size_t *) X(GetPTX, void *, char *) \
    X(DestroyProgram, void **)
// clang-format on

#define MEMBER(name, ...) int (*(name))(__VA_ARGS__);
static struct library {
    FUNCTIONS(MEMBER)
} nvrtc;
static bool is_loaded;

static void load_once(void)
{
    /* Only development packages have the name without a version. */
    static const char *const files[] = {"libnvrtc.so.13",
                                        "libnvrtc.so.12",
                                        "libnvrtc.so.11.2",
                                        "libnvrtc.so",
                                        "/usr/local/cuda/lib64/libnvrtc.so",
                                        NULL};
#define SYMBOL(name, ...) {"nvrtc" #name, offsetof(struct library, name)},
    static const kwi_symbol symbols[] = {FUNCTIONS(SYMBOL)};
    is_loaded = !kwi_library_load(files, symbols, KWI_COUNT(symbols), &nvrtc);
}

static kw_status load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_once);
    return is_loaded ? KW_OK
                     : kwi_fail(KW_ERROR_UNSUPPORTED,
                                "NVRTC (libnvrtc.so) was not found: install the CUDA toolkit's "
                                "NVRTC, or add its folder to LD_LIBRARY_PATH");
}

kw_status kwi_nvrtc_version(kwi_text *version)
{
    KWI_TRY(load());
    int major = 0, minor = 0;
    nvrtc.Version(&major, &minor);
    kwi_text_printf(version, "NVRTC %d.%d", major, minor);
    return kwi_text_status(version);
}

static void fetch(void *unit, int (*get_size)(void *, size_t *), int (*get)(void *, char *),
                  kwi_text *bytes)
{
    size_t size = 0;
    char *room = get_size(unit, &size) ? NULL : kwi_text_extend(bytes, size);
    if (room && get(unit, room))
        kwi_text_truncate(bytes, 0);
}

/* What one run of NVRTC gave. */
typedef struct compiled {
    kwi_text log, ptx, cubin;
} compiled;

static void free_compiled(compiled *result)
{
    kwi_text_free(&result->log);
    kwi_text_free(&result->ptx);
    kwi_text_free(&result->cubin);
    *result = (compiled){0};
}

/* `last_flag` may be NULL. */
static kw_status run_nvrtc(const char *architecture, const char *text,
                           const kwi_build_options *options, const char *last_flag,
                           compiled *result)
{
    free_compiled(result);
    char target[64];
    kwi_format(target, sizeof target, "--gpu-architecture=%s", architecture);
    KWI_SCOPED(kwi_words_free) kwi_words words = {0};
    const char *const flags[] = {target, "--device-as-default-execution-space",
                                 "--disable-warnings"};
    for (size_t i = 0; i < KWI_COUNT(flags); i++)
        kwi_words_add(&words, flags[i]);
    if (!strstr(options->extra, "-std"))
        kwi_words_add(&words, "--std=c++17");
    if (options->deterministic)
        kwi_words_add(&words, "--fmad=false");
    if (options->flush_denormals)
        kwi_words_add(&words, "--ftz=true");
    KWI_TRY(kwi_words_add_options(&words, options->extra));
    if (last_flag)
        kwi_words_add(&words, last_flag);

    void *unit = NULL;
    if (nvrtc.CreateProgram(&unit, text, "kernel.cu", 0, NULL, NULL))
        return kwi_out_of_memory();
    const int code = nvrtc.CompileProgram(unit, (int)words.count, words.items);
    fetch(unit, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog, &result->log);
    if (!code) {
        fetch(unit, nvrtc.GetCUBINSize, nvrtc.GetCUBIN, &result->cubin);
        fetch(unit, nvrtc.GetPTXSize, nvrtc.GetPTX, &result->ptx);
    }
    nvrtc.DestroyProgram(&unit);
    KWI_TRY(code ? KW_ERROR_BUILD : kwi_text_status(&result->ptx));
    return kwi_text_status(&result->cubin);
}

/* NVRTC takes no PTX, but passes inline assembly on as it stands. So the module rides in a kernel
 * of its own: it closes that kernel's brace before it starts, and opens another when it ends. */
static kw_status assemble(const char *architecture, const char *ptx,
                          const kwi_build_options *options, compiled *result)
{
    KWI_TEXT(text);
    kwi_text_printf(&text,
                    "extern \"C\" __global__ void kw_carrier() { asm volatile(R\"kw_ptx(ret;\n}\n"
                    "%s\n.func kw_carrier_end()\n{)kw_ptx\"); }\n",
                    kwi_ptx_body(ptx));
    KWI_TRY(kwi_text_status(&text));
    /* The module has its own table of lines, if that was asked for, and a second would clash. */
    KWI_SCOPED(kwi_words_free) kwi_words words = {0};
    KWI_TEXT(extra);
    KWI_TRY(kwi_words_add_options(&words, options->extra));
    for (size_t i = 0; i < words.count; i++)
        if (!kwi_ends_with(words.items[i], "-lineinfo") &&
            !kwi_ends_with(words.items[i], "-line-info"))
            kwi_text_printf(&extra, "%s ", words.items[i]);
    KWI_TRY(kwi_text_status(&extra));
    kwi_build_options rest = *options;
    rest.extra = kwi_text_string(&extra);
    return run_nvrtc(architecture, text.data, &rest, NULL, result);
}

/* Replaces a cubin that the assembler may have got wrong: see device/assembler.h. Machine code from
 * before sm_70 is not read here, so there the PTX decides. */
static kw_status avoid_r2p(const char *architecture, const char *text,
                           const kwi_build_options *options, compiled *result)
{
    const bool is_readable =
        strtol(architecture + strcspn(architecture, "0123456789"), NULL, 10) >= 70;
    if (!result->cubin.size || (is_readable && kwi_cubin_find_r2p(&result->cubin) == KWI_NO_R2P))
        return KW_OK;
    KWI_TEXT(ptx);
    const size_t hidden = kwi_ptx_hide_masks(kwi_text_string(&result->ptx), !is_readable, &ptx);
    KWI_TRY(kwi_text_status(&ptx));
    if (!is_readable && hidden < 2)
        return KW_OK;
    const kw_status status = hidden ? assemble(architecture, ptx.data, options, result) : KW_OK;
    /* With no mask in sight, an R2P beside spills only takes back what the assembler put away. */
    if (status ? status != KW_ERROR_BUILD
               : !is_readable || kwi_cubin_find_r2p(&result->cubin) != KWI_R2P_OF_DATA)
        return status;
    KWI_TRY(run_nvrtc(architecture, text, options, "--ptxas-options=-O0", result));
    kwi_text_truncate(&result->log, strlen(kwi_text_string(&result->log)));
    kwi_text_add(&result->log, "note: assembled without optimisation, to avoid a fault of NVIDIA's "
                               "assembler in tests of single bits\n");
    return KW_OK;
}

kw_status kwi_nvrtc_compile(const char *architecture, const char *text,
                            const kwi_build_options *options, kwi_nvrtc_output output,
                            kwi_program *program)
{
    KWI_TRY(load());
    KWI_SCOPED(free_compiled) compiled result = {0};
    kw_status status = run_nvrtc(architecture, text, options, NULL, &result);
    if (!status && output == KWI_CUBIN)
        status = avoid_r2p(architecture, text, options, &result);
    kwi_text_add(&program->log, kwi_text_string(&result.log));
    KWI_TRY(status);
    const kwi_text *binary = output == KWI_CUBIN ? &result.cubin : &result.ptx;
    kwi_text_append(&program->binary, kwi_text_string(binary), binary->size);
    return kwi_text_status(&program->binary);
}
