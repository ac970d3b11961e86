#include "cell/scratch.h"

#include <math.h>
#include <stdlib.h>

#include "context/memory.h"

enum { LEAST_LAYERS = 2 };

static kw_role role_of(const kwi_scratch *scratch, size_t index)
{
    return kwi_argument(scratch->kernel, index)->role;
}

/* An output field is the one kind of buffer that a launch does not read. */
static bool is_output(const kwi_scratch *scratch, size_t index)
{
    return role_of(scratch, index) == KW_ROLE_OUT && scratch->task.slots[index].is_on_grid;
}

static size_t copy_bytes(const kwi_scratch *scratch, size_t index)
{
    const kw_field *field = scratch->kernel->bindings[index].field;
    if (kwi_role_is_result(role_of(scratch, index)))
        return sizeof scratch->copies->result;
    if (!scratch->task.slots[index].is_on_grid)
        return field->bytes;
    return field->bytes / (size_t)field->layout.extent * (size_t)scratch->task.layout.extent;
}

/* Of all copies, or of those that a thinner slab would shrink. */
static double needed_bytes(const kwi_scratch *scratch, bool on_grid_alone)
{
    double bytes = 0;
    for (size_t i = 0; i < kwi_argument_count(scratch->kernel); i++)
        if (scratch->kernel->bindings[i].field &&
            (!on_grid_alone || scratch->task.slots[i].is_on_grid))
            bytes +=
                (double)copy_bytes(scratch, i) * (1 + kwi_role_is_written(role_of(scratch, i)));
    return bytes;
}

/* Keeps `layers` of the slowest axis, from where the launch starts. */
static void cut_slab(kwi_scratch *scratch, int64_t layers)
{
    const kwi_task *whole = &scratch->kernel->task;
    kwi_task *slab = &scratch->task;
    const int axis = whole->layout.axes - 1;
    const int64_t dropped = whole->layout.size[axis] - layers;
    const int64_t start = KWI_MIN(KWI_MAX(whole->box.first[axis], 0), dropped) & (axis ? -1 : -32);
    *slab = *whole;
    slab->layout.size[axis] = layers;
    slab->layout.extent -= dropped * whole->layout.stride[axis];
    slab->corner[axis] += start;
    slab->box.first[axis] -= start;
    slab->box.count[axis] = KWI_MIN(whole->box.count[axis], layers - slab->box.first[axis]);
    scratch->skipped = start * whole->layout.stride[axis];
}

static kw_status fit(kwi_scratch *scratch)
{
    const kwi_task *whole = &scratch->kernel->task;
    const double room = 0.9 * (double)kw_context_free_memory(scratch->checker.context);
    /* More than this would spend the budget on a handful of candidates. */
    const double plenty = kwi_device_is_cpu(whole->device) ? 1.5e9 : 24e9;
    scratch->task = *whole;
    int64_t layers = whole->layout.size[whole->layout.axes - 1];
    while (whole->domain != KWI_OVER_LIST && layers > LEAST_LAYERS &&
           (needed_bytes(scratch, false) > room || needed_bytes(scratch, true) > plenty)) {
        layers = kwi_power_of_two_above(layers) / 2;
        cut_slab(scratch, layers);
    }
    if (needed_bytes(scratch, false) > room || !kwi_box_cells(&scratch->task.box))
        return kwi_fail(KW_ERROR_MEMORY, "its scratch copies need %s, and %s is free",
                        kwi_bytes_label(needed_bytes(scratch, false)).text,
                        kwi_bytes_label(room / 0.9).text);
    return KW_OK;
}

static kw_status restore(kwi_scratch *scratch, size_t index)
{
    kwi_copy *copy = &scratch->copies[index];
    const kwi_binding *binding = &scratch->kernel->bindings[index];
    const kw_field *field = binding->field;
    copy->is_dirty = false;
    if (copy->is_seeded)
        return kwi_check_seed(&scratch->checker, &copy->work, field->info.type,
                              0x9E3779B9U * (index + 1));
    kwi_device *device = &scratch->checker.context->device;
    if (!field->bytes)
        return device->backend->zero(device, &copy->work);
    const size_t parts = (size_t)kwi_field_parts(field), size = copy->work.size / parts;
    const size_t cell = field->bytes / parts / (size_t)field->layout.extent;
    const size_t skipped =
        scratch->task.slots[index].is_on_grid ? (size_t)scratch->skipped * cell : 0;
    for (size_t part = 0; part < parts; part++)
        KWI_TRY(device->backend->copy(device, &copy->work, part * size,
                                      &kwi_bound_level(binding)->buffer,
                                      part * (field->bytes / parts) + skipped, size));
    return KW_OK;
}

