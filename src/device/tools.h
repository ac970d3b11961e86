/* The outside programs that back ends share: compilers and disassemblers. */
#ifndef KWI_TOOLS_H
#define KWI_TOOLS_H

#include "base/text.h"

/* The words of a command line. Starts from zeros. */
typedef struct kwi_words {
    const char *items[256]; /* ends with NULL */
    size_t count;
    kwi_text storage;
} kwi_words;

/* Borrows `word`. */
void kwi_words_add(kwi_words *words, const char *word);

/* Adds the words of the user's options, split at white space. Call it once. */
kw_status kwi_words_add_options(kwi_words *words, const char *options);
void kwi_words_free(kwi_words *words);

/* Runs `command`, which ends with NULL, on a file of these bytes, and appends what it prints. */
kw_status kwi_tool_list(const char *const *command, const void *bytes, size_t size,
                        kwi_text *listing);

/* The same with objdump, for an ELF file. */
kw_status kwi_tool_objdump(const void *bytes, size_t size, kwi_text *listing);

#endif
