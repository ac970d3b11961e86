/* Recognises one rank's part of a system. A parallel OPM Flow writes NAME_RANK.mm for each rank,
 * and beside it NAME_RANK.idx, in DUNE's format: a line "global local attribute public" for each
 * row, where the attribute 1 is a row that the rank owns, and then "neighbours:" with their ranks.
 */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "sparse/system.h"

/* A run on one rank may write an index too, in which it owns all rows and has no neighbours. */
static bool owns_all(FILE *index)
{
    char line[256], attribute[8], word[16], more = 0;
    while (fgets(line, sizeof line, index)) {
        const int words = sscanf(line, "%15s %c", word, &more);
        if (words > 0 && strcmp(word, "neighbours:") == 0)
            return words == 1;
        if (sscanf(line, "%*s %*s %7s", attribute) != 1 || strcmp(attribute, "1") != 0)
            return false;
    }
    return false;
}

kw_status sparse_refuse_part(const char *path)
{
    KWI_TEXT(stem);
    KWI_TEXT(index);
    KWI_TEXT(second);
    kwi_text_append(&stem, path, strlen(path) - (kwi_ends_with(path, ".gz") ? 3 : 0));
    const char *text = kwi_text_string(&stem), *dot = strrchr(kwi_path_name(text), '.');
    const int length = (int)(dot ? (size_t)(dot - text) : stem.size);
    kwi_text_printf(&index, "%.*s.idx", length, text);
    kwi_text_printf(&second, "%.*s1.idx", KWI_MAX(length - 1, 0), text);
    if (stem.failed || index.failed || second.failed)
        return kwi_out_of_memory();
    if (access(index.data, F_OK))
        return KW_OK;
    KWI_CLOSED FILE *stream = fopen(index.data, "r");
    if (stream && kwi_ends_with(index.data, "_0.idx") && access(second.data, F_OK) &&
        owns_all(stream))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "%s is one rank's part of a parallel run's system, as %s beside it shows. Let "
                    "Flow write the system from a run on one rank; or, to solve this part alone, "
                    "copy it to another folder",
                    path, index.data);
}
