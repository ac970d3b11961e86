/* Arguments, by name. */
#include <string.h>

#include "base/suggest.h"
#include "cell/kernel.h"

kw_status kwi_blame_argument(const kw_kernel *kernel, size_t index, kw_status status)
{
    const kw_argument_info *argument = kwi_argument(kernel, index);
    return status ? kwi_fail(status, "%s:%d: the argument '%s' of '%s' %s", argument->file,
                             argument->line, argument->name, kernel->cell.name, kw_last_error())
                  : KW_OK;
}

static kw_status refuse_name(const kw_kernel *kernel, const char *name)
{
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        kwi_suggestion_offer(&suggestion, kwi_argument(kernel, i)->name);
    const kwi_token *function = kernel->cell.signature.function->name;
    return kwi_fail(KW_ERROR_INPUT, "%s:%d: '%s' has no argument '%s'%s", function->file,
                    function->line, kernel->cell.name, name, kwi_suggestion_hint(&suggestion));
}

static kw_status find_argument(const kw_kernel *kernel, const char *name, size_t *index)
{
    for (*index = 0; *index < kwi_argument_count(kernel); ++*index)
        if (strcmp(kwi_argument(kernel, *index)->name, name) == 0)
            return KW_OK;
    return refuse_name(kernel, name);
}

/* How many times _p follows `name` in the argument's, or -1 if it is no level of that name. */
static int depth_below(const kw_argument_info *argument, const char *name)
{
    if (!kwi_starts_with(argument->name, name))
        return -1;
    int depth = 0;
    const char *rest = argument->name + strlen(name);
    for (; kwi_role_is_pointer(argument->role) && kwi_starts_with(rest, "_p"); rest += 2)
        depth++;
    return *rest ? -1 : depth;
}

static kw_status check_field(const kw_kernel *kernel, size_t index, const kw_field *field)
{
    const kw_role role = kwi_argument(kernel, index)->role;
    if (!field)
        return KW_OK;
    KWI_TRY(kwi_blame_argument(kernel, index,
                               kwi_binding_check_context(kernel->object.context, field)));
    if (role == KW_ROLE_CONST || role == KW_ROLE_GRID)
        return kwi_fail_argument(kernel, index, "cannot take %s: it is %s", field->label,
                                 role == KW_ROLE_CONST ? "KW_CONST, so it needs a number"
                                                       : "supplied by the library");
    if (!kwi_role_is_pointer(role) && (field->info.grid || field->info.cells != 1))
        return kwi_fail_argument(
            kernel, index, "is a single value, so it cannot take %s, only an array of length 1",
            field->label);
    return KW_OK;
}

static void attach(kw_kernel *kernel, size_t index, kw_field *field, int level, int depth)
{
    if (kwi_binding_set_field(&kernel->bindings[index], field, level))
        kernel->generation = 0;
    kernel->arguments[index] =
        (kwi_cell_argument){depth, .other_grid = kernel->arguments[index].other_grid};
}

/* An argument such as v_p could be a field of that name and also a past level of v. */
static kw_status check_ambiguity(const kw_kernel *kernel, size_t index, const kw_field *field,
                                 int depth)
{
    const kwi_binding *binding = &kernel->bindings[index];
    if (!field || !binding->field || kernel->arguments[index].is_exact ||
        kernel->arguments[index].depth == depth || depth >= field->info.levels)
        return KW_OK;
    return kwi_fail_argument(
        kernel, index,
        "could be level %d of %s or level %d of %s: rename one of them, or bind the level exactly",
        binding->level, binding->field->label, depth, field->label);
}

kw_status kw_kernel_bind(kw_kernel *kernel, const char *name, kw_field *field)
{
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(name);
    bool is_known = false;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const int depth = depth_below(kwi_argument(kernel, i), name);
        if (depth >= 0) {
            KWI_TRY(check_field(kernel, i, field));
            KWI_TRY(check_ambiguity(kernel, i, field, depth));
            is_known = true;
        }
    }
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const int depth = depth_below(kwi_argument(kernel, i), name);
        kwi_binding *binding = &kernel->bindings[i];
        if (depth >= 0 && field && depth < field->info.levels) {
            attach(kernel, i, field, depth, depth);
        } else if (depth >= 0 && (!binding->field || kernel->arguments[i].depth == depth)) {
            attach(kernel, i, NULL, 0, depth);
            kernel->arguments[i].levels_had = field ? field->info.levels : 0;
        }
    }
    return is_known ? KW_OK : refuse_name(kernel, name);
}

kw_status kw_kernel_bind_level(kw_kernel *kernel, const char *name, kw_field *field, int level)
{
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(name);
    KWI_REQUIRE(field);
    size_t index = 0;
    KWI_TRY(find_argument(kernel, name, &index));
    KWI_TRY(check_field(kernel, index, field));
    KWI_TRY(kwi_field_check_level(field, level));
    attach(kernel, index, field, level, 0);
    kernel->arguments[index].is_exact = true;
    return KW_OK;
}

static kw_status set_scalar(kw_kernel *kernel, const char *name, kwi_value number)
{
    size_t index = 0;
    KWI_TRY(find_argument(kernel, name, &index));
    const kw_argument_info *argument = kwi_argument(kernel, index);
    if (argument->role != KW_ROLE_SCALAR && argument->role != KW_ROLE_CONST)
        return kwi_fail_argument(
            kernel, index, "is no scalar, so it cannot take a number: bind a field or an array");
    kwi_binding *binding = &kernel->bindings[index];
    const bool is_in_plan =
        argument->role == KW_ROLE_CONST || kernel->arguments[index].is_relied_on;
    const bool had_value = binding->has_value;
    const uint64_t before = binding->value.bits;
    const kw_status status = kwi_binding_set_number(
        binding, kernel->object.context, argument->is_real ? KW_F64 : argument->type, number);
    if (!had_value || (is_in_plan && binding->value.bits != before))
        kernel->generation = 0;
    return kwi_blame_argument(kernel, index, status);
}

kw_status kw_kernel_set(kw_kernel *kernel, const char *name, double value)
{
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(name);
    return set_scalar(kernel, name, (kwi_value){.is_real = true, .real = value});
}

kw_status kw_kernel_set_integer(kw_kernel *kernel, const char *name, int64_t value)
{
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(name);
    return set_scalar(kernel, name, (kwi_value){.integer = value});
}

kw_status kw_kernel_get(kw_kernel *kernel, const char *name, double *value)
{
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(name);
    KWI_REQUIRE(value);
    size_t index = 0;
    KWI_TRY(find_argument(kernel, name, &index));
    const kwi_binding *binding = &kernel->bindings[index];
    if (!kwi_role_is_result(kwi_argument(kernel, index)->role))
        return kwi_fail_argument(kernel, index,
                                 "is no reduced result: mark it KW_SUM, KW_MIN or KW_MAX");
    KWI_TRY(kw_context_refuse_recording(kernel->object.context, __func__));
    if (!binding->field)
        return kwi_fail_argument(kernel, index, "has no value yet: run the kernel first");
    kwi_scalar result = {.bits = 0};
    KWI_TRY(kw_field_read(binding->field, &result));
    *value = kwi_type_load(binding->field->info.type, &result, 0);
    return KW_OK;
}
