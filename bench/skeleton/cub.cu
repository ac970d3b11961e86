// CUB's device-wide sum and inclusive sum, on the context's stream.
#include <kernwise/cuda.h>

#include <cub/cub.cuh>

#include "yardstick.h"

const char yardstick_name[] = "CUB", yardstick_device[] = "cuda";

kw_status yardstick_run(kw_operation operation, kw_field *input, kw_field *output)
{
    static size_t room = 64 << 20;
    static void *scratch;
    void *x, *out;
    cudaStream_t stream;
    if (kw_cuda_stream(kw_field_describe(input)->context, &stream) || kw_cuda_pointer(input, 0, KW_READ, &x) ||
        kw_cuda_pointer(output, 0, KW_WRITE, &out))
        return KW_ERROR_DEVICE;
    const int n = (int)kw_field_describe(input)->cells;
    cudaError_t error = scratch ? cudaSuccess : cudaMalloc(&scratch, room);
    if (!error)
        error = operation == KW_SCAN ? cub::DeviceScan::InclusiveSum(scratch, room, (float *)x, (float *)out, n, stream)
                                     : cub::DeviceReduce::Sum(scratch, room, (float *)x, (float *)out, n, stream);
    return error ? kw_set_error(KW_ERROR_DEVICE, cudaGetErrorString(error)) : KW_OK;
}
