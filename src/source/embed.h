/* Kernel files as C source, so that a program carries them. */
#ifndef KWI_EMBED_H
#define KWI_EMBED_H

#include "base/text.h"

/* Appends the definition of `const kw_source SYMBOL`, with the file's bytes under `name`. */
kw_status kwi_embed(const char *path, const char *name, const char *symbol, kwi_text *text);

#endif
