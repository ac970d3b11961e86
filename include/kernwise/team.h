/* A context that spans several processes, or ranks, each with a device. See docs/mpi.md.
 *
 * On such a context every call is collective: all ranks make it, in the same order and with the
 * same arguments. Grids are split among the ranks, and each has its own copy of every array.
 * Coordinates, boxes, lists and reduced results are those of the whole grid. A call that is
 * refused, or fails to allocate or build, fails on all ranks with one message. After
 * KW_ERROR_DEVICE the ranks may be out of step, and the job should be aborted.
 *
 * All of this also works on a context of one process, so one program serves both. */
#ifndef KERNWISE_TEAM_H
#define KERNWISE_TEAM_H

#include "context.h"

/* This process's number, from 0, and how many there are. */
KW_API int kw_context_rank(const kw_context *context);
KW_API int kw_context_rank_count(const kw_context *context);

/* Ends work that each rank did alone. If any passes a failure, all get the status and the message
 * of the first that did. Waits for the other ranks. */
KW_API kw_status kw_context_agree(kw_context *context, kw_status status);

/* Gives every rank the bytes of rank 0. Waits for the other ranks. */
KW_API kw_status kw_context_broadcast(kw_context *context, void *bytes, size_t size);

/* Gives every rank the `size` bytes of each, in the order of ranks. Waits for the other ranks. */
KW_API kw_status kw_context_gather(kw_context *context, const void *own, size_t size, void *all);

typedef struct kw_team_message {
    int peer; /* a rank, which may be this one */
    bool sends;
    void *bytes;
    size_t size;
} kw_team_message;

/* Sends and receives messages in the host's memory, and waits for these alone. Each must meet one
 * of the same size on its peer, in the same order. It needs a context that was made with a team. */
KW_API kw_status kw_context_exchange(kw_context *context, const kw_team_message *messages,
                                     size_t count);

/* A context for work that differs from rank to rank: no call on it is collective. It has the same
 * device, and starts with the same settings. It is borrowed, and destroyed with `context`. On one
 * process it is `context` itself. */
KW_API kw_status kw_context_own(kw_context *context, kw_context **own);

#endif
