/* Looking at scratch buffers and changing them where they lie, and timing launches on them. */
#ifndef KWI_CHECKS_H
#define KWI_CHECKS_H

#include "base/type.h"
#include "field/layout.h"
#include "launch/service.h"

/* Starts from zeros, with `context` set. */
typedef struct kwi_checker {
    kw_context *context;
    kwi_entry *entries[KWI_TYPE_COUNT][4];
    kwi_buffer findings;
    struct kwi_host_buffer *host_buffers;
    size_t host_buffer_count;
} kwi_checker;

void kwi_checker_free(kwi_checker *checker);

/* A buffer for the caller to free. On a CPU, the checks of such buffers need no kernel. */
kw_status kwi_check_buffer_create(kwi_checker *checker, size_t size, kwi_buffer *buffer);

/* Waits. */
kw_status kwi_check_scan(kwi_checker *checker, kwi_buffer *buffer, kw_type type, uint64_t *checksum,
                         bool *is_zero);

/* Fills a floating buffer with values that depend on `salt` alone. */
kw_status kwi_check_seed(kwi_checker *checker, kwi_buffer *buffer, kw_type type, uint64_t salt);

/* The cells of a box in a field, or with no layout a whole buffer. With a `list` of indices of
 * `list_type`, the box gives only their number. */
typedef struct kwi_written_cells {
    const kw_layout *layout;
    const kw_box *box;
    int components;
    kwi_buffer *list;
    kw_type list_type;
} kwi_written_cells;

/* Fills those cells with NaN, or with an unlikely integer. */
kw_status kwi_check_poison(kwi_checker *checker, kwi_buffer *buffer, kw_type type,
                           const kwi_written_cells *cells);

/* Gives the largest error over the reference's largest magnitude, or INFINITY where integers, NaNs
 * or infinities differ. Waits. */
kw_status kwi_check_compare(kwi_checker *checker, kwi_buffer *buffer, kwi_buffer *reference,
                            kw_type type, double *error);

/* Enqueues one run of a candidate. */
typedef kw_status (*kwi_enqueue)(void *user);

/* The seconds of one run: with `may_repeat`, from a batch that is long enough to measure. */
kw_status kwi_check_time(kwi_device *device, kwi_enqueue enqueue, void *user, bool may_repeat,
                         double *seconds);

#endif
