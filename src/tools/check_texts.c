/* The texts that `kernwise check` builds a file's kernels from, with no arguments bound. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "cell/access/analysis.h"
#include "cell/dispatch/config.h"
#include "cell/dispatch/function.h"
#include "cell/table_macros.h"
#include "context/programs.h"
#include "native/barriers.h"
#include "native/native.h"
#include "tools/tools.h"

/* Names a native kernel whose head a macro writes. Its whole file is compiled all the same. */
static const kwi_token *find_other_word(const kwi_unit *unit)
{
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++)
        if (kwi_token_among(token, " void int float double const return "))
            return token;
    return NULL;
}

static void add_kernel(json_t *kernels, const kwi_token *name, kwi_check_kind kind)
{
    KWI_TEXT(text);
    kwi_text_append(&text, name->text, (size_t)name->length);
    json_object_set_new(kernels, kwi_text_string(&text), json_integer(kind));
}

static kw_status list_natives(const kw_source *source, const kwi_token *word, json_t *kernels)
{
    char name[16];
    kwi_format(name, sizeof name, "%.*s", KWI_TOKEN_TEXT(word));
    KWI_SCOPED(kwi_native_source_free) kwi_native_source native = {0};
    KWI_TRY(kwi_native_source_read(&native, source, name, &(kw_native_params){.arguments = ""}));
    for (size_t i = 0; i < native.routine_count; i++) {
        const kwi_token *entry = native.routines[i].name;
        const bool is_host_body = native.language == KW_LANGUAGE_PORTABLE && entry->length > 5 &&
                                  kwi_starts_with(entry->text + entry->length - 5, "_host");
        if (native.routines[i].is_entry && !is_host_body)
            add_kernel(kernels, entry, KWI_CHECK_NATIVE);
    }
    if (!json_object_size(kernels))
        add_kernel(kernels, word, KWI_CHECK_NATIVE);
    return KW_OK;
}

kw_status kwi_check_list_kernels(const kw_source *source, json_t *kernels)
{
    KWI_SCOPED(kwi_unit_free) kwi_unit unit = {0};
    KWI_SCOPED(kwi_outline_free) kwi_outline outline = {0};
    KWI_TRY(kwi_unit_read(&unit, source));
    KWI_TRY(kwi_outline_read(&outline, &unit));
    for (size_t i = 0; i < outline.count; i++)
        if (outline.functions[i].is_cell)
            add_kernel(kernels, outline.functions[i].name, KWI_CHECK_CELL);
    const kwi_token *word = find_other_word(&unit);
    if (!word)
        return kwi_fail(KW_ERROR_INPUT, "%s holds no kernel", source->path);
    return list_natives(source, word, kernels);
}

/* Every pointer is a field of a large grid, and every constant is 1. */
static void fill_slots(const kwi_task *task, kwi_slot *slots)
{
    const double one = 1;
    for (size_t i = 0; i < task->cell->signature.count; i++) {
        const kw_role role = task->cell->signature.arguments[i].role;
        slots[i] =
            (kwi_slot){kwi_task_declared_type(task, i), .is_on_grid = kwi_role_is_pointer(role)};
        if (role == KW_ROLE_CONST)
            kw_type_convert(KW_F64, &one, slots[i].type, &slots[i].constant, 1);
    }
}

/* With nothing bound, no constant and no length is known. */
static kw_status describe_footprints(const kwi_task *task, kwi_text *text)
{
    const kwi_signature *signature = &task->cell->signature;
    KWI_FREED kwi_argument_facts *arguments = calloc(signature->count + 1, sizeof *arguments);
    if (!arguments)
        return kwi_out_of_memory();
    for (size_t i = 0; i < signature->count; i++)
        arguments[i] = (kwi_argument_facts){kwi_role_is_pointer(signature->arguments[i].role),
                                            .value = INT32_MAX, .components = 1,
                                            .size = {INT32_MAX, INT32_MAX, INT32_MAX}};
    const kwi_range any = {0, INT32_MAX - 1};
    const kwi_launch_facts facts = {
        3, {INT32_MAX, INT32_MAX, INT32_MAX}, {any, any, any, any}, arguments, signature->count};
    KWI_SCOPED(kwi_analyses_free) kwi_analyses analyses = {0};
    const kwi_analysis *analysis = NULL;
    KWI_TRY(kwi_analyses_find(&analyses, task, &facts, &analysis));
    kwi_analysis_describe(analysis, signature, "\n    ", text);
    return kwi_text_status(text);
}

/* A launch leaves out the helpers that its cell function does not need. Those that none needs are
 * built with the file's first, so that their errors show too. */
