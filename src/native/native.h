/* A native kernel's state: what the caller has said, and the plan that follows from it. */
#ifndef KWI_NATIVE_H
#define KWI_NATIVE_H

#include "base/type.h"
#include "field/field.h"
#include "launch/operation.h"
#include "native/source.h"
#include "native/table.h"
#include "store/wisdom.h"
#include "tune/formats/validation.h"
#include "tune/search/tunables.h"

/* An expression of the caller's. Without a text it has its default. */
typedef struct kwi_formula {
    char *text;
    kwi_expression expression; /* from the plan */
} kwi_formula;

/* The formulas of the geometry. Those of one kind follow each other: x, y, z. */
enum {
    KWI_GROUP_SIZE,
    KWI_GROUP_COUNT = 3,
    KWI_ITEM_COUNT = 6,
    KWI_LOCAL_BYTES = 9,
    KWI_MIN_GROUPS,
    KWI_FORMULA_COUNT
};

/* The variables of a formula: the tunables, these, then one for each argument. */
enum { KWI_SIZE_X, KWI_PROBLEM_SIZE_0 = 3, KWI_COMPUTE_UNITS = 6, KWI_BUILT_IN_COUNT };

/* What a native kernel's argument has besides its binding. */
typedef struct kwi_native_argument {
    kw_field *expected;
    kwi_validation validation;
    kwi_formula local;
} kwi_native_argument;

typedef struct kwi_symbol_binding {
    char *name;
    kw_field *array;
} kwi_symbol_binding;

/* A launch of one built configuration. On host, the first argument is the geometry. */
typedef struct kwi_native_call {
    kwi_program *program;
    kwi_launch launch;
    int64_t geometry[6]; /* the groups, then the group */
    void **arguments;
    size_t *sizes;
} kwi_native_call;

typedef struct kwi_native_decision {
    kwi_point point;
    kwi_program *program;
    const char *chosen_by;
} kwi_native_decision;

struct kw_native {
    kwi_object object;
    kwi_native_source source;
    kwi_pragmas pragmas; /* with macros as tunables of one value */
    kwi_binding *bindings;
    kwi_native_argument *arguments;
    kwi_symbol_binding *symbols;
    size_t symbol_count;
    kwi_formula formulas[KWI_FORMULA_COUNT];
    char *options;
    int wanted_precision; /* a kw_type, or KWI_UNSET */
    int64_t size[3];
    double tolerance;
    kwi_point preferred; /* where the search for the default starts */
    bool is_bounded, is_trusted, is_tuned, has_python_formulas;

    bool has_size;
    kwi_table_edits table_edits;

    /* The plan holds while this is the context's. */
    uint64_t generation;
    kw_type precision;
    kwi_tunables tunables;
    kwi_text all_options;
    kwi_map decisions; /* by the size, rounded */
    bool is_decided, is_shaped;
    kwi_native_decision decision;
    kwi_native_call call;

    kw_native_info info;
    kw_choice *choices;
    kwi_text listing;
};

static inline const kwi_parameter_info *kwi_native_parameter(const kw_native *native, size_t index)
{
    return &native->source.parameters.items[index];
}

static inline size_t kwi_native_count(const kw_native *native)
{
    return native->source.parameters.count;
}

static inline kwi_device *kwi_native_device(const kw_native *native)
{
    return &native->object.context->device;
}

static inline const kwi_backend *kwi_native_backend(const kw_native *native)
{
    return kwi_native_device(native)->backend;
}

static inline kwi_level *kwi_native_level(const kw_native *native, size_t index)
{
    return kwi_bound_level(&native->bindings[index]);
}

/* Puts "the argument 'x' of 'k' " before the message. */
kw_status kwi_native_blame(const kw_native *native, size_t index, kw_status status);
#define kwi_native_fail(native, index, ...)                                                        \
    kwi_native_blame(native, index, kwi_fail(KW_ERROR_INPUT, __VA_ARGS__))

/* Reads the formulas and the requirements, if they have changed. It needs no pointer bound. */
kw_status kwi_native_plan(kw_native *native);
kw_status kwi_native_check_arguments(const kw_native *native);
kwi_build_options kwi_native_options(const kw_native *native);

/* Appends the whole text of a configuration. */
kw_status kwi_native_emit(kw_native *native, const kwi_point *point, kwi_text *text);

/* Parses over the plan's variables. */
kw_status kwi_formula_parse(const kw_native *native, kwi_formula *formula);
void kwi_formula_free(kwi_formula *formula);
/* Gives those variables the values of the point, the size and the scalars. */
void kwi_native_assign(kw_native *native, const kwi_point *point);
/* A whole number that is not negative. Without a text it leaves *value alone. */
kw_status kwi_formula_evaluate(const kw_native *native, const kwi_formula *formula, int64_t *value);
/* Sets call->geometry and its launch's shape, and refuses what the device cannot launch. */
kw_status kwi_native_shape(kw_native *native, const kwi_point *point, kwi_native_call *call);

/* Readies a call, which starts from zeros, for the kernel's scalars and for `buffers`: one for each
 * argument, or NULL for those that are bound. A call can be made anew. */
kw_status kwi_native_call_make(kw_native *native, const kwi_point *point, kwi_program *program,
                               kwi_buffer *const *buffers, kwi_native_call *call);
void kwi_native_call_free(kwi_native_call *call);
bool kwi_native_call_is_empty(const kwi_native_call *call);

/* Brings the arguments and the symbols' arrays to the device. */
kw_status kwi_native_gather(kw_native *native);
kw_status kwi_native_copy_symbols(kw_native *native, kwi_program *program);
/* Copies the arrays to the program's variables. */
kw_status kwi_native_send_symbols(const kwi_symbol_binding *symbols, size_t count,
                                  kwi_program *program);

/* Whether the point is legal, and of a shape that the device can launch. */
bool kwi_native_fits(kw_native *native, const kwi_point *point);
kwi_space kwi_native_fitting_space(kw_native *native);
kw_status kwi_native_default(kw_native *native, kwi_point *point);

/* Finds the configuration and the program for the size: remembered, tuned, or the default. */
kw_status kwi_native_decide(kw_native *native);

#endif
