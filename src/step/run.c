/* Preparing a step, and running it a block of steps at a time. */
#include <inttypes.h>

#include "cell/kernel.h"
#include "launch/sharing.h"
#include "launch/step_number.h"
#include "step/step.h"

static kw_status follow_kernels(kw_step *step, bool *has_changed)
{
    for (size_t i = 0; i < step->operations.count; i++) {
        kwi_operation *operation = step->operations.items[i];
        for (size_t at = 0; at < operation->count; at++) {
            kwi_binding *binding = &operation->bindings[at];
            if (binding->field && binding->field->is_destroyed && !binding->was_destroyed)
                return kwi_fail(KW_ERROR_INPUT,
                                "the step uses %s, which has been destroyed: keep a step's fields "
                                "until its last run, or record it anew",
                                binding->field->label);
            bool is_new = false;
            if (binding->follows)
                KWI_TRY(kwi_binding_follow(binding, &operation->originals[at], &is_new));
            if (is_new && operation->kind->notice)
                operation->kind->notice(operation, at);
            *has_changed |= is_new;
        }
    }
    return KW_OK;
}

/* Whether some launch must be planned again, and not only given another scalar. */
static bool needs_new_plan(const kw_step *step)
{
    for (size_t i = 0; i < step->operations.count; i++)
        if (step->operations.items[i]->kind == &kwi_cell_launch_kind &&
            kwi_kernel_of(step->operations.items[i])->generation !=
                step->object.context->generation)
            return true;
    return false;
}

/* `expected` is the number of steps in all, or 0. A run that turns out far longer may repay more.
 */
static kw_status prepare(kw_step *step, int64_t expected)
{
    kw_context *context = step->object.context;
    const bool is_longer = step->decided_for && expected > 8 * step->decided_for;
    bool has_changed = is_longer || step->generation != context->generation;
    kw_status status = follow_kernels(step, &has_changed);
    if (has_changed) {
        /* A graph has the scalars and the programs of its time. */
        kwi_graphs_clear(&step->graphs, &context->device);
        step->generation = 0;
    }
    if (status || !has_changed)
        return status;
    const bool decides = is_longer || !step->is_decided || needs_new_plan(step);
    step->is_decided &= !decides;
    /* A launch that wants more ghosts than there were makes those before it think again. */
    do
        KWI_TRY(kwi_operations_prepare(step->operations.items, step->operations.count));
    while (needs_new_plan(step));
    if (decides) {
        if (!step->stays_plain)
            KWI_TRY(kwi_fusion_decide(&step->fusion, context, &step->operations, expected));
        step->is_decided = true;
        step->decided_for = expected;
        step->has_run_plain = false;
    }
    step->needs_host = kwi_is_timing(context->settings);
    for (size_t i = 0; i < step->field_count; i++)
        step->needs_host |= step->fields[i]->remote_faces != 0;
    for (size_t i = 0; i < step->operations.count; i++) {
        step->needs_host |= step->operations.items[i]->needs_host;
        step->reads_step_number |= step->operations.items[i]->reads_step_number;
    }
    step->generation = context->generation;
    return KW_OK;
}

static kw_status check_count(int64_t count)
{
    return count >= 0 && count <= INT64_MAX / 4
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT, "%" PRId64 " is no number of steps", count);
}

kw_status kw_step_prepare(kw_step *step, int64_t count)
{
    KWI_REQUIRE(step);
    KWI_TRY(check_count(count));
    step->expected_count = count ? count : step->expected_count;
    KWI_TRY(kw_context_refuse_recording(step->object.context, __func__));
    kw_status status = kwi_sharing_begin(step->operations.items, step->operations.count);
    if (!status)
        status = prepare(step, step->expected_count ? step->expected_count : step->decided_for);
    return kwi_sharing_end(step->operations.items, step->operations.count, status);
}

kw_status kw_step_set_number(kw_step *step, int64_t number)
{
    KWI_REQUIRE(step);
    KWI_TRY(check_count(number));
    step->number = number;
    return KW_OK;
}

static kw_status run_plain(kw_step *step, int64_t count)
{
    for (; count > 0; count--, step->number++) {
        const kw_status status =
            kwi_operations_run(step->operations.items, step->operations.count, step->number);
        if (status)
            return kwi_fail(status, "in step %" PRId64 ": %s", step->number, kw_last_error());
    }
    return KW_OK;
}

/* The operations after the last one that runs in every step. They can follow a pass. */
static size_t first_trailing(const kw_step *step)
{
    size_t first = step->operations.count;
    while (first && step->operations.items[first - 1]->period > 1)
        first--;
    return first;
}

/* Runs at least one of `count` steps: passes up to the next operation with a period, or else the
 * plain steps that no pass can take. */
