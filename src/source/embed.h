/* Files as C source, so that a program carries them. */
#ifndef KWI_EMBED_H
#define KWI_EMBED_H

#include "source/package.h"

/* Appends the definition of `const kw_source SYMBOL`, which must follow its declaration. */
kw_status kwi_embed(kwi_package *package, const char *symbol, kwi_text *text);

/* Appends the package's files to a rule of Make's, each after a space. */
void kwi_embed_dependencies(const kwi_package *package, kwi_text *rule);
void kwi_add_make_path(kwi_text *rule, const char *path);

#endif
