/* Describes a cell function's buffers to the sandbox, and launches candidates on their copies. */
#include "cell/copies.h"

#include <stdlib.h>

enum { LEAST_LAYERS = 2 };

static kw_role role_of(const kwi_cell_copies *copies, size_t index)
{
    return kwi_argument(copies->kernel, index)->role;
}

static size_t copy_bytes(const kwi_cell_copies *copies, size_t index)
{
    const kw_field *field = copies->kernel->bindings[index].field;
    if (kwi_role_is_result(role_of(copies, index)))
        return 2 * sizeof(kwi_scalar);
    if (!copies->task.slots[index].is_on_grid)
        return field->bytes;
    return field->bytes / (size_t)field->layout.extent * (size_t)copies->task.layout.extent;
}

/* Of all copies, or of those that a thinner slab would shrink. */
static double needed_bytes(const kwi_cell_copies *copies, bool on_grid_alone)
{
    double bytes = 0;
    for (size_t i = 0; i < kwi_argument_count(copies->kernel); i++)
        if (copies->kernel->bindings[i].field &&
            (!on_grid_alone || copies->task.slots[i].is_on_grid))
            bytes += (double)copy_bytes(copies, i) * (1 + kwi_role_is_written(role_of(copies, i)));
    return bytes;
}

/* Keeps `layers` of the slowest axis, from where the launch starts. */
static void cut_slab(kwi_cell_copies *copies, int64_t layers)
{
    const kwi_task *whole = &copies->kernel->task;
    kwi_task *slab = &copies->task;
    const int axis = whole->layout.axes - 1;
    const int64_t dropped = whole->layout.size[axis] - layers;
    const int64_t start = KWI_MIN(KWI_MAX(whole->box.first[axis], 0), dropped) & (axis ? -1 : -32);
    *slab = *whole;
    slab->layout.size[axis] = layers;
    slab->layout.extent -= dropped * whole->layout.stride[axis];
    slab->corner[axis] += start;
    slab->box.first[axis] -= start;
    slab->box.count[axis] = KWI_MIN(whole->box.count[axis], layers - slab->box.first[axis]);
    copies->skipped = start * whole->layout.stride[axis];
}

static kw_status fit(kwi_cell_copies *copies)
{
    const kwi_task *whole = &copies->kernel->task;
    const double room = kwi_sandbox_room(&copies->sandbox);
    /* More than this would spend the budget on a handful of candidates. */
    const double plenty = kwi_device_is_cpu(whole->device) ? 1.5e9 : 24e9;
    copies->task = *whole;
    int64_t layers = whole->layout.size[whole->layout.axes - 1];
    while (whole->domain != KWI_OVER_LIST && whole->cell->column_axis != whole->layout.axes - 1 &&
           layers > LEAST_LAYERS &&
           (needed_bytes(copies, false) > room || needed_bytes(copies, true) > plenty)) {
        layers = kwi_power_of_two_above(layers) / 2;
        cut_slab(copies, layers);
    }
    return kwi_box_cells(&copies->task.box)
               ? KW_OK
               : kwi_fail(KW_ERROR_MEMORY,
                          "no slab of its grid that fits the memory holds a cell of its box");
}

static kw_status add_argument(kwi_cell_copies *copies, size_t index)
{
    const kwi_task *task = &copies->task;
    const kwi_binding *binding = &copies->kernel->bindings[index];
    const kw_field *field = binding->field;
    const kw_role role = role_of(copies, index);
    const bool is_result = kwi_role_is_result(role), is_on_grid = task->slots[index].is_on_grid;
    kwi_original original = {
        .name = kwi_argument(copies->kernel, index)->name,
        .type = task->slots[index].type,
        .buffer = is_result ? NULL : &kwi_bound_level(binding)->buffer,
        .size = copy_bytes(copies, index),
        /* Only of an output on the grid is it known which values a launch writes. */
        .is_read = !is_result && (binding->is_read || role != KW_ROLE_OUT || !is_on_grid),
        .is_written = is_result || kwi_role_is_written(role),
        .is_result = is_result,
    };
    if (is_on_grid) {
        original.parts = (size_t)kwi_field_parts(field);
        original.pitch = field->bytes / original.parts;
        original.offset = (size_t)copies->skipped * (original.pitch / (size_t)field->layout.extent);
        original.cells = (kwi_written_cells){&task->layout, &task->box, field->info.components,
                                             kwi_kernel_list(copies->kernel), task->list_type};
    }
    kwi_buffer *copy = NULL;
    KWI_TRY(kwi_sandbox_add(&copies->sandbox, &original, &copy));
    copies->values[index] = &copy->handle;
    return KW_OK;
}

kw_status kwi_cell_copies_make(kwi_cell_copies *copies, kw_kernel *kernel)
{
    const size_t count = kwi_argument_count(kernel);
    *copies = (kwi_cell_copies){
        kernel, .sandbox = {{kernel->object.context}, kernel->task.precision == KW_F32}};
    if (!(copies->values = calloc(count + 1, sizeof *copies->values)))
        return kwi_out_of_memory();
    KWI_TRY(fit(copies));
    copies->task.faults = &kernel->object.context->faults.of_candidates;
    for (size_t i = 0; i < count; i++) {
        copies->values[i] = kernel->values[i];
        if (kernel->bindings[i].field)
            KWI_TRY(add_argument(copies, i));
    }
    return kwi_sandbox_open(&copies->sandbox);
}

void kwi_cell_copies_free(kwi_cell_copies *copies)
{
    kwi_call_free(&copies->call, copies->sandbox.checker.context);
    kwi_sandbox_free(&copies->sandbox);
    free(copies->values);
}

static kw_status make_call(kwi_cell_copies *copies, const kwi_task *task, const kwi_config *config,
                           kwi_program *program)
{
    return kwi_call_make(&copies->call, copies->kernel->object.context, task, config, program,
                         copies->values, kwi_kernel_list(copies->kernel));
}

static kw_status enqueue(void *user)
{
    kwi_cell_copies *copies = user;
    return kwi_call_enqueue(&copies->call, &copies->kernel->object.context->device);
}

kw_status kwi_cell_copies_check(kwi_cell_copies *copies, const kwi_task *task,
                                const kwi_config *config, kwi_program *program)
{
    KWI_TRY(make_call(copies, task, config, program));
    return kwi_sandbox_check(&copies->sandbox, enqueue, copies);
}

kw_status kwi_cell_copies_time(kwi_cell_copies *copies, const kwi_config *config,
                               kwi_program *program, double *seconds)
{
    KWI_TRY(make_call(copies, &copies->task, config, program));
    return kwi_sandbox_time(&copies->sandbox, enqueue, copies, seconds);
}
