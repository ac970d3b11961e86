/* The binaries that the program carries. */
#ifndef KWI_EMBEDDED_H
#define KWI_EMBEDDED_H

#include "context/context.h"
#include "store/cache.h"

/* As kwi_cache_get, whatever compiler and driver the entry was built with. */
bool kwi_embedded_get(kw_context *context, kwi_cache_key key, kwi_text *binary, kwi_text *log);

#endif
