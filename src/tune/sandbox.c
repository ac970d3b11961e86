/* Fills the sandbox's copies so that a wrong candidate cannot pass, and compares what it leaves.
 *
 * Outputs are poisoned, since one that wrote nothing would otherwise inherit the last answer.
 * Inputs that are all zero are seeded with noise, since on zeros most mistakes give the right
 * answer. Inputs carry a checksum, which catches stray writes. */
#include "tune/sandbox.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"

#define EACH_COPY(copy) for (kwi_copy * (copy) = sandbox->copies; (copy); (copy) = (copy)->next)

kw_status kwi_sandbox_add(kwi_sandbox *sandbox, const kwi_original *original, kwi_buffer **copy)
{
    kwi_copy **link = &sandbox->copies;
    while (*link && !(original->buffer && (*link)->original.buffer == original->buffer &&
                      (*link)->original.size == original->size))
        link = &(*link)->next;
    if (!*link) {
        if (!(*link = calloc(1, sizeof **link)))
            return kwi_out_of_memory();
        (*link)->original = *original;
    }
    kwi_original *merged = &(*link)->original;
    merged->is_read |= original->is_read;
    merged->is_written |= original->is_written;
    merged->is_scratch |= original->is_scratch;
    merged->answer = merged->answer ? merged->answer : original->answer;
    sandbox->has_reference |= original->answer != NULL;
    *copy = &(*link)->work;
    return KW_OK;
}

static kw_status copy_buffer(kwi_sandbox *sandbox, kwi_buffer *target, const kwi_buffer *source)
{
    kwi_device *device = &sandbox->checker.context->device;
    return device->backend->copy(device, target, 0, source, 0, KWI_MIN(target->size, source->size));
}

static kw_status restore(kwi_sandbox *sandbox, kwi_copy *copy)
{
    const kwi_original *original = &copy->original;
    kwi_device *device = &sandbox->checker.context->device;
    copy->is_dirty = false;
    if (copy->filling == KWI_SEEDED) {
        uint64_t place = 1;
        for (const kwi_copy *other = sandbox->copies; other != copy; other = other->next)
            place++;
        return kwi_check_seed(&sandbox->checker, &copy->work, original->type, 0x9E3779B9U * place);
    }
    if (!original->buffer || !original->size)
        return device->backend->zero(device, &copy->work);
    const size_t parts = KWI_MAX(original->parts, 1), size = original->size / parts;
    for (size_t part = 0; part < parts; part++)
        KWI_TRY(device->backend->copy(device, &copy->work, part * size, original->buffer,
                                      original->offset + part * original->pitch, size));
    return KW_OK;
}

static kw_status poison(kwi_sandbox *sandbox, kwi_copy *copy)
{
    return kwi_check_poison(&sandbox->checker, &copy->work, copy->original.type,
                            &copy->original.cells);
}

static kw_status download_both(kwi_sandbox *sandbox, kwi_copy *copy, void *found, void *expected)
{
    kw_context *context = sandbox->checker.context;
    KWI_TRY(kwi_buffer_move(context, KWI_DOWNLOAD, &copy->work, found, copy->work.size));
    return kwi_buffer_move(context, KWI_DOWNLOAD, &copy->expected, expected, copy->work.size);
}

static kw_status validate(kwi_sandbox *sandbox, kwi_copy *copy)
{
    const size_t size = copy->work.size;
    const kw_type type = copy->original.type;
    KWI_FREED char *values = malloc(2 * size);
    KWI_TRY(values ? download_both(sandbox, copy, values, values + size) : kwi_out_of_memory());
    return kwi_validate(&copy->original.validation, type, values, values + size,
                        size / kw_type_size(type));
}

/* A sum may cancel, so its error is measured against the magnitudes of its terms. */
static kw_status compare_result(kwi_sandbox *sandbox, kwi_copy *copy, double *error)
{
    const kw_type type = copy->original.type;
    kwi_scalar found[2], wanted[2];
    KWI_TRY(download_both(sandbox, copy, found, wanted));
    const double value = kwi_type_load(type, found, 0), expected = kwi_type_load(type, wanted, 0);
    if (!kwi_type_is_floating(type))
        *error = found[0].bits == wanted[0].bits ? 0 : INFINITY;
    else if (value == expected || (isnan(value) && isnan(expected)))
        *error = 0;
    else
        *error = fabs(value - expected) / fmax(fabs(expected), kwi_type_load(type, wanted, 1));
    return KW_OK;
}

