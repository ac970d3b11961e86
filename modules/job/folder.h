/* A run owns its files. It lists each in its folder before it writes it, and holds a lock on that
 * list. A later run that does not resume first moves the listed files to previous/, so a folder
 * never mixes two runs. Every rank makes these calls, and the first does the work. */
#ifndef KWJ_FOLDER_H
#define KWJ_FOLDER_H

#include "job/document.h"
#include "job/file_list.h"

enum { KWJ_MAX_TABLES = 8 };

/* Starts from zeros, and then gets its path. */
typedef struct kwj_folder {
    char *path;
    kw_context *context;
    const kwj_document *document; /* which knows the run's inputs */
    json_t *expected;    /* the names that the run may write; true for one that has a series too */
    json_t *final_files; /* the paths of the tables and the final fields, for the report */
    kwj_file_list list;
    struct {
        const char *name;
        FILE *stream;
    } tables[KWJ_MAX_TABLES];
    size_t table_count;
} kwj_folder;

kw_status kwj_folder_init(kwj_folder *folder, kw_context *context, const kwj_document *document);
void kwj_folder_free(kwj_folder *folder);

/* Appends the path of a file in the folder. */
kw_status kwj_folder_path(const kwj_folder *folder, const char *name, kwi_text *path);

/* Says that the run may write this file, and with `has_series` such as u_000100.npy for u.npy. */
kw_status kwj_folder_expect(kwj_folder *folder, const char *name, bool has_series);

/* Refuses a folder that is in use, or in which an output would replace an input. Changes nothing.
 */
kw_status kwj_folder_inspect(kwj_folder *folder);

/* Makes the folder and locks it. Unless the run resumes, the earlier run's files move away. */
kw_status kwj_folder_take(kwj_folder *folder, bool resumes);

/* Closes the tables, whose errors no longer matter, and lets other runs in. */
void kwj_folder_release(kwj_folder *folder);

/* Lists a file that is about to be written, and appends its path. A final one goes in the report.
 */
kw_status kwj_folder_claim(kwj_folder *folder, const char *name, bool is_final, kwi_text *path);

/* A CSV file whose rows start with their step. It grows as the run goes, so that it can be watched.
 */
typedef struct kwj_table {
    const char *name; /* borrowed */
    const char *head;
    /* What the rows stand for, such as the places of the probes; NULL if the head says it all. A
     * run that resumes starts the table anew if this has changed. */
    const char *meaning;
    bool counts_from_zero; /* the row n comes from the step n + 1 */
} kwj_table;

/* A run that resumes at `step` keeps the rows up to there. Only rank 0's rows reach the file. */
kw_status kwj_folder_open_table(kwj_folder *folder, const kwj_table *table, int64_t step,
                                FILE **stream);

/* Checks that all rows so far are written. */
kw_status kwj_folder_flush(kwj_folder *folder, bool to_disk);

/* Ends a run that has written all its files: closes the tables and the list, and checks them. */
kw_status kwj_folder_finish(kwj_folder *folder);

#endif
