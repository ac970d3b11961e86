/* The text is read anew for each configuration, since tunables and sizes may decide its #ifs. */
#include "cell/dispatch/function.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "source/lowering/lower.h"
#include "source/lowering/mistakes.h"
#include "source/lowering/pointers.h"
#include "source/prune.h"
#include "source/translate.h"

extern const kw_source kwi_cell_dispatch_view, kwi_cell_dispatch_access, kwi_cell_dispatch_add,
    kwi_cell_dispatch_quotient, kwi_cell_dispatch_random, kwi_halo_atomic;

void kwi_task_givens(const kwi_task *task, const kwi_config *config, kwi_givens *givens)
{
    static const char *const backends[] = {"KW_HOST", "KW_OPENCL", "KW_CUDA"};
    for (size_t i = 0; i < KWI_COUNT(backends); i++)
        kwi_givens_add(givens, backends[i],
                       kwi_same_word(backends[i] + 3, task->device->backend->name) ? "1" : NULL);
    kwi_givens_add_options(givens, task->options);
    kwi_givens_add_number(givens, "KW_CPU", kwi_device_is_cpu(task->device));
    kwi_givens_add_number(givens, "KW_HAS_DOUBLE", task->device->record.info.has_double);
    kwi_givens_add_number(givens, "KW_REAL_BYTES", (int64_t)kw_type_size(task->precision));
    kwi_givens_add_number(givens, "KW_DETERMINISTIC", task->deterministic);
    kwi_givens_add_number(givens, "KW_AXES", task->layout.axes);
    kwi_givens_add_number(givens, "KW_AOS", task->layout.order == KW_AOS);
    kwi_givens_add_number(givens, "KW_STORED_HALF", task->stores_half);
    if (task->cell->column_axis >= 0)
        kwi_givens_add_number(givens, "KW_LENGTH", task->launch.count[task->cell->column_axis]);
    if (config && config->sizes[KWI_VECTOR])
        kwi_givens_add_number(givens, "KW_VECTOR", config->sizes[KWI_VECTOR]);
    for (size_t i = 0; i < task->cell->pragmas.tunable_count; i++) {
        const kwi_tunable *tunable = &task->cell->pragmas.tunables[i];
        if (config)
            kwi_givens_add(givens, tunable->name, tunable->values[config->tunables[i]]);
        else
            kwi_givens_add(givens, tunable->name, "KW_NOT_YET_TUNED");
    }
    for (size_t i = 0; i < task->macro_count; i++)
        kwi_givens_add(givens, task->macros[i].name, task->macros[i].value);
}

void kwi_reading_free(kwi_reading *read)
{
    kwi_cell_program_free(&read->program);
    kwi_pruned_free(&read->pruned);
    kwi_givens_free(&read->givens);
}

kw_status kwi_task_read(const kwi_task *task, const kwi_config *config, kwi_reading *read)
{
    const kwi_cell_source *cell = task->cell;
    kwi_task_givens(task, config, &read->givens);
    read->givens.also_needed = task->uncalled;
    KWI_TEXT(ahead);
    kwi_text_printf(&ahead, "%s%s", kwi_text_string(&read->givens.text),
                    task->uncalled ? task->uncalled : "");
    KWI_TRY(kwi_text_status(&ahead));
    KWI_TRY(kwi_prune(&read->pruned, &cell->unit, cell->name, ahead.data));
    return kwi_cell_program_read(&read->program, &read->pruned.unit, cell->name, &read->givens);
}

/* What is wrong with the way in which the text reaches what is bound to an argument, or NULL. */
static const char *find_misuse(const kwi_task *task, size_t index, int uses)
{
    const kwi_slot *slot = &task->slots[index];
    if (uses & KWI_USE_SHORT && !slot->is_on_grid && !slot->is_other_shape)
        return "is used as u(dx, dy, dz), but has a flat array, or a field that is read by "
               "coordinates: index it with [ ]";
    if (uses & KWI_USE_LENGTH && slot->components)
        return "has a field, but kw_length is for flat arrays: use KW_NX, KW_NY and KW_NZ";
    if (uses & KWI_USE_LENGTH && !task->cell->has_lengths)
        return "is given to kw_length by a macro from outside: write that in the kernel's file";
    return NULL;
}