static double tolerance_of(const kwi_sandbox *sandbox, kw_type type)
{
    const kw_settings *settings = sandbox->checker.context->settings;
    if (!kwi_type_is_floating(type))
        return 0;
    if (sandbox->tolerance > 0)
        return sandbox->tolerance;
    if (settings->tune_tolerance >= 0 || settings->deterministic)
        return fmax(settings->tune_tolerance, 0);
    return type == KW_F16 ? 2e-3 : type == KW_F32 || sandbox->is_single ? 1e-4 : 1e-10;
}

static kw_status compare(kwi_sandbox *sandbox, kwi_copy *copy)
{
    const kwi_original *original = &copy->original;
    double error = 0;
    KWI_TRY(original->is_result ? compare_result(sandbox, copy, &error)
                                : kwi_check_compare(&sandbox->checker, &copy->work, &copy->expected,
                                                    original->type, &error));
    if (error > 0 && original->validation.method != KWI_BY_NORM)
        return validate(sandbox, copy);
    if (!isfinite(error))
        return kwi_fail(KW_ERROR_CHECK, "an integer differs, or only one of them has left a value "
                                        "unwritten, zero or not finite");
    return error <= tolerance_of(sandbox, original->type)
               ? KW_OK
               : kwi_fail(KW_ERROR_CHECK, "the relative error is %.2g", error);
}

static kw_status open_copy(kwi_sandbox *sandbox, kwi_copy *copy)
{
    const kwi_original *original = &copy->original;
    kwi_checker *checker = &sandbox->checker;
    const bool makes_reference = !sandbox->has_reference && !original->is_scratch;
    bool is_zero = false;
    KWI_TRY(kwi_check_buffer_create(checker, original->size, &copy->work));
    if (original->answer || (makes_reference && original->is_written))
        KWI_TRY(kwi_check_buffer_create(checker, original->size, &copy->expected));
    KWI_TRY(restore(sandbox, copy));
    if (original->is_result)
        return KW_OK;
    KWI_TRY(kwi_check_scan(checker, &copy->work, original->type, &copy->checksum, &is_zero));
    if (original->answer)
        KWI_TRY(copy_buffer(sandbox, &copy->expected, original->answer));
    /* A given answer may count on what an output held before. So that is poisoned only if it holds
     * the answer already, where a candidate that wrote nothing would pass. */
    if (!original->is_read && (original->answer ? !compare(sandbox, copy) : makes_reference))
        copy->filling = KWI_POISONED;
    if (!makes_reference || !original->is_read || !is_zero || !kwi_type_is_floating(original->type))
        return KW_OK;
    copy->filling = KWI_SEEDED;
    KWI_TRY(restore(sandbox, copy));
    return kwi_check_scan(checker, &copy->work, original->type, &copy->checksum, &is_zero);
}

double kwi_sandbox_room(const kwi_sandbox *sandbox)
{
    return 0.9 * (double)kw_context_free_memory(sandbox->checker.context);
}

kw_status kwi_sandbox_open(kwi_sandbox *sandbox)
{
    double bytes = 0;
    EACH_COPY(copy)
    {
        bytes += (double)copy->original.size * (1 + copy->original.is_written);
    }
    if (bytes > kwi_sandbox_room(sandbox))
        return kwi_fail(
            KW_ERROR_MEMORY, "scratch copies of the arguments need %s, and %s is free",
            kwi_bytes_label(bytes).text,
            kwi_bytes_label((double)kw_context_free_memory(sandbox->checker.context)).text);
    EACH_COPY(copy)
    {
        KWI_TRY(open_copy(sandbox, copy));
    }
    return KW_OK;
}

