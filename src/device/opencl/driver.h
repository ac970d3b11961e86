/* OpenCL 1.2, through the ICD loader, which is loaded at run time. */
#ifndef KWI_OPENCL_DRIVER_H
#define KWI_OPENCL_DRIVER_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/error.h"

// clang-format off
#define KWI_OPENCL_FUNCTIONS(X) \
    X(GetPlatformIDs) X(GetPlatformInfo) X(GetDeviceIDs) X(GetDeviceInfo) \
    X(CreateContext) X(RetainContext) X(ReleaseContext) \
    X(CreateCommandQueue) X(GetCommandQueueInfo) X(RetainCommandQueue) X(ReleaseCommandQueue) \
    X(CreateBuffer) X(GetMemObjectInfo) X(ReleaseMemObject) \
    X(EnqueueFillBuffer) X(EnqueueCopyBuffer) X(EnqueueMapBuffer) X(EnqueueUnmapMemObject) \
    X(EnqueueReadBuffer) X(EnqueueWriteBuffer) X(EnqueueReadBufferRect) X(EnqueueWriteBufferRect) \
    X(CreateProgramWithSource) X(CreateProgramWithBinary) X(BuildProgram) X(GetProgramBuildInfo) \
    X(GetProgramInfo) X(ReleaseProgram) \
    X(CreateKernel) X(GetKernelWorkGroupInfo) X(SetKernelArg) X(ReleaseKernel) \
    X(EnqueueNDRangeKernel) X(EnqueueMarkerWithWaitList) X(Flush) X(Finish) \
    X(WaitForEvents) X(GetEventProfilingInfo) X(ReleaseEvent)
// clang-format on

typedef struct kwi_opencl_driver {
#define KWI_MEMBER(name) __typeof__(cl##name) *(name);
    KWI_OPENCL_FUNCTIONS(KWI_MEMBER)
#undef KWI_MEMBER
} kwi_opencl_driver;

/* Usable once kwi_opencl_load has succeeded. */
extern kwi_opencl_driver kwi_cl;

kw_status kwi_opencl_load(void);

/* Turns a driver's code into a status. `doing` completes "OpenCL failed to". */
kw_status kwi_opencl_check(cl_int code, const char *doing);

#endif
