/* The versions of NVRTC that are installed, and which of them builds for a GPU. No version knows
 * every GPU: 13 has dropped sm_70, and 11.8 has never heard of sm_120. */
#ifndef KWI_NVRTC_LIBRARY_H
#define KWI_NVRTC_LIBRARY_H

#include "base/error.h"

// clang-format off
#define KWI_NVRTC_FUNCTIONS(X) \
    X(Version, int *, int *) \
    X(GetNumSupportedArchs, int *) X(GetSupportedArchs, int *) \
    X(CreateProgram, void **, const char *, const char *, int, const char **, const char **) \
    X(CompileProgram, void *, int, const char *const *) \
    X(GetProgramLogSize, void *, size_t *) X(GetProgramLog, void *, char *) \
    X(GetCUBINSize, void *, size_t *) X(GetCUBIN, void *, char *) \
    X(GetPTXSize, void *, size_t *) X(GetPTX, void *, char *) \
    X(DestroyProgram, void **)
// clang-format on

typedef struct kwi_nvrtc_library {
#define KWI_MEMBER(name, ...) int (*(name))(__VA_ARGS__);
    KWI_NVRTC_FUNCTIONS(KWI_MEMBER)
#undef KWI_MEMBER
} kwi_nvrtc_library;

typedef struct kwi_nvrtc_target {
    const kwi_nvrtc_library *library;
    char architecture[32]; /* to give it */
    int number;            /* of that architecture, such as 90 */
    bool is_older;         /* than the GPU's, whose driver must then assemble the PTX */
} kwi_nvrtc_target;

/* Takes the newest version that knows the architecture, such as "sm_90"; else the one that knows
 * the nearest older one. With NULL, takes the newest. */
kw_status kwi_nvrtc_choose(const char *architecture, kwi_nvrtc_target *target);

#endif
