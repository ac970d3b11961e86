#include "base/suggest.h"

#include <string.h>

enum { LONGEST = 64 };

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = KWI_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = KWI_MIN(best, cost[i - 1][j - 1] + ((a[i - 1] | 32) != (b[j - 1] | 32)));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = KWI_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

void kwi_suggestion_offer(kwi_suggestion *suggestion, const char *name)
{
    const size_t distance = edit_distance(suggestion->unknown, name);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
    const size_t used = strlen(suggestion->known), room = sizeof suggestion->known - used;
    if (strlen(name) + 8 < room)
        kwi_format(suggestion->known + used, room, "%s%s", suggestion->count ? ", " : "", name);
    else if (!kwi_ends_with(suggestion->known, "..."))
        kwi_format(suggestion->known + used, room, ", ...");
    suggestion->count++;
}

const char *kwi_suggestion_hint(kwi_suggestion *suggestion)
{
    char *hint = suggestion->hint;
    if (!suggestion->nearest)
        return "; there is none";
    if (suggestion->distance <= (strlen(suggestion->unknown) + 2) / 3)
        kwi_format(hint, sizeof suggestion->hint, "; did you mean '%s'?", suggestion->nearest);
    else
        kwi_format(hint, sizeof suggestion->hint, "; known: %s", suggestion->known);
    return hint;
}

static const char *name_at(const char *const *names, size_t stride, size_t index)
{
    return names[index * (stride / sizeof *names)];
}

kw_status kwi_choose_strided(const char *what, const char *word, const char *const *names,
                             size_t count, size_t stride, size_t *index)
{
    for (*index = 0; *index < count; ++*index)
        if (kwi_same_word(word, name_at(names, stride, *index)))
            return KW_OK;
    kwi_suggestion suggestion = {.unknown = word};
    for (size_t i = 0; i < count; i++)
        kwi_suggestion_offer(&suggestion, name_at(names, stride, i));
    return kwi_fail(KW_ERROR_INPUT, "unknown %s '%s'%s", what, word,
                    kwi_suggestion_hint(&suggestion));
}
