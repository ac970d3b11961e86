/* Bare calls of each driver, which `kernwise bench` compares our launches and transfers with. */
#include <stdlib.h>

#include "cell/kernel.h"
#include "device/cuda/driver.h"
#include "device/opencl/opencl.h"
#include "tools/tools.h"

/* The same kernel with the same arguments, which OpenCL's still has from our own launches. */
kw_status kwi_bare_launch(kw_kernel *kernel)
{
    const kwi_launch *launch = kernel->call.launches;
    kwi_device *device = &kernel->object.context->device;
    if (device->backend == &kwi_cuda_backend)
        return kwi_cuda_check(kwi_cu.LaunchKernel(launch->entry->handle, 1, 1, 1, 1, 1, 1, 0,
                                                  device->queue, launch->arguments, NULL),
                              "launch");
    if (device->backend != &kwi_opencl_backend)
        return device->backend->launch(device, launch);
    static const size_t one[3] = {1, 1, 1};
    return kwi_opencl_check(kwi_cl.EnqueueNDRangeKernel(device->queue,
                                                        kwi_opencl_kernel_of(launch->entry), 3,
                                                        NULL, one, one, 0, NULL, NULL),
                            "launch");
}

kw_status kwi_bare_fetch(kw_field *field)
{
    KWI_TRY(kwi_level_to_device(field, field->levels, KWI_KEEP_VALUES));
    kwi_level_changed(field, field->levels, false);
    return KW_OK;
}

struct kwi_bare_copier {
    kwi_device *device;
    const kw_field *field;
    size_t bytes;
    kwi_buffer pinned;
};

kw_status kwi_bare_copier_create(kw_field *field, size_t bytes, kwi_bare_copier **copier)
{
    kwi_bare_copier made = {&field->object.context->device, field, bytes};
    KWI_TRY(made.device->backend->make_staging(made.device, bytes, &made.pinned));
    if (!(*copier = malloc(sizeof made))) {
        made.device->backend->free_staging(made.device, &made.pinned);
        return kwi_out_of_memory();
    }
    **copier = made;
    return KW_OK;
}

kw_status kwi_bare_copy(const kwi_bare_copier *copier, bool is_upload)
{
    const kwi_device *device = copier->device;
    void *handle = copier->field->levels->buffer.handle, *pinned = copier->pinned.pages;
    const size_t bytes = copier->bytes;
    if (device->backend == &kwi_cuda_backend)
        return kwi_cuda_check(is_upload ? kwi_cu.MemcpyHtoD(handle, pinned, bytes)
                                        : kwi_cu.MemcpyDtoH(pinned, handle, bytes),
                              "copy");
    return kwi_opencl_check(is_upload ? kwi_cl.EnqueueWriteBuffer(device->queue, handle, CL_TRUE, 0,
                                                                  bytes, pinned, 0, NULL, NULL)
                                      : kwi_cl.EnqueueReadBuffer(device->queue, handle, CL_TRUE, 0,
                                                                 bytes, pinned, 0, NULL, NULL),
                            "copy");
}

void kwi_bare_copier_destroy(kwi_bare_copier *copier)
{
    copier->device->backend->free_staging(copier->device, &copier->pinned);
    free(copier);
}
