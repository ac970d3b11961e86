/* The CUDA driver API, loaded at run time and declared here so that no toolkit is needed.
 * Handles and device addresses are void pointers; each function returns a CUresult. */
#ifndef KWI_CUDA_DRIVER_H
#define KWI_CUDA_DRIVER_H

#include "base/error.h"

/* One side of a CUDA_MEMCPY3D. */
typedef struct kwi_cuda_side {
    size_t x, y, z, level;
    int memory_type;
    void *host, *device, *array, *reserved;
    size_t pitch, height;
} kwi_cuda_side;

enum { KWI_CUDA_INVALID_VALUE = 1, KWI_CUDA_OUT_OF_MEMORY = 2 };
enum { KWI_CUDA_HOST_MEMORY = 1, KWI_CUDA_DEVICE_MEMORY = 2 };

typedef struct kwi_cuda_copy {
    kwi_cuda_side source, target;
    size_t width, height, depth;
} kwi_cuda_copy;

// clang-format off
/* The name, the version of its symbol, and the parameters. */
#define KWI_CUDA_FUNCTIONS(X) \
    X(Init, "", unsigned) \
    X(DriverGetVersion, "", int *) \
    X(GetErrorString, "", int, const char **) \
    X(DeviceGetCount, "", int *) \
    X(DeviceGetName, "", char *, int, int) \
    X(DeviceGetAttribute, "", int *, int, int) \
    X(DeviceTotalMem, "_v2", size_t *, int) \
    X(DevicePrimaryCtxRetain, "", void **, int) \
    X(DevicePrimaryCtxRelease, "_v2", int) \
    X(CtxGetCurrent, "", void **) \
    X(CtxSetCurrent, "", void *) \
    X(CtxGetDevice, "", int *) \
    X(CtxSynchronize, "", void) \
    X(StreamCreate, "", void **, unsigned) \
    X(StreamGetCtx, "", void *, void **) \
    X(StreamWaitEvent, "", void *, void *, unsigned) \
    X(StreamSynchronize, "", void *) \
    X(StreamDestroy, "_v2", void *) \
    X(MemGetInfo, "_v2", size_t *, size_t *) \
    X(MemAlloc, "_v2", void **, size_t) \
    X(MemGetAddressRange, "_v2", void **, size_t *, void *) \
    X(MemFree, "_v2", void *) \
    X(MemHostRegister, "_v2", void *, size_t, unsigned) \
    X(MemHostUnregister, "", void *) \
    X(MemAllocHost, "_v2", void **, size_t) \
    X(MemFreeHost, "", void *) \
    X(MemcpyHtoD, "_v2", void *, const void *, size_t) \
    X(MemcpyDtoH, "_v2", void *, const void *, size_t) \
    X(MemsetD8Async, "", void *, unsigned char, size_t, void *) \
    X(MemcpyDtoDAsync, "_v2", void *, const void *, size_t, void *) \
    X(MemcpyHtoDAsync, "_v2", void *, const void *, size_t, void *) \
    X(MemcpyDtoHAsync, "_v2", void *, const void *, size_t, void *) \
    X(Memcpy3DAsync, "_v2", const kwi_cuda_copy *, void *) \
    X(ModuleLoadData, "", void **, const void *) \
    X(ModuleGetFunction, "", void **, void *, const char *) \
    X(ModuleGetGlobal, "_v2", void **, size_t *, void *, const char *) \
    X(FuncSetAttribute, "", void *, int, int) \
    X(ModuleUnload, "", void *) \
    X(FuncGetAttribute, "", int *, int, void *) \
    X(LaunchKernel, "", void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
      unsigned, void *, void **, void **) \
    X(StreamBeginCapture, "_v2", void *, int) \
    X(StreamEndCapture, "", void *, void **) \
    X(GraphInstantiate, "_v2", void **, void *, void **, char *, size_t) \
    X(GraphLaunch, "", void *, void *) \
    X(GraphDestroy, "", void *) \
    X(GraphExecDestroy, "", void *) \
    X(EventCreate, "", void **, unsigned) \
    X(EventRecord, "", void *, void *) \
    X(EventSynchronize, "", void *) \
    X(EventElapsedTime, "", float *, void *, void *) \
    X(EventDestroy, "_v2", void *)
// clang-format on

typedef struct kwi_cuda_driver {
#define KWI_MEMBER(name, version, ...) int (*(name))(__VA_ARGS__);
    KWI_CUDA_FUNCTIONS(KWI_MEMBER)
#undef KWI_MEMBER
} kwi_cuda_driver;

/* Usable once kwi_cuda_load has succeeded. */
extern kwi_cuda_driver kwi_cu;

kw_status kwi_cuda_load(void);

/* Turns a CUresult into a status. `doing` completes "CUDA failed to". */
kw_status kwi_cuda_check(int code, const char *doing);

#endif
