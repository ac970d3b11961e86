/* kernwise check: compiles kernel files with each compiler at hand, and prints what they say. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "console.h"
#include "kernel_files.h"

typedef struct checker {
    const cli_call *call;
    kwi_compiler *compilers[KWI_COMPILER_COUNT]; /* NULL for one that is not in use */
    json_t *macros, *results;
    int failures;
    size_t results_before_file;
    /* The kernels of a native file share one build. */
    kwi_text text, log;
    kw_status status;
} checker;

static void free_checker(checker *state)
{
    for (size_t i = 0; i < KWI_COMPILER_COUNT; i++)
        kwi_compiler_close(state->compilers[i]);
    json_decref(state->macros);
    json_decref(state->results);
    kwi_text_free(&state->text);
    kwi_text_free(&state->log);
}

static kw_status read_macros(checker *state)
{
    for (size_t i = 0; i < state->call->given_count; i++) {
        const char *given = state->call->given[i].value;
        if (strcmp(state->call->given[i].name, "define") != 0)
            continue;
        const size_t length = kwi_identifier_length(given);
        if (!length || (given[length] && given[length] != '=') || strpbrk(given, "\r\n"))
            return kwi_fail(KW_ERROR_INPUT, "-D takes NAME or NAME=VALUE, not '%s'", given);
        KWI_TEXT(name);
        kwi_text_append(&name, given, length);
        json_object_set_new(state->macros, kwi_text_string(&name),
                            json_string_nocheck(given[length] ? given + length + 1 : "1"));
    }
    return KW_OK;
}

static kw_status choose_compilers(const cli_call *call, bool *is_named)
{
    const char *names[KWI_COMPILER_COUNT];
    for (size_t i = 0; i < KWI_COMPILER_COUNT; i++)
        names[i] = kwi_compiler_name(i);
    for (size_t i = 0, index = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].name, "compiler") == 0) {
            KWI_TRY(KWI_CHOOSE("compiler", call->given[i].value, names, &index));
            is_named[index] = true;
        }
    return KW_OK;
}

static bool is_needed(const cli_call *call, size_t compiler)
{
    for (int i = 0; i < call->operand_count; i++)
        if (kwi_compiler_takes(compiler, call->operands[i]))
            return true;
    return false;
}

static kw_status open_compilers(checker *state)
{
    bool is_named[KWI_COMPILER_COUNT] = {false};
    KWI_TRY(choose_compilers(state->call, is_named));
    const kwi_compiler_params params = {cli_flag_value(state->call, "cuda-arch"),
                                        cli_flag_value(state->call, "ocloc-device"),
                                        cli_context_params().log};
    json_auto_t *absent = json_object();
    for (size_t i = 0; i < KWI_COMPILER_COUNT; i++) {
        if (cli_flag_value(state->call, "compiler") ? !is_named[i] : !is_needed(state->call, i))
            continue;
        KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
        KWI_TRY(kw_settings_create(&settings));
        KWI_TRY(cli_apply_flags(state->call, settings));
        const kw_status status = kwi_compiler_open(i, settings, &params, &state->compilers[i]);
        if (status && (is_named[i] || status != KW_ERROR_UNSUPPORTED))
            return status;
        if (status) {
            json_object_set_new(absent, kwi_compiler_name(i), kwi_json_text(kw_last_error()));
            kwi_compiler_close(state->compilers[i]);
            state->compilers[i] = NULL;
        }
    }
    json_object_set(state->call->json, "absent", absent);
    return KW_OK;
}

/* Leaves the outcome in the checker. Returns whether it is a new one. */
static bool build(checker *state, const kwi_compiler *compiler, const kwi_check_subject *subject,
                  const char *kernel, kwi_check_kind kind)
{
    KWI_TEXT(text);
    kw_status status = kwi_check_emit(subject, kernel, kind, &text);
    if (!status && strcmp(text.data, kwi_text_string(&state->text)) == 0)
        return false;
    kwi_text_truncate(&state->log, 0);
    state->status = status ? status : kwi_compiler_build(compiler, &text, &state->log);
    if (state->status && !state->log.size)
        kwi_text_add(&state->log, kw_last_error());
    kwi_text_truncate(&state->text, 0);
    kwi_text_add(&state->text, kwi_text_string(&text));
    return true;
}

static void check_kernel(checker *state, size_t compiler, const kwi_check_subject *subject,
                         const char *kernel, kwi_check_kind kind, bool is_first)
{
    KWI_TEXT(footprints);
    kwi_check_subject described = *subject;
    described.footprints = &footprints;
    described.is_first = is_first;
    const bool is_new = build(state, state->compilers[compiler], &described, kernel, kind);
    const char *path = subject->source->path, *precision = kw_type_name(subject->precision);
    const char *log = kwi_text_string(&state->log);
    const kwi_check_usage usage =
        kwi_check_read_usage(log, kind == KWI_CHECK_CELL ? "kw_main" : kernel);
    json_t *result = json_pack("{s:o, s:s, s:s, s:s, s:b}", "file", kwi_json_text(path), "kernel",
                               kernel, "precision", precision, "compiler",
                               kwi_compiler_name(compiler), "ok", !state->status);
    json_array_append_new(state->results, result);
    if (footprints.size)
        json_object_set_new(result, "footprints", kwi_json_text(footprints.data + 1));
    char detail[80] = "";
    if (state->status) {
        state->failures++;
        json_object_set_new(result, "log", kwi_json_text(log));
    } else if (usage.registers >= 0) {
        json_object_set_new(result, "registers", json_integer(usage.registers));
        json_object_set_new(result, "spilled_bytes", json_integer(usage.spilled_bytes));
        kwi_format(detail, sizeof detail, ", %" PRId64 " registers, %" PRId64 " bytes spilled",
                   usage.registers, usage.spilled_bytes);
    }
    if (!state->call->json)
        printf("%s: %s, %s, %s: %s%s%s\n", path, kernel, precision, kwi_compiler_name(compiler),
               state->status ? "FAILED" : "ok", detail,
               is_first ? kwi_text_string(&footprints) : "");
    fflush(stdout);
    if (state->status && is_new)
        fprintf(stderr, "%s%s", log, kwi_ends_with(log, "\n") ? "" : "\n");
}

