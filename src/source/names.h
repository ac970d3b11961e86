/* The names that the kernel language gives a meaning, or takes away from the back ends. */
#ifndef KWI_NAMES_H
#define KWI_NAMES_H

#include "source/token.h"

/* What a renamed word ends with. */
#define KWI_RENAMED "_kw"

/* Whether some back end reserves the word, while C does not. */
bool kwi_name_is_reserved(const kwi_token *word);

/* If the word is a maths function of the prelude, or its float form such as sqrtf, the length of
 * the plain name; else 0. */
int kwi_name_of_maths(const kwi_token *word);

/* Appends the word in ASCII, since NVRTC takes no other letters in a name. */
void kwi_name_emit(const kwi_token *word, kwi_text *text);

/* Undoes the renaming in a compiler's log. */
void kwi_names_restore(kwi_text *log);

#endif
