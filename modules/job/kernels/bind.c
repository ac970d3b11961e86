/* A kernel's arguments find their fields, arrays, constants and results by name. */
#include <string.h>

#include "base/number.h"
#include "base/suggest.h"
#include "base/type.h"
#include "job/kernels/kernel_job.h"

extern const kw_source kwm_job_kernels_number;

static bool is_result(kw_role role)
{
    return role == KW_ROLE_SUM || role == KW_ROLE_MIN || role == KW_ROLE_MAX;
}

static bool is_scalar(kw_role role)
{
    return role == KW_ROLE_SCALAR || role == KW_ROLE_CONST;
}

static uint64_t result_bit(const kernel_job *work, const kwj_variable *variable)
{
    return variable->kind == KWJ_RESULT ? UINT64_C(1) << (variable - kwj_result(work, 0)) : 0;
}

static kwj_node given_for(const kwj_entry *entry, const char *argument)
{
    return kwj_get_exactly(kwj_get(entry->node, "with"), argument);
}

/* Takes one _p off the name. */
static bool step_forward(kwi_text *name)
{
    const bool is_past = name->size > 2 && kwi_ends_with(name->data, "_p");
    kwi_text_truncate(name, name->size - (is_past ? 2 : 0));
    return is_past;
}

static kw_status declare_result(kernel_job *work, kwj_entry *entry,
                                const kw_argument_info *argument)
{
    const char *name = argument->name;
    KWI_TRY(kwj_text(given_for(entry, name), &name));
    kwj_variable *variable = kwj_find(work, name);
    if (!variable)
        KWI_TRY(kwj_add_result(work, entry->node, name,
                               argument->is_real ? work->precision : argument->type, &variable));
    entry->results |= result_bit(work, variable);
    return kwj_locate(entry->node, kw_kernel_bind(entry->kernel, argument->name, variable->field));
}

kw_status kwj_declare_results(kernel_job *work, kwj_entry *entry)
{
    KWI_TRY(kwj_check_map(kwj_get(entry->node, "with"), NULL));
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(entry->kernel, i)); i++)
        if (is_result(argument->role))
            KWI_TRY(declare_result(work, entry, argument));
    return KW_OK;
}

static kw_status refuse_unbound(const kernel_job *work, kwj_node at,
                                const kw_argument_info *argument, const char *name)
{
    const kwj_node constants = kwj_get(work->job->root, "constants");
    const bool is_pointer = !is_scalar(argument->role);
    const bool is_constant =
        kwj_get_exactly(constants, name).yaml || kwi_parse_real(name, &(double){0});
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < work->variable_count; i++)
        if (is_pointer == (work->variables[i].kind != KWJ_RESULT))
            kwi_suggestion_offer(&suggestion, work->variables[i].name);
    for (size_t i = 0; !is_pointer && i < kwj_count(constants); i++)
        kwi_suggestion_offer(&suggestion, kwj_item(constants, i).name);
    return kwj_fail(
        at, "the argument '%s' (%s:%d) is not bound: %s '%s' under %s, or name another in 'with'%s",
        argument->name, argument->file, argument->line,
        is_constant ? "it is a pointer, not a number, so add" : "add", name,
        is_pointer ? "'fields' or 'arrays'" : "'constants'",
        suggestion.count ? kwi_suggestion_hint(&suggestion) : "");
}

/* A field really named v_p wins over the past of v, unless v has one. */
static kw_status check_ambiguity(const kernel_job *work, kwj_node at, const char *name)
{
    KWI_TEXT(root);
    kwi_text_add(&root, name);
    for (int depth = 1; step_forward(&root); depth++) {
        const kwj_variable *other = kwj_find(work, root.data);
        if (other && kw_field_describe(other->field)->levels > depth)
            return kwj_fail(at, "'%s' is both a field and a past level of '%s': rename one of them",
                            name, other->name);
    }
    return KW_OK;
}

static kw_status bind_pointer(kernel_job *work, kwj_entry *entry, const kw_argument_info *argument)
{
    /* With {a: u}, the argument a_p means u_p. */
    KWI_TEXT(name);
    kwi_text_add(&name, argument->name);
    while (!given_for(entry, kwi_text_string(&name)).yaml && step_forward(&name))
        continue;
    const kwj_node given = given_for(entry, kwi_text_string(&name)),
                   at = given.yaml ? given : entry->node;
    const char *suffix = argument->name + (given.yaml ? name.size : 0), *target = "";
    KWI_TRY(kwj_text(given, &target));
    kwi_text_truncate(&name, 0);
    kwi_text_printf(&name, "%s%s", target, suffix);
    KWI_TRY(kwi_text_status(&name));
    int level = 0;
    while (!kwj_find(work, name.data) && step_forward(&name))
        level++;
    kwj_variable *variable = kwj_find(work, name.data);
    if (!variable)
        return refuse_unbound(work, at, argument, name.data);
    KWI_TRY(check_ambiguity(work, at, variable->name));
    const int levels = kw_field_describe(variable->field)->levels;
    if (level >= levels)
        return kwj_fail(at,
                        "the argument '%s' (%s:%d) is time level %d of '%s', which has only %d: "
                        "give it 'levels: %d'",
                        argument->name, argument->file, argument->line, level, variable->name,
                        levels, level + 1);
    if (argument->role != KW_ROLE_IN)
        kwj_note_write(entry, variable, level);
    entry->reads |= result_bit(work, variable);
    /* With a field on faces, the library chooses the grid by what the kernel writes. */
    const kw_grid *grid = kw_field_describe(variable->field)->grid;
    if (grid && grid != work->grid)
        KWI_TRY(kw_kernel_set_grid(entry->kernel, NULL));
    return kwj_locate(at,
                      kw_kernel_bind_level(entry->kernel, argument->name, variable->field, level));
}

