/* A native kernel's arguments in the tuner's sandbox, in this process or in a worker. */
#ifndef KWI_NATIVE_COPIES_H
#define KWI_NATIVE_COPIES_H

#include "native/native.h"
#include "tune/sandbox.h"

/* Starts from zeros. */
typedef struct kwi_native_copies {
    kw_native *native;
    kwi_sandbox sandbox;
    kwi_buffer **buffers; /* the copy of each argument, or NULL */
    kwi_native_call call;
} kwi_native_copies;

/* Fails with KW_ERROR_MEMORY if they do not fit. They must be freed after a failure too. */
kw_status kwi_native_copies_make(kwi_native_copies *copies, kw_native *native);
void kwi_native_copies_free(kwi_native_copies *copies);

/* As kwi_sandbox_check and kwi_sandbox_time, for the program that was built for a point. */
kw_status kwi_native_copies_check(kwi_native_copies *copies, const kwi_point *point,
                                  kwi_program *program);
kw_status kwi_native_copies_time(kwi_native_copies *copies, const kwi_point *point,
                                 kwi_program *program, double *seconds);

#endif
