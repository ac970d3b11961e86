/* Sharing queues and device memory with the caller's own OpenCL or CUDA code. */
#include "device/opencl/driver.h"
#include "field/field.h"
#include "kernwise/cuda.h"
#include "kernwise/opencl.h"

static kw_status check_backend(const kw_context *context, const kwi_backend *backend)
{
    if (context->device.backend == backend)
        return KW_OK;
    return kwi_fail(KW_ERROR_UNSUPPORTED, "the context runs on %s, not on %s: set device=%s",
                    context->device.record.info.id, backend->name, backend->name);
}

static kw_status lend_queue(const kw_context *context, const kwi_backend *backend, void **queue)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(queue);
    KWI_TRY(check_backend(context, backend));
    *queue = context->device.queue;
    return KW_OK;
}

static kw_status check_memory(kw_field *field)
{
    kwi_device *device = &field->object.context->device;
    for (int level = 0; level < field->info.levels; level++) {
        const size_t size = device->backend->measure(device, field->levels[level].buffer.handle);
        if (size < field->bytes)
            return kwi_fail(
                KW_ERROR_INPUT,
                "level %d of %s needs %zu bytes, but the memory given has %zu in this context: "
                "give the grid its pitches, or take the extent from kw_grid_layout",
                level, field->label, field->bytes, size);
    }
    return KW_OK;
}

static kw_status wrap(kw_context *context, const kwi_backend *backend, kw_grid *grid,
                      int64_t length, const kw_field_params *params, void *const *handles,
                      kw_field **field)
{
    KWI_REQUIRE(handles);
    KWI_TRY(check_backend(context, backend));
    if (params && params->host_arrays)
        return kwi_fail(KW_ERROR_INPUT,
                        "a field starts from host arrays or from device memory, not from both");
    KWI_TRY(kwi_field_create(context, grid, length, params, handles, field));
    const kw_status status = check_memory(*field);
    if (status) {
        kw_field_destroy(*field);
        *field = NULL;
    }
    return status;
}

static kw_status wrap_array(kw_context *context, const kwi_backend *backend,
                            const kw_array_params *params, void *handle, kw_field **array)
{
    KWI_REQUIRE(context);
    kw_field_params as_field;
    KWI_TRY(kwi_array_as_field(params, &as_field));
    return wrap(context, backend, NULL, params->length, &as_field, &handle, array);
}

static kw_status lend_memory(kw_field *field, const kwi_backend *backend, int index,
                             kw_intent intent, void **handle)
{
    KWI_REQUIRE(field);
    KWI_REQUIRE(handle);
    KWI_TRY(check_backend(field->object.context, backend));
    KWI_TRY(kw_context_refuse_recording(field->object.context, "lending a field's memory"));
    KWI_TRY(kwi_field_check_level(field, index));
    kwi_level *level = &field->levels[index];
    KWI_TRY(kwi_level_to_device(field, level,
                                intent == KW_WRITE ? KWI_REPLACE_INTERIOR : KWI_KEEP_VALUES));
    if (intent & KW_WRITE)
        kwi_level_changed(field, level, true);
    /* A fused step would move the level to another buffer, so it must think again. */
    field->object.context->generation += !field->is_lent;
    field->is_lent = true;
    *handle = level->buffer.handle;
    return KW_OK;
}

kw_status kw_opencl_adopt(kw_context **context, const kw_context_params *params,
                          cl_command_queue queue)
{
    KWI_REQUIRE(queue);
    return kwi_context_create(context, params, &kwi_opencl_backend, queue);
}

kw_status kw_opencl_queue(kw_context *context, cl_command_queue *queue)
{
    return lend_queue(context, &kwi_opencl_backend, (void **)queue);
}

kw_status kw_opencl_wrap_field(kw_grid *grid, const kw_field_params *params, const cl_mem *buffers,
                               kw_field **field)
{
    KWI_REQUIRE(grid);
    return wrap(grid->object.context, &kwi_opencl_backend, grid, 0, params, (void *const *)buffers,
                field);
}

kw_status kw_opencl_wrap_array(kw_context *context, const kw_array_params *params, cl_mem buffer,
                               kw_field **array)
{
    return wrap_array(context, &kwi_opencl_backend, params, buffer, array);
}

kw_status kw_opencl_buffer(kw_field *field, int level, kw_intent intent, cl_mem *buffer)
{
    return lend_memory(field, &kwi_opencl_backend, level, intent, (void **)buffer);
}

kw_status kw_cuda_adopt(kw_context **context, const kw_context_params *params,
                        struct CUstream_st *stream)
{
    return kwi_context_create(context, params, &kwi_cuda_backend, stream);
}

kw_status kw_cuda_stream(kw_context *context, struct CUstream_st **stream)
{
    return lend_queue(context, &kwi_cuda_backend, (void **)stream);
}

kw_status kw_cuda_wrap_field(kw_grid *grid, const kw_field_params *params, void *const *pointers,
                             kw_field **field)
{
    KWI_REQUIRE(grid);
    return wrap(grid->object.context, &kwi_cuda_backend, grid, 0, params, pointers, field);
}

kw_status kw_cuda_wrap_array(kw_context *context, const kw_array_params *params, void *pointer,
                             kw_field **array)
{
    return wrap_array(context, &kwi_cuda_backend, params, pointer, array);
}

kw_status kw_cuda_pointer(kw_field *field, int level, kw_intent intent, void **pointer)
{
    return lend_memory(field, &kwi_cuda_backend, level, intent, pointer);
}
