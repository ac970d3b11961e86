/* The clock, the cores, huge pages, other programs, and libraries loaded at run time. */
#ifndef KWI_SYSTEM_H
#define KWI_SYSTEM_H

#include "base/text.h"

/* Seconds on a monotonic clock. */
double kwi_now(void);

/* The cores that this process may run on, or fewer if it has a quota of their time. */
int kwi_core_count(void);

/* As calloc, but a large array asks for huge pages. Touching small ones for the first time can take
 * longer than the work that is then done on them. */
void *kwi_calloc_huge(size_t count, size_t size);

/* Appends the path at which PATH finds the program. False if it does not. */
bool kwi_program_find(const char *name, kwi_text *path);

/* Runs a program with no shell, and appends what it prints on both streams. `arguments` ends with
 * NULL. Fails only if it cannot be started; a signal gives an exit code of 128 and up. */
kw_status kwi_program_run(const char *const *arguments, kwi_text *output, int *exit_code);

/* A function to look up, and the offset of its pointer in a struct of them. */
typedef struct kwi_symbol {
    const char *name;
    size_t offset;
} kwi_symbol;

/* Loads the first of `files` (which ends with NULL) that has all the symbols, for good. */
kw_status kwi_library_load(const char *const *files, const kwi_symbol *symbols, size_t count,
                           void *functions);

#endif
