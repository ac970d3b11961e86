/* Files and folders. A file that we write appears whole or not at all. */
#ifndef KWI_FILE_H
#define KWI_FILE_H

#include <stdio.h>

#include "base/text.h"

/* Fails with "cannot DOING PATH" and errno's cause, or as out of memory if that is the cause. */
kw_status kwi_file_fail(const char *doing, const char *path, kw_status status);

/* Closes a stream that may be NULL, and whose errors are known or do not matter. */
void kwi_stream_close(FILE **stream);
#define KWI_CLOSED KWI_SCOPED(kwi_stream_close)

/* As open_memstream, but a write that gets no memory shows in ferror: glibc's drops it unseen.
 * *text starts as NULL, is current after fflush or fclose, and is the caller's to free. */
FILE *kwi_text_open(char **text);

/* Appends the file's bytes. Fails with KW_ERROR_INPUT, also past `limit` bytes. */
kw_status kwi_file_read(const char *path, size_t limit, kwi_text *bytes);
kw_status kwi_stream_read(FILE *stream, const char *path, size_t limit, kwi_text *bytes);

/* The same for a file that must be text: a NUL byte, as in UTF-16, is refused with its cause. */
kw_status kwi_file_read_text(const char *path, size_t limit, kwi_text *text);

/* A file that is being written under a unique name. */
typedef struct kwi_output {
    FILE *stream;
    kwi_text path, temporary;
    char *target; /* the path with its links followed; NULL for a device or a pipe */
} kwi_output;

kw_status kwi_output_open(kwi_output *output, const char *path);

/* Checks that all writes so far went through. */
kw_status kwi_output_flush(kwi_output *output);

/* The same, and waits for the disk: for what a power cut must not take. */
kw_status kwi_output_sync(kwi_output *output);

/* Checks that all writes went through, and renames the file into place. */
kw_status kwi_output_commit(kwi_output *output);

/* Removes the file unless it was committed. */
void kwi_output_discard(kwi_output *output);
#define KWI_OUTPUT(name) KWI_SCOPED(kwi_output_discard) kwi_output name = {0}

kw_status kwi_file_write(const char *path, const void *bytes, size_t size);

/* Whether an output has this name until it is committed. */
bool kwi_is_draft(const char *name);

/* How much of a draft's name is the name that it will get; 0 if it is no draft. */
size_t kwi_draft_target_length(const char *name);

/* Whether both paths lead to one plain file, by whatever links. */
bool kwi_is_same_file(const char *a, const char *b);

/* Readies a folder for writing: makes it and its missing parents, and removes the drafts that
 * have lain in it for a day. A private one is made closed to other users. */
kw_status kwi_folder_create(const char *path, bool is_private);

/* Makes a new private folder under TMPDIR, and appends its path to the empty `path`. Those of
 * processes that have ended go after a day. */
kw_status kwi_scratch_folder_create(kwi_text *path);

/* Removes such a folder with all in it, and frees the text. */
void kwi_scratch_folder_remove(kwi_text *path);
#define KWI_SCRATCH_FOLDER(name) KWI_SCOPED(kwi_scratch_folder_remove) kwi_text name = {0}

/* Appends the path that `relative` means when it is written in the file `anchor`. */
void kwi_path_beside(kwi_text *path, const char *anchor, const char *relative);

/* What follows the last slash. */
const char *kwi_path_name(const char *path);

#endif
