/* A cell function's arguments in the tuner's sandbox. Where the whole grid would not fit, or would
 * be slow to run, they are those of a slab with the same strides. */
#ifndef KWI_CELL_COPIES_H
#define KWI_CELL_COPIES_H

#include "cell/kernel.h"
#include "tune/sandbox.h"

/* Starts from zeros, and must not move. */
typedef struct kwi_cell_copies {
    kw_kernel *kernel;
    kwi_task task;   /* the kernel's, or that of the slab */
    int64_t skipped; /* cells before the slab */
    kwi_sandbox sandbox;
    void **values; /* as the kernel's, with copies in place of its buffers */
    kwi_call call;
} kwi_cell_copies;

/* Fails with KW_ERROR_MEMORY if not even a slab fits. They must be freed after a failure too. */
kw_status kwi_cell_copies_make(kwi_cell_copies *copies, kw_kernel *kernel);
void kwi_cell_copies_free(kwi_cell_copies *copies);

/* As kwi_sandbox_check and kwi_sandbox_time, for a program that was built for `task`. That is
 * copies->task, or for the first check the reference's variant of it. */
kw_status kwi_cell_copies_check(kwi_cell_copies *copies, const kwi_task *task,
                                const kwi_config *config, kwi_program *program);
kw_status kwi_cell_copies_time(kwi_cell_copies *copies, const kwi_config *config,
                               kwi_program *program, double *seconds);

#endif
