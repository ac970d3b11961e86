/* From text to a program: from those that the context holds, else the cache, else the compiler. */
#ifndef KWI_PROGRAMS_H
#define KWI_PROGRAMS_H

#include "context/context.h"

/* The options that the settings ask for; `extra` is borrowed from them. */
kwi_build_options kwi_build_options_of(const kw_context *context);

/* Appends the prelude for this device, with `real` as `precision`. */
void kwi_emit_prelude(const kwi_device *device, kw_type precision, bool deterministic,
                      bool flush_denormals, kwi_text *text);

/* Compiles, and turns a log of errors into the message. May run on any thread. */
kw_status kwi_program_compile(const kwi_device *device, const char *name, const kwi_text *text,
                              const kwi_build_options *options, kwi_program *program);

/* The program lives as long as the context. */
kw_status kwi_program_obtain(kw_context *context, const char *name, const kwi_text *text,
                             const kwi_build_options *options, kwi_program **program);

/* Takes over a program that was built from this text, so that kwi_program_obtain finds it. */
kw_status kwi_program_keep(kw_context *context, const kwi_text *text,
                           const kwi_build_options *options, kwi_program *built);

/* Makes sure that program->binary is there. */
kw_status kwi_program_fetch_binary(kwi_device *device, kwi_program *program);

#endif
