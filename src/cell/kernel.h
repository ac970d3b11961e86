/* A kernel's state: what the caller has said, and the plan that follows from it. */
#ifndef KWI_KERNEL_H
#define KWI_KERNEL_H

#include "cell/access/analysis.h"
#include "cell/call.h"
#include "cell/dispatch/config.h"
#include "field/field.h"
#include "halo/sums.h"
#include "launch/operation.h"

/* What a launch does with a pointer, by its footprint or else by its marks. */
typedef struct kwi_touch {
    bool reads_old_values, is_written;
    bool may_skip_writes; /* some cell of the launch may leave a value of its own unwritten */
    bool leaves_cell;     /* it may touch other cells than its own */
    bool may_race;
    bool is_by_offsets;               /* all its accesses are, so the next two are complete */
    kwi_range reads[3], writes[3];    /* the offsets, with 0 among them */
    uint64_t crossing[KW_FACE_COUNT]; /* the components that it may touch in the ghosts of a face */
} kwi_touch;

/* What a cell function's argument has besides its binding. */
typedef struct kwi_cell_argument {
    int depth;        /* how many _p its name has beyond the name that it was bound by */
    bool is_exact;    /* bound by kw_kernel_bind_level */
    bool is_provided; /* a result's array that the library made */
    int levels_had;   /* of the field that was bound by that name, if they were too few */
    kw_other_grid other_grid;
    kwi_touch touch;
    bool is_relied_on;    /* a scalar whose present value proves an access legal */
    bool keeps_to_box;    /* in this launch, it writes only within its field's `changing` box */
    bool is_first_writer; /* of level 0 since the cycle, and of exactly that box */
    kwi_sums sums;        /* of a KW_ADD argument */
} kwi_cell_argument;

/* What was chosen for a task. The context remembers it. */
typedef struct kwi_decision {
    kwi_config config;
    kwi_program *program;
    const char *chosen_by;
    bool is_listed; /* under disassemble_kernels */
} kwi_decision;

struct kw_kernel {
    kwi_object object;
    kwi_operation operation;
    kw_kernel *original; /* of a copy in a step, which borrows `cell` from it */
    kwi_cell_source cell;
    kwi_binding *bindings; /* one for each argument, as are `arguments`, `slots` and `values` */
    kwi_cell_argument *arguments;
    kwi_macro *macros;
    size_t macro_count;
    int precision; /* a kw_type, or KWI_UNSET */
    kw_grid *grid;
    kw_cells *cells;
    kw_box box;
    bool has_box, is_untuned;

    uint64_t generation; /* the context's, while the plan holds; else 0 */
    kwi_slot *slots;
    void **values;
    kwi_task task;
    const kw_grid *launch_grid;
    kwi_decision *decision;
    kwi_call call;
    kwi_work work;     /* of this rank */
    double cell_bytes; /* the least that one cell must move */
    kw_box own_box;
    bool has_given_pitch; /* its grid's layout is the caller's */

    kwi_analyses analyses; /* a copy uses those of its original */
    bool can_be_guarded;
    bool must_track;           /* its next launch looks for races */
    kwi_hash tracked_plans[8]; /* the latest that have passed that check */

    kw_kernel_info info;
    kw_choice choices[KWI_SIZE_COUNT + KWI_MAX_TUNABLES];
    kwi_label labels[KWI_SIZE_COUNT];
    kwi_text listing;
};

static inline const kw_argument_info *kwi_argument(const kw_kernel *kernel, size_t index)
{
    return &kernel->cell.signature.arguments[index];
}

static inline size_t kwi_argument_count(const kw_kernel *kernel)
{
    return kernel->cell.signature.count;
}

extern const kwi_operation_kind kwi_cell_launch_kind;

/* The kernel whose launch this operation is. */
static inline kw_kernel *kwi_kernel_of(const kwi_operation *operation)
{
    return (kw_kernel *)((const char *)operation - offsetof(kw_kernel, operation));
}

/* A copy for a step to own. It must be released after a failure too. */
kw_status kwi_kernel_copy(kw_kernel *kernel, kw_kernel **copy);

static inline kwi_buffer *kwi_kernel_list(const kw_kernel *kernel)
{
    return kernel->cells ? &kernel->cells->indices : NULL;
}

/* Puts the argument's file and line, and "the argument 'x' of 'k' ", before the message. */
kw_status kwi_blame_argument(const kw_kernel *kernel, size_t index, kw_status status);
#define kwi_fail_argument(kernel, index, ...)                                                      \
    kwi_blame_argument(kernel, index, kwi_fail(KW_ERROR_INPUT, __VA_ARGS__))

/* Checks the bindings, and fills in the task, the slots, the values and the work. On a split grid
 * the task has a typical box, the same on all ranks, so that they all decide alike. */
kw_status kwi_kernel_make_task(kw_kernel *kernel);

/* Once it is decided: gives the task this rank's own box. */
void kwi_kernel_take_own_box(kw_kernel *kernel);

/* Finds the configuration and the program for the task: remembered, tuned or guessed. */
kw_status kwi_kernel_decide(kw_kernel *kernel);

/* Searches on scratch copies. `first` are tried first, the guess last of them. Leaves *seconds at
 * zero if the copies do not fit. */
kw_status kwi_kernel_tune(kw_kernel *kernel, const kwi_rules *rules, const kwi_config *first,
                          size_t count, kwi_config *winner, double *seconds);

/* Launches, once the arguments are gathered: on a whole grid, and on one that ranks share. */
kw_status kwi_kernel_enqueue(kw_kernel *kernel);
kw_status kwi_kernel_launch_split(kw_kernel *kernel);
/* The last part of that, once the first partials of its call hold this rank's totals. */
kw_status kwi_kernel_share_results(kw_kernel *kernel);

/* Under debug=yes: launches with every check. */
kw_status kwi_debug_launch(kw_kernel *kernel);

#endif
