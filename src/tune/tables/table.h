/* A parameter table: launch parameters in the forms of ALICE O2. See docs/parameter-tables.md. */
#ifndef KWI_TABLE_H
#define KWI_TABLE_H

#include <jansson.h>

#include "base/text.h"
#include "kernwise/source.h"

#define KWI_TABLE_PREFIX "GPUCA_"
#define KWI_DEFAULT_COLUMN "default"

enum {
    KWI_TABLE_VERSION = 1,
    KWI_MAX_TABLE_BYTES = 4 << 20,
    KWI_MAX_ARCHITECTURES = 256,
    KWI_MAX_REFERENCE_DEPTH = 64,
    KWI_MAX_PARAMETER_NAME = 200,
};

typedef enum kwi_section { KWI_CORE, KWI_BOUNDS, KWI_NAMED, KWI_SECTION_COUNT } kwi_section;
enum { KWI_MAX_THREADS, KWI_MIN_BLOCKS, KWI_FORCE_BLOCKS, KWI_BOUND_COUNT };

/* "CORE", "LB" and "PAR"; and what follows the prefix in their macros. */
extern const char *const kwi_section_names[KWI_SECTION_COUNT];
extern const char *const kwi_section_infixes[KWI_SECTION_COUNT];

/* A value is an integer, a word, or a list of those. Starts from zeros. */
typedef struct kwi_table {
    char *path;
    kwi_text prefix;                     /* of its macros, such as GPUCA_ */
    json_t *architectures;               /* a list of names; the first is the default */
    json_t *sections[KWI_SECTION_COUNT]; /* name, then architecture, then value */
    json_t *lines[KWI_SECTION_COUNT];    /* by name; 0 where it is not known */
} kwi_table;

void kwi_table_free(kwi_table *table);
#define KWI_TABLE(name) KWI_SCOPED(kwi_table_free) kwi_table name = {0}

/* ---- Making one. `prefix` may be NULL, and may lack its last underscore. ---- */

kw_status kwi_table_start(kwi_table *table, const char *path, const char *prefix);
kw_status kwi_table_set_prefix(kwi_table *table, const char *prefix);

/* Adds the column unless it is there in any case, and gives the table's spelling of it. */
kw_status kwi_table_add_column(kwi_table *table, const char *name, const char **column);

/* Appends the name with each run of other characters than letters and digits as an underscore. */
void kwi_add_parameter_name(kwi_text *text, const char *name);

/* Refuses a name that is there already. */
kw_status kwi_table_add_row(kwi_table *table, kwi_section section, const char *name, int line,
                            json_t **row);

/* Checks the value's form, and stores a copy. Null and "" leave the cell empty. */
kw_status kwi_table_set(const kwi_table *table, kwi_section section, json_t *row,
                        const char *column, json_t *value);

/* Reads CSV, JSON or a header, by its extension or else its first character, and checks all its
 * references, which may have O2's prefix or this one. A header's own prefix beats it. `layers` is
 * as in kw_table_params. */
kw_status kwi_table_read(kwi_table *table, const kw_source *source, const kw_source *const *layers,
                         const char *prefix);
kw_status kwi_table_read_csv(kwi_table *table, const char *text);
kw_status kwi_table_read_header(kwi_table *table, const char *text);
kw_status kwi_table_read_json(kwi_table *table, const char *text);

/* ---- One architecture ---- */

/* The table's spelling of the column, or NULL. */
const char *kwi_table_find_column(const kwi_table *table, const char *name);

/* Makes a table whose default column alone holds that architecture's values, with no references
 * left. Bounds are then always lists of three. NULL is the default. */
kw_status kwi_table_select(const kwi_table *table, const char *architecture, kwi_table *column);

/* Adds that architecture's values to such a table, as a column of its own. */
kw_status kwi_table_select_also(const kwi_table *table, const char *architecture,
                                kwi_table *selected);
kw_status kwi_table_check(const kwi_table *table);

/* A value of such a table, or NULL. */
json_t *kwi_table_value(const kwi_table *column, kwi_section section, const char *name);

/* Drops forceBlocks for run-time compilation; scales minBlocks by a factor that is not 0. */
void kwi_table_adapt(kwi_table *column, bool is_for_rtc, int64_t min_block_factor);

/* ---- Writing ---- */

/* Appends a selected value as a macro has it: nothing for bounds with no maxThreads. */
void kwi_add_macro_value(kwi_text *text, json_t *value);

/* Of selected columns. Several become a chain of #elif, with the default as its #else. */
kw_status kwi_table_write_header(const kwi_table *selected, kwi_text *text);
kw_status kwi_table_write_csv(const kwi_table *table, kwi_text *text);
kw_status kwi_table_write_json(const kwi_table *table, kwi_text *text);

#endif
