/* Messages for unknown names, which offer the nearest known one. */
#ifndef KWI_SUGGEST_H
#define KWI_SUGGEST_H

#include "base/text.h"

/* Set `unknown`, offer each known name, then ask for the hint. Holds no memory. */
typedef struct kwi_suggestion {
    const char *unknown;
    const char *nearest;
    size_t distance, count;
    char known[400];
    char hint[512];
} kwi_suggestion;

/* The name must outlive the suggestion. */
void kwi_suggestion_offer(kwi_suggestion *suggestion, const char *name);

/* "; did you mean 'x'?", or "; known: a, b, c", to end a message with. */
const char *kwi_suggestion_hint(kwi_suggestion *suggestion);

/* Finds `word`, in any case, among `count` names that lie `stride` bytes apart, or fails with
 * "unknown WHAT 'word'" and the hint. */
kw_status kwi_choose_strided(const char *what, const char *word, const char *const *names,
                             size_t count, size_t stride, size_t *index);

/* For an array of names, and for an array of structs that have a member `name`. */
#define KWI_CHOOSE(what, word, names, index)                                                       \
    kwi_choose_strided(what, word, names, KWI_COUNT(names), sizeof((names)[0]), index)
#define KWI_CHOOSE_ROW(what, word, rows, index)                                                    \
    kwi_choose_strided(what, word, &(rows)[0].name, KWI_COUNT(rows), sizeof((rows)[0]), index)

#endif
