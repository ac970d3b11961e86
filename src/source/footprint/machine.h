/* The state of the abstract interpreter, and how it is taken through branches.
 *
 * Each followed integer or pointer lives in a slot. The state is never copied: each overwritten
 * value goes on a trail, from which an earlier state can be had at the cost of what has changed.
 * That keeps the time in proportion to the text. */
#ifndef KWI_MACHINE_H
#define KWI_MACHINE_H

#include "source/footprint/footprint.h"

typedef struct kwi_change {
    size_t slot;
    kwi_abstract value;
} kwi_change;

/* A function, loop, turn of a loop or switch, which can be left early. Starts from kwi_scope_open.
 */
typedef struct kwi_scope {
    size_t top;    /* the slots below it outlive the scope */
    size_t *exits; /* the length of the trail at each */
    size_t exit_count;
    int doubts; /* that its exits have added */
} kwi_scope;

typedef struct kwi_machine {
    const kwi_launch_facts *facts;
    kwi_footprint *footprints;
    kwi_overrun *overrun;
    kwi_trouble trouble;
    bool is_out_of_memory;
    int64_t fuel; /* nodes that may still be visited */

    kwi_abstract *slots;     /* the coordinates of the cell come first */
    uint64_t *stamps, stamp; /* mark the slots that a walk of the trail has seen */
    size_t top, room;
    size_t *slot_of;       /* by a variable's number */
    size_t *written_slots; /* by argument: the first of those that say which own components are
                              written */
    kwi_change *trail;
    size_t trail_count;
    int watchers; /* open branches, and scopes with exits: without any, no trail is needed */

    bool is_live; /* some cell may get here */
    int doubts;   /* unless it is 0, some cell may not */

    kwi_scope *on_break, *on_continue, *on_return;
    size_t result; /* the slot of the present function's result */
    const kwi_datatype *result_type;
    int height; /* of the trees of the functions that are running, which bounds our own stack */
    /* Runs the body of a function. It is statement.c's, which itself needs expression.c. */
    void (*run_body)(struct kwi_machine *machine, const kwi_node *function, size_t result);
} kwi_machine;

/* After this, all is cut short, and the footprints are void. */
void kwi_machine_give_up(kwi_machine *machine, const kwi_node *at, const char *reason);

/* How many slots a value of this type takes: none for what is not followed. */
size_t kwi_slot_count(const kwi_datatype *type);
/* Gives the first of so many new slots, which are unset. Lowering `top` frees them. */
size_t kwi_slots_take(kwi_machine *machine, const kwi_node *at, size_t count);
void kwi_slot_store(kwi_machine *machine, size_t slot, kwi_abstract value);

/* A branch: kwi_branch_open, one side, kwi_branch_turn, the other side, kwi_branch_close. */
typedef struct kwi_branch {
    size_t top, start;
    kwi_change *first_side; /* the values that it left */
    size_t change_count;
    bool is_first_live;
} kwi_branch;

kwi_branch kwi_branch_open(kwi_machine *machine);
void kwi_branch_turn(kwi_machine *machine, kwi_branch *branch);
void kwi_branch_close(kwi_machine *machine, kwi_branch *branch);
/* Closes it after one turn of a loop instead, so that the state covers both the start and the end
 * of that turn. True if that is no more than the start. */
bool kwi_branch_settle(kwi_machine *machine, kwi_branch *branch);

kwi_scope kwi_scope_open(const kwi_machine *machine);
/* The cells that are here go on at the end of the scope. */
void kwi_scope_leave(kwi_machine *machine, kwi_scope *scope);
void kwi_scope_close(kwi_machine *machine, kwi_scope *scope);

/* Notes an access through the pointer. */
void kwi_machine_access(kwi_machine *machine, const kwi_node *at, kwi_abstract pointer,
                        unsigned how);

#endif
