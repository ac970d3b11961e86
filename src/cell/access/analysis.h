/* The footprints of a task's cell function, for all values of its tunables. Finding them takes a
 * reading of the text, so a kernel keeps those of its latest few tasks. */
#ifndef KWI_ANALYSIS_H
#define KWI_ANALYSIS_H

#include "cell/dispatch/task.h"
#include "source/footprint/footprint.h"

typedef struct kwi_analysis {
    kwi_hash key;
    kwi_footprint *footprints; /* one for each argument; they say nothing if there is a `reason` */
    size_t count;
    const char *reason, *file; /* why and where the text is not followed, or NULL */
    int line;
    kwi_overrun overrun;
    bool can_be_guarded; /* the text is parsed, so its accesses can be checked as they run */
} kwi_analysis;

/* Starts from zeros. */
typedef struct kwi_analyses {
    kwi_analysis items[8];
    size_t next;
} kwi_analyses;

/* Gives one that is borrowed until the next call. */
kw_status kwi_analyses_find(kwi_analyses *analyses, const kwi_task *task,
                            const kwi_launch_facts *facts, const kwi_analysis **analysis);
void kwi_analyses_free(kwi_analyses *analyses);

/* Appends a line for each pointer, or one that says why the text is not followed. Each starts with
 * `indent`, which holds the line break. */
void kwi_analysis_describe(const kwi_analysis *analysis, const kwi_signature *signature,
                           const char *indent, kwi_text *text);

#endif
