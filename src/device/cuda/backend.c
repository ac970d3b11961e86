/* The CUDA back end: the primary context, one stream, and cubins from NVRTC. */
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "device/cuda/cuda.h"
#include "device/cuda/nvrtc.h"
#include "device/tools.h"

extern const kw_source kwi_device_cuda_prelude;

/* Of CUfunction_attribute. */
enum { MAX_THREADS, SHARED_BYTES, LOCAL_BYTES = 3, REGISTERS, MAX_DYNAMIC_SHARED_BYTES = 8 };

static void find_compiler(kwi_device *device)
{
    kwi_cuda_state *state = device->state;
    kwi_cuda_architecture(device->record.ordinal, state->architecture, sizeof state->architecture);
    kwi_format(device->target, sizeof device->target, "%s", state->architecture);
    /* Without NVRTC, a warm cache still serves. */
    kwi_nvrtc_version_for(state->architecture, &device->compiler);
}

static kw_status open_device(kwi_device *device, const kw_settings *settings)
{
    (void)settings;
    kwi_cuda_state *state = device->state = calloc(1, sizeof *state);
    if (!state)
        return kwi_out_of_memory();
    find_compiler(device);
    KWI_TRY(kwi_cuda_check(kwi_cu.DevicePrimaryCtxRetain(&state->context, device->record.ordinal),
                           "open the device"));
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.StreamCreate(&device->queue, KWI_CUDA_STREAM_NON_BLOCKING),
                          "make a stream");
}

static kw_status adopt(kwi_device *device, void *stream)
{
    KWI_TRY(kwi_cuda_load());
    kwi_cuda_state *state = device->state = calloc(1, sizeof *state);
    if (!state)
        return kwi_out_of_memory();
    state->is_adopted = true;
    device->queue = stream;
    if (kwi_cu.StreamGetCtx(stream, &state->context))
        return kwi_fail(KW_ERROR_INPUT, "that CUDA stream has no context: for the default stream, "
                                        "call cudaSetDevice first");
    KWI_CUDA_SCOPE(device);
    int ordinal = 0;
    KWI_TRY(kwi_cuda_check(kwi_cu.CtxGetDevice(&ordinal), "name the stream's device"));
    KWI_TRY(kwi_cuda_describe(&device->record, ordinal));
    find_compiler(device);
    return KW_OK;
}

static void close_device(kwi_device *device)
{
    kwi_cuda_state *state = device->state;
    if (state && state->side_stream)
        kwi_cu.StreamDestroy(state->side_stream);
    if (state && state->capture_stream)
        kwi_cu.StreamDestroy(state->capture_stream);
    if (state && state->mark)
        kwi_cu.EventDestroy(state->mark);
    if (state && state->context && !state->is_adopted) {
        if (device->queue)
            kwi_cu.StreamDestroy(device->queue);
        kwi_cu.DevicePrimaryCtxRelease(device->record.ordinal);
    }
    free(state);
}

static kw_status cross_compile(const char *target, const char *text,
                               const kwi_build_options *options, kwi_program *program)
{
    return kwi_nvrtc_compile(target, text, options, KWI_CUBIN, program);
}

static kw_status compile(const kwi_device *device, const char *text,
                         const kwi_build_options *options, kwi_program *program)
{
    return cross_compile(device->target, text, options, program);
}

static kw_status load(kwi_device *device, kwi_program *program)
{
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.ModuleLoadData(&program->handle, program->binary.data),
                          "load a built kernel");
}

static void unload(kwi_device *device, kwi_program *program)
{
    KWI_CUDA_SCOPE(device);
    kwi_cu.StreamSynchronize(device->queue);
    kwi_cu.ModuleUnload(program->handle);
}

/* A kernel that is not extern "C" is known by the name that follows `heading`: that of its section
 * in a cubin, or of its entry in PTX. */
static bool find_mangled(const kwi_program *program, const char *heading, kwi_entry *entry)
{
    char part[sizeof entry->name + 8], name[1024];
    kwi_format(part, sizeof part, "%zu%s", strlen(entry->name), entry->name);
    const char *at = program->binary.data, *end = at + program->binary.size;
    while ((at = memmem(at, (size_t)(end - at), heading, strlen(heading)))) {
        at += strlen(heading);
        kwi_format(name, sizeof name, "_Z%.*s", (int)strcspn(at, "("), at);
        if (strstr(name, part) && !kwi_cu.ModuleGetFunction(&entry->handle, program->handle, name))
            return true;
    }
    return false;
}

static int64_t attribute_of(const kwi_entry *entry, int attribute)
{
    int value = 0;
    return kwi_cu.FuncGetAttribute(&value, attribute, entry->handle) ? -1 : value;
}

static kw_status find_entry(kwi_device *device, kwi_program *program, kwi_entry *entry)
{
    KWI_CUDA_SCOPE(device);
    if (kwi_cu.ModuleGetFunction(&entry->handle, program->handle, entry->name) &&
        !find_mangled(program, ".text._Z", entry) && !find_mangled(program, ".entry _Z", entry))
        return kwi_fail(KW_ERROR_BUILD, "there is no kernel '%s'", entry->name);
    entry->max_group = attribute_of(entry, MAX_THREADS);
    entry->registers = attribute_of(entry, REGISTERS);
    entry->local_bytes = attribute_of(entry, SHARED_BYTES);
    entry->private_bytes = attribute_of(entry, LOCAL_BYTES);
    return KW_OK;
}

