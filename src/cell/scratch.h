/* Copies of a kernel's arguments, on which candidates run, so that the user's data is only read. */
#ifndef KWI_SCRATCH_H
#define KWI_SCRATCH_H

#include "cell/kernel.h"
#include "tune/checks.h"

typedef struct kwi_copy {
    kwi_buffer work;
    kwi_buffer expected;  /* what the reference left in a buffer that is written */
    kwi_scalar result[2]; /* the reference's, and the sum of the magnitudes of a sum's terms */
    uint64_t checksum;    /* of an input */
    bool is_seeded, is_dirty;
} kwi_copy;

/* Starts from zeros. */
typedef struct kwi_scratch {
    kw_kernel *kernel;
    kwi_task task;   /* the kernel's, or that of a slab of its grid */
    int64_t skipped; /* cells before the slab */
    kwi_copy *copies;
    void **values;
    kwi_checker checker;
    kwi_call call;
} kwi_scratch;

/* Takes a slab with the same strides where the whole would not fit, or would be slow to run.
 * Fails with KW_ERROR_MEMORY if even that does not fit. It must be freed after a failure too. */
kw_status kwi_scratch_make(kwi_scratch *scratch, kw_kernel *kernel);
void kwi_scratch_free(kwi_scratch *scratch);

/* Runs the reference, built for `task`, and keeps what it gives. */
kw_status kwi_scratch_expect(kwi_scratch *scratch, const kwi_task *task, const kwi_config *config,
                             kwi_program *program);

/* Runs a candidate. KW_ERROR_CHECK says how it differs. */
kw_status kwi_scratch_check(kwi_scratch *scratch, const kwi_config *config, kwi_program *program);

/* The seconds of one launch, from a batch that is long enough to measure. */
kw_status kwi_scratch_time(kwi_scratch *scratch, const kwi_config *config, kwi_program *program,
                           double *seconds);

#endif
