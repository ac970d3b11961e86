/* What a step will do, in words and in figures. */
#include <inttypes.h>

#include "cell/kernel.h"
#include "step/step.h"

kw_kernel *kw_step_kernel(kw_step *step, size_t index)
{
    for (size_t i = 0; step && i < step->operations.count; i++)
        if (step->operations.items[i]->kind == &kwi_cell_launch_kind && index-- == 0)
            return kwi_kernel_of(step->operations.items[i]);
    return NULL;
}

/* The share of a field's cells that the operation takes, on average over all steps. */
static double share_of(const kwi_operation *operation, const kw_field *field)
{
    const double cells = operation->kind == &kwi_cell_launch_kind
                             ? (double)kwi_box_cells(&kwi_kernel_of(operation)->task.launch)
                             : (double)field->info.cells;
    return KWI_MIN(cells / (double)field->info.cells, 1) / (double)operation->period;
}

/* A level must be read if the step reads it before it writes it, and written if the step writes
 * it. One that is written whole before it is read is only a temporary, unless a later step takes it
 * as a past level. */
static double passes_over(const kw_step *step, const kw_field *field, int level)
{
    double read = 0, written = 0;
    bool is_replaced = false, is_temporary = false;
    for (size_t i = 0; i < step->operations.count; i++) {
        const kwi_operation *operation = step->operations.items[i];
        for (const kwi_binding *binding = operation->bindings;
             binding < operation->bindings + operation->count; binding++) {
            if (binding->field != field || binding->level != level)
                continue;
            is_temporary |= binding->is_read && is_replaced && field->info.levels == 1;
            if (binding->is_read && !is_replaced)
                read = KWI_MAX(read, share_of(operation, field));
            if (binding->is_written)
                written = KWI_MAX(written, share_of(operation, field));
            is_replaced |= binding->is_written && binding->covers_interior && read == 0 &&
                           operation->period == 1;
        }
    }
    return is_temporary ? 0 : read + written;
}

static double least_bytes(const kw_step *step)
{
    double bytes = 0;
    for (size_t i = 0; i < step->field_count; i++) {
        const kw_field_info *info = &step->fields[i]->info;
        for (int level = 0; info->grid && level < info->levels; level++)
            bytes += passes_over(step, step->fields[i], level) * (double)info->cells *
                     info->components * (double)kw_type_size(info->type);
    }
    return bytes;
}

static void write_plan(const kw_step *step, kwi_text *text)
{
    for (size_t i = 0; i < step->operations.count; i++) {
        const kwi_operation *operation = step->operations.items[i];
        kwi_text_printf(text, "%zu. ", i + 1);
        if (operation->period > 1)
            kwi_text_printf(text, "every %" PRId64 " steps, ", operation->period);
        operation->kind->describe(operation, text);
        kwi_text_add(text, "\n");
    }
    kwi_fusion_describe(&step->fusion, text);
    if (step->object.context->device.backend->begin_graph && !step->needs_host &&
        !kwi_fusion_depth(&step->fusion))
        kwi_text_printf(text, "Blocks of %" PRId64 " steps are replayed as graphs.\n", step->block);
}

kw_status kw_step_describe(kw_step *step, const kw_step_info **info)
{
    KWI_REQUIRE(info);
    KWI_TRY(kw_step_prepare(step, 0));
    kwi_text_free(&step->plan);
    write_plan(step, &step->plan);
    step->info = (kw_step_info){step->number, KWI_MAX(kwi_fusion_depth(&step->fusion), 1), 0,
                                least_bytes(step), kwi_text_string(&step->plan)};
    const kw_kernel *kernel = NULL;
    for (size_t i = 0; (kernel = kw_step_kernel(step, i)); i++)
        step->info.cells = KWI_MAX(step->info.cells, kwi_box_cells(&kernel->task.launch));
    *info = &step->info;
    return kwi_text_status(&step->plan);
}
