#include "native/rig.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"

#define EACH_COPY(rig, i)                                                                          \
    for (size_t i = 0; (i) < kwi_native_count((rig)->native); (i)++)                               \
        if ((rig)->copies[i].work.handle)

size_t kwi_native_first_alias(const kw_native *native, size_t index)
{
    const kwi_native_argument *arguments = native->arguments;
    size_t first = 0;
    while (arguments[first].field != arguments[index].field ||
           arguments[first].level != arguments[index].level)
        first++;
    return first;
}

static kw_status copy_buffer(kwi_rig *rig, kwi_buffer *target, const kwi_buffer *source)
{
    kwi_device *device = kwi_native_device(rig->native);
    return device->backend->copy(device, target, 0, source, 0, KWI_MIN(target->size, source->size));
}

static kw_status fill(kwi_rig *rig, size_t index)
{
    kwi_rig_copy *copy = &rig->copies[index];
    copy->is_dirty = false;
    if (copy->filling == KWI_SEEDED)
        return kwi_check_seed(&rig->checker, &copy->work, copy->type, 0x9E3779B9U * (index + 1));
    if (copy->filling == KWI_POISONED)
        return kwi_check_poison_all(&rig->checker, &copy->work, copy->type);
    return copy_buffer(rig, &copy->work, &kwi_native_level(rig->native, index)->buffer);
}

static kw_status validate(kwi_rig *rig, size_t index)
{
    const kwi_rig_copy *copy = &rig->copies[index];
    const size_t size = copy->work.size;
    KWI_FREED char *values = malloc(2 * size);
    if (!values)
        return kwi_out_of_memory();
    KWI_TRY(kwi_buffer_move(rig->checker.context, KWI_DOWNLOAD, &copy->work, values, size));
    KWI_TRY(
        kwi_buffer_move(rig->checker.context, KWI_DOWNLOAD, &copy->expected, values + size, size));
    return kwi_validate(&rig->native->arguments[index].validation, copy->type, values,
                        values + size, size / kw_type_size(copy->type));
}

static kw_status compare(kwi_rig *rig, size_t index)
{
    const kw_native *native = rig->native;
    kwi_rig_copy *copy = &rig->copies[index];
    double error = 0;
    KWI_TRY(kwi_check_compare(&rig->checker, &copy->work, &copy->expected, copy->type, &error));
    if (error > 0 && native->arguments[index].validation.method != KWI_BY_NORM)
        return validate(rig, index);
    const double tolerance =
        native->tolerance > 0 && kwi_type_is_floating(copy->type)
            ? native->tolerance
            : kwi_check_tolerance(rig->checker.context->settings, copy->type, copy->type);
    if (isinf(error))
        return kwi_fail(KW_ERROR_CHECK, "an integer differs, or only one of them has left a value "
                                        "unwritten, zero or not finite");
    return error <= tolerance ? KW_OK
                              : kwi_fail(KW_ERROR_CHECK, "the relative error is %.2g", error);
}

/* Where the answer is there before the launch, a candidate that wrote nothing would pass. */
static kw_status take_reference(kwi_rig *rig, size_t index, kw_field *expected)
{
    kwi_rig_copy *copy = &rig->copies[index];
    KWI_TRY(kwi_field_check_level(expected, 0));
    KWI_TRY(kwi_level_to_device(expected, expected->levels, KWI_KEEP_VALUES));
    KWI_TRY(kwi_check_buffer_create(&rig->checker, copy->work.size, &copy->expected));
    KWI_TRY(copy_buffer(rig, &copy->expected, &expected->levels->buffer));
    if (!copy->is_read && !compare(rig, index))
        copy->filling = KWI_POISONED;
    return KW_OK;
}

/* On values that are all zero, most mistakes would give the right answer. */
static kw_status make_copy(kwi_rig *rig, size_t index)
{
    kwi_rig_copy *copy = &rig->copies[index];
    bool is_zero = false;
    KWI_TRY(kwi_check_buffer_create(&rig->checker, rig->native->arguments[index].field->bytes,
                                    &copy->work));
    KWI_TRY(fill(rig, index));
    KWI_TRY(kwi_check_scan(&rig->checker, &copy->work, copy->type, &copy->checksum, &is_zero));
    if (rig->has_reference || copy->is_scratch)
        return KW_OK;
    if (copy->is_written)
        KWI_TRY(kwi_check_buffer_create(&rig->checker, copy->work.size, &copy->expected));
    copy->filling = !copy->is_read                                ? KWI_POISONED
                    : is_zero && kwi_type_is_floating(copy->type) ? KWI_SEEDED
                                                                  : KWI_ORIGINAL;
    if (copy->filling != KWI_SEEDED)
        return KW_OK;
    KWI_TRY(fill(rig, index));
    return kwi_check_scan(&rig->checker, &copy->work, copy->type, &copy->checksum, &is_zero);
}

static kw_status gather_intents(kwi_rig *rig)
{
    const kw_native *native = rig->native;
    double bytes = 0;
    for (size_t i = 0; i < kwi_native_count(native); i++) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, i);
        const kwi_native_argument *argument = &native->arguments[i];
        if (!argument->field)
            continue;
        kwi_rig_copy *copy = &rig->copies[kwi_native_first_alias(native, i)];
        bytes +=
            (double)argument->field->bytes * ((copy == &rig->copies[i]) + parameter->is_written);
        rig->buffers[i] = &copy->work;
        rig->has_reference |= argument->expected != NULL;
        copy->type = argument->field->info.type;
        copy->is_read |= parameter->is_read;
        copy->is_written |= parameter->is_written;
        copy->is_scratch |= parameter->is_scratch;
    }
    const double room = 0.9 * (double)kw_context_free_memory(rig->checker.context);
    return bytes <= room
               ? KW_OK
               : kwi_fail(KW_ERROR_MEMORY, "copies of the arguments need %s, and %s is free",
                          kwi_bytes_label(bytes).text, kwi_bytes_label(room / 0.9).text);
}

