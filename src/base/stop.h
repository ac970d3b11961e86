/* Asking the caller now and then whether long work should end. */
#ifndef KWI_STOP_H
#define KWI_STOP_H

#include "base/error.h"
#include "base/system.h"

typedef struct kwi_stop {
    bool (*ask)(void *user); /* may be NULL */
    void *user;
    double next; /* when to ask again */
} kwi_stop;

/* After a yes it asks every time, so that all levels of the work hear of it. */
static inline kw_status kwi_stop_check(kwi_stop *stop)
{
    if (!stop->ask || kwi_now() < stop->next)
        return KW_OK;
    if (stop->ask(stop->user))
        return kwi_fail(KW_ERROR_STOPPED, "stopped at the program's request");
    stop->next = kwi_now() + 0.05;
    return KW_OK;
}

#endif
