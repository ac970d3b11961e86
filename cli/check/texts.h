/* The texts that a file's kernels are built from, with no arguments bound. */
#ifndef CLI_TEXTS_H
#define CLI_TEXTS_H

#include "command.h"
#include "context/context.h"

typedef struct check_subject {
    kw_context *context;
    const kw_source *source;
    kw_type precision;
    json_t *macros; /* texts by name */
} check_subject;

typedef enum check_kind { CHECK_CELL, CHECK_NATIVE } check_kind;

/* Sets the check_kind of each kernel by its name, in order. */
kw_status check_list_kernels(const kw_source *source, json_t *kernels);

/* Whether the file is in a language that the back end compiles. */
bool check_suits(const char *path, const kwi_backend *backend);

/* Appends the text of the configuration that the kernel would start with. */
kw_status check_emit(const check_subject *subject, const char *kernel, check_kind kind,
                     kwi_text *text);

#endif
