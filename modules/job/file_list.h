/* The list of the files that a run wrote, which it keeps in its folder. It is text that is only
 * appended to, so a run that is killed leaves it sound. docs/formats.md describes it. */
#ifndef KWJ_FILE_LIST_H
#define KWJ_FILE_LIST_H

#include <jansson.h>

#include "base/file.h"

/* Starts from zeros. */
typedef struct kwj_file_list {
    FILE *stream; /* NULL while it is closed */
    kwi_text path;
    json_t *notes;  /* for each listed name, its note, which may be empty */
    bool is_moving; /* its files were on their way to previous/ when a run was killed */
} kwj_file_list;

/* Locks and reads the folder's list. If there is none, it stays closed unless it `creates` one. */
kw_status kwj_file_list_open(kwj_file_list *list, const char *folder, bool creates);
void kwj_file_list_close(kwj_file_list *list);

/* Closes its file, and checks that all of it was written. */
kw_status kwj_file_list_finish(kwj_file_list *list);

/* NULL if the name is not listed. */
const char *kwj_file_list_note(const kwj_file_list *list, const char *name);

/* Lists a name, or replaces its note. */
kw_status kwj_file_list_add(kwj_file_list *list, const char *name, const char *note);
kw_status kwj_file_list_mark_moving(kwj_file_list *list);
kw_status kwj_file_list_clear(kwj_file_list *list);

#endif
