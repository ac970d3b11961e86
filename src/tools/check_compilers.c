/* The compilers that `kernwise check` can show a kernel to. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/plain.h"
#include "base/system.h"
#include "context/programs.h"
#include "device/cuda/nvrtc.h"
#include "device/tools.h"
#include "source/lines.h"
#include "source/names.h"
#include "tools/tools.h"

typedef struct compiler_kind {
    const char *name;
    const kwi_backend *backend;
    /* Fails with KW_ERROR_UNSUPPORTED if it is not at hand. NULL opens a device of the back end. */
    kw_status (*find)(kwi_compiler *compiler);
    kw_status (*compile)(const kwi_compiler *compiler, const char *text,
                         const kwi_build_options *options, kwi_program *program);
} compiler_kind;

struct kwi_compiler {
    const compiler_kind *kind;
    kwi_compiler_params params;
    kw_context *context;
    kwi_device displaced; /* the context's own, while a typical GPU stands in its place */
    kwi_text options;
};

static kw_status compile_on_device(const kwi_compiler *compiler, const char *text,
                                   const kwi_build_options *options, kwi_program *program)
{
    return compiler->kind->backend->compile(&compiler->context->device, text, options, program);
}

static const char *cuda_architecture(const kwi_compiler *compiler)
{
    const char *given = compiler->params.cuda_architecture;
    return given ? given : "sm_90";
}

static kw_status find_nvrtc(kwi_compiler *compiler)
{
    KWI_TEXT(version);
    KWI_TRY(kwi_nvrtc_version_for(cuda_architecture(compiler), &version));
    /* From 12.9 on it has a cache of its own, and a hit there reports no registers. */
    const bool has_cache = strverscmp(version.data, "NVRTC 12.9") >= 0;
    kwi_text_printf(&compiler->options, "--ptxas-options=-v%s", has_cache ? " --no-cache" : "");
    return KW_OK;
}

static kw_status compile_with_nvrtc(const kwi_compiler *compiler, const char *text,
                                    const kwi_build_options *options, kwi_program *program)
{
    return kwi_nvrtc_compile(cuda_architecture(compiler), text, options, KWI_CUBIN, program);
}

static kw_status find_ocloc(kwi_compiler *compiler)
{
    KWI_TEXT(path);
    kwi_text_add(&compiler->options, "-cl-std=CL1.2 -w");
    return kwi_program_find("ocloc", &path)
               ? KW_OK
               : kwi_fail(KW_ERROR_UNSUPPORTED, "Intel's ocloc is not on the PATH");
}

static kw_status compile_with_ocloc(const kwi_compiler *compiler, const char *text,
                                    const kwi_build_options *options, kwi_program *program)
{
    const char *device = compiler->params.ocloc_device;
    KWI_SCRATCH_FOLDER(folder);
    KWI_TEXT(file);
    KWI_TRY(kwi_scratch_folder_create(&folder));
    kwi_text_printf(&file, "%s/kernel.cl", folder.data);
    KWI_TRY(kwi_file_write(kwi_text_string(&file), text, strlen(text)));
    const char *const words[] = {"ocloc",    "compile",      "-file",   file.data,
                                 "-out_dir", folder.data,    "-device", device ? device : "pvc",
                                 "-options", options->extra, NULL};
    int code = 0;
    KWI_TRY(kwi_program_run(words, &program->log, &code));
    return code ? KW_ERROR_BUILD : KW_OK;
}

static const compiler_kind kinds[KWI_COMPILER_COUNT] = {
    {"host", &kwi_host_backend, NULL, compile_on_device},
    {"opencl", &kwi_opencl_backend, NULL, compile_on_device},
    {"nvrtc", &kwi_cuda_backend, find_nvrtc, compile_with_nvrtc},
    {"ocloc", &kwi_opencl_backend, find_ocloc, compile_with_ocloc},
};

const char *kwi_compiler_name(size_t index)
{
    return kinds[index].name;
}

/* The one back end whose language the file is in, or NULL if it is portable. */
static const kwi_backend *backend_of(const char *path)
{
    const kwi_backend *only = kwi_has_extension(path, "cuh") ? &kwi_cuda_backend : NULL;
    for (size_t i = 0; kwi_backends[i]; i++)
        only = kwi_has_extension(path, kwi_backends[i]->extension) ? kwi_backends[i] : only;
    return only;
}

bool kwi_is_portable_file(const char *path)
{
    return !backend_of(path);
}

bool kwi_compiler_takes(size_t index, const char *path)
{
    return !backend_of(path) || backend_of(path) == kinds[index].backend;
}