/* On values that are all zero, most mistakes would give the right answer. */
static kw_status make_copy(kwi_scratch *scratch, size_t index)
{
    kwi_copy *copy = &scratch->copies[index];
    kw_context *context = scratch->checker.context;
    const kw_type type = scratch->task.slots[index].type;
    KWI_TRY(kwi_check_buffer_create(&scratch->checker, copy_bytes(scratch, index), &copy->work));
    scratch->values[index] = &copy->work.handle;
    if (kwi_role_is_result(role_of(scratch, index)))
        return context->device.backend->zero(&context->device, &copy->work);
    if (kwi_role_is_written(role_of(scratch, index)))
        KWI_TRY(kwi_check_buffer_create(&scratch->checker, copy->work.size, &copy->expected));
    bool is_zero = false;
    KWI_TRY(restore(scratch, index));
    KWI_TRY(kwi_check_scan(&scratch->checker, &copy->work, type, &copy->checksum, &is_zero));
    if (!is_zero || !kwi_type_is_floating(type) || is_output(scratch, index))
        return KW_OK;
    copy->is_seeded = true;
    KWI_TRY(restore(scratch, index));
    return kwi_check_scan(&scratch->checker, &copy->work, type, &copy->checksum, &is_zero);
}

kw_status kwi_scratch_make(kwi_scratch *scratch, kw_kernel *kernel)
{
    const size_t count = kwi_argument_count(kernel);
    *scratch = (kwi_scratch){.kernel = kernel, .checker = {.context = kernel->object.context}};
    scratch->copies = calloc(count + 1, sizeof *scratch->copies);
    scratch->values = calloc(count + 1, sizeof *scratch->values);
    if (!scratch->copies || !scratch->values)
        return kwi_out_of_memory();
    KWI_TRY(fit(scratch));
    for (size_t i = 0; i < count; i++) {
        scratch->values[i] = kernel->values[i];
        if (kernel->bindings[i].field)
            KWI_TRY(make_copy(scratch, i));
    }
    return KW_OK;
}

void kwi_scratch_free(kwi_scratch *scratch)
{
    kw_context *context = scratch->checker.context;
    for (size_t i = 0; scratch->copies && i < kwi_argument_count(scratch->kernel); i++) {
        kwi_buffer_free(context, &scratch->copies[i].work);
        kwi_buffer_free(context, &scratch->copies[i].expected);
    }
    kwi_call_free(&scratch->call, context);
    kwi_checker_free(&scratch->checker);
    free(scratch->copies);
    free(scratch->values);
}

/* Puts back what the last launch changed, and readies the next. */
static kw_status set_stage(kwi_scratch *scratch, const kwi_task *task, const kwi_config *config,
                           kwi_program *program, bool poisons)
{
    kw_kernel *kernel = scratch->kernel;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_copy *copy = &scratch->copies[i];
        if (copy->is_dirty)
            KWI_TRY(restore(scratch, i));
        copy->is_dirty = copy->expected.handle && !is_output(scratch, i);
        if (poisons && is_output(scratch, i))
            KWI_TRY(kwi_check_poison(&scratch->checker, &copy->work, task->slots[i].type,
                                     kernel->bindings[i].field->info.components, &task->layout,
                                     &task->box, kwi_kernel_list(kernel), task->list_type));
    }
    return kwi_call_make(&scratch->call, scratch->checker.context, task, config, program,
                         scratch->values, kwi_kernel_list(kernel));
}

