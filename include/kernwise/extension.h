/* For libraries built on this one, as the modules are. Applications need none of it. */
#ifndef KERNWISE_EXTENSION_H
#define KERNWISE_EXTENSION_H

#include "context.h"
#include "type.h"

/* Leaves `message` for kw_last_error() and returns `status`. */
KW_API kw_status kw_set_error(kw_status status, const char *message);

/* Makes the context own an object. If it is not detached first, kw_context_destroy calls `destroy`,
 * the latest first, while all fields and kernels still exist. Detaching what is not attached does
 * nothing, so `destroy` may do it too. */
KW_API kw_status kw_context_attach(kw_context *context, void *object,
                                   void (*destroy)(void *object));
KW_API void kw_context_detach(kw_context *context, void *object);

/* How kernel text spells a type on every back end, such as "uint8_t". The text is constant. */
KW_API const char *kw_type_spelling(kw_type type);

/* The type of a C number, such as "unsigned short", with one space between words. False if none. */
KW_API bool kw_type_of_spelling(const char *spelling, kw_type *type);

typedef struct kw_parameter {
    char type[64]; /* without qualifiers, and with one space between words */
    char name[64];
    int stars;
} kw_parameter;

/* Splits a parameter that has only words and stars, such as "const float *x", as the library does
 * those of kernels. */
KW_API kw_status kw_parameter_read(const char *text, kw_parameter *parameter);

#endif
