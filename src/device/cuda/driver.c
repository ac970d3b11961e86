#include "device/cuda/driver.h"

#include <pthread.h>

#include "base/system.h"

enum { ILLEGAL_ADDRESS = 700 };

kwi_cuda_driver kwi_cu;
static bool is_loaded;

static void load(void)
{
    static const char *const files[] = {"libcuda.so.1", NULL};
#define SYMBOL(name, version, ...) {"cu" #name version, offsetof(kwi_cuda_driver, name)},
    static const kwi_symbol symbols[] = {KWI_CUDA_FUNCTIONS(SYMBOL)};
    is_loaded = !kwi_library_load(files, symbols, KWI_COUNT(symbols), &kwi_cu);
}

kw_status kwi_cuda_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!is_loaded)
        return kwi_fail(
            KW_ERROR_UNSUPPORTED,
            "NVIDIA's driver (libcuda.so.1, version 11 or later) is not installed; with "
            "an NVIDIA GPU, install nvidia-driver and the CUDA toolkit's NVRTC");
    if (kwi_cuda_check(kwi_cu.Init(0), "start"))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "%s; check nvidia-smi and CUDA_VISIBLE_DEVICES",
                        kw_last_error());
    return KW_OK;
}

kw_status kwi_cuda_check(int code, const char *doing)
{
    if (!code)
        return KW_OK;
    const char *cause = NULL;
    kwi_cu.GetErrorString(code, &cause);
    return kwi_fail(code == KWI_CUDA_OUT_OF_MEMORY ? KW_ERROR_MEMORY : KW_ERROR_DEVICE,
                    "CUDA failed to %s: %s (%d)%s", doing, cause ? cause : "an error", code,
                    code == ILLEGAL_ADDRESS ? "; debug=yes may find the kernel and the cell" : "");
}
