/* A kernel's arguments find their fields, arrays, constants and results by name. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/suggest.h"
#include "job/job.h"
#include "source/signature.h"

static cli_node given_for(const job_stage *stage, const char *argument)
{
    return cli_get_exactly(cli_get(stage->node, "with"), argument);
}

/* Takes one _p off the name. */
static bool step_forward(kwi_text *name)
{
    const bool is_past = name->size > 2 && kwi_ends_with(name->data, "_p");
    kwi_text_truncate(name, name->size - (is_past ? 2 : 0));
    return is_past;
}

static kw_status declare_result(job *work, job_stage *stage, const kw_argument_info *argument)
{
    const char *name = argument->name;
    KWI_TRY(cli_text(given_for(stage, name), &name));
    job_variable *variable = job_find(work, name);
    if (!variable) {
        if (work->result_count == JOB_MAX_RESULTS)
            return cli_fail(stage->node, "a job may have at most %d results", JOB_MAX_RESULTS);
        KWI_TRY(job_add_variable(work, stage->node, name, JOB_RESULT, &variable));
        const kw_type type = variable->shape.type =
            argument->is_real ? work->precision : argument->type;
        const cli_node constant = cli_get_exactly(cli_get(work->root, "constants"), name);
        double first = 0, converted = 0;
        KWI_TRY(cli_real(constant, &first));
        KWI_TRY(cli_locate(constant, kw_type_convert(KW_F64, &first, type, &converted, 1)));
        KWI_TRY(kw_array_create(work->context, &(kw_array_params){type, 1, .name = name},
                                &variable->field));
        KWI_TRY(kw_field_write(variable->field, &converted));
    }
    if (variable->kind == JOB_RESULT)
        stage->results |= UINT64_C(1) << (variable - job_result(work, 0));
    return cli_locate(stage->node, kw_kernel_bind(stage->kernel, argument->name, variable->field));
}

kw_status job_declare_results(job *work, job_stage *stage)
{
    KWI_TRY(cli_check_map(cli_get(stage->node, "with"), NULL));
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(stage->kernel, i)); i++)
        if (kwi_role_is_result(argument->role))
            KWI_TRY(declare_result(work, stage, argument));
    return KW_OK;
}

static kw_status refuse_unbound(const job *work, cli_node at, const kw_argument_info *argument,
                                const char *name)
{
    const cli_node constants = cli_get(work->root, "constants");
    const bool is_pointer = kwi_role_is_pointer(argument->role);
    const bool is_constant =
        cli_get_exactly(constants, name).yaml || kwi_parse_real(name, &(double){0});
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < work->variable_count; i++)
        if (is_pointer == (work->variables[i].kind != JOB_RESULT))
            kwi_suggestion_offer(&suggestion, work->variables[i].name);
    for (size_t i = 0; !is_pointer && i < cli_count(constants); i++)
        kwi_suggestion_offer(&suggestion, cli_item(constants, i).name);
    return cli_fail(
        at, "the argument '%s' (%s:%d) is not bound: %s '%s' under %s, or name another in 'with'%s",
        argument->name, argument->file, argument->line,
        is_constant ? "it is a pointer, not a number, so add" : "add", name,
        is_pointer ? "'fields' or 'arrays'" : "'constants'",
        suggestion.count ? kwi_suggestion_hint(&suggestion) : "");
}

/* A field really named v_p wins over the past of v, unless v has one. */
static kw_status check_ambiguity(const job *work, cli_node at, const char *name)
{
    KWI_TEXT(root);
    kwi_text_add(&root, name);
    for (int depth = 1; step_forward(&root); depth++) {
        const job_variable *other = job_find(work, root.data);
        if (other && kw_field_describe(other->field)->levels > depth)
            return cli_fail(at, "'%s' is both a field and a past level of '%s': rename one of them",
                            name, other->name);
    }
    return KW_OK;
}

