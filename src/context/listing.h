/* The files that disassemble_kernels asks for. */
#ifndef KWI_LISTING_H
#define KWI_LISTING_H

#include "context/context.h"

/* Writes NAME.s, NAME.log and the text to out_dir, in the background if the settings allow. A
 * failure costs a warning. */
void kwi_listing_write(kw_context *context, const char *name, const kwi_text *text,
                       kwi_program *program);

/* Waits for those in the background. */
void kwi_listings_wait(kw_context *context);

/* Replaces the text that a program was built from by its machine code. */
kw_status kwi_listing_disassemble(kwi_device *device, const kwi_build_options *options,
                                  kwi_program *program, kwi_text *text);

#endif
