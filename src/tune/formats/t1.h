/* T1, the autotuning community's format for a tuning problem, in the dialects of KTT and of Kernel
 * Tuner. docs/tuning.md says what is read, and what we add. */
#ifndef KWI_T1_H
#define KWI_T1_H

#include "base/json.h"
#include "expr/expression.h"
#include "kernwise/native.h"
#include "source/pragma.h"
#include "tune/formats/validation.h"

/* Of the object "Kernwise", in which a captured problem says what T1 cannot. */
enum { KWI_T1_EXTENSION_VERSION = 1 };

typedef enum kwi_t1_memory {
    KWI_T1_SCALAR,
    KWI_T1_VECTOR,
    KWI_T1_LOCAL,
    KWI_T1_SYMBOL
} kwi_t1_memory;

typedef struct kwi_t1_argument {
    kwi_part part, reference; /* each says how its values are filled in */
    kwi_validation validation;
    char name[64];
    kwi_t1_memory memory;
    const char *mark; /* KW_IN and so on */
    bool is_constant; /* a vector that is also copied to the symbol of its name */
    kw_type type;
    int64_t width;        /* values in an element, as in a float4 */
    int64_t count;        /* of values */
    kwi_text local_bytes; /* an expression */
    size_t same_as;       /* the first argument that is this very buffer */
} kwi_t1_argument;

/* Starts from zeros. All expressions are Python's. */
typedef struct kwi_t1 {
    kwi_part root;
    kwi_pragmas pragmas;
    kwi_text warnings; /* a line each */

    const char *name;
    kwi_text kernel_file, options;
    kw_language language;
    const char *backend;
    kw_type precision;
    double tolerance;
    kwi_text group[3], groups[3], items[3], local_bytes, min_groups;
    bool is_bounded;
    int64_t size[3]; /* zeros if the file has none */
    kwi_t1_argument *arguments;
    size_t argument_count;
    bool has_reference;

    double seconds, evaluations, fraction; /* budgets, or 0 */
    const char *strategy;                  /* our name for it, or NULL */
} kwi_t1;

/* Reads the configuration space alone. Borrows the path. It must be freed after a failure too. */
kw_status kwi_t1_read_space(kwi_t1 *problem, const char *path);
/* Reads all of it. */
kw_status kwi_t1_read(kwi_t1 *problem, const char *path);
void kwi_t1_free(kwi_t1 *problem);

/* Appends the Default of the tunable at `index`. False if it has none. */
bool kwi_t1_default(const kwi_t1 *problem, size_t index, kwi_text *value);

/* Fills in an argument's `count` values as `part` says: its own, or its reference. */
kw_status kwi_t1_fill(const kwi_t1_argument *argument, const kwi_part *part, void *values);
/* Appends the path of the file that holds them. False if there is none. */
bool kwi_t1_data_file(const kwi_part *part, kwi_text *path);

/* How T1 spells a type. */
const char *kwi_t1_type_name(kw_type type);

/* ---- The parts of the reader ---- */

kw_status kwi_t1_read_arguments(kwi_t1 *problem, const kwi_part *kernel);
/* A number, or an expression of ProblemSize and of the parameters' extremes. */
kw_status kwi_t1_read_size(const kwi_t1 *problem, const kwi_part *part, int64_t *size);
/* Appends a number or an expression, in brackets. */
kw_status kwi_t1_read_formula(const kwi_part *part, kwi_text *formula);

#endif
