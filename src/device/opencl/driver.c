/* Loads OpenCL's functions on first use, and turns their codes into messages. */
#include "device/opencl/driver.h"

#include <pthread.h>

#include "base/system.h"

kwi_opencl_driver kwi_cl;
static bool is_loaded;

static void load(void)
{
    static const char *const files[] = {"libOpenCL.so.1", NULL};
#define SYMBOL(name) {"cl" #name, offsetof(kwi_opencl_driver, name)},
    static const kwi_symbol symbols[] = {KWI_OPENCL_FUNCTIONS(SYMBOL)};
    is_loaded = !kwi_library_load(files, symbols, KWI_COUNT(symbols), &kwi_cl);
}

kw_status kwi_opencl_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded ? KW_OK
                     : kwi_fail(KW_ERROR_UNSUPPORTED,
                                "the OpenCL loader (libOpenCL.so.1) is not installed, or does not "
                                "load; install ocl-icd-libopencl1 and your GPU's OpenCL driver, or "
                                "pocl-opencl-icd for the CPU");
}

kw_status kwi_opencl_check(cl_int code, const char *doing)
{
#define CODE(name)                                                                                 \
    {                                                                                              \
        name, #name                                                                                \
    }
    static const struct {
        cl_int code;
        const char *name;
    } names[] = {
        CODE(CL_DEVICE_NOT_AVAILABLE),
        CODE(CL_COMPILER_NOT_AVAILABLE),
        CODE(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        CODE(CL_OUT_OF_RESOURCES),
        CODE(CL_OUT_OF_HOST_MEMORY),
        CODE(CL_INVALID_VALUE),
        CODE(CL_INVALID_CONTEXT),
        CODE(CL_INVALID_COMMAND_QUEUE),
        CODE(CL_INVALID_MEM_OBJECT),
        CODE(CL_INVALID_BINARY),
        CODE(CL_INVALID_BUILD_OPTIONS),
        CODE(CL_INVALID_KERNEL_NAME),
        CODE(CL_INVALID_ARG_INDEX),
        CODE(CL_INVALID_ARG_VALUE),
        CODE(CL_INVALID_ARG_SIZE),
        CODE(CL_INVALID_KERNEL_ARGS),
        CODE(CL_INVALID_WORK_GROUP_SIZE),
        CODE(CL_INVALID_WORK_ITEM_SIZE),
        CODE(CL_INVALID_BUFFER_SIZE),
        CODE(CL_INVALID_GLOBAL_WORK_SIZE),
    };
    if (code == CL_SUCCESS)
        return KW_OK;
    const char *name = "an error";
    for (size_t i = 0; i < KWI_COUNT(names); i++)
        name = names[i].code == code ? names[i].name : name;
    const bool is_memory =
        code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY;
    return kwi_fail(is_memory ? KW_ERROR_MEMORY : KW_ERROR_DEVICE, "OpenCL failed to %s: %s (%d)",
                    doing, name, code);
}
