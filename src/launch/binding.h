/* What the caller has given for one argument: a level of a field, or a scalar. Cell functions,
 * native kernels and all other operations keep their arguments in this one form. */
#ifndef KWI_BINDING_H
#define KWI_BINDING_H

#include "base/type.h"
#include "expr/expression.h"
#include "field/field.h"

typedef struct kwi_binding {
    kw_field *field; /* it holds a reference */
    int level;

    bool has_value;
    kwi_value number;         /* as the caller gave it, for formulas */
    kwi_scalar value, single; /* in its declared type; a `real` as a double and as a float */
    kwi_text bytes;           /* in place of those, for a type that we do not know */
    uint64_t set_in;          /* the recording during which the value was set, or 0 */

    /* What the operation does with the field. Whoever plans the operation fills this in. */
    kwi_use use;
    bool is_read, is_written;
    bool needs_ghosts, writes_ghosts;
    bool scatters;      /* what it writes into ghosts must go back to their owners */
    bool stores_ghosts; /* with each cell, it also writes the ghosts that copy that cell */
    bool covers_interior;
    bool replaces_cells; /* each cell of the launch is written whole, and not read before */

    /* In a recorded step. */
    bool follows;         /* the scalar takes each new value of the kernel that was recorded */
    bool counts_steps;    /* the scalar is the number of the step */
    bool ghosts_are_read; /* by some operation of the step, so storing them would spare a fill */
    bool has_writer;      /* an earlier operation writes this level, if only in some steps */
    bool was_destroyed;   /* the field, before it was recorded */

    /* During a launch. */
    bool is_holding;     /* its field is shared with the caller: see sharing.h */
    bool is_awaited;     /* its ghosts are on their way from other ranks */
    kwi_buffer snapshot; /* of a scattered field's ghosts */
} kwi_binding;

static inline kwi_level *kwi_bound_level(const kwi_binding *binding)
{
    return &binding->field->levels[binding->level];
}

/* Binds a field, or with NULL nothing, in place of what was there. True if that is a change. */
bool kwi_binding_set_field(kwi_binding *binding, kw_field *field, int level);
/* Sets a scalar of that type, where `real` counts as KW_F64. An integer type refuses a number that
 * it cannot hold, with a message that can follow the argument's name. */
kw_status kwi_binding_set_number(kwi_binding *binding, const kw_context *context, kw_type type,
                                 kwi_value number);
kw_status kwi_binding_set_bytes(kwi_binding *binding, const kw_context *context, const void *bytes,
                                size_t size);
/* The scalar, as a kernel takes it that declares it with that type. */
void *kwi_binding_scalar(kwi_binding *binding, kw_type type);
/* Refuses a field of another context, with a message that can follow the argument's name. */
kw_status kwi_binding_check_context(const kw_context *context, const kw_field *field);

/* Gives a scalar that follows the latest value of `original`, and says whether that is new. */
kw_status kwi_binding_follow(kwi_binding *binding, const kwi_binding *original, bool *is_new);

/* Copies that hold references of their own. They must be freed after a failure too. */
kw_status kwi_bindings_copy(const kwi_binding *bindings, size_t count, kwi_binding **copies);
/* Frees the array too, which may be NULL. */
void kwi_bindings_free(kw_context *context, kwi_binding *bindings, size_t count);

#endif
