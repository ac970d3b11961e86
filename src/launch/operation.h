/* An operation is one piece of work with its arguments: a launch, a cycle, a copy, a fill of ghosts
 * or the logging of a result. Each public call that enqueues work describes it as an operation and
 * submits that. It is then run at once, as a list of one, or else a copy joins the step that is
 * being recorded. So a call and its recording cannot differ in what they do. */
#ifndef KWI_OPERATION_H
#define KWI_OPERATION_H

#include "launch/binding.h"

typedef struct kwi_operation kwi_operation;

typedef struct kwi_operation_kind {
    /* Makes a copy that owns its arguments. NULL copies the operation and its bindings alone. */
    kw_status (*keep)(kwi_operation *operation, kwi_operation **copy);
    /* Goes with `keep`. */
    void (*free)(kwi_operation *copy);
    /* Optional: is told that a scalar which follows has a new value. */
    void (*notice)(kwi_operation *copy, size_t index);
    /* Optional: checks, builds and tunes what it must. It is cheap when nothing has changed. */
    kw_status (*prepare)(kwi_operation *operation);
    kw_status (*run)(kwi_operation *operation);
    /* Appends what it does, in words. */
    void (*describe)(const kwi_operation *operation, kwi_text *text);
} kwi_operation_kind;

struct kwi_operation {
    const kwi_operation_kind *kind;
    kw_context *context;
    kwi_binding *bindings;
    size_t count;
    const kwi_binding *originals; /* of a copy: the recorded kernel's own bindings, or NULL */
    int64_t period;               /* it runs in the steps whose number this divides */
    int64_t numbers[3];           /* for a kind that has no struct of its own */
    bool needs_host;              /* the host takes part in each run, so no graph can replay it */
    bool reads_step_number;
};

/* Owns its operations. Starts from zeros. */
typedef struct kwi_operation_list {
    kwi_operation **items;
    size_t count;
    int64_t period;    /* for those that are recorded next */
    kw_status failure; /* of recording a call that returns no status */
} kwi_operation_list;

extern const kwi_operation_kind kwi_cycle_kind, kwi_log_kind;

/* Runs the operation, or records a copy of it. */
kw_status kwi_operation_submit(kwi_operation *operation);

kw_status kwi_operations_prepare(kwi_operation *const *operations, size_t count);
/* Runs those that are due in the step of that number. */
kw_status kwi_operations_run(kwi_operation *const *operations, size_t count, int64_t number);
void kwi_operation_list_free(kwi_operation_list *list);

#endif
