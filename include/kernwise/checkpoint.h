/* A checkpoint: the state of a run in one file, from which any device and any number of ranks can
 * go on. It holds all levels of its fields, the ghosts beyond their `keep` edges, and a step
 * number.
 *
 *     kw_checkpoint_create(context, &(kw_checkpoint_params){"state", step}, &checkpoint);
 *     if (resumes)
 *         kw_checkpoint_load(checkpoint, false, &done);
 *     for (; done < steps; done += 1000) {
 *         kw_step_run(step, 1000);
 *         kw_checkpoint_save(checkpoint, done + 1000);     the disk works while the next steps run
 *     }
 *     kw_checkpoint_wait(checkpoint);
 *
 * The file is replaced only by a whole new one that has reached the disk. */
#ifndef KERNWISE_CHECKPOINT_H
#define KERNWISE_CHECKPOINT_H

#include "step.h"

typedef struct kw_checkpoint kw_checkpoint;

/* Something that the state depends on, such as {"the viscosity", "0.01"}. */
typedef struct kw_checkpoint_note {
    const char *name, *value;
} kw_checkpoint_note;

typedef struct kw_checkpoint_params {
    const char *path;
    /* Optional: all that this step writes or cycles is saved, and loading sets its number. */
    kw_step *step;
    /* Further fields and arrays. Those in the file are found by their names, and then by order. */
    kw_field *const *fields;
    size_t field_count;
    /* A file with other notes is refused, with what has changed. */
    const kw_checkpoint_note *notes;
    size_t note_count;
    /* An array may be longer or shorter than it was, as one with a row for each step is when a run
     * is extended. It gets the values that both have. */
    bool arrays_may_grow;
    uint64_t reserved[8];
} kw_checkpoint_params;

/* Touches no file. The step and the fields are borrowed. */
KW_API kw_status kw_checkpoint_create(kw_context *context, const kw_checkpoint_params *params,
                                      kw_checkpoint **checkpoint);
/* A save that has not been ended is dropped, and the earlier file stays. */
KW_API void kw_checkpoint_destroy(kw_checkpoint *checkpoint);

/* Ends any earlier save, copies the state to the host, and leaves a thread to write it. If the copy
 * would take more than half of the free memory, it writes before it returns. Waits for the device.
 */
KW_API kw_status kw_checkpoint_save(kw_checkpoint *checkpoint, int64_t step_number);

/* Ends a save: waits for the disk, and puts the new file in place. A failure to write shows here.
 */
KW_API kw_status kw_checkpoint_wait(kw_checkpoint *checkpoint);
/* The same if the writing is done already, and else nothing. */
KW_API kw_status kw_checkpoint_poll(kw_checkpoint *checkpoint);

/* Checks the whole file before it changes any field. `despite_changes` lets the notes differ, and
 * leaves alone the fields that the file lacks. Waits. */
KW_API kw_status kw_checkpoint_load(kw_checkpoint *checkpoint, bool despite_changes,
                                    int64_t *step_number);

#endif
