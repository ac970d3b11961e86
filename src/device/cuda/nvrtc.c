/* Compiles a kernel's text with NVRTC. */
#include "device/cuda/nvrtc.h"

#include <string.h>

#include "base/system.h"
#include "device/assembler.h"
#include "device/cuda/nvrtc_library.h"
#include "device/tools.h"

kw_status kwi_nvrtc_version_for(const char *architecture, kwi_text *version)
{
    kwi_nvrtc_target target;
    KWI_TRY(kwi_nvrtc_choose(architecture, &target));
    int major = 0, minor = 0;
    target.library->Version(&major, &minor);
    kwi_text_printf(version, "NVRTC %d.%d", major, minor);
    return kwi_text_status(version);
}

kw_status kwi_nvrtc_version(kwi_text *version)
{
    return kwi_nvrtc_version_for(NULL, version);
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
static kw_status run_nvrtc(const kwi_nvrtc_target *target, const char *text,
                           const kwi_build_options *options, const char *last_flag,
                           compiled *result)
{
    free_compiled(result);
    const kwi_nvrtc_library *nvrtc = target->library;
    char architecture[64];
    kwi_format(architecture, sizeof architecture, "--gpu-architecture=%s", target->architecture);
    KWI_SCOPED(kwi_words_free) kwi_words words = {0};
    const char *const flags[] = {architecture, "--device-as-default-execution-space",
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
    if (nvrtc->CreateProgram(&unit, text, "kernel.cu", 0, NULL, NULL))
        return kwi_out_of_memory();
    const int code = nvrtc->CompileProgram(unit, (int)words.count, words.items);
    fetch(unit, nvrtc->GetProgramLogSize, nvrtc->GetProgramLog, &result->log);
    if (!code) {
        fetch(unit, nvrtc->GetCUBINSize, nvrtc->GetCUBIN, &result->cubin);
        fetch(unit, nvrtc->GetPTXSize, nvrtc->GetPTX, &result->ptx);
    }
    nvrtc->DestroyProgram(&unit);
    KWI_TRY(code ? KW_ERROR_BUILD : kwi_text_status(&result->ptx));
    return kwi_text_status(&result->cubin);
}

/* NVRTC takes no PTX, but passes inline assembly on as it stands. So the module rides in a kernel
 * of its own: it closes that kernel's brace before it starts, and opens another when it ends. */
static kw_status assemble(const kwi_nvrtc_target *target, const char *ptx,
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
    return run_nvrtc(target, text.data, &rest, NULL, result);
}

/* Replaces a cubin that the assembler may have got wrong: see device/assembler.h. Machine code from
 * before sm_70 is not read here, so there the PTX decides. */
static kw_status avoid_faults(const kwi_nvrtc_target *target, const char *text,
                              const kwi_build_options *options, compiled *result)
{
    const bool is_readable = target->number >= 70;
    if (!result->cubin.size || (is_readable && kwi_cubin_examine(&result->cubin) == KWI_SOUND))
        return KW_OK;
    KWI_TEXT(ptx);
    const kwi_hidden hidden =
        kwi_ptx_hide_constants(kwi_text_string(&result->ptx), !is_readable, &ptx);
    KWI_TRY(kwi_text_status(&ptx));
    if (!is_readable && hidden.masks < 2)
        return KW_OK;
    const kw_status status =
        hidden.masks || hidden.zeros ? assemble(target, ptx.data, options, result) : KW_OK;
    /* With no mask in sight, an R2P beside spills only takes back what the assembler put away. */
    if (status ? status != KW_ERROR_BUILD
               : !is_readable || kwi_cubin_examine(&result->cubin) != KWI_SUSPECT)
        return status;
    KWI_TRY(run_nvrtc(target, text, options, "--ptxas-options=-O0", result));
    kwi_text_truncate(&result->log, strlen(kwi_text_string(&result->log)));
    kwi_text_add(&result->log, "note: assembled without optimisation, to avoid a fault of NVIDIA's "
                               "assembler\n");
    return KW_OK;
}

/* The driver keeps to itself what it assembles, so here too the PTX decides. */
static kw_status add_ptx_for_driver(const kwi_text *ptx, kwi_text *binary)
{
    KWI_TEXT(hidden);
    const bool is_suspect =
        kwi_hidden_is_suspect(kwi_ptx_hide_constants(kwi_text_string(ptx), true, &hidden));
    KWI_TRY(kwi_text_status(&hidden));
    const char *module = kwi_text_string(is_suspect ? &hidden : ptx);
    kwi_text_append(binary, module, strlen(module) + 1);
    return kwi_text_status(binary);
}

kw_status kwi_nvrtc_compile(const char *architecture, const char *text,
                            const kwi_build_options *options, kwi_nvrtc_output output,
                            kwi_program *program)
{
    kwi_nvrtc_target target;
    KWI_TRY(kwi_nvrtc_choose(architecture, &target));
    KWI_SCOPED(free_compiled) compiled result = {0};
    kw_status status = run_nvrtc(&target, text, options, NULL, &result);
    if (!status && output == KWI_CUBIN)
        status = avoid_faults(&target, text, options, &result);
    kwi_text_add(&program->log, kwi_text_string(&result.log));
    KWI_TRY(status);
    if (target.is_older && output == KWI_CUBIN)
        return add_ptx_for_driver(&result.ptx, &program->binary);
    const kwi_text *binary = output == KWI_CUBIN ? &result.cubin : &result.ptx;
    kwi_text_append(&program->binary, kwi_text_string(binary), binary->size);
    return kwi_text_status(&program->binary);
}
