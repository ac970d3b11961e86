/* Parameter tables: launch bounds and named parameters for each architecture, as data. See
 * docs/parameter-tables.md. */
#ifndef KERNWISE_TABLE_H
#define KERNWISE_TABLE_H

#include "context.h"
#include "source.h"

typedef struct kw_table_params {
    /* The column. NULL takes the one that is named after the device, else default_cpu on a CPU,
     * else default. */
    const char *architecture;
    const char *prefix; /* of the macros that kernels see; NULL is GPUCA_, or a header's own */
    /* Tables that are laid over the first in turn. For each architecture, an entry takes its value
     * from the last that has one. The list ends with NULL. */
    const kw_source *const *layers;
    uint64_t reserved[7];
} kw_table_params;

/* Reads a table, as CSV, JSON or a header, from a file or from embedded text. It takes effect at
 * each kernel's next launch, and only those that it changes are built again. NULL drops the table.
 * A failure changes nothing. */
KW_API kw_status kw_context_load_table(kw_context *context, const kw_source *table,
                                       const kw_table_params *params);

/* Each is 0 where the table says nothing. */
typedef struct kw_table_bounds {
    int64_t max_threads, min_blocks, force_blocks;
} kw_table_bounds;

KW_API kw_status kw_context_table_bounds(kw_context *context, const char *kernel,
                                         kw_table_bounds *bounds);

/* The entry `name` of PAR, or else of CORE, for host code that must agree with its kernels. A
 * number is given as text. Borrowed until another table is loaded. */
KW_API kw_status kw_context_table_value(kw_context *context, const char *name, const char **value);

#endif
