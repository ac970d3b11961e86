/* Applies the parameter table's column for this device to a native kernel, before it is planned. */
#include "native/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cell/table_macros.h"
#include "native/native.h"

/* The brackets tell it from a formula that the caller has set since. */
static kwi_label formula_text(int64_t value)
{
    kwi_label label;
    kwi_format(label.text, sizeof label.text, "((%" PRId64 "))", value);
    return label;
}

static bool take_back_formula(kw_native *native, size_t index, int64_t value)
{
    kwi_formula *formula = &native->formulas[index];
    const bool is_ours = formula->text && strcmp(formula->text, formula_text(value).text) == 0;
    if (is_ours)
        kwi_formula_free(formula);
    return is_ours;
}

static void remove_macro(kwi_pragmas *pragmas, kwi_tunable *macro)
{
    free(macro->name);
    free(macro->values[0]);
    free(macro->values);
    const kwi_tunable *end = pragmas->tunables + --pragmas->tunable_count;
    memmove(macro, macro + 1, (size_t)(end - macro) * sizeof *macro);
}

static kw_status take_back(kw_native *native)
{
    const kwi_table_edits edits = native->table_edits;
    if (take_back_formula(native, KWI_MIN_GROUPS, edits.min_groups) && edits.has_bounded)
        native->is_bounded = false;
    take_back_formula(native, KWI_GROUP_SIZE, edits.group);
    take_back_formula(native, KWI_GROUP_COUNT, edits.groups);
    for (const kwi_macro *macro = edits.macros; macro < edits.macros + edits.macro_count; macro++) {
        kwi_tunable *tunable = kwi_tunable_find(&native->pragmas, macro->name);
        if (!tunable || tunable->count != 1 || strcmp(tunable->values[0], macro->value) != 0)
            continue;
        for (size_t i = 0; i < edits.displaced_count; i++)
            if (strcmp(edits.displaced[i].name, macro->name) == 0)
                KWI_TRY(kw_native_add_tunable(native, macro->name, edits.displaced[i].value));
        if (tunable->is_macro)
            remove_macro(&native->pragmas, tunable);
    }
    native->table_edits = (kwi_table_edits){0};
    return KW_OK;
}

/* What the caller has defined or pinned stays. Edits are noted first, so that a failure halfway can
 * be taken back too. */
static kw_status set_macros(kw_native *native, json_t *offered)
{
    json_auto_t *set = json_object();
    json_auto_t *displaced = json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(offered, name, value)
    {
        const kwi_tunable *tunable = kwi_tunable_find(&native->pragmas, name);
        if (tunable && tunable->count == 1)
            continue;
        KWI_TEXT(values);
        for (size_t i = 0; tunable && i < tunable->count; i++)
            kwi_text_printf(&values, "%s ", tunable->values[i]);
        KWI_TRY(kwi_text_status(&values));
        KWI_TRY(tunable ? kwi_macros_offer(displaced, name, values.data) : KW_OK);
        KWI_TRY(kwi_macros_offer(set, name, json_string_value(value)));
    }
    kwi_table_edits *edits = &native->table_edits;
    KWI_TRY(kwi_macros_keep(native->object.context, displaced, &edits->displaced,
                            &edits->displaced_count));
    KWI_TRY(kwi_macros_keep(native->object.context, set, &edits->macros, &edits->macro_count));
    for (size_t i = 0; i < edits->macro_count; i++)
        KWI_TRY(kw_native_define(native, edits->macros[i].name, edits->macros[i].value));
    return KW_OK;
}

static bool has_formula(const kw_native *native, size_t first, size_t count)
{
    while (count && !native->formulas[first + count - 1].text)
        count--;
    return count;
}

static kw_status set_formula(kw_native *native, size_t index, int64_t value, int64_t *edit)
{
    *edit = value;
    return kwi_string_set(&native->formulas[index].text, formula_text(value).text);
}

/* A group that the caller has shaped stays, since the kernel may rely on it. */
static kw_status set_group(kw_native *native, const kwi_table *column, kw_table_bounds bounds,
                           json_t *macros)
{
    kwi_table_edits *edits = &native->table_edits;
    const char *given = native->formulas[KWI_GROUP_SIZE].text;
    const kwi_tunable *tunable = given && !has_formula(native, KWI_GROUP_SIZE + 1, 2)
                                     ? kwi_tunable_find(&native->pragmas, given)
                                     : NULL;
    if (tunable && tunable->count > 1) {
        KWI_TRY(kwi_macros_offer(macros, given, kwi_real_label((double)bounds.max_threads).text));
    } else if (!has_formula(native, KWI_GROUP_SIZE, 3)) {
        KWI_TRY(set_formula(native, KWI_GROUP_SIZE, bounds.max_threads, &edits->group));
    } else {
        kwi_inform(&native->object.context->log, "%s keeps its own group, whatever %s says",
                   native->source.name, column->path);
        if (!native->is_bounded)
            return KW_OK;
    }
    if (!native->source.routine || native->formulas[KWI_MIN_GROUPS].text)
        return KW_OK;
    edits->has_bounded = !native->is_bounded;
    native->is_bounded = true;
    return set_formula(native, KWI_MIN_GROUPS, bounds.min_blocks, &edits->min_groups);
}

/* A kernel that was given a size may need a work item for each of its elements. */
static kw_status set_grid(kw_native *native, kw_table_bounds bounds)
{
    if (native->has_size || has_formula(native, KWI_GROUP_COUNT, 6))
        return KW_OK;
    const int64_t automatic =
        KWI_MAX(bounds.min_blocks, 1) * kwi_native_device(native)->record.info.compute_units;
    return set_formula(native, KWI_GROUP_COUNT,
                       bounds.force_blocks ? bounds.force_blocks : automatic,
                       &native->table_edits.groups);
}

kw_status kwi_native_apply_table(kw_native *native)
{
    const kwi_table *column = NULL;
    KWI_TRY(kwi_table_in_force(native->object.context, &column));
    KWI_TRY(take_back(native));
    if (!column)
        return KW_OK;
    const kwi_native_source *source = &native->source;
    json_auto_t *macros = json_object();
    KWI_TRY(kwi_table_add_macros(column, source->name, &source->unit, &native->pragmas, macros));
    kw_table_bounds bounds;
    KWI_TRY(kwi_table_bounds(column, source->name, &bounds));
    const bool runs_in_groups = !kwi_native_backend(native)->has_serial_groups ||
                                !source->has_barrier || source->has_host_body;
    KWI_TRY(bounds.max_threads && runs_in_groups ? set_group(native, column, bounds, macros)
                                                 : KW_OK);
    KWI_TRY(bounds.max_threads ? set_grid(native, bounds) : KW_OK);
    return set_macros(native, macros);
}
