/* Preparing a kernel, launching it, and describing the launch. */
#include "cell/kernel.h"
#include "context/listing.h"
#include "context/programs.h"
#include "halo/ghosts.h"

static kw_status write_listing(kw_kernel *kernel)
{
    kwi_decision *decision = kernel->decision;
    if (!kernel->object.context->settings->disassemble_kernels || decision->is_listed)
        return KW_OK;
    KWI_TEXT(text);
    KWI_TRY(kwi_task_emit(&kernel->task, &decision->config, &text));
    kwi_listing_write(kernel->object.context, kernel->cell.name, &text, decision->program);
    decision->is_listed = true;
    return KW_OK;
}

static kw_status plan(kw_kernel *kernel)
{
    KWI_TRY(kwi_kernel_make_task(kernel));
    KWI_TRY(kwi_kernel_decide(kernel));
    kwi_kernel_take_own_box(kernel);
    KWI_TRY(kwi_call_make(&kernel->call, kernel->object.context, &kernel->task,
                          &kernel->decision->config, kernel->decision->program, kernel->values,
                          kwi_kernel_list(kernel)));
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (kernel->bindings[i].field && kernel->bindings[i].needs_ghosts)
            KWI_TRY(kwi_ghosts_prepare(kernel->bindings[i].field));
    return write_listing(kernel);
}

kw_status kw_kernel_prepare(kw_kernel *kernel)
{
    KWI_REQUIRE(kernel);
    kw_context *context = kernel->object.context;
    if (kernel->generation == context->generation)
        return KW_OK;
    KWI_TRY(kwi_team_agree(&context->team, plan(kernel)));
    context->profile.measure_copy = kw_context_measure_copy;
    kernel->generation = context->generation;
    return KW_OK;
}

static kwi_buffer *snapshot_of(kw_kernel *kernel, size_t index)
{
    return kwi_argument(kernel, index)->role == KW_ROLE_SCATTER ? &kernel->bindings[index].snapshot
                                                                : NULL;
}

/* `is_launching` says that the launch follows, so what it replaces need not be fetched, and ghosts
 * from other ranks are left on their way. */
static kw_status gather(kw_kernel *kernel, bool is_launching)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_binding *binding = &kernel->bindings[i];
        if (!binding->field ||
            (!is_launching && binding->use != KWI_KEEP_VALUES && !binding->field->is_wrapping))
            continue;
        kwi_level *level = kwi_bound_level(binding);
        KWI_TRY(kwi_level_to_device(binding->field, level, binding->use));
        if (binding->needs_ghosts)
            KWI_TRY(is_launching ? kwi_ghosts_begin(binding->field, level, snapshot_of(kernel, i),
                                                    &binding->is_awaited)
                                 : kwi_ghosts_refresh(binding->field, level));
    }
    return KW_OK;
}

kw_status kwi_kernel_gather(kw_kernel *kernel)
{
    return gather(kernel, false);
}

kw_status kwi_kernel_await_ghosts(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_binding *binding = &kernel->bindings[i];
        if (binding->is_awaited)
            KWI_TRY(
                kwi_ghosts_await(binding->field, kwi_bound_level(binding), snapshot_of(kernel, i)));
        binding->is_awaited = false;
    }
    return KW_OK;
}

kw_status kwi_kernel_enqueue(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    return kernel->task.debug ? kwi_team_agree(&context->team, kwi_debug_launch(kernel))
                              : kwi_profile_launch(context, &kernel->work, kernel->call.launches,
                                                   kernel->call.launch_count);
}

static kw_status note_writes(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_binding *binding = &kernel->bindings[i];
        const kw_role role = kwi_argument(kernel, i)->role;
        if (kwi_role_is_written(role) || kwi_role_is_result(role))
            kwi_level_changed(binding->field, kwi_bound_level(binding), binding->writes_ghosts);
        if (role == KW_ROLE_SCATTER && binding->needs_ghosts)
            KWI_TRY(
                kwi_ghosts_return(binding->field, kwi_bound_level(binding), &binding->snapshot));
    }
    return KW_OK;
}

kw_status kw_kernel_run(kw_kernel *kernel)
{
    KWI_TRY(kw_kernel_prepare(kernel));
    if (kernel->task.debug)
        KWI_TRY(kwi_debug_poison(kernel));
    KWI_TRY(gather(kernel, true));
    kernel->object.context->counters.launches++;
    const kw_status status =
        kernel->task.is_split ? kwi_kernel_launch_split(kernel) : kwi_kernel_enqueue(kernel);
    const kw_status noted = note_writes(kernel);
    return status ? status : noted;
}

kw_status kw_kernel_describe(kw_kernel *kernel, const kw_kernel_info **info)
{
    KWI_REQUIRE(info);
    KWI_TRY(kw_kernel_prepare(kernel));
    const size_t count = kwi_config_choice_count(&kernel->task);
    for (size_t i = 0; i < count; i++)
        kernel->choices[i] = kwi_config_choice(&kernel->task, &kernel->decision->config, i,
                                               i < KWI_SIZE_COUNT ? &kernel->labels[i] : NULL);
    kernel->info =
        (kw_kernel_info){kernel->cell.name,
                         kwi_box_cells(&kernel->task.launch),
                         kernel->cell_bytes * (double)kwi_box_cells(&kernel->task.launch),
                         kernel->choices,
                         count,
                         kernel->decision->chosen_by};
    *info = &kernel->info;
    return KW_OK;
}

kw_status kw_kernel_show(kw_kernel *kernel, kw_listing listing, const char **text)
{
    KWI_REQUIRE(text);
    KWI_TRY(kw_kernel_prepare(kernel));
    kw_context *context = kernel->object.context;
    const kwi_build_options options = kwi_build_options_of(context);
    kwi_text_free(&kernel->listing);
    KWI_TRY(kwi_task_emit(&kernel->task, &kernel->decision->config, &kernel->listing));
    if (listing != KW_LISTING_SOURCE)
        KWI_TRY(kwi_listing_disassemble(&context->device, &options, kernel->decision->program,
                                        &kernel->listing));
    *text = kwi_text_string(&kernel->listing);
    return KW_OK;
}
