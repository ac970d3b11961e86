/* How calls fail. The library never exits or aborts. */
#ifndef KERNWISE_STATUS_H
#define KERNWISE_STATUS_H

#include "api.h"

typedef enum kw_status {
    KW_OK = 0,
    KW_ERROR_INPUT,       /* an argument, a setting or an input file is wrong */
    KW_ERROR_BUILD,       /* a kernel does not compile */
    KW_ERROR_UNSUPPORTED, /* the device is absent, or cannot do what was asked */
    KW_ERROR_MEMORY,      /* it does not fit, on the device or on the host */
    KW_ERROR_DEVICE,      /* a driver or a compiler failed */
    KW_ERROR_FILE,        /* a file could not be written */
    KW_ERROR_CHECK,       /* a kernel broke a rule, or a result is wrong */
    KW_ERROR_STOPPED,     /* the caller asked the run to stop */
} kw_status;

/* The cause and the cure of this thread's latest failure. Valid until its next call. */
KW_API const char *kw_last_error(void);

#endif