kw_status kwi_scratch_expect(kwi_scratch *scratch, const kwi_task *task, const kwi_config *config,
                             kwi_program *program)
{
    kw_context *context = scratch->checker.context;
    kwi_device *device = &context->device;
    KWI_TRY(set_stage(scratch, task, config, program, true));
    KWI_TRY(kwi_call_enqueue(&scratch->call, device));
    for (size_t i = 0; i < kwi_argument_count(scratch->kernel); i++) {
        kwi_copy *copy = &scratch->copies[i];
        if (copy->expected.handle)
            KWI_TRY(
                device->backend->copy(device, &copy->expected, 0, &copy->work, 0, copy->work.size));
        if (kwi_role_is_result(role_of(scratch, i)))
            KWI_TRY(kwi_buffer_move(context, KWI_DOWNLOAD, &copy->work, copy->result,
                                    sizeof copy->result));
    }
    return kw_context_wait(context);
}

static kw_status compare_result(kwi_scratch *scratch, size_t index, double *error)
{
    kwi_copy *copy = &scratch->copies[index];
    const kw_type type = scratch->task.slots[index].type;
    kwi_scalar found[2];
    KWI_TRY(
        kwi_buffer_move(scratch->checker.context, KWI_DOWNLOAD, &copy->work, found, sizeof found));
    const double value = kwi_type_load(type, found, 0),
                 expected = kwi_type_load(type, copy->result, 0);
    if (!kwi_type_is_floating(type))
        *error = found[0].bits == copy->result[0].bits ? 0 : INFINITY;
    else if (value == expected || (isnan(value) && isnan(expected)))
        *error = 0;
    else
        *error =
            fabs(value - expected) / fmax(fabs(expected), kwi_type_load(type, copy->result, 1));
    return KW_OK;
}

static kw_status compare(kwi_scratch *scratch, size_t index)
{
    kwi_copy *copy = &scratch->copies[index];
    const kw_type type = scratch->task.slots[index].type;
    const char *name = kwi_argument(scratch->kernel, index)->name;
    double error = 0;
    if (copy->expected.handle) {
        KWI_TRY(kwi_check_compare(&scratch->checker, &copy->work, &copy->expected, type, &error));
    } else if (kwi_role_is_result(role_of(scratch, index))) {
        KWI_TRY(compare_result(scratch, index, &error));
    } else if (copy->work.handle) {
        uint64_t checksum = 0;
        bool is_zero = false;
        KWI_TRY(kwi_check_scan(&scratch->checker, &copy->work, type, &checksum, &is_zero));
        if (checksum != copy->checksum)
            return kwi_fail(KW_ERROR_CHECK, "it changes the input '%s'", name);
    }
    if (error <=
        kwi_check_tolerance(scratch->checker.context->settings, type, scratch->task.precision))
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK, "its '%s' differs from the plain variant's by %.2g", name,
                    error);
}

kw_status kwi_scratch_check(kwi_scratch *scratch, const kwi_config *config, kwi_program *program)
{
    KWI_TRY(set_stage(scratch, &scratch->task, config, program, true));
    const size_t count = kwi_argument_count(scratch->kernel);
    kw_status status = kwi_call_enqueue(&scratch->call, &scratch->checker.context->device);
    for (size_t i = 0; i < count && !status; i++)
        status = compare(scratch, i);
    /* There is no telling where a wrong candidate wrote. */
    for (size_t i = 0; i < count && status; i++)
        scratch->copies[i].is_dirty =
            scratch->copies[i].work.handle && !kwi_role_is_result(role_of(scratch, i));
    return status;
}

kw_status kwi_scratch_time(kwi_scratch *scratch, const kwi_config *config, kwi_program *program,
                           double *seconds)
{
    KWI_TRY(set_stage(scratch, &scratch->task, config, program, false));
    /* An integer that is changed in place may be an index, which repeats could run away with. */
    bool may_repeat = true;
    for (size_t i = 0; i < kwi_argument_count(scratch->kernel); i++)
        may_repeat &=
            !scratch->copies[i].is_dirty || kwi_type_is_floating(scratch->task.slots[i].type);
    return kwi_check_time(&scratch->checker, scratch->call.launches, scratch->call.launch_count,
                          may_repeat, seconds);
}
