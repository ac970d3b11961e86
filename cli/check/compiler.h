/* The compilers that `kernwise check` can show a kernel to. */
#ifndef CLI_COMPILER_H
#define CLI_COMPILER_H

#include "command.h"
#include "context/context.h"

typedef struct check_compiler check_compiler;

typedef struct check_compiler_kind {
    const char *name;
    const kwi_backend *backend;
    /* Fails with KW_ERROR_UNSUPPORTED if it is not at hand. NULL opens a device of the back end. */
    kw_status (*find)(check_compiler *compiler);
    kw_status (*compile)(const check_compiler *compiler, const char *text,
                         const kwi_build_options *options, kwi_program *program);
} check_compiler_kind;

enum { CHECK_COMPILER_COUNT = 4 };
extern const check_compiler_kind check_compiler_kinds[CHECK_COMPILER_COUNT];

/* Starts from zeros. */
struct check_compiler {
    const check_compiler_kind *kind;
    const cli_call *call;
    kw_context *context; /* for a compiler that needs no device, a typical GPU stands in it */
    kwi_device displaced;
    kwi_text options;
};

/* It must be closed after a failure too. */
kw_status check_compiler_open(check_compiler *compiler, const check_compiler_kind *kind,
                              const cli_call *call);
void check_compiler_close(check_compiler *compiler);

/* Errors in the log then name the user's own lines. */
kw_status check_compile(const check_compiler *compiler, const kwi_text *text, kwi_program *program);

/* Each is -1 if the log does not tell. */
typedef struct check_usage {
    int64_t registers, spilled_bytes;
} check_usage;

check_usage check_read_usage(const char *log, const char *entry);

#endif
