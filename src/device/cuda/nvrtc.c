/* Loads NVRTC on first use, and compiles a kernel's text with it. */
#include "device/cuda/nvrtc.h"

#include <pthread.h>
#include <string.h>

#include "base/system.h"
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

kw_status kwi_nvrtc_compile(const char *architecture, const char *text,
                            const kwi_build_options *options, kwi_nvrtc_output output,
                            kwi_program *program)
{
    KWI_TRY(load());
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

    void *unit = NULL;
    if (nvrtc.CreateProgram(&unit, text, "kernel.cu", 0, NULL, NULL))
        return kwi_out_of_memory();
    const int code = nvrtc.CompileProgram(unit, (int)words.count, words.items);
    fetch(unit, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog, &program->log);
    kwi_text_truncate(&program->log, strlen(kwi_text_string(&program->log)));
    if (!code && output == KWI_CUBIN)
        fetch(unit, nvrtc.GetCUBINSize, nvrtc.GetCUBIN, &program->binary);
    else if (!code)
        fetch(unit, nvrtc.GetPTXSize, nvrtc.GetPTX, &program->binary);
    nvrtc.DestroyProgram(&unit);
    return code ? KW_ERROR_BUILD : kwi_text_status(&program->binary);
}
