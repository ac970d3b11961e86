/* The text of a skeleton's kernel: some #defines, the user's functions, and one of our files. */
#ifndef KWM_SKELETON_TEXT_H
#define KWM_SKELETON_TEXT_H

#include <stdio.h>

#include "skeleton/stage.h"

/* A kernel file that is being written, and all that it includes. Starts from zeros. */
typedef struct kwm_page {
    FILE *out;
    char *text, *filled;
    kw_source *includes;
    kw_source source; /* once it is finished */
} kwm_page;

/* The text starts with the user's source. */
kw_status kwm_page_start(kwm_page *page, const kw_skeleton *skeleton);

/* `ours` is the last file that it includes, or NULL. */
kw_status kwm_page_finish(kwm_page *page, const kw_skeleton *skeleton, const kw_source *ours);
void kwm_page_free(kwm_page *page);

kw_status kwm_page_write(kwm_page *page, const kwm_job *job, const kwm_recipe *recipe);

/* Adds the user's own expressions to the message of a failed build, and returns `status`. */
kw_status kwm_quote_texts(const kw_skeleton *skeleton, kw_status status);

/* Whether the text holds this word, and not only as a part of a longer one. */
bool kwm_has_word(const char *text, const char *word);

#endif