static kw_status describe_typical_gpu(kwi_record *record, const kwi_compiler *compiler)
{
    const compiler_kind *kind = compiler->kind;
    if (kind->backend == &kwi_cuda_backend)
        kwi_record_text(record, "DEVICE_VERSION", cuda_architecture(compiler));
    kwi_record_text(record, "DEVICE_NAME", kind->name);
    kwi_record_text(record, "DEVICE_TYPE", "CL_DEVICE_TYPE_GPU");
    kwi_record_text(record, "DEVICE_DOUBLE_FP_CONFIG", KWI_IEEE_CONFIG);
    kwi_record_number(record, "DEVICE_MAX_COMPUTE_UNITS", 100);
    kwi_record_number(record, "DEVICE_MAX_WORK_GROUP_SIZE", 1024);
    kwi_record_triple(record, "DEVICE_MAX_WORK_ITEM_SIZES", (const uint64_t[]){1024, 1024, 64});
    return kwi_record_finish(record, kind->backend->name, -1, NULL);
}

kw_status kwi_compiler_open(size_t index, kw_settings *settings, const kwi_compiler_params *params,
                            kwi_compiler **made)
{
    const compiler_kind *kind = &kinds[index];
    kwi_compiler *compiler = *made = malloc(sizeof *compiler);
    if (!compiler)
        return kwi_out_of_memory();
    *compiler = (kwi_compiler){kind, *params};
    KWI_TRY(kind->find ? kind->find(compiler) : KW_OK);
    const char *device = kind->find ? kwi_host_backend.name : kind->backend->name;
    if (!kwi_starts_with(settings->device, device))
        KWI_TRY(kw_settings_set(settings, "device", device));
    KWI_TRY(kw_context_create(&compiler->context,
                              &(kw_context_params){.settings = settings, .log = params->log}));
    kwi_device *own = &compiler->context->device;
    if (!kind->find)
        return own->record.info.warning
                   ? kwi_fail(KW_ERROR_UNSUPPORTED, "%s", own->record.info.warning)
                   : KW_OK;
    compiler->displaced = *own;
    *own = (kwi_device){.backend = kind->backend};
    return describe_typical_gpu(&own->record, compiler);
}

kw_context *kwi_compiler_context(const kwi_compiler *compiler)
{
    return compiler ? compiler->context : NULL;
}

void kwi_compiler_close(kwi_compiler *compiler)
{
    if (!compiler)
        return;
    if (compiler->displaced.backend) {
        kwi_record_free(&compiler->context->device.record);
        compiler->context->device = compiler->displaced;
    }
    kw_context_destroy(compiler->context);
    kwi_text_free(&compiler->options);
    free(compiler);
}

static kw_status compile(const kwi_compiler *compiler, const kwi_text *text, kwi_program *program)
{
    KWI_TEXT(extra);
    kwi_build_options options = kwi_build_options_of(compiler->context);
    kwi_text_printf(&extra, "%s %s", kwi_text_string(&compiler->options), options.extra);
    options.extra = kwi_text_string(&extra);
    KWI_TRY(kwi_text_status(text));
    const kw_status status = compiler->kind->compile(compiler, text->data, &options, program);
    kwi_lines_restore(text->data, &program->log);
    kwi_names_restore(&program->log);
    return status == KW_ERROR_BUILD ? kwi_fail(status, "%s", kwi_text_string(&program->log))
                                    : status;
}

kw_status kwi_compiler_build(const kwi_compiler *compiler, const kwi_text *text, kwi_text *log)
{
    kwi_program program = {0};
    const kw_status status = compile(compiler, text, &program);
    kwi_text_add(log, kwi_text_string(&program.log));
    kwi_program_free(&compiler->context->device, &program);
    return status;
}

/* The number that stands before `words`. */
static int64_t number_before(const char *text, const char *words)
{
    const char *at = text ? strstr(text, words) : NULL;
    while (at && at > text && at[-1] >= '0' && at[-1] <= '9')
        at--;
    return at ? strtoll(at, NULL, 10) : -1;
}

kwi_check_usage kwi_check_read_usage(const char *log, const char *entry)
{
    static const char heading[] = "Compiling entry function '";
    char mangled[160];
    kwi_format(mangled, sizeof mangled, "%zu%s", strlen(entry), entry);
    for (; (log = strstr(log, heading)); log += strcspn(log, "'")) {
        log += strlen(heading);
        const size_t length = strcspn(log, "'");
        if ((length == strlen(entry) && kwi_starts_with(log, entry)) ||
            memmem(log, length, mangled, strlen(mangled)))
            break;
    }
    return (kwi_check_usage){number_before(log, " registers"),
                             number_before(log, " bytes spill stores")};
}
