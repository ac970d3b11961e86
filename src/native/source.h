/* All that is known of a native kernel from its text alone. */
#ifndef KWI_NATIVE_SOURCE_H
#define KWI_NATIVE_SOURCE_H

#include "base/map.h"
#include "kernwise/coherence.h"
#include "kernwise/native.h"
#include "source/pragma.h"

typedef enum kwi_passing { KWI_BY_VALUE, KWI_BY_POINTER, KWI_AS_LOCAL } kwi_passing;

typedef struct kwi_parameter_info {
    char *name;
    char *declaration; /* in C, without our marks */
    kwi_passing passing;
    bool is_read, is_written, is_scratch, is_own;
    bool is_real, has_type;
    kw_type type; /* if has_type */
} kwi_parameter_info;

typedef struct kwi_parameters {
    kwi_parameter_info *items;
    size_t count;
} kwi_parameters;

/* Reads the list after the bracket `open`. It must be freed after a failure too. */
kw_status kwi_parameters_read(kwi_parameters *parameters, const kwi_token *open);
void kwi_parameters_free(kwi_parameters *parameters);

/* The definition of a function, also within a namespace or an extern "C" block. */
typedef struct kwi_routine {
    const kwi_token *first, *name, *open, *close; /* the last two are its body's braces */
    bool is_entry;
} kwi_routine;

typedef struct kwi_native_source {
    char *name;  /* as the caller gave it, perhaps with a namespace or a template's arguments */
    char *plain; /* without those */
    kw_language language;
    kwi_unit unit;
    kwi_routine *routines;
    size_t routine_count;
    kwi_map by_name;            /* the first routine of each */
    const kwi_routine *routine; /* the kernel's; NULL if a macro makes it */
    kwi_parameters parameters;
    kwi_hash hash;
    bool has_host_body, has_barrier;
} kwi_native_source;

/* Of `params` it takes the language, the arguments and the earlier files. It must be freed after a
 * failure too. */
kw_status kwi_native_source_read(kwi_native_source *source, const kw_source *text, const char *name,
                                 const kw_native_params *params);
void kwi_native_source_free(kwi_native_source *source);

/* The first routine whose name is `name` and then `suffix`, or NULL. */
const kwi_routine *kwi_routine_find(const kwi_native_source *source, const kwi_token *name,
                                    const char *suffix);

/* Adds the macros and helpers that hold a portable barrier, or a name that is in `holders`. */
kw_status kwi_find_barrier_holders(const kwi_native_source *source, kwi_map *holders);
bool kwi_is_barrier(const kwi_token *token, const kwi_map *holders);

bool kwi_native_source_mentions(const kwi_native_source *source, const char *word);

#endif
