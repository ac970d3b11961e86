/* From what is bound to a kernel to its task: every check of arguments against each other. */
#include <string.h>

#include "cell/access/guard.h"
#include "cell/access/scalars.h"
#include "cell/dispatch/images.h"
#include "cell/domain.h"
#include "cell/table_macros.h"
#include "context/programs.h"
#include "launch/step_number.h"

/* Beyond this many values, a dispatch's arithmetic may pass 2^31. */
static const int64_t narrow_limit = INT32_MAX - (1 << 27);

static kw_status check_bound(const kw_kernel *kernel, size_t index)
{
    const kwi_binding *binding = &kernel->bindings[index];
    const kw_role role = kwi_argument(kernel, index)->role;
    if (binding->field)
        return kwi_field_check_level(binding->field, binding->level)
                   ? kwi_fail_argument(kernel, index, "cannot be used: %s", kw_last_error())
                   : KW_OK;
    const kwi_cell_argument *named = &kernel->arguments[index];
    if (named->levels_had)
        return kwi_fail_argument(kernel, index,
                                 "is time level %d, but its field has only %d: give it %d levels",
                                 named->depth, named->levels_had, named->depth + 1);
    if (kwi_role_is_pointer(role))
        return kwi_fail_argument(kernel, index, "is not bound: give it a field or an array");
    /* A recorded launch may get its scalars later. */
    if (!binding->has_value && !binding->counts_steps &&
        !kw_context_recording(kernel->object.context) &&
        (role == KW_ROLE_SCALAR || role == KW_ROLE_CONST))
        return kwi_fail_argument(kernel, index, "is not bound: set it to a number");
    return KW_OK;
}

static kw_status resolve_precision(const kw_kernel *kernel, kwi_task *task)
{
    int precision = kernel->precision;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kw_argument_info *argument = kwi_argument(kernel, i);
        const kw_field *field = kernel->bindings[i].field;
        if (!field || !kwi_role_is_pointer(argument->role) ||
            !(argument->is_real || argument->is_stored))
            continue;
        task->stores_half |= argument->is_stored && field->info.type == KW_F16;
        if (precision == KWI_UNSET && field->info.type <= KW_F64)
            precision = (int)field->info.type;
    }
    task->precision = precision == KW_F64 ? KW_F64 : KW_F32;
    const kw_device_info *device = &task->device->record.info;
    const kwi_token *use = kernel->cell.first_double;
    if (device->has_double || (task->precision != KW_F64 && !use))
        return KW_OK;
    const kw_status status = kwi_fail(
        KW_ERROR_UNSUPPORTED, "'%s' needs f64, which %s (%s) lacks: use f32, or another device",
        kernel->cell.name, device->id, device->name);
    return use ? kwi_locate(status, use->file, use->line) : status;
}

/* A result that the caller has not bound gets an array of its own. */
static kw_status provide_result(kw_kernel *kernel, size_t index, kw_type type)
{
    kwi_binding *binding = &kernel->bindings[index];
    if (binding->field &&
        (!kernel->arguments[index].is_provided || binding->field->info.type == type))
        return KW_OK;
    kw_field *array = NULL;
    const char *name = kwi_argument(kernel, index)->name;
    KWI_TRY(kw_array_create(kernel->object.context,
                            &(kw_array_params){.type = type, .length = 1, .name = name}, &array));
    const kw_status status = kw_kernel_bind(kernel, name, array);
    kernel->arguments[index].is_provided = true;
    kw_field_disown(array);
    return status;
}

static kw_status resolve_slot(kw_kernel *kernel, size_t index)
{
    const kw_argument_info *argument = kwi_argument(kernel, index);
    kwi_binding *binding = &kernel->bindings[index];
    kwi_slot *slot = &kernel->slots[index];
    *slot = (kwi_slot){.type = kwi_task_declared_type(&kernel->task, index)};
    if (kwi_role_is_result(argument->role))
        KWI_TRY(provide_result(kernel, index, slot->type));
    const kw_field *field = binding->field;
    if (binding->counts_steps) {
        kw_context *context = kernel->object.context;
        slot->counts_steps = kernel->operation.reads_step_number = true;
        slot->is_on_device = kwi_step_number_is_on_device(&context->device);
        slot->type = slot->is_on_device ? KW_I64 : slot->type;
        kernel->values[index] = slot->is_on_device ? &context->step_table.entry
                                                   : kwi_binding_scalar(binding, slot->type);
        return kwi_step_table_prepare(context);
    }
    if (!field) {
        kwi_scalar *value = kwi_binding_scalar(binding, slot->type);
        kernel->values[index] =
            argument->role == KW_ROLE_GRID ? (void *)&kernel->arguments[index].other_grid : value;
        slot->constant.bits = argument->role == KW_ROLE_CONST ? value->bits : 0;
        return KW_OK;
    }
    kernel->values[index] = &kwi_bound_level(binding)->buffer.handle;
    slot->is_on_device = argument->role == KW_ROLE_SCALAR;
    slot->components = field->info.grid ? field->info.components : 0;
    slot->is_aos = field->layout.order == KW_AOS;
    slot->length = field->layout.extent * field->info.components;
    const kw_type type = field->info.type;
    /* A scalar is converted as it is read, where nothing but precision can be lost. */
    if (slot->is_on_device && type != KW_F16 && kwi_type_is_floating(slot->type))
        slot->type = type;
    if (slot->type == type)
        return KW_OK;
    return kwi_fail_argument(
        kernel, index, "is %s%s, but %s is %s: %s", argument->is_real ? "real, which here is " : "",
        kw_type_name(slot->type), field->label, kw_type_name(type),
        type == KW_F16 ? "declare it kw_stored, and use kw_load and kw_store" : "make them agree");
}

