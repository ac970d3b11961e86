/* The one door through which the command reaches into the library. Running jobs, cases and solves
 * needs only the public API. The subcommands that work on Kernwise's own files, or that look under
 * a launch, need what is here, and scripts/check-layers.sh holds cli/ to that. */
#ifndef KWI_COMMAND_TOOLS_H
#define KWI_COMMAND_TOOLS_H

#include <kernwise.h>

#include "base/json.h"

/* ---- `embed`: kernel files with all that they include, and their float variants ---- */
#include "source/embed.h"
#include "source/narrow.h"

/* ---- `wisdom` and `params`: stored wisdom, and parameter tables ---- */
#include "store/wisdom_entries.h"
#include "tune/tables/table.h"

/* ---- `tune`, `space` and `replay`: T1 problems, their searches, and the folder for journals ----
 */
#include "native/problem.h"
#include "native/tune.h"
#include "store/folders.h"
#include "tune/search/replay.h"

/* ---- `worker`: the process that runs candidates for the tuner ---- */
#include "native/serve.h"
#include "tune/worker.h"

/* ---- `check`: showing kernels to each compiler, with no device and no arguments ---- */

enum { KWI_COMPILER_COUNT = 4 };
const char *kwi_compiler_name(size_t index);

/* Whether the file is in a language that the compiler takes; and in the one that all take. */
bool kwi_compiler_takes(size_t index, const char *path);
bool kwi_is_portable_file(const char *path);

typedef struct kwi_compiler kwi_compiler;

/* Borrowed while the compiler is open. */
typedef struct kwi_compiler_params {
    const char *cuda_architecture, *ocloc_device;                     /* NULL for the usual ones */
    void (*log)(void *user, kw_log_level level, const char *message); /* gets the warnings */
} kwi_compiler_params;

/* Fails with KW_ERROR_UNSUPPORTED if it is not at hand. It changes the device in `settings`. Close
 * it after a failure too. */
kw_status kwi_compiler_open(size_t index, kw_settings *settings, const kwi_compiler_params *params,
                            kwi_compiler **made);
void kwi_compiler_close(kwi_compiler *compiler);

/* For a compiler that needs no device, a typical GPU stands in this context. */
kw_context *kwi_compiler_context(const kwi_compiler *compiler);

/* Appends the compiler's log, whose errors name the user's own lines. */
kw_status kwi_compiler_build(const kwi_compiler *compiler, const kwi_text *text, kwi_text *log);

/* Each is -1 if the log does not tell. */
typedef struct kwi_check_usage {
    int64_t registers, spilled_bytes;
} kwi_check_usage;

kwi_check_usage kwi_check_read_usage(const char *log, const char *entry);

typedef struct kwi_check_subject {
    kw_context *context;
    const kw_source *source;
    kw_type precision;
    json_t *macros;                  /* texts by name */
    struct kwi_text *footprints;     /* unless NULL, those of a cell function are appended */
    const kw_source *const *earlier; /* as in kw_native_params */
    bool is_first; /* of the kernel's builds, so it gets the warnings on its text */
} kwi_check_subject;

typedef enum kwi_check_kind { KWI_CHECK_CELL, KWI_CHECK_NATIVE } kwi_check_kind;

/* Sets the kwi_check_kind of each kernel by its name, in order. */
kw_status kwi_check_list_kernels(const kw_source *source, json_t *kernels);

/* Appends the text of the configuration that the kernel would start with. */
kw_status kwi_check_emit(const kwi_check_subject *subject, const char *kernel, kwi_check_kind kind,
                         kwi_text *text);

/* ---- `bench`: bare calls of the driver, to compare ours with ---- */

/* Repeats the latest launch of a kernel of one cell, with nothing around the driver's call. */
kw_status kwi_bare_launch(kw_kernel *kernel);

/* Makes the device fetch level 0 of a field over the caller's array, and marks it as written there.
 */
kw_status kwi_bare_fetch(kw_field *field);

/* Plain copies between pinned memory and level 0 of a field on a GPU. */
typedef struct kwi_bare_copier kwi_bare_copier;
kw_status kwi_bare_copier_create(kw_field *field, size_t bytes, kwi_bare_copier **copier);
kw_status kwi_bare_copy(const kwi_bare_copier *copier, bool is_upload);
void kwi_bare_copier_destroy(kwi_bare_copier *copier);

#endif
