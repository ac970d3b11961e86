/* Growing text, or bytes. All formatting ignores the locale. */
#ifndef KWI_TEXT_H
#define KWI_TEXT_H

#include <stdarg.h>

#include "base/error.h"

/* Starts from zeros. Running out of memory is remembered, so a run of appends is checked once. */
typedef struct kwi_text {
    char *data; /* ends at a NUL; NULL while empty */
    size_t size, capacity;
    bool failed;
} kwi_text;

void kwi_text_free(kwi_text *text);

/* Declares an empty text that is freed at the end of its scope. */
#define KWI_TEXT(name) KWI_SCOPED(kwi_text_free) kwi_text name = {0}

void kwi_text_append(kwi_text *text, const void *bytes, size_t size);
void kwi_text_add(kwi_text *text, const char *string);
void kwi_text_printf(kwi_text *text, const char *format, ...) KWI_PRINTF(2);

/* Appends a C string literal, quotes included, that means exactly these bytes. */
void kwi_text_add_literal(kwi_text *text, const char *bytes, size_t size);

/* Makes it `size` bytes longer, and returns the new bytes for the caller to fill, or NULL. */
char *kwi_text_extend(kwi_text *text, size_t size);
void kwi_text_truncate(kwi_text *text, size_t size);

/* Never NULL. */
const char *kwi_text_string(const kwi_text *text);
kw_status kwi_text_status(const kwi_text *text);

/* snprintf and vsnprintf in the C locale. */
int kwi_format(char *buffer, size_t size, const char *format, ...) KWI_PRINTF(3);
int kwi_vformat(char *buffer, size_t size, const char *format, va_list arguments);

/* Replaces *target, which it frees, with a copy of `string`. */
kw_status kwi_string_set(char **target, const char *string);

/* Comparisons that fold ASCII case alone, since a Turkish locale folds I otherwise. */
bool kwi_same_word(const char *a, const char *b);
bool kwi_contains_word(const char *text, const char *part);

bool kwi_starts_with(const char *string, const char *prefix);
bool kwi_ends_with(const char *string, const char *suffix);

/* The length of the C identifier that starts the string, or 0. */
size_t kwi_identifier_length(const char *string);
bool kwi_is_identifier(const char *string);

/* Skips a UTF-8 byte-order mark. */
const char *kwi_skip_mark(const char *text);

#endif
