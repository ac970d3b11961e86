/* Writing a file as a draft under a unique name, which then replaces it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

static const char draft_suffix[] = ".part";
enum { DRAFT_DIGITS = 16 };

size_t kwi_draft_target_length(const char *name)
{
    const size_t length = strlen(name), tail = 1 + DRAFT_DIGITS + strlen(draft_suffix);
    const bool is_draft = length > tail && name[length - tail] == '.' &&
                          kwi_ends_with(name, draft_suffix) &&
                          strspn(name + length - tail + 1, "0123456789abcdef") == DRAFT_DIGITS;
    return is_draft ? length - tail : 0;
}

bool kwi_is_draft(const char *name)
{
    return kwi_draft_target_length(name) > 0;
}

static kw_status cannot_write(const char *path)
{
    return kwi_file_fail("write", path, KW_ERROR_FILE);
}

static kw_status name_draft(kwi_output *output, const char *target)
{
    /* Process ids repeat across the nodes that share a home directory. */
    uint64_t unique = 0;
    if (getrandom(&unique, sizeof unique, 0) < 0)
        return cannot_write(output->path.data);
    kwi_text_printf(&output->temporary, "%s.%0*" PRIx64 "%s", target, DRAFT_DIGITS, unique,
                    draft_suffix);
    return kwi_text_status(&output->temporary);
}

/* Renaming would replace a link, a pipe or a device such as /dev/null, so a link is followed, and
 * the others are written in place. */
kw_status kwi_output_open(kwi_output *output, const char *path)
{
    kwi_text_add(&output->path, path);
    KWI_TRY(kwi_text_status(&output->path));
    struct stat found;
    const bool exists = stat(path, &found) == 0;
    if (exists && !S_ISREG(found.st_mode))
        return (output->stream = fopen(path, "wbe")) ? KW_OK : cannot_write(path);
    if (!(output->target = exists ? realpath(path, NULL) : strdup(path)))
        return cannot_write(path);
    KWI_TRY(name_draft(output, output->target));
    return (output->stream = fopen(output->temporary.data, "wbxe")) ? KW_OK : cannot_write(path);
}

kw_status kwi_output_flush(kwi_output *output)
{
    return fflush(output->stream) || ferror(output->stream) ? cannot_write(output->path.data)
                                                            : KW_OK;
}

kw_status kwi_output_sync(kwi_output *output)
{
    KWI_TRY(kwi_output_flush(output));
    return output->target && fsync(fileno(output->stream)) ? cannot_write(output->path.data)
                                                           : KW_OK;
}

kw_status kwi_output_commit(kwi_output *output)
{
    const bool failed = ferror(output->stream);
    const bool closed = fclose(output->stream) == 0;
    output->stream = NULL;
    if (failed || !closed || (output->target && rename(output->temporary.data, output->target)))
        return cannot_write(output->path.data);
    kwi_text_free(&output->temporary);
    return KW_OK;
}

void kwi_output_discard(kwi_output *output)
{
    kwi_stream_close(&output->stream);
    if (output->temporary.data)
        remove(output->temporary.data);
    kwi_text_free(&output->temporary);
    kwi_text_free(&output->path);
    free(output->target);
    output->target = NULL;
}

kw_status kwi_file_write(const char *path, const void *bytes, size_t size)
{
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    if (size)
        fwrite(bytes, 1, size, output.stream);
    return kwi_output_commit(&output);
}
