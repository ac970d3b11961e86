/* For libraries built on this one, as the modules are. Applications need none of it. */
#ifndef KERNWISE_EXTENSION_H
#define KERNWISE_EXTENSION_H

#include "step.h"

/* Leaves `message` for kw_last_error() and returns `status`. */
KW_API kw_status kw_set_error(kw_status status, const char *message);

/* Sends a warning, formatted as by printf, where the context's own warnings go. */
KW_API void kw_context_warn(const kw_context *context, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes the context own an object. If it is not detached first, kw_context_destroy calls `destroy`,
 * the latest first, while all fields and kernels still exist. Detaching what is not attached does
 * nothing, so `destroy` may do it too. */
KW_API kw_status kw_context_attach(kw_context *context, void *object,
                                   void (*destroy)(void *object));
KW_API void kw_context_detach(kw_context *context, void *object);

/* Fails, with the cure, while a step is being recorded: for a `call` that cannot be recorded. */
KW_API kw_status kw_context_refuse_recording(const kw_context *context, const char *call);
/* Until the matching call with false, the context acts as if no step were being recorded. */
KW_API void kw_context_pause_recording(kw_context *context, bool pauses);
/* Before its first run, exempts a step from the setting `fuse`, which its module then applies. */
KW_API void kw_step_keep_plain(kw_step *step);
/* As kw_field_destroy, for a field of the library's own: steps that use it go on doing so. */
KW_API void kw_field_disown(kw_field *field);

/* How kernel text spells a type on every back end, such as "uint8_t". The text is constant. */
KW_API const char *kw_type_spelling(kw_type type);

/* The type of a C number, such as "unsigned short", with one space between words. False if none. */
KW_API bool kw_type_of_spelling(const char *spelling, kw_type *type);

typedef struct kw_declaration {
    char type[64]; /* without qualifiers, and with one space between words */
    char name[64];
    int stars;
} kw_declaration;

/* Splits a parameter that has only words and stars, such as "const float *x", as the library does
 * those of kernels. */
KW_API kw_status kw_declaration_read(const char *text, kw_declaration *parameter);

#endif
