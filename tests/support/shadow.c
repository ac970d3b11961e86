/* Lets NVRTC, where it is installed, compile every kernel that a test builds for OpenCL. The text
 * is the same but for the back end's prelude. The linker puts this in front of the real compile. */
#include <stdlib.h>
#include <string.h>

#include "device/cuda/nvrtc.h"
#include "source/unit.h"

kw_status __real_kwi_opencl_compile(const kwi_device *device, const char *text,
                                    const kwi_build_options *options, kwi_program *program);
kw_status __wrap_kwi_opencl_compile(const kwi_device *device, const char *text,
                                    const kwi_build_options *options, kwi_program *program);

static kw_status compile_for_cuda(const char *text, const kwi_build_options *options,
                                  kwi_program *program)
{
    KWI_TEXT(theirs);
    KWI_TEXT(ours);
    kwi_emit_source(&theirs, kwi_opencl_backend.prelude);
    const char *prelude = strstr(text, kwi_text_string(&theirs));
    if (!prelude || kwi_nvrtc_version(&ours))
        return KW_OK;
    kwi_text_truncate(&ours, 0);
    kwi_text_append(&ours, text, (size_t)(prelude - text));
    kwi_emit_source(&ours, kwi_cuda_backend.prelude);
    kwi_text_add(&ours, prelude + theirs.size);

    kwi_program built = {0};
    const kwi_build_options plain = {options->deterministic, options->flush_denormals, ""};
    const kw_status status =
        kwi_nvrtc_compile("sm_90", kwi_text_string(&ours), &plain, KWI_CUBIN, &built);
    if (status)
        kwi_text_printf(&program->log, "NVRTC refuses what OpenCL took:\n%s",
                        kwi_text_string(&built.log));
    kwi_text_free(&built.binary);
    kwi_text_free(&built.log);
    return status;
}

kw_status __wrap_kwi_opencl_compile(const kwi_device *device, const char *text,
                                    const kwi_build_options *options, kwi_program *program)
{
    KWI_TRY(__real_kwi_opencl_compile(device, text, options, program));
    if (getenv("TEST_SHADOW") && strstr(text, "__VA_ARGS__")) {
        kwi_text_add(&program->log, "NVIDIA's OpenCL would refuse a variadic macro");
        return KW_ERROR_BUILD;
    }
    return getenv("TEST_SHADOW") ? compile_for_cuda(text, options, program) : KW_OK;
}