static kw_status run_fused(kw_step *step, int64_t count)
{
    /* The passes of a part of the step run all else themselves. */
    const size_t all = step->fusion.fused.survey.is_whole ? step->operations.count : 0;
    const size_t trailing = KWI_MIN(first_trailing(step), all);
    kwi_operation *const *operations = step->operations.items;
    const int64_t first = step->number;
    for (size_t i = 0; i < all; i++)
        if (operations[i]->period > 1)
            count = KWI_MIN(count, (operations[i]->period - first % operations[i]->period) %
                                           operations[i]->period +
                                       (i >= trailing));
    KWI_TRY(step->has_run_plain ? kwi_fusion_run(&step->fusion, count, &step->number) : KW_OK);
    if (step->number == first) {
        KWI_TRY(run_plain(step, 1));
        step->has_run_plain = true;
        return KW_OK;
    }
    return kwi_operations_run(operations + trailing, all - trailing, step->number - 1);
}

static bool is_fused(const kw_step *step)
{
    return kwi_fusion_depth(&step->fusion) && !step->object.context->settings->profile;
}

static kw_status run_steps(kw_step *step, int64_t count)
{
    for (const int64_t end = step->number + count; step->number < end;)
        KWI_TRY((is_fused(step) ? run_fused : run_plain)(step, end - step->number));
    return KW_OK;
}

/* The last pass of a block stores more than the others, so a fused block is as long as can be. */
static int64_t block_of(const kw_step *step)
{
    if (!is_fused(step))
        return step->block;
    const int depth = kwi_fusion_depth(&step->fusion);
    int64_t whole = step->block;
    while (whole % depth)
        whole += step->block;
    whole = whole > KWI_MOST_BLOCK_STEPS ? depth : whole;
    return KWI_MOST_BLOCK_STEPS / whole * whole;
}

/* False if the block would have to move a level to the device, which no graph can do. */
static bool make_key(const kw_step *step, int64_t count, kwi_hash *key)
{
    kwi_hash_integer(key, count);
    kwi_hash_integer(key, step->has_run_plain);
    kwi_fusion_hash(&step->fusion, key);
    for (size_t i = 0; i < step->field_count; i++) {
        const kw_field *field = step->fields[i];
        kwi_hash_bytes(key, &field->changing, sizeof field->changing);
        for (const kwi_level *level = field->levels; level < field->levels + field->info.levels;
             level++) {
            const uint64_t state[] = {(uintptr_t)level->buffer.handle,
                                      level->ghosts,
                                      level->is_unwritten,
                                      level->awaits_past,
                                      level->agrees_outside,
                                      level->is_written_in_box};
            kwi_hash_bytes(key, state, sizeof state);
            if (!level->device_is_current || level->mapped)
                return false;
        }
    }
    for (size_t i = 0; i < step->operations.count; i++) {
        const int64_t period = step->operations.items[i]->period;
        kwi_hash_integer(key, KWI_MIN((period - step->number % period) % period, count));
    }
    return true;
}

static kw_status run_block(kw_step *step, int64_t count)
{
    /* The driver takes about as long to start a graph as to start this many launches. */
    const int64_t least_operations = 4;
    kw_context *context = step->object.context;
    kwi_device *device = &context->device;
    if (step->reads_step_number)
        KWI_TRY(kwi_step_table_fill(context, step->number));
    kwi_hash key = {0};
    kwi_graph *graph = device->backend->begin_graph && !step->needs_host &&
                               count * (int64_t)step->operations.count >= least_operations &&
                               make_key(step, count, &key)
                           ? kwi_graphs_find(&step->graphs, device, key)
                           : NULL;
    if (!graph)
        return run_steps(step, count);
    KWI_TRY(device->backend->begin_graph(device, graph->handle));
    const kw_status status = run_steps(step, count);
    const kw_status ended = device->backend->end_graph(device, &graph->handle);
    if (status || ended)
        kwi_graphs_clear(&step->graphs, device);
    return status ? status : ended;
}

static kw_status run(kw_step *step, int64_t count)
{
    step->steps_run += count;
    KWI_TRY(prepare(step, KWI_MAX(KWI_MAX(step->expected_count, step->steps_run), 1)));
    for (const int64_t end = step->number + count; step->number < end;)
        KWI_TRY(run_block(step, KWI_MIN(block_of(step), end - step->number)));
    return KW_OK;
}

kw_status kw_step_run(kw_step *step, int64_t count)
{
    KWI_REQUIRE(step);
    KWI_TRY(check_count(count));
    KWI_TRY(kw_context_refuse_recording(step->object.context, __func__));
    const kw_status status = kwi_sharing_begin(step->operations.items, step->operations.count);
    return kwi_sharing_end(step->operations.items, step->operations.count,
                           status ? status : run(step, count));
}

void kw_step_keep_plain(kw_step *step)
{
    if (step)
        step->stays_plain = true;
}