void kwi_sandbox_free(kwi_sandbox *sandbox)
{
    while (sandbox->copies) {
        kwi_copy *copy = sandbox->copies;
        sandbox->copies = copy->next;
        kwi_buffer_free(sandbox->checker.context, &copy->work);
        kwi_buffer_free(sandbox->checker.context, &copy->expected);
        free(copy);
    }
    kwi_checker_free(&sandbox->checker);
    *sandbox = (kwi_sandbox){0};
}

/* Puts back what the last run changed; for a check, also what a run only writes. */
static kw_status reset(kwi_sandbox *sandbox, bool is_check)
{
    EACH_COPY(copy)
    {
        const bool is_poisoned = copy->filling == KWI_POISONED;
        if (copy->is_dirty || (is_check && copy->original.is_written && !is_poisoned))
            KWI_TRY(restore(sandbox, copy));
        if (is_check && is_poisoned)
            KWI_TRY(poison(sandbox, copy));
        copy->is_dirty = copy->original.is_written && copy->original.is_read;
    }
    return KW_OK;
}

static kw_status run_once(kwi_sandbox *sandbox, kwi_enqueue enqueue, void *user)
{
    kwi_device *device = &sandbox->checker.context->device;
    KWI_TRY(reset(sandbox, true));
    KWI_TRY(enqueue(user));
    return device->backend->finish(device);
}

/* An output that stays poisoned throughout may be read after all. It gets its own values back, and
 * `must_repeat` says that the reference has to run again. */
static kw_status keep_as_reference(kwi_sandbox *sandbox, bool *must_repeat)
{
    *must_repeat = false;
    EACH_COPY(copy)
    {
        if (copy->expected.handle)
            KWI_TRY(copy_buffer(sandbox, &copy->expected, &copy->work));
        if (copy->filling != KWI_POISONED)
            continue;
        KWI_TRY(poison(sandbox, copy));
        if (!compare(sandbox, copy)) {
            copy->filling = KWI_ORIGINAL;
            *must_repeat = true;
        }
    }
    return KW_OK;
}

static kw_status inspect(kwi_sandbox *sandbox, kwi_copy *copy)
{
    const kwi_original *original = &copy->original;
    if (original->is_written) {
        const kw_status status =
            copy->expected.handle && sandbox->has_reference ? compare(sandbox, copy) : KW_OK;
        return status == KW_ERROR_CHECK
                   ? kwi_fail(status, "its '%s' differs from the reference: %s", original->name,
                              kw_last_error())
                   : status;
    }
    uint64_t checksum = 0;
    bool is_zero = false;
    KWI_TRY(kwi_check_scan(&sandbox->checker, &copy->work, original->type, &checksum, &is_zero));
    return checksum == copy->checksum
               ? KW_OK
               : kwi_fail(KW_ERROR_CHECK, "it changes the input '%s'", original->name);
}

kw_status kwi_sandbox_check(kwi_sandbox *sandbox, kwi_enqueue enqueue, void *user)
{
    kw_status status = run_once(sandbox, enqueue, user);
    EACH_COPY(copy)
    {
        status = status ? status : inspect(sandbox, copy);
    }
    /* There is no telling where a wrong candidate wrote. */
    EACH_COPY(copy)
    {
        copy->is_dirty |= status != KW_OK;
    }
    for (bool must_repeat = !sandbox->has_reference; !status && must_repeat;) {
        KWI_TRY(keep_as_reference(sandbox, &must_repeat));
        status = must_repeat ? run_once(sandbox, enqueue, user) : KW_OK;
    }
    sandbox->has_reference |= !status;
    return status;
}

kw_status kwi_sandbox_time(kwi_sandbox *sandbox, kwi_enqueue enqueue, void *user, double *seconds)
{
    KWI_TRY(reset(sandbox, false));
    /* What is changed in place may be an index or a flag, which a second run must not meet. */
    bool may_repeat = true;
    EACH_COPY(copy)
    {
        may_repeat &= !copy->is_dirty ||
                      (kwi_type_is_floating(copy->original.type) && !copy->original.is_scratch);
    }
    return kwi_check_time(&sandbox->checker.context->device, enqueue, user, may_repeat, seconds);
}
