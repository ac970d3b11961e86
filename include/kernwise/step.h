/* A step: the body of a time loop, recorded once and then run many times. See docs/steps.md.
 *
 *     kw_step_begin(context);          what follows is recorded, not run
 *     kw_field_cycle(u);
 *     kw_kernel_run(wave);
 *     kw_step_end(context, &step);
 *     kw_step_run(step, 1000);         as that loop would, only faster
 *
 * These calls are recorded: kw_kernel_run, kw_native_run, kw_skeleton_run, kw_field_cycle,
 * kw_field_copy, kw_array_copy, kw_field_combine, kw_field_fill_ghosts and kw_step_log. A call that
 * reads or writes values on the host, or waits for the device, is refused until the step has ended.
 *
 * A recorded launch keeps the fields, the box and the macros that its kernel had at that moment.
 * It keeps a scalar too, if that is set between kw_step_begin and kw_step_end. Any other scalar
 * follows its kernel, so it can be set between runs. A scalar named `step` that was never set gets
 * the number of the step. */
#ifndef KERNWISE_STEP_H
#define KERNWISE_STEP_H

#include "kernel.h"

typedef struct kw_step kw_step;

/* ---- Recording ---- */

KW_API kw_status kw_step_begin(kw_context *context);
/* What is recorded from here on runs only in steps whose number `period` divides. 1 ends that. */
KW_API kw_status kw_step_every(kw_context *context, int64_t period);
/* Records a copy of `result`, an array of length 1, into the array `history` of the same type, with
 * no wait. Step n puts it at (n / period) % length, where the period is that of kw_step_every. */
KW_API kw_status kw_step_log(kw_field *history, kw_field *result);
/* Ends the recording, also if it fails. With a NULL `step`, what was recorded is dropped. */
KW_API kw_status kw_step_end(kw_context *context, kw_step **step);
KW_API void kw_step_destroy(kw_step *step);

/* Between kw_step_begin and kw_step_end, a number that tells this recording from all others of the
 * context. Otherwise 0. */
KW_API uint64_t kw_context_recording(const kw_context *context);

/* ---- Running ---- */

/* Builds and tunes if it must, which waits. No field changes. `count` is how many steps will be
 * run in all, which bounds the tuning that is worth doing; 0 is unknown. */
KW_API kw_status kw_step_prepare(kw_step *step, int64_t count);
/* Prepares if it must, and enqueues `count` steps. They are numbered on from the last run. */
KW_API kw_status kw_step_run(kw_step *step, int64_t count);
/* Sets the number of the next step, which is 0 at first. */
KW_API kw_status kw_step_set_number(kw_step *step, int64_t number);

/* ---- Looking at it ---- */

/* Made by the library, which may append members. */
typedef struct kw_step_info {
    int64_t number;     /* of the next step */
    int steps_per_pass; /* how many steps share one pass over memory */
    int64_t cells;      /* of its largest launch */
    double bytes;       /* the least that one step must move, with each live field taken once */
    const char *plan;   /* in words: what runs, in which order, and what each launch touches */
} kw_step_info;

/* Prepares the step and describes it. Borrowed until the step's next call. */
KW_API kw_status kw_step_describe(kw_step *step, const kw_step_info **info);
/* The step's own copy of the cell function's launch at `index`, from 0, for kw_kernel_describe and
 * kw_kernel_show; NULL past the last. Borrowed. */
KW_API kw_kernel *kw_step_kernel(kw_step *step, size_t index);

#endif
