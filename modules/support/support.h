/* What the modules share. Like any library on top of Kernwise, they see only its public API. */
#ifndef KWM_SUPPORT_H
#define KWM_SUPPORT_H

#include <kernwise.h>

#define KWM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* kw_last_error() may be among the arguments, to wrap the message that is there. */
void kwm_error_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define kwm_fail(status, ...) (kwm_error_format(__VA_ARGS__), (status))
#define kwm_out_of_memory() kwm_fail(KW_ERROR_MEMORY, "the host is out of memory")

#define KWM_TRY(call)                                                                              \
    do {                                                                                           \
        const kw_status kwm_tried = (call);                                                        \
        if (kwm_tried)                                                                             \
            return kwm_tried;                                                                      \
    } while (0)

/* Refuses a NULL argument of a public function. */
#define KWM_REQUIRE(pointer)                                                                       \
    KWM_TRY((pointer) ? KW_OK : kwm_fail(KW_ERROR_INPUT, "%s: '%s' is NULL", __func__, #pointer))

/* Refuses a parameter struct whose reserved members a newer program has set. */
kw_status kwm_check_reserved(const uint64_t *reserved, size_t count, const char *what);
#define KWM_CHECK_RESERVED(params, what)                                                           \
    KWM_TRY(kwm_check_reserved((params)->reserved, KWM_COUNT((params)->reserved), what))

static inline bool kwm_is_cpu(const kw_context *context)
{
    return kw_context_device(context)->type == KW_DEVICE_CPU;
}

/* Whether it runs on "host", "opencl" or "cuda". */
bool kwm_is_on(const kw_context *context, const char *backend);

kw_status kwm_define_number(kw_native *native, const char *name, int64_t value);

/* Refuses a user's source that an #include line cannot name. */
kw_status kwm_check_includable(const kw_source *source);

/* Marks a pointer that is freed at the end of its scope. */
void kwm_free_pointer(void *pointer);
#define KWM_FREED __attribute__((cleanup(kwm_free_pointer)))

#endif
