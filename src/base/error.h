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
#define KWI_OUT_OF_MEMORY "the host is out of memory"
#define kwi_out_of_memory() kwi_fail(KW_ERROR_MEMORY, KWI_OUT_OF_MEMORY)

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