static kw_status check_text(const kwi_task *task, kwi_cell_program *program, bool is_lowered)
{
    const kwi_token *redefined = program->syntax.expansion.redefined;
    if (redefined)
        return kwi_fail_at(redefined,
                           "'%.*s' is defined here, but has been given another value, by the "
                           "caller or as a tunable: put this line within #ifndef %.*s and #endif, "
                           "or drop one of the two",
                           KWI_TOKEN_TEXT(redefined), KWI_TOKEN_TEXT(redefined));
    KWI_TRY(kwi_refuse_unset(program));
    KWI_TRY(task->cell->column_axis >= 0 ? kwi_refuse_large_locals(program) : KW_OK);
    KWI_TRY(is_lowered ? kwi_trace_pointers(program) : KW_OK);
    for (size_t i = 0; i < task->cell->signature.count; i++) {
        const kw_argument_info *argument = &task->cell->signature.arguments[i];
        const int uses =
            is_lowered ? program->uses[program->cell->children[i + 1]->number] : KWI_USE_INDEX;
        const char *misuse = find_misuse(task, i, uses);
        if (task->slots[i].is_other_shape && uses & KWI_USE_INDEX)
            return kwi_fail(KW_ERROR_INPUT,
                            "%s:%d: the argument '%s' of '%s' has a field of another grid than the "
                            "launch, where the launch's indices mean "
                            "nothing: write %s(dx, dy, dz) throughout, or use one grid, or to read "
                            "it by coordinates add the argument 'kw_grid %s_grid'",
                            argument->file, argument->line, argument->name, task->cell->name,
                            argument->name, argument->name);
        if (misuse)
            return kwi_locate(kwi_fail(KW_ERROR_INPUT, "the argument '%s' of '%s' %s",
                                       argument->name, task->cell->name, misuse),
                              argument->file, argument->line);
    }
    return KW_OK;
}

static kw_status define_given(const kwi_task *task, const char *name, const char *value,
                              kwi_text *text)
{
    const bool single = task->precision == KW_F32;
    kwi_text_add(text, "#define ");
    KWI_TRY(kwi_translate_fragment(name, &task->cell->outline, single, text));
    kwi_text_add(text, " ");
    KWI_TRY(kwi_translate_fragment(value, &task->cell->outline, single, text));
    kwi_text_add(text, "\n");
    return KW_OK;
}

static kw_status emit_as_written(const kwi_task *task, const kwi_config *config,
                                 const kwi_pruned *pruned, kwi_text *text)
{
    if (task->cell->column_axis >= 0)
        kwi_text_printf(text, "#define KW_LENGTH %" PRId64 "\n",
                        task->launch.count[task->cell->column_axis]);
    for (size_t i = 0; i < task->macro_count; i++)
        KWI_TRY(define_given(task, task->macros[i].name, task->macros[i].value, text));
    for (size_t i = 0; i < task->cell->pragmas.tunable_count; i++) {
        const kwi_tunable *tunable = &task->cell->pragmas.tunables[i];
        if (!kwi_task_macro(task, tunable->name))
            KWI_TRY(define_given(task, tunable->name, tunable->values[config->tunables[i]], text));
    }
    return kwi_translate(&pruned->unit, &pruned->outline, task->precision == KW_F32, text);
}

static kw_status emit_lowered(const kwi_task *task, const kwi_cell_program *program, kwi_text *text)
{
    kwi_emit_source(text, &kwi_cell_dispatch_view);
    kwi_emit_source(text, &kwi_cell_dispatch_access);
    kwi_emit_source(text, &kwi_cell_dispatch_quotient);
    if (kwi_task_adds(task)) {
        kwi_emit_source(text, &kwi_halo_atomic);
        kwi_emit_source(text, &kwi_cell_dispatch_add);
    }
    kwi_lowering how = {task->precision == KW_F32, task->stores_half, task->may_overrun_locals};
    for (size_t i = 0; i < task->cell->signature.count; i++)
        if (task->slots[i].guard & KW_GUARD_LOCALS)
            how.watcher = program->cell->children[i + 1];
    return kwi_lower(program, &how, text);
}

/* Hexadecimal, so that no compiler's reading of decimals comes into it. */
void kwi_emit_constant(kwi_text *text, const kwi_slot *slot)
{
    const double value = kwi_type_load(slot->type, &slot->constant, 0);
    if (!kwi_type_is_floating(slot->type))
        kwi_text_printf(text, "(%s)0x%" PRIx64 "ul", kw_type_spelling(slot->type),
                        slot->constant.bits);
    else if (isfinite(value))
        kwi_text_printf(text, "%a%s", value, slot->type == KW_F32 ? "f" : "");
    else
        kwi_text_add(text, isnan(value) ? "KW_NAN" : value > 0 ? "KW_INFINITY" : "-KW_INFINITY");
}

