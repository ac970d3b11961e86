/* The launches of one built configuration on particular buffers, ready to be enqueued again and
 * again. */
#ifndef KWI_CALL_H
#define KWI_CALL_H

#include "cell/dispatch/task.h"
#include "context/context.h"

/* Starts from zeros, and must not move. */
typedef struct kwi_call {
    kwi_launch
        launches[2]; /* kw_main unless there are no cells, then kw_finish if there are results */
    size_t launch_count;
    kw_frame frame;
    int64_t groups;
    kwi_buffer partials, report;
    void **arguments;
    size_t *sizes;
} kwi_call;

/* `values` has a pointer for each argument of the cell function: to a buffer's handle, or to a
 * scalar. Those and `list` are borrowed, and are read at each launch. A call can be made anew. */
kw_status kwi_call_make(kwi_call *call, kw_context *context, const kwi_task *task,
                        const kwi_config *config, kwi_program *program, void *const *values,
                        kwi_buffer *list);
void kwi_call_free(kwi_call *call, kw_context *context);

/* Enqueues it unseen by the profile. */
kw_status kwi_call_enqueue(const kwi_call *call, kwi_device *device);

/* Enqueues one of its launches with so many groups, and another first argument: the frame of
 * kw_main, or the number of partials for kw_finish. */
kw_status kwi_launch_with_first(kwi_device *device, kwi_launch launch, void *first, int64_t groups);

#endif
