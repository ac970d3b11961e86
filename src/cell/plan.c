/* Planning the launch of a cell function, and describing it. */
#include "cell/kernel.h"
#include "context/listing.h"
#include "context/programs.h"
#include "halo/arguments.h"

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

static kw_status prepare_sums(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_sums *sums = &kernel->arguments[i].sums;
        if (kwi_argument(kernel, i)->role == KW_ROLE_ADD)
            KWI_TRY(kwi_sums_prepare(sums, kernel->bindings[i].field,
                                     kwi_task_adds_exactly(&kernel->task, i),
                                     kernel->task.is_split));
        if (sums->exact)
            kernel->values[i] = &sums->exact->levels->buffer.handle;
    }
    return KW_OK;
}

static kw_status plan(kw_kernel *kernel)
{
    KWI_TRY(kwi_kernel_make_task(kernel));
    KWI_TRY(kwi_kernel_decide(kernel));
    kwi_kernel_take_own_box(kernel);
    KWI_TRY(prepare_sums(kernel));
    KWI_TRY(kwi_call_make(&kernel->call, kernel->object.context, &kernel->task,
                          &kernel->decision->config, kernel->decision->program, kernel->values,
                          kwi_kernel_list(kernel)));
    KWI_TRY(kwi_bindings_prepare(kernel->bindings, kwi_argument_count(kernel)));
    return write_listing(kernel);
}

kw_status kw_kernel_prepare(kw_kernel *kernel)
{
    KWI_REQUIRE(kernel);
    kw_context *context = kernel->object.context;
    if (kernel->generation == context->generation)
        return KW_OK;
    kw_context_pause_recording(context, true);
    const kw_status status = kwi_team_agree(&context->team, plan(kernel));
    kw_context_pause_recording(context, false);
    KWI_TRY(status);
    kernel->generation = context->generation;
    return KW_OK;
}

kw_status kwi_kernel_enqueue(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    return kernel->task.debug ? kwi_team_agree(&context->team, kwi_debug_launch(kernel))
                              : kwi_profile_launch(context, &kernel->work, kernel->call.launches,
                                                   kernel->call.launch_count);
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
