/* The sandbox: copies of a launch's buffers on which the tuner's candidates run, so that the user's
 * data is only read. It knows nothing of kernels. Its client adds each buffer, opens it, points a
 * candidate at the copies, and asks for a check or a time.
 *
 * Unless the client gives answers, the first run that is checked is the reference for the rest. */
#ifndef KWI_SANDBOX_H
#define KWI_SANDBOX_H

#include "tune/checks.h"
#include "tune/formats/validation.h"

/* What the client says of one buffer. All pointers are borrowed for the sandbox's life. */
typedef struct kwi_original {
    const char *name;
    kw_type type;
    const kwi_buffer *buffer; /* NULL for a result */
    size_t size;              /* of the copy */
    bool is_read, is_written;
    bool is_scratch; /* what it holds after a launch is no answer */
    bool is_result;  /* two kwi_scalar: a reduced value, and the sum of its terms' magnitudes */

    /* Optional, for a copy of a slab: it has `parts` equal pieces, which lie `pitch` bytes apart in
     * the buffer, from `offset` on. */
    size_t parts, pitch, offset;
    /* Optional: of a buffer that is not read, a launch writes only these cells. */
    kwi_written_cells cells;
    /* Optional: the right values after a launch, and how to compare with them. */
    const kwi_buffer *answer;
    kwi_validation validation;
} kwi_original;

/* What a copy holds before a launch. */
typedef enum kwi_filling { KWI_ORIGINAL, KWI_SEEDED, KWI_POISONED } kwi_filling;

typedef struct kwi_copy {
    kwi_original original;
    kwi_buffer work, expected;
    kwi_filling filling;
    uint64_t checksum; /* of one that is not written */
    bool is_dirty;     /* it must be filled again before the next launch */
    struct kwi_copy *next;
} kwi_copy;

/* Starts from zeros, with checker.context set. */
typedef struct kwi_sandbox {
    kwi_checker checker;
    bool is_single;   /* the arithmetic is in f32, so values of f64 get the tolerance of f32 */
    double tolerance; /* of floating values; 0 is that of the settings */
    kwi_copy *copies;
    bool has_reference;
} kwi_sandbox;

/* Gives the copy, whose handle is set once the sandbox is open. A buffer that is added twice has
 * one copy, with the intents of both. */
kw_status kwi_sandbox_add(kwi_sandbox *sandbox, const kwi_original *original, kwi_buffer **copy);

/* The bytes that its copies may take. A written buffer needs two. */
double kwi_sandbox_room(const kwi_sandbox *sandbox);

/* Makes the copies. Fails with KW_ERROR_MEMORY if they do not fit. */
kw_status kwi_sandbox_open(kwi_sandbox *sandbox);
/* Also after a failure. */
void kwi_sandbox_free(kwi_sandbox *sandbox);

/* Runs a candidate once. KW_ERROR_CHECK says how it differs from the reference. */
kw_status kwi_sandbox_check(kwi_sandbox *sandbox, kwi_enqueue enqueue, void *user);

/* The seconds of one run. */
kw_status kwi_sandbox_time(kwi_sandbox *sandbox, kwi_enqueue enqueue, void *user, double *seconds);

#endif
