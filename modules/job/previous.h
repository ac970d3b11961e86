/* previous/, the subfolder that keeps the files of the run before this one. */
#ifndef KWJ_PREVIOUS_H
#define KWJ_PREVIOUS_H

#include "job/document.h"
#include "job/file_list.h"

/* Moves the listed files of `folder` there, in place of those of the run before, and empties the
 * list. The document's inputs stay where they are, and stay listed. */
kw_status kwj_previous_replace(const char *folder, kwj_file_list *list,
                               const kwj_document *document, kw_context *context);

/* Moves a file that is in the way to previous/kept/, from where nothing is ever removed, and warns.
 * `why` ends the sentence "PATH ...". It does nothing if there is no plain file at `path`. */
kw_status kwj_previous_keep(const char *folder, const char *path, const char *why,
                            kw_context *context);

#endif
