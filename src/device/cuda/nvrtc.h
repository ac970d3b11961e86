/* NVRTC, loaded at run time. It needs no GPU. */
#ifndef KWI_NVRTC_H
#define KWI_NVRTC_H

#include "device/backend.h"

/* Appends the newest version, or the one that builds for a GPU; or says how to get it. */
kw_status kwi_nvrtc_version(kwi_text *version);
kw_status kwi_nvrtc_version_for(const char *architecture, kwi_text *version);

typedef enum kwi_nvrtc_output { KWI_CUBIN, KWI_PTX } kwi_nvrtc_output;

/* Compiles for `architecture`, such as "sm_90", into program->binary and program->log. Devices
 * are given a cubin, since an older driver may refuse a newer NVRTC's PTX. Only a GPU
 * that is newer than any NVRTC gets PTX in its place. Either is free of the fault that
 * device/assembler.h describes. */
kw_status kwi_nvrtc_compile(const char *architecture, const char *text,
                            const kwi_build_options *options, kwi_nvrtc_output output,
                            kwi_program *program);

#endif
