/* The kernel language to the C that every back end's prelude completes. Lines do not move. */
#ifndef KWI_TRANSLATE_H
#define KWI_TRANSLATE_H

#include "source/outline.h"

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