static kw_status list_uncalled(const kwi_cell_source *cell, kwi_text *names)
{
    const kwi_function_outline *functions = cell->outline.functions;
    KWI_TEXT(cells);
    for (size_t i = 0; i < cell->outline.count; i++) {
        if (!functions[i].is_cell)
            continue;
        if (!cells.size && !kwi_token_is(functions[i].name, cell->name))
            return KW_OK;
        kwi_text_printf(&cells, "%.*s ", KWI_TOKEN_TEXT(functions[i].name));
    }
    KWI_SCOPED(kwi_pruned_free) kwi_pruned needed = {0};
    KWI_TRY(kwi_text_status(&cells));
    KWI_TRY(kwi_prune(&needed, &cell->unit, cell->name, kwi_text_string(&cells)));
    for (size_t i = 0; i < cell->outline.count; i++)
        if (!kwi_outline_find(&needed.outline, functions[i].name))
            kwi_text_printf(names, " %.*s ", KWI_TOKEN_TEXT(functions[i].name));
    return kwi_text_status(names);
}

static kw_status emit_cell(const kwi_check_subject *subject, const char *name, kwi_text *text)
{
    kw_context *context = subject->context;
    KWI_SCOPED(kwi_cell_source_free) kwi_cell_source cell = {0};
    KWI_TRY(kwi_cell_source_read(&cell, subject->source, name));
    KWI_FREED kwi_slot *slots = calloc(cell.signature.count + 1, sizeof *slots);
    if (!slots)
        return kwi_out_of_memory();
    const kwi_build_options options = kwi_build_options_of(context);
    const kw_grid_params grid = {.size = {256, 256, 256}, .ghost = 4};
    kwi_task task = {.device = &context->device,
                     .cell = &cell,
                     .slots = slots,
                     .options = options.extra,
                     .precision = subject->precision,
                     .deterministic = options.deterministic,
                     .flush_denormals = options.flush_denormals,
                     .is_aligned = true,
                     .is_specialized = true};
    KWI_TRY(kwi_layout_measure(&task.layout, &grid));
    KWI_TRY(kwi_layout_arrange(&task.layout, grid.pitch, kwi_device_is_cpu(task.device)));
    memcpy(task.grid_size, grid.size, sizeof grid.size);
    task.box = task.launch = kwi_interior(&task.layout);
    fill_slots(&task, slots);
    KWI_TRY(kwi_macros_keep(context, subject->macros, &task.macros, &task.macro_count));
    KWI_TRY(kwi_table_extend_task(context, &task));
    KWI_SCOPED(kwi_rules_free) kwi_rules rules = {0};
    kwi_config config;
    KWI_TRY(kwi_rules_make(&rules, &task, context->settings));
    KWI_TRY(kwi_config_guess(&rules, &config));
    KWI_TEXT(uncalled);
    KWI_TRY(list_uncalled(&cell, &uncalled));
    task.uncalled = uncalled.data;
    task.warnings = &context->log;
    KWI_TRY(kwi_task_emit(&task, &config, text));
    task.uncalled = NULL;
    return subject->footprints ? describe_footprints(&task, subject->footprints) : KW_OK;
}

static void destroy_native(kw_native **native)
{
    kw_native_destroy(*native);
}

static kw_status emit_native(const kwi_check_subject *subject, const char *name, kwi_text *text)
{
    KWI_SCOPED(destroy_native) kw_native *native = NULL;
    kw_native_params params = {.earlier = subject->earlier};
    /* A signature that is not plain text is declared by the program, which is not here. */
    if (kw_native_create(subject->context, subject->source, name, &params, &native)) {
        params.arguments = "";
        KWI_TRY(kw_native_create(subject->context, subject->source, name, &params, &native));
    }
    KWI_TRY(subject->is_first ? kwi_warn_of_missing_barrier(&native->source, &subject->context->log)
                              : KW_OK);
    const char *macro = NULL;
    json_t *value = NULL;
    json_object_foreach(subject->macros, macro, value)
    {
        KWI_TRY(kw_native_define(native, macro, json_string_value(value)));
    }
    KWI_TRY(kw_native_set_precision(native, subject->precision));
    if (kwi_native_backend(native)->has_serial_groups)
        KWI_TRY(kw_native_set_geometry(native, &(kw_native_geometry){.group = {"1"}}));
    kwi_point point;
    KWI_TRY(kwi_native_plan(native));
    KWI_TRY(kwi_native_default(native, &point));
    return kwi_native_emit(native, &point, text);
}

kw_status kwi_check_emit(const kwi_check_subject *subject, const char *kernel, kwi_check_kind kind,
                         kwi_text *text)
{
    return (kind == KWI_CHECK_CELL ? emit_cell : emit_native)(subject, kernel, text);
}
