#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

void kwi_text_free(kwi_text *text)
{
    free(text->data);
    *text = (kwi_text){0};
}

char *kwi_text_extend(kwi_text *text, size_t size)
{
    if (text->failed || size > SIZE_MAX / 4 - text->size) {
        text->failed = true;
        return NULL;
    }
    const size_t needed = text->size + size + 1;
    if (needed > text->capacity) {
        const size_t capacity = KWI_MAX(needed, 2 * text->capacity + 64);
        char *data = realloc(text->data, capacity);
        text->failed = !data;
        if (!data)
            return NULL;
        text->data = data;
        text->capacity = capacity;
    }
    text->size += size;
    text->data[text->size] = '\0';
    return text->data + text->size - size;
}

void kwi_text_truncate(kwi_text *text, size_t size)
{
    if (size < text->size) {
        text->size = size;
        text->data[size] = '\0';
    }
}

void kwi_text_append(kwi_text *text, const void *bytes, size_t size)
{
    char *room = kwi_text_extend(text, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void kwi_text_add(kwi_text *text, const char *string)
{
    kwi_text_append(text, string, strlen(string));
}

void kwi_text_printf(kwi_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)kwi_vformat(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = kwi_text_extend(text, length);
    if (!room)
        return;
    va_start(arguments, format);
    kwi_vformat(room, length + 1, format, arguments);
    va_end(arguments);
}

void kwi_text_add_literal(kwi_text *text, const char *bytes, size_t size)
{
    kwi_text_add(text, "\"");
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        /* Two question marks could start a trigraph. */
        if (byte == '"' || byte == '\\' || (byte == '?' && i && bytes[i - 1] == '?'))
            kwi_text_printf(text, "\\%c", byte);
        else if (byte == '\n')
            kwi_text_add(text, "\\n");
        else if (byte < ' ' || byte > '~')
            kwi_text_printf(text, "\\%03o", byte);
        else
            kwi_text_append(text, &byte, 1);
    }
    kwi_text_add(text, "\"");
}

const char *kwi_text_string(const kwi_text *text)
{
    return text->data ? text->data : "";
}

kw_status kwi_text_status(const kwi_text *text)
{
    return text->failed ? kwi_out_of_memory() : KW_OK;
}
