/* What a parameter table changes in a native kernel. */
#ifndef KWI_NATIVE_TABLE_H
#define KWI_NATIVE_TABLE_H

#include "kernwise/native.h"

/* Kept so that the next table can take it back. The lists live as long as the context. */
typedef struct kwi_table_edits {
    const struct kwi_macro *macros, *displaced; /* the latter: tunables, with all their values */
    size_t macro_count, displaced_count;
    int64_t group, groups, min_groups; /* each is 0 unless the table set that formula */
    bool has_bounded;
} kwi_table_edits;

/* Undoes the last table's edits, then fills in from the present one what the caller left open. */
kw_status kwi_native_apply_table(kw_native *native);

#endif
