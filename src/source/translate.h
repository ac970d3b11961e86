/* The kernel language to the C that every back end's prelude completes. Lines do not move. */
#ifndef KWI_TRANSLATE_H
#define KWI_TRANSLATE_H

#include "source/outline.h"

/* Goes through one run of tokens, which ends with KWI_TOKEN_END. */
typedef struct kwi_translator {
    const kwi_token *first;
    const kwi_outline *outline;
    bool single;
    kwi_text *text;
    kwi_text own_names; /* of maths that the user defines, with spaces around each */
    const kwi_token *double_start, *double_end; /* of the latest KW_DOUBLE(...) */
} kwi_translator;

void kwi_translator_free(kwi_translator *out);

/* Notes the name of a macro or a function of the user's, which may hide one of the prelude's. */
void kwi_translator_reserve(kwi_translator *out, const kwi_token *name);

/* A word that is known to be a name of the user's. */
void kwi_translate_name(const kwi_token *word, kwi_text *text);

/* Without its white space. */
void kwi_translate_token(kwi_translator *out, const kwi_token *token);

/* With `single`, floating literals that have no suffix become floats. */
kw_status kwi_translate(const kwi_unit *unit, const kwi_outline *outline, bool single,
                        kwi_text *text);

/* The same for the name or the value of a macro that is defined ahead of the text. */
kw_status kwi_translate_fragment(const char *fragment, const kwi_outline *outline, bool single,
                                 kwi_text *text);

/* Whether the grid's size or layout is used where no cell is at hand, so must be compiled in. */
bool kwi_needs_fixed_grid(const kwi_unit *unit, const kwi_outline *outline);

/* The first mention of the type double outside any #if, or NULL. */
const kwi_token *kwi_find_double(const kwi_unit *unit);

#endif