static kw_status find_symbol(kwi_device *device, kwi_program *program, const char *name,
                             kwi_buffer *buffer)
{
    KWI_CUDA_SCOPE(device);
    *buffer = (kwi_buffer){.borrowed = true};
    if (kwi_cu.ModuleGetGlobal(&buffer->handle, &buffer->size, program->handle, name))
        return kwi_fail(KW_ERROR_BUILD, "there is no __constant__ or __device__ variable '%s'",
                        name);
    return KW_OK;
}

static kw_status allow_local(kwi_device *device, kwi_entry *entry, size_t bytes)
{
    if (bytes <= entry->local_bytes_allowed)
        return KW_OK;
    KWI_CUDA_SCOPE(device);
    if (bytes > INT32_MAX ||
        kwi_cu.FuncSetAttribute(entry->handle, MAX_DYNAMIC_SHARED_BYTES, (int)bytes))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "%s cannot give '%s' %zu bytes of shared memory",
                        device->record.info.id, entry->name, bytes);
    entry->local_bytes_allowed = bytes;
    return KW_OK;
}

static kw_status disassemble(const kwi_device *device, const char *text,
                             const kwi_build_options *options, const kwi_text *binary,
                             kwi_text *listing)
{
    const char *const command[] = {"nvdisasm", "--print-code", NULL};
    if (!kwi_tool_list(command, binary->data, binary->size, listing))
        return KW_OK;
    const kwi_cuda_state *state = device->state;
    kwi_program program = {0};
    const kw_status status =
        kwi_nvrtc_compile(state->architecture, text, options, KWI_PTX, &program);
    kwi_text_printf(listing, "// PTX; for SASS, put the CUDA toolkit's nvdisasm on the PATH\n%s",
                    kwi_text_string(&program.binary));
    kwi_text_free(&program.binary);
    kwi_text_free(&program.log);
    return status;
}

static kw_status launch(kwi_device *device, const kwi_launch *work)
{
    if (kwi_cuda_is_replaying(device))
        return KW_OK;
    KWI_CUDA_SCOPE(device);
    const int code = kwi_cu.LaunchKernel(work->entry->handle, (unsigned)work->groups[0],
                                         (unsigned)work->groups[1], (unsigned)work->groups[2],
                                         (unsigned)work->group[0], (unsigned)work->group[1],
                                         (unsigned)work->group[2], (unsigned)work->local_bytes,
                                         device->queue, work->arguments, NULL);
    return kwi_cuda_check(code, "launch a kernel");
}

static kw_status finish(kwi_device *device)
{
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.StreamSynchronize(device->queue), "finish its work");
}

static kw_status finish_others(kwi_device *device)
{
    const kwi_cuda_state *state = device->state;
    if (state->is_adopted)
        return KW_OK;
    KWI_CUDA_SCOPE(device);
    return kwi_cuda_check(kwi_cu.CtxSynchronize(), "finish the program's own work");
}

/* A failure shows when the timer is read. */
static void *record_event(kwi_device *device)
{
    KWI_CUDA_SCOPE(device);
    void *event = NULL;
    if (!kwi_cu.EventCreate(&event, 0))
        kwi_cu.EventRecord(event, device->queue);
    return event;
}

static void timer_start(kwi_device *device, kwi_timer *timer)
{
    *timer = (kwi_timer){.first = record_event(device)};
}

static void timer_stop(kwi_device *device, kwi_timer *timer)
{
    timer->last = record_event(device);
}

static kw_status timer_read(kwi_device *device, kwi_timer *timer)
{
    KWI_CUDA_SCOPE(device);
    float milliseconds = 0;
    int code = kwi_cu.EventSynchronize(timer->last);
    if (!code)
        code = kwi_cu.EventElapsedTime(&milliseconds, timer->first, timer->last);
    kwi_cu.EventDestroy(timer->first);
    kwi_cu.EventDestroy(timer->last);
    *timer = (kwi_timer){.seconds = 1e-3 * milliseconds};
    return kwi_cuda_check(code, "run a kernel");
}

const kwi_backend kwi_cuda_backend = {
    .name = "cuda",
    .prelude = &kwi_device_cuda_prelude,
    .extension = "cu",
    .options_offset = offsetof(kw_settings, cuda_options),
    .language = KW_LANGUAGE_CUDA,
    .language_name = "CUDA",
    .builds_in_parallel = true,
    .has_portable_binaries = true,
    .max_groups = {INT32_MAX, UINT16_MAX, UINT16_MAX},
    .list = kwi_cuda_list,
    .open = open_device,
    .adopt = adopt,
    .close = close_device,
    .free_memory = kwi_cuda_free_memory,
    .allocate = kwi_cuda_allocate,
    .measure = kwi_cuda_measure,
    .release = kwi_cuda_release,
    .zero = kwi_cuda_zero,
    .copy = kwi_cuda_copy_buffer,
    .transfer = kwi_cuda_transfer,
    .make_staging = kwi_cuda_make_staging,
    .free_staging = kwi_cuda_free_staging,
    .mark = kwi_cuda_mark,
    .transfer_aside = kwi_cuda_transfer_aside,

    .pin = kwi_cuda_pin,
    .unpin = kwi_cuda_unpin,
    .compile = compile,
    .cross_compile = cross_compile,
    .load = load,
    .unload = unload,
    .find_entry = find_entry,
    .find_symbol = find_symbol,
    .allow_local = allow_local,
    .has_shuffles = true,
    .has_cuda_pointers = true,
    .disassemble = disassemble,
    .launch = launch,
    .finish = finish,
    .finish_others = finish_others,
    .begin_graph = kwi_cuda_begin_graph,
    .end_graph = kwi_cuda_end_graph,
    .free_graph = kwi_cuda_free_graph,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .timer_read = timer_read,
};