/* No call sets a scalar above the range of int64_t, but an array of length 1 can feed it. */
static kw_status feed_scalar(const kernel_job *work, kw_kernel *kernel, const char *name,
                             uint64_t value)
{
    kw_field *array = NULL;
    KWI_TRY(kw_array_create(work->job->context, &(kw_array_params){KW_U64, 1, name}, &array));
    KWI_TRY(kw_field_write(array, &value));
    return kw_kernel_bind(kernel, name, array);
}

static kw_status set_number(const kernel_job *work, kw_kernel *kernel,
                            const kw_argument_info *argument, kwj_node node)
{
    const kw_type type = argument->is_real ? work->precision : argument->type;
    kwi_scalar typed = {.bits = 0}, wide = {.bits = 0};
    KWI_TRY(kwj_read_number(node, type, &typed));
    if (kwi_type_is_floating(type)) {
        KWI_TRY(kwj_real(node, &wide.f64));
        return kwj_locate(node, kw_kernel_set(kernel, argument->name, wide.f64));
    }
    if (kw_type_convert(type, &typed, KW_I64, &wide, 1))
        return kwj_locate(node, feed_scalar(work, kernel, argument->name, typed.bits));
    return kwj_locate(node, kw_kernel_set_integer(kernel, argument->name, wide.i64));
}

/* A recorded step supplies its number only to a scalar that is named `step`. For another name, a
 * launch of one cell puts the number into an array, which feeds the scalar. */
static kw_status bind_step_number(const kernel_job *work, kwj_entry *entry,
                                  const kw_argument_info *argument)
{
    const kw_type type = argument->is_real ? work->precision : argument->type;
    if (entry->numbering)
        return refuse_unbound(work, entry->node, argument, "step");
    KWI_TEXT(name);
    kwi_text_printf(&name, "job_number_%s", kw_type_name(type));
    kw_field *array = NULL;
    KWI_TRY(kw_array_create(work->job->context, &(kw_array_params){type, 1, "step"}, &array));
    KWI_TRY(kw_kernel_create(work->job->context, &kwm_job_kernels_number, kwi_text_string(&name),
                             &entry->numbering));
    kw_kernel_set_tuning(entry->numbering, false);
    KWI_TRY(kw_kernel_set_grid(entry->numbering, work->grid));
    KWI_TRY(kw_kernel_set_box(entry->numbering, &(kw_box){.count = {1, 1, 1}}));
    KWI_TRY(kw_kernel_bind(entry->numbering, "number", array));
    return kw_kernel_bind(entry->kernel, argument->name, array);
}

static kw_status bind_scalar(kernel_job *work, kwj_entry *entry, const kw_argument_info *argument)
{
    const kwj_node given = given_for(entry, argument->name), at = given.yaml ? given : entry->node;
    const char *name = argument->name;
    KWI_TRY(kwj_text(given, &name));
    const kwj_variable *variable = kwj_find(work, name);
    const kwj_node constant = kwj_use_constant(&work->job->document, name);
    if (variable) {
        entry->reads |= result_bit(work, variable);
        return kwj_locate(at, kw_kernel_bind(entry->kernel, argument->name, variable->field));
    }
    if (constant.yaml || !kwi_is_identifier(name))
        return set_number(work, entry->kernel, argument, constant.yaml ? constant : given);
    if (strcmp(name, "step") != 0)
        return refuse_unbound(work, at, argument, name);
    if (entry->phase != KWJ_STEP || entry->solve.solver) {
        if (entry->counter)
            return refuse_unbound(work, at, argument, name);
        entry->counter = argument->name;
        return kw_kernel_set(entry->kernel, argument->name, 0);
    }
    return strcmp(argument->name, "step") == 0 ? KW_OK : bind_step_number(work, entry, argument);
}

kw_status kwj_bind(kernel_job *work, kwj_entry *entry)
{
    /* Unbinding refuses a name that the kernel does not have. All are bound below. */
    const kwj_node with = kwj_get(entry->node, "with");
    for (size_t i = 0; i < kwj_count(with); i++) {
        KWI_TRY(kwj_locate(kwj_item(with, i),
                           kw_kernel_bind(entry->kernel, kwj_item(with, i).name, NULL)));
        KWI_TRY(kwj_require(kwj_item(with, i), "u"));
    }
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(entry->kernel, i)); i++) {
        /* A solver binds the unknown and the result of its operator. */
        if (entry->solve.solver &&
            (argument->role == KW_ROLE_OUT || argument->name == entry->solve.unknown))
            continue;
        if (is_result(argument->role))
            KWI_TRY(declare_result(work, entry, argument));
        else if (is_scalar(argument->role))
            KWI_TRY(bind_scalar(work, entry, argument));
        else if (argument->role != KW_ROLE_GRID)
            KWI_TRY(bind_pointer(work, entry, argument));
    }
    return KW_OK;
}