static kw_status bind_pointer(job *work, job_stage *stage, const kw_argument_info *argument)
{
    /* With {a: u}, the argument a_p means u_p. */
    KWI_TEXT(name);
    kwi_text_add(&name, argument->name);
    while (!given_for(stage, kwi_text_string(&name)).yaml && step_forward(&name))
        continue;
    const cli_node given = given_for(stage, kwi_text_string(&name)),
                   at = given.yaml ? given : stage->node;
    const char *suffix = argument->name + (given.yaml ? name.size : 0), *target = "";
    KWI_TRY(cli_text(given, &target));
    kwi_text_truncate(&name, 0);
    kwi_text_printf(&name, "%s%s", target, suffix);
    KWI_TRY(kwi_text_status(&name));
    int level = 0;
    while (!job_find(work, name.data) && step_forward(&name))
        level++;
    job_variable *variable = job_find(work, name.data);
    if (!variable)
        return refuse_unbound(work, at, argument, name.data);
    KWI_TRY(check_ambiguity(work, at, variable->name));
    const int levels = kw_field_describe(variable->field)->levels;
    if (level >= levels)
        return cli_fail(at,
                        "the argument '%s' (%s:%d) is time level %d of '%s', which has only %d: "
                        "give it 'levels: %d'",
                        argument->name, argument->file, argument->line, level, variable->name,
                        levels, level + 1);
    variable->set_up |= (unsigned)(stage->is_setup && kwi_role_is_written(argument->role)) << level;
    return cli_locate(at,
                      kw_kernel_bind_level(stage->kernel, argument->name, variable->field, level));
}

static kw_status set_number(const job *work, kw_kernel *kernel, const kw_argument_info *argument,
                            cli_node node)
{
    const char *text = "";
    int64_t integer = 0;
    double real = 0;
    KWI_TRY(cli_text(node, &text));
    KWI_TRY(cli_real(node, &real));
    if (argument->is_real && work->precision == KW_F32 && isfinite(real) && fabs(real) > FLT_MAX)
        return cli_fail(node, "%s is too large for f32: scale it down, or use 'precision: f64'",
                        text);
    return cli_locate(node, kwi_parse_integer(text, &integer) && integer
                                ? kw_kernel_set_integer(kernel, argument->name, integer)
                                : kw_kernel_set(kernel, argument->name, real));
}

static kw_status bind_scalar(job *work, job_stage *stage, const kw_argument_info *argument)
{
    const cli_node given = given_for(stage, argument->name), at = given.yaml ? given : stage->node;
    const char *name = argument->name;
    KWI_TRY(cli_text(given, &name));
    const job_variable *variable = job_find(work, name);
    const cli_node constant = cli_get_exactly(cli_get(work->root, "constants"), name);
    json_object_set_new(work->constants_used, name, json_true());
    if (variable)
        return cli_locate(at, kw_kernel_bind(stage->kernel, argument->name, variable->field));
    if (constant.yaml || !kwi_is_identifier(name))
        return set_number(work, stage->kernel, argument, constant.yaml ? constant : given);
    if (strcmp(name, "step") != 0 || stage->step_argument)
        return refuse_unbound(work, at, argument, name);
    stage->step_argument = argument->name;
    return kw_kernel_set(stage->kernel, argument->name, 0);
}

kw_status job_bind(job *work, job_stage *stage)
{
    /* Unbinding refuses a name that the kernel does not have. All are bound below. */
    const cli_node with = cli_get(stage->node, "with");
    for (size_t i = 0; i < cli_count(with); i++) {
        KWI_TRY(cli_locate(cli_item(with, i),
                           kw_kernel_bind(stage->kernel, cli_item(with, i).name, NULL)));
        KWI_TRY(cli_require(cli_item(with, i), "u"));
    }
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(stage->kernel, i)); i++) {
        if (kwi_role_is_pointer(argument->role))
            KWI_TRY(bind_pointer(work, stage, argument));
        else if (kwi_role_is_result(argument->role))
            KWI_TRY(declare_result(work, stage, argument));
        else if (argument->role != KW_ROLE_GRID)
            KWI_TRY(bind_scalar(work, stage, argument));
    }
    return KW_OK;
}
