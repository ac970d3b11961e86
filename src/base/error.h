/* Failing: a status goes up the stack, and its message waits in a buffer of the thread. */
#ifndef KWI_ERROR_H
#define KWI_ERROR_H

#include "kernwise/extension.h"

#define KWI_PRINTF(index) __attribute__((format(printf, (index), (index) + 1)))
#define KWI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KWI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KWI_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Runs `function(&variable)` when the variable goes out of scope. */
#define KWI_SCOPED(function) __attribute__((cleanup(function)))

/* kw_last_error() may be among the arguments, to wrap the message that is there. */
void kwi_error_format(const char *format, ...) KWI_PRINTF(1);

#define kwi_fail(status, ...) (kwi_error_format(__VA_ARGS__), (status))

/* What code further up may need to know of a failure besides its status. Each is a bit. A message
 * that wraps the one before it stands for the same failure, so it keeps its causes and its number.
 */
typedef enum kwi_cause {
    KWI_CAUSE_HOST_MEMORY = 1, /* it is the host's memory that ran out, not the device's */
    KWI_CAUSE_IN_DOCUMENT = 2, /* the message already names a JSON file and the part at fault */
} kwi_cause;

/* Adds causes to the thread's latest failure, and returns `status`. */
kw_status kwi_because(unsigned causes, kw_status status);
unsigned kwi_error_causes(void);
/* Counts the thread's failures, from 1. */
uint64_t kwi_error_number(void);

typedef struct kwi_failure {
    char message[8192]; /* room for the first screens of a compiler's log */
    unsigned causes;
    uint64_t number;
} kwi_failure;

/* Keeps the thread's latest failure through work that may fail too, such as cleaning up. Restoring
 * returns `status`. */
kwi_failure kwi_error_save(void);
kw_status kwi_error_restore(const kwi_failure *saved, kw_status status);

#define kwi_out_of_memory()                                                                        \
    (kwi_because(KWI_CAUSE_HOST_MEMORY, kwi_fail(KW_ERROR_MEMORY, "the host is out of memory")),   \
     KW_ERROR_MEMORY)

#define KWI_TRY(call)                                                                              \
    do {                                                                                           \
        const kw_status kwi_tried = (call);                                                        \
        if (kwi_tried)                                                                             \
            return kwi_tried;                                                                      \
    } while (0)

/* Refuses a NULL argument of a public function. */
#define KWI_REQUIRE(pointer)                                                                       \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return kwi_fail(KW_ERROR_INPUT, "%s: '%s' is NULL", __func__, #pointer);               \
    } while (0)

/* Puts "file:line: " before the message if `status` is a failure, and returns `status`. */
static inline kw_status kwi_locate(kw_status status, const char *file, int line)
{
    return status ? kwi_fail(status, "%s:%d: %s", file, line, kw_last_error()) : KW_OK;
}

/* Refuses a parameter struct whose reserved members a newer program has set. */
kw_status kwi_check_reserved(const uint64_t *reserved, size_t count, const char *what);
#define KWI_CHECK_RESERVED(params, what)                                                           \
    KWI_TRY(kwi_check_reserved((params)->reserved, KWI_COUNT((params)->reserved), what))

#endif
