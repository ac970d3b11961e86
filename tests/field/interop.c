/* The caller's own queue and device memory. */
#include "device/cuda/driver.h"
#include "device/opencl/driver.h"
#include "kernwise/cuda.h"
#include "kernwise/opencl.h"
#include "support/test.h"

static const kw_grid_params four_cells = {.size = {4}, .pitch = {4}};

/* Returns a field of the library's own, with twice the values of `u`. */
static kw_field *doubled(kw_field *u)
{
    const kw_field_info *info = kw_field_describe(u);
    kw_field *v = make_field(info->grid, NULL);
    kw_kernel *kernel = make_kernel(
        info->context, "twice",
        "KW_CELL void twice(kw_cell c, KW_OUT real *v, KW_IN real *u) { v[c.id] = 2 * u[c.id]; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_bind(kernel, "v", v));
    check_ok(kw_kernel_run(kernel));
    return v;
}

static void share_with_opencl(kw_context *ours)
{
    cl_command_queue queue = NULL;
    cl_device_id id = NULL;
    check_ok(kw_opencl_queue(ours, &queue));
    assert_int_equal(kwi_cl.GetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof id, &id, NULL), 0);
    cl_context theirs = kwi_cl.CreateContext(NULL, 1, &id, NULL, NULL, NULL);
    queue = kwi_cl.CreateCommandQueue(theirs, id, 0, NULL);
    float values[4] = {1, 2, 3, 4};
    cl_mem buffer = kwi_cl.CreateBuffer(theirs, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL),
           lent = NULL;

    kw_context *context = NULL;
    kw_field *u = NULL;
    check_ok(kw_opencl_adopt(&context, NULL, queue));
    check_fails(kw_opencl_wrap_array(context, &(kw_array_params){.length = 5}, buffer, &u),
                KW_ERROR_INPUT, "needs 20 bytes");
    check_ok(kw_opencl_wrap_field(make_grid(context, &four_cells), NULL, &buffer, &u));
    check_ok(kw_opencl_buffer(doubled(u), 0, KW_READ, &lent));
    assert_int_equal(
        kwi_cl.EnqueueCopyBuffer(queue, lent, buffer, 0, 0, sizeof values, 0, NULL, NULL), 0);
    kw_context_destroy(context);

    assert_int_equal(
        kwi_cl.EnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL),
        0);
    assert_memory_equal(values, ((float[]){2, 4, 6, 8}), sizeof values);
    kwi_cl.ReleaseMemObject(buffer);
    kwi_cl.ReleaseCommandQueue(queue);
    kwi_cl.ReleaseContext(theirs);
}

static void share_with_cuda(void)
{
    void *primary = NULL, *stream = NULL, *memory = NULL, *lent = NULL;
    float values[4] = {1, 2, 3, 4};
    assert_int_equal(kwi_cu.DevicePrimaryCtxRetain(&primary, 0), 0);
    assert_int_equal(kwi_cu.CtxSetCurrent(primary), 0);
    assert_int_equal(kwi_cu.StreamCreate(&stream, 0), 0);
    assert_int_equal(kwi_cu.MemAlloc(&memory, sizeof values), 0);
    assert_int_equal(kwi_cu.MemcpyHtoDAsync(memory, values, sizeof values, stream), 0);

    kw_context *context = NULL;
    kw_field *u = NULL;
    struct CUstream_st *same = NULL;
    check_ok(kw_cuda_adopt(&context, NULL, stream));
    check_ok(kw_cuda_stream(context, &same));
    assert_ptr_equal(same, stream);
    check_fails(kw_cuda_wrap_array(context, &(kw_array_params){.length = 5}, memory, &u),
                KW_ERROR_INPUT, "needs 20 bytes");
    check_ok(kw_cuda_wrap_field(make_grid(context, &four_cells), NULL, &memory, &u));
    check_ok(kw_cuda_pointer(doubled(u), 0, KW_READ, &lent));
    assert_int_equal(kwi_cu.MemcpyDtoDAsync(memory, lent, sizeof values, stream), 0);
    kw_context_destroy(context);

    assert_int_equal(kwi_cu.MemcpyDtoH(values, memory, sizeof values), 0);
    assert_memory_equal(values, ((float[]){2, 4, 6, 8}), sizeof values);
    assert_int_equal(kwi_cu.MemFree(memory), 0);
    assert_int_equal(kwi_cu.StreamDestroy(stream), 0);
    kwi_cu.DevicePrimaryCtxRelease(0);
}

DEVICE_TEST(kernels_run_on_the_callers_queue_and_memory)
{
    if (is_on(context, "opencl"))
        share_with_opencl(context);
    else
        check_fails(kw_opencl_queue(context, &(cl_command_queue){NULL}), KW_ERROR_UNSUPPORTED,
                    "device=opencl");
    if (is_on(context, "cuda"))
        share_with_cuda();
    else
        check_fails(kw_cuda_stream(context, &(struct CUstream_st *){NULL}), KW_ERROR_UNSUPPORTED,
                    "device=cuda");
}