/* Where the launch's grid is compiled in, so are the others. Only the corner differs by rank. */
static void fix_shape(const kwi_task *task, size_t index, kwi_text *text)
{
    const kw_shape *shape = &task->slots[index].shape;
    kwi_text_printf(text,
                    "{ const kw_shape kw_fixed = {%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64,
                    shape->origin, shape->stride_y, shape->stride_z, shape->extent);
    for (int axis = 0; axis < 3 && task->is_split; axis++)
        kwi_text_printf(text, ", kw_shape_%zu.corner_%c", index, "xyz"[axis]);
    kwi_text_printf(text, "}; kw_shape_%zu = kw_fixed; } ", index);
}

static void add_view(const kwi_task *task, size_t index, kwi_text *text)
{
    const kwi_slot *slot = &task->slots[index];
    const bool is_field = slot->is_on_grid || slot->is_other_shape;
    kwi_text_printf(text, ", %skw_view_of_%s(kw_%zu, ", slot->guard ? "kw_with_guard(" : "",
                    is_field ? "field" : "array", index);
    if (is_field) {
        kwi_text_printf(
            text, slot->is_on_grid ? "kw_here" : "kw_cell_within(kw_here, kw_shape_%zu)", index);
        kwi_text_printf(text, ", %d, %d", KWI_MAX(slot->components, 1), slot->is_aos);
    } else {
        kwi_text_printf(text, kwi_task_passes_length(task, index) ? "kw_length_%zu" : "0", index);
    }
    kwi_text_printf(text, ", %zu, %d)", index, slot->guard);
    if (slot->guard) {
        kwi_text_printf(text, ", kw_here, kw_bounds_%zu, %d, %zu, ", index, slot->is_on_grid,
                        kw_type_size(slot->type));
        kwi_text_printf(text, slot->guard & KW_GUARD_RACES ? "kw_owners_%zu)" : "0)", index);
    }
}

static kw_status emit_call(const kwi_task *task, bool is_lowered, kwi_text *text)
{
    const kwi_signature *signature = &task->cell->signature;
    /* On the signature's line, since an error here is an error there. */
    kwi_emit_line(text, signature->function->name->line, signature->function->name->file);
    kwi_text_add(text, "KW_FUNC void kw_call(kw_cell kw_here KW_PARAMETERS "
                       "KW_EACH_RESULT(KW_RESULT_PARAMETER)) { ");
    for (size_t i = 0; i < signature->count && task->is_specialized; i++)
        if (task->slots[i].is_other_shape)
            fix_shape(task, i, text);
    KWI_TRY(kwi_translate_fragment(task->cell->name, &task->cell->outline, false, text));
    kwi_text_add(text, "(kw_here");
    for (size_t i = 0, r = 0; i < signature->count; i++) {
        kwi_text_add(text, ", ");
        if (kwi_role_is_result(signature->arguments[i].role))
            kwi_text_printf(text, "kw_result_%zu", r++);
        else if (signature->arguments[i].role == KW_ROLE_CONST)
            kwi_emit_constant(text, &task->slots[i]);
        else
            kwi_text_printf(text, "%skw_%zu", task->slots[i].is_on_device ? "*" : "", i);
        if (is_lowered && kwi_role_is_pointer(signature->arguments[i].role))
            add_view(task, i, text);
    }
    kwi_text_add(text, "); }\n");
    return KW_OK;
}

static bool wants_views(const kwi_task *task)
{
    for (size_t i = 0; i < task->cell->signature.count; i++)
        if (task->slots[i].guard || task->slots[i].is_other_shape)
            return true;
    return false;
}

kw_status kwi_emit_function(const kwi_task *task, const kwi_config *config, kwi_text *text)
{
    KWI_SCOPED(kwi_reading_free) kwi_reading read = {0};
    KWI_TRY(kwi_task_read(task, config, &read));
    kwi_cell_program *program = &read.program;
    if (task->warnings)
        kwi_warn_of_returns(program, task->warnings);
    const bool is_lowered =
        !program->trouble.reason &&
        (size_t)program->cell->count == task->cell->signature.count + 2 &&
        (program->needs_lowering || task->may_overrun_locals || wants_views(task));
    KWI_TRY(check_text(task, program, is_lowered));
    kwi_emit_source(text, &kwi_cell_dispatch_random);
    KWI_TRY(is_lowered ? emit_lowered(task, program, text)
                       : emit_as_written(task, config, &read.pruned, text));
    return emit_call(task, is_lowered, text);
}