kw_status kwi_rig_make(kwi_rig *rig, kw_native *native)
{
    const size_t count = kwi_native_count(native);
    *rig = (kwi_rig){.native = native, .checker = {.context = native->object.context}};
    rig->copies = calloc(count + 1, sizeof *rig->copies);
    rig->buffers = calloc(count + 1, sizeof *rig->buffers);
    if (!rig->copies || !rig->buffers)
        return kwi_out_of_memory();
    KWI_TRY(kwi_native_gather(native));
    KWI_TRY(gather_intents(rig));
    for (size_t i = 0; i < count; i++) {
        const size_t first = kwi_native_first_alias(native, i);
        if (native->arguments[i].field && first == i)
            KWI_TRY(make_copy(rig, i));
        if (native->arguments[i].expected && !rig->copies[first].expected.handle)
            KWI_TRY(take_reference(rig, first, native->arguments[i].expected));
    }
    return KW_OK;
}

void kwi_rig_free(kwi_rig *rig)
{
    for (size_t i = 0; rig->copies && i < kwi_native_count(rig->native); i++) {
        kwi_buffer_free(rig->checker.context, &rig->copies[i].work);
        kwi_buffer_free(rig->checker.context, &rig->copies[i].expected);
    }
    kwi_native_call_free(&rig->call);
    kwi_checker_free(&rig->checker);
    free(rig->copies);
    free(rig->buffers);
    *rig = (kwi_rig){0};
}

/* Puts back what the last launch changed; for a check, also what a launch only writes. */
static kw_status set_stage(kwi_rig *rig, const kwi_point *point, kwi_program *program,
                           bool is_check)
{
    KWI_TRY(kwi_native_call_make(rig->native, point, program, rig->buffers, &rig->call));
    if (kwi_native_call_is_empty(&rig->call))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "its launch has no groups");
    EACH_COPY(rig, i)
    {
        kwi_rig_copy *copy = &rig->copies[i];
        if (copy->is_dirty || (is_check && copy->is_written))
            KWI_TRY(fill(rig, i));
        copy->is_dirty = copy->is_written && copy->is_read;
    }
    return kwi_native_copy_symbols(rig->native, program);
}

static kw_status launch(kwi_rig *rig, const kwi_point *point, kwi_program *program)
{
    kwi_device *device = kwi_native_device(rig->native);
    KWI_TRY(set_stage(rig, point, program, true));
    KWI_TRY(device->backend->launch(device, &rig->call.launch));
    return device->backend->finish(device);
}

/* An output that stays poisoned throughout may be read after all, so it gets its own values back,
 * and `is_vain` says that the launch must be repeated. */
static kw_status keep_as_reference(kwi_rig *rig, bool *is_vain)
{
    *is_vain = false;
    EACH_COPY(rig, i)
    {
        kwi_rig_copy *copy = &rig->copies[i];
        if (copy->expected.handle)
            KWI_TRY(copy_buffer(rig, &copy->expected, &copy->work));
        if (copy->filling != KWI_POISONED)
            continue;
        KWI_TRY(fill(rig, i));
        if (!compare(rig, i)) {
            copy->filling = KWI_ORIGINAL;
            *is_vain = true;
        }
    }
    return KW_OK;
}

static kw_status inspect(kwi_rig *rig, size_t index)
{
    kwi_rig_copy *copy = &rig->copies[index];
    const char *name = kwi_native_parameter(rig->native, index)->name;
    if (copy->is_written) {
        const kw_status status =
            copy->expected.handle && rig->has_reference ? compare(rig, index) : KW_OK;
        return status == KW_ERROR_CHECK
                   ? kwi_fail(status, "its '%s' differs from the reference: %s", name,
                              kw_last_error())
                   : status;
    }
    uint64_t checksum = 0;
    bool is_zero = false;
    KWI_TRY(kwi_check_scan(&rig->checker, &copy->work, copy->type, &checksum, &is_zero));
    return checksum == copy->checksum ? KW_OK
                                      : kwi_fail(KW_ERROR_CHECK, "it changes the input '%s'", name);
}

kw_status kwi_rig_check(kwi_rig *rig, const kwi_point *point, kwi_program *program)
{
    kw_status status = launch(rig, point, program);
    EACH_COPY(rig, i)
    status = status ? status : inspect(rig, i);
    /* There is no telling where a wrong candidate wrote. */
    EACH_COPY(rig, i)
    rig->copies[i].is_dirty |= status != KW_OK;
    for (bool is_vain = !rig->has_reference; !status && is_vain;) {
        KWI_TRY(keep_as_reference(rig, &is_vain));
        status = is_vain ? launch(rig, point, program) : KW_OK;
    }
    rig->has_reference |= !status;
    return status;
}

kw_status kwi_rig_time(kwi_rig *rig, const kwi_point *point, kwi_program *program, double *seconds)
{
    KWI_TRY(set_stage(rig, point, program, false));
    /* What is changed in place may be an index or a flag, which a second launch must not meet. */
    bool may_repeat = true;
    EACH_COPY(rig, i)
    may_repeat &= !rig->copies[i].is_dirty ||
                  (kwi_type_is_floating(rig->copies[i].type) && !rig->copies[i].is_scratch);
    return kwi_check_time(&rig->checker, &rig->call.launch, 1, may_repeat, seconds);
}
