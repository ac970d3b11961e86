/* The launch of a cell function as an operation. A step records a copy of the whole kernel, which
 * shares the text of the original but has its own arguments and plan. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cell/access/guard.h"
#include "cell/access/judge.h"
#include "cell/kernel.h"
#include "cell/levels.h"
#include "halo/arguments.h"
#include "launch/step_number.h"

static bool is_step_number(const kw_kernel *kernel, size_t index)
{
    const kw_argument_info *argument = kwi_argument(kernel, index);
    const kwi_binding *binding = &kernel->bindings[index];
    return argument->role == KW_ROLE_SCALAR && strcmp(argument->name, "step") == 0 &&
           !binding->field && !binding->has_value;
}

static kw_status keep(kwi_operation *operation, kwi_operation **copy)
{
    kw_kernel *kernel = kwi_kernel_of(operation), *made = NULL;
    /* This refuses wrong bindings at the call that made the mistake, and gives the results their
     * arrays, which the copy must share. */
    kernel->generation = 0;
    KWI_TRY(kwi_team_agree(&operation->context->team, kwi_kernel_make_task(kernel)));
    const kw_status status = kwi_kernel_copy(kernel, &made);
    *copy = made ? &made->operation : NULL;
    if (status || !made)
        return status;
    for (size_t i = 0; i < operation->count; i++)
        made->bindings[i].counts_steps = is_step_number(made, i);
    return KW_OK;
}

static void free_copy(kwi_operation *copy)
{
    kwi_object_release(kwi_kernel_of(copy));
}

static void notice(kwi_operation *copy, size_t index)
{
    kw_kernel *kernel = kwi_kernel_of(copy);
    if (kwi_argument(kernel, index)->role == KW_ROLE_CONST || kernel->slots[index].counts_steps ||
        kernel->arguments[index].is_relied_on)
        kernel->generation = 0;
}

static kw_status prepare(kwi_operation *operation)
{
    return kw_kernel_prepare(kwi_kernel_of(operation));
}

static kw_status pass_step_number(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    kwi_step_table_seek(context);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_binding *binding = &kernel->bindings[i];
        if (!binding->counts_steps)
            continue;
        const kw_status status =
            kwi_binding_set_number(binding, context, kwi_task_declared_type(&kernel->task, i),
                                   (kwi_value){.integer = context->step_number});
        binding->has_value = false;
        KWI_TRY(kwi_blame_argument(kernel, i, status));
    }
    return KW_OK;
}

static kw_status each_sum(kw_kernel *kernel, kw_status (*act)(kwi_sums *, kw_field *, kwi_level *))
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (kernel->arguments[i].sums.entry)
            KWI_TRY(act(&kernel->arguments[i].sums, kernel->bindings[i].field,
                        kwi_bound_level(&kernel->bindings[i])));
    return KW_OK;
}

static kw_status launch(kw_kernel *kernel)
{
    KWI_TRY(each_sum(kernel, kwi_sums_begin));
    KWI_TRY(kernel->task.is_split ? kwi_kernel_launch_split(kernel) : kwi_kernel_enqueue(kernel));
    return each_sum(kernel, kwi_sums_finish);
}

static kw_status run(kwi_operation *operation)
{
    kw_kernel *kernel = kwi_kernel_of(operation);
    if (operation->reads_step_number)
        KWI_TRY(pass_step_number(kernel));
    KWI_TRY(kwi_levels_before_launch(kernel));
    KWI_TRY(kwi_bindings_gather(operation->bindings, operation->count, true));
    operation->context->counters.launches++;
    operation->context->faults.is_possible |=
        kernel->must_track || kwi_task_guards(&kernel->task, false);
    const kw_status status =
        kernel->must_track ? kwi_launch_tracked(kernel, launch) : launch(kernel);
    const kw_status noted = kwi_bindings_note_writes(operation->bindings, operation->count);
    kwi_levels_after_launch(kernel);
    return status ? status : noted;
}

static void describe(const kwi_operation *operation, kwi_text *text)
{
    static const char *const domains[] = {"the interior", "a box", "a list"};
    kw_kernel *kernel = kwi_kernel_of(operation);
    const int64_t cells = kwi_box_cells(&kernel->task.launch);
    kwi_text_printf(text, "launch '%s' on %s, %" PRId64 " cell%s", kernel->cell.name,
                    domains[kernel->task.domain], cells, cells == 1 ? "" : "s");
    for (size_t i = 0; i < operation->count; i++)
        if (operation->bindings[i].stores_ghosts)
            kwi_text_printf(text, "; it stores the ghosts of '%s'", kwi_argument(kernel, i)->name);
    for (size_t i = 0; i < operation->count; i++)
        if (kernel->slots[i].guard)
            kwi_text_printf(text, "; the indices of '%s' are checked as it runs",
                            kwi_argument(kernel, i)->name);
    const kwi_analysis *analysis = NULL;
    text->failed |= kwi_kernel_analysis(kernel, &analysis) != KW_OK;
    if (!text->failed)
        kwi_analysis_describe(analysis, &kernel->cell.signature, "\n     ", text);
}

const kwi_operation_kind kwi_cell_launch_kind = {keep, free_copy, notice, prepare, run, describe};

kw_status kw_kernel_run(kw_kernel *kernel)
{
    KWI_REQUIRE(kernel);
    kernel->operation.kind = &kwi_cell_launch_kind;
    return kwi_operation_submit(&kernel->operation);
}