/* The files that are built before one, in the same program. */
typedef struct earlier_files {
    kwi_package *packages;
    const kw_source **sources;
    int count;
} earlier_files;

static void free_earlier(earlier_files *files)
{
    for (int i = 0; files->packages && i < files->count; i++)
        kwi_package_free(&files->packages[i]);
    free(files->packages);
    free(files->sources);
}

static kw_status read_earlier(const cli_call *call, const char *path, bool narrow,
                              earlier_files *files)
{
    while (cli_flag_value(call, "together") && call->operands[files->count] != path)
        files->count++;
    if (!(files->packages = calloc((size_t)files->count + 1, sizeof *files->packages)) ||
        !(files->sources = calloc((size_t)files->count + 1, sizeof *files->sources)))
        return kwi_out_of_memory();
    for (int i = 0; i < files->count; i++) {
        KWI_SCOPED(cli_kernel_file_free) cli_kernel_file file = {.path = call->operands[i]};
        kwi_text_add(&file.name, file.path);
        KWI_TRY(cli_kernel_file_read(call, &file, narrow, &files->packages[i]));
        KWI_TRY(kwi_package_source(&files->packages[i], &files->sources[i]));
    }
    return KW_OK;
}

static kw_status check_variant(checker *state, const cli_kernel_file *file, kw_type precision,
                               bool narrow)
{
    KWI_SCOPED(kwi_package_free) kwi_package package = {0};
    KWI_SCOPED(free_earlier) earlier_files earlier = {0};
    KWI_TRY(read_earlier(state->call, file->path, narrow, &earlier));
    kwi_check_subject subject = {
        .precision = precision, .macros = state->macros, .earlier = earlier.sources};
    json_auto_t *kernels = json_object();
    KWI_TRY(cli_kernel_file_read(state->call, file, narrow, &package));
    KWI_TRY(kwi_package_source(&package, &subject.source));
    KWI_TRY(kwi_check_list_kernels(subject.source, kernels));
    const size_t before = json_array_size(state->results);
    for (size_t compiler = 0; compiler < KWI_COMPILER_COUNT; compiler++) {
        if (!(subject.context = kwi_compiler_context(state->compilers[compiler])) ||
            !kwi_compiler_takes(compiler, file->path) ||
            (precision == KW_F64 && !kw_context_device(subject.context)->has_double))
            continue;
        const bool is_first = json_array_size(state->results) == state->results_before_file;
        const char *name = NULL;
        json_t *kind = NULL;
        kwi_text_truncate(&state->text, 0);
        json_object_foreach(kernels, name, kind)
        {
            check_kernel(state, compiler, &subject, name, (kwi_check_kind)json_integer_value(kind),
                         is_first);
        }
    }
    if (before == json_array_size(state->results))
        cli_warn("%s was not checked in %s: no compiler for it is at hand", file->path,
                 kw_type_name(precision));
    return KW_OK;
}

static kw_status check_file(checker *state, const char *path)
{
    KWI_SCOPED(cli_kernel_file_free) cli_kernel_file file = {.path = path};
    kwi_text_add(&file.name, path);
    bool wanted[2] = {false, false};
    state->results_before_file = json_array_size(state->results);
    KWI_TRY(cli_flag_precisions(state->call, wanted));
    const bool is_open = !wanted[KW_F32] && !wanted[KW_F64];
    const bool as_written = is_open && cli_flag_value(state->call, "as-written");
    /* As written, only portable text has a precision to choose. */
    const bool is_portable = kwi_is_portable_file(path);
    if (wanted[KW_F32] || (is_open && (is_portable || !as_written)))
        KWI_TRY(check_variant(state, &file, KW_F32, !as_written));
    return wanted[KW_F64] || is_open ? check_variant(state, &file, KW_F64, false) : KW_OK;
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(free_checker)
    checker state = {call, .macros = json_object(), .results = json_array()};
    KWI_TRY(read_macros(&state));
    KWI_TRY(open_compilers(&state));
    json_object_set(call->json, "results", state.results);
    for (int i = 0; i < call->operand_count; i++)
        KWI_TRY(check_file(&state, call->operands[i]));
    return state.failures ? kwi_fail(KW_ERROR_BUILD, "%d of %zu builds failed", state.failures,
                                     json_array_size(state.results))
                          : KW_OK;
}

const cli_command cli_check = {
    .name = "check",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .summary = "Compiles each kernel in each precision with each compiler at hand, and runs none.",
    .example = "kernwise check examples/wave/wave.kw --precision f32",
    .uses_device = true,
    .flags = {{"precision", "LIST", "f32, f64 or f32,f64. By default both."},
              {"as-written", NULL, "Without --precision, makes no float variant of `double` text."},
              {"compiler", "C",
               "Only host, opencl, nvrtc or ocloc, which must be there; repeatable."},
              {"together", NULL,
               "Builds each file of native kernels after those before it, as one program."},
              {"define", "NAME=VALUE", "Defines a macro; repeatable.", 'D'},
              CLI_INCLUDE_FLAG,
              {"cuda-arch", "A", "What NVRTC compiles for. By default sm_90."},
              {"ocloc-device", "D", "What ocloc compiles for. By default pvc."}},
    .run = run,
};
