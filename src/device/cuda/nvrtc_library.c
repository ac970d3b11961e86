#include "device/cuda/nvrtc_library.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

enum { MOST_ARCHITECTURES = 128 };

/* Only development packages have the name without a version. */
static struct candidate {
    const char *file;
    bool is_tried, is_loaded;
    kwi_nvrtc_library library;
} candidates[] = {{"libnvrtc.so.13"},
                  {"libnvrtc.so.12"},
                  {"libnvrtc.so.11.2"},
                  {"libnvrtc.so"},
                  {"/usr/local/cuda/lib64/libnvrtc.so"}};

/* Each is large, so it is loaded only if those before it will not do. */
static const kwi_nvrtc_library *load(struct candidate *candidate)
{
#define SYMBOL(name, ...) {"nvrtc" #name, offsetof(kwi_nvrtc_library, name)},
    static const kwi_symbol symbols[] = {KWI_NVRTC_FUNCTIONS(SYMBOL)};
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!candidate->is_tried)
        candidate->is_loaded = !kwi_library_load((const char *[]){candidate->file, NULL}, symbols,
                                                 KWI_COUNT(symbols), &candidate->library);
    candidate->is_tried = true;
    pthread_mutex_unlock(&lock);
    return candidate->is_loaded ? &candidate->library : NULL;
}

/* The newest architecture that it knows up to `most`, or 0. */
static int nearest_known(const kwi_nvrtc_library *library, int most)
{
    int known[MOST_ARCHITECTURES], count = 0, nearest = 0;
    if (library->GetNumSupportedArchs(&count) || count > MOST_ARCHITECTURES ||
        library->GetSupportedArchs(known))
        return 0;
    for (int i = 0; i < count; i++)
        nearest = known[i] <= most ? KWI_MAX(nearest, known[i]) : nearest;
    return nearest;
}

kw_status kwi_nvrtc_choose(const char *architecture, kwi_nvrtc_target *target)
{
    const int wanted =
        architecture ? (int)strtol(architecture + strcspn(architecture, "0123456789"), NULL, 10)
                     : 0;
    bool has_any = false;
    *target = (kwi_nvrtc_target){0};
    for (size_t i = 0; i < KWI_COUNT(candidates); i++) {
        const kwi_nvrtc_library *library = load(&candidates[i]);
        const int nearest = library ? nearest_known(library, wanted) : 0;
        has_any |= library != NULL;
        if (library && nearest == wanted) {
            *target = (kwi_nvrtc_target){library, .number = wanted};
            kwi_format(target->architecture, sizeof target->architecture, "%s",
                       architecture ? architecture : "");
            return KW_OK;
        }
        if (nearest > target->number) {
            *target = (kwi_nvrtc_target){library, .number = nearest, .is_older = true};
            kwi_format(target->architecture, sizeof target->architecture, "compute_%d", nearest);
        }
    }
    if (target->library)
        return KW_OK;
    return has_any ? kwi_fail(KW_ERROR_UNSUPPORTED,
                              "the installed NVRTC no longer builds for %s: install that of an "
                              "older CUDA beside it, such as 12 for sm_50 to sm_72",
                              architecture)
                   : kwi_fail(KW_ERROR_UNSUPPORTED,
                              "NVRTC (libnvrtc.so) was not found: install the CUDA toolkit's "
                              "NVRTC, or add its folder to LD_LIBRARY_PATH");
}
