/* Files as users save them, and their paths, in one plain form. */
#ifndef KWI_PLAIN_H
#define KWI_PLAIN_H

#include "base/hash.h"
#include "base/text.h"
#include "kernwise/source.h"

/* Appends the bytes without a byte-order mark, with plain newlines, and with spaces for NULs and
 * for the no-break spaces that come with text from a web page. */
void kwi_add_plain_text(kwi_text *text, const char *bytes, size_t size);

/* The same for the text that the source holds, or else that of its file. It must have a path. */
kw_status kwi_source_text(const kw_source *source, size_t limit, kwi_text *text);

/* Refuses a user's source that an #include line cannot name. */
kw_status kwi_source_check_includable(const kw_source *source);

/* One key for paths that are the same but for "." and "folder/..". */
kw_status kwi_path_key(const char *path, kwi_hash *key);

/* `extension` has no dot, and any case. */
bool kwi_has_extension(const char *path, const char *extension);

#endif