static void resolve_traffic(kw_kernel *kernel, size_t index)
{
    kwi_task *task = &kernel->task;
    kwi_binding *binding = &kernel->bindings[index];
    const kw_argument_info *argument = kwi_argument(kernel, index);
    const kw_field *field = binding->field;
    const bool is_on_grid = kernel->slots[index].is_on_grid;
    const bool is_other_shape = kernel->slots[index].is_other_shape;
    const kw_box interior =
        is_other_shape
            ? kwi_interior(kwi_field_whole(field))
            : (kw_box){{0}, {task->grid_size[0], task->grid_size[1], task->grid_size[2]}};
    const bool in_ghosts = kernel->cells ? kernel->cells->has_ghosts || is_other_shape
                                         : !kwi_box_contains(&interior, &task->launch);
    const kw_role role = argument->role;
    binding->covers_interior =
        is_on_grid && !kernel->cells && kwi_box_contains(&task->launch, &interior);
    binding->is_written = kwi_role_is_written(role) || kwi_role_is_result(role);
    const kwi_touch *touch = &kernel->arguments[index].touch;
    binding->is_read = role == KW_ROLE_SCALAR || touch->reads_old_values;
    binding->scatters = role == KW_ROLE_SCATTER;
    uint64_t crossing = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        crossing |= touch->crossing[face];
    const bool reads_ghosts = binding->is_read && crossing && (touch->leaves_cell || in_ghosts);
    binding->needs_ghosts =
        field->has_filled_edge && role != KW_ROLE_ADD && (reads_ghosts || binding->scatters);
    if (binding->needs_ghosts || role == KW_ROLE_ADD)
        kwi_field_want_ghosts(binding->field,
                              role != KW_ROLE_ADD && touch->is_by_offsets ? touch->crossing : NULL,
                              role == KW_ROLE_ADD || touch->is_by_offsets);
    binding->writes_ghosts =
        in_ghosts || binding->scatters || role == KW_ROLE_ADD || task->cell->column_axis >= 0;
    binding->replaces_cells = is_on_grid && binding->is_written && !binding->is_read &&
                              !touch->may_skip_writes && role <= KW_ROLE_INOUT &&
                              (task->cell->column_axis < 0 || argument->is_trusted);
    binding->use = binding->replaces_cells && binding->covers_interior ? KWI_REPLACE_INTERIOR
                                                                       : KWI_KEEP_VALUES;
    /* Ghosts that other cells of this launch read must not change under them. */
    if (binding->ghosts_are_read && binding->is_written && is_on_grid && !binding->needs_ghosts &&
        !binding->writes_ghosts && !task->debug)
        kernel->slots[index].images = kwi_images_of(field);
    binding->stores_ghosts = kernel->slots[index].images.components;

    task->is_wide |= field->layout.extent * field->info.components > narrow_limit;
    for (int level = 0; level < field->info.levels && is_on_grid; level++)
        task->is_aligned &= !field->is_wrapping && !field->levels[level].buffer.borrowed;
    const int passes = binding->is_read && binding->is_written ? 2 : 1;
    if (is_on_grid || is_other_shape)
        kernel->cell_bytes +=
            passes * field->info.components * (double)kw_type_size(field->info.type);
}

kw_status kwi_kernel_make_task(kw_kernel *kernel)
{
    kw_context *context = kernel->object.context;
    const kwi_build_options options = kwi_build_options_of(context);
    kwi_task *task = &kernel->task;
    *task = (kwi_task){.device = &context->device,
                       .cell = &kernel->cell,
                       .slots = kernel->slots,
                       .macros = kernel->macros,
                       .macro_count = kernel->macro_count,
                       .options = options.extra,
                       .deterministic = options.deterministic,
                       .flush_denormals = options.flush_denormals,
                       .debug = context->settings->debug,
                       .is_aligned = true};
    KWI_TRY(kwi_table_extend_task(context, task));
    const size_t count = kwi_argument_count(kernel);
    for (size_t i = 0; i < count; i++)
        KWI_TRY(check_bound(kernel, i));
    KWI_TRY(resolve_precision(kernel, task));
    for (size_t i = 0; i < count; i++) {
        KWI_TRY(resolve_slot(kernel, i));
    }
    const kw_grid *grid = NULL;
    KWI_TRY(kwi_resolve_domain(kernel, &grid));
    task->is_wide = KWI_MAX(grid->layout.extent, kwi_box_cells(&task->launch)) > narrow_limit;
    task->is_wide |= task->device->record.prefers_wide_indices && task->domain != KWI_OVER_LIST;
    KWI_TRY(kwi_kernel_judge_with_scalars(kernel));
    KWI_TRY(kwi_guards_prepare(kernel));
    kernel->operation.needs_host = task->debug || task->is_split;
    kernel->cell_bytes = 0;
    kernel->work = (kwi_work){kernel->cell.name, (double)kwi_box_cells(&task->box), 0};
    for (size_t i = 0; i < count; i++)
        if (kernel->bindings[i].field)
            resolve_traffic(kernel, i);
    return KW_OK;
}

void kwi_kernel_take_own_box(kw_kernel *kernel)
{
    if (kernel->task.is_split)
        kernel->task.box = kernel->own_box;
    kernel->work.cells = (double)kwi_box_cells(&kernel->task.box);
    kernel->work.bytes = kernel->work.cells * kernel->cell_bytes;
}
