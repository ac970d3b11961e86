/* Recording a step, and what can be settled once all its operations are known. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/list.h"
#include "launch/step_number.h"
#include "step/step.h"

static void finish(void *object)
{
    kw_step *step = object;
    kw_context *context = step->object.context;
    if (context->recording == &step->operations)
        context->recording = NULL;
    kwi_fusion_free(&step->fusion);
    kwi_graphs_clear(&step->graphs, &context->device);
    kwi_operation_list_free(&step->operations);
    kwi_text_free(&step->plan);
    free(step->fields);
}

kw_status kw_step_begin(kw_context *context)
{
    KWI_REQUIRE(context);
    if (context->recording)
        return kwi_fail(KW_ERROR_INPUT, "a step is being recorded already: end it with kw_step_end "
                                        "before the next kw_step_begin");
    kw_step *step = kwi_object_create(context, sizeof *step, finish);
    if (!step)
        return kwi_out_of_memory();
    step->operations.period = 1;
    context->recording = &step->operations;
    context->recordings++;
    return KW_OK;
}

static kw_status check_recording(const kw_context *context, const char *call)
{
    return context->recording
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT, "%s needs a kw_step_begin before it", call);
}

kw_status kw_step_every(kw_context *context, int64_t period)
{
    KWI_REQUIRE(context);
    KWI_TRY(check_recording(context, __func__));
    if (period < 1)
        return kwi_fail(KW_ERROR_INPUT, "the period of kw_step_every is %" PRId64 ", not 1 or more",
                        period);
    context->recording->period = period;
    return KW_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that it declares */
#define EACH_BINDING(step, operation, binding)                                                     \
    for (kwi_operation *const *operation = (step)->operations.items;                               \
         (step)->operations.count &&                                                               \
         operation < (step)->operations.items + (step)->operations.count;                          \
         operation++)                                                                              \
        for (kwi_binding *binding = (*operation)->bindings;                                        \
             binding < (*operation)->bindings + (*operation)->count; binding++)
/* NOLINTEND(bugprone-macro-parentheses) */

static kw_status list_fields(kw_step *step)
{
    EACH_BINDING(step, operation, binding)
    {
        size_t at = 0;
        while (at < step->field_count && step->fields[at] != binding->field)
            at++;
        if (!binding->field || at < step->field_count)
            continue;
        if (!KWI_APPEND(step->fields, step->field_count))
            return kwi_out_of_memory();
        step->fields[at] = binding->field;
    }
    return KW_OK;
}

static void find_readers_of_ghosts(kw_step *step, const kw_field *field)
{
    bool are_read = false;
    EACH_BINDING(step, operation, binding)
    are_read |= binding->field == field && binding->needs_ghosts;
    EACH_BINDING(step, operation, binding)
    binding->ghosts_are_read |= binding->field == field && are_read;
}

static void find_writers(kw_step *step, const kw_field *field)
{
    const kwi_operation *writer = NULL;
    EACH_BINDING(step, operation, binding)
    {
        if (binding->field != field || binding->level)
            continue;
        binding->has_writer = writer && writer != *operation && writer->period > 1;
        if ((*operation)->kind == &kwi_cycle_kind)
            writer = NULL;
        else if (binding->is_written && !writer)
            writer = *operation;
    }
}

/* A scalar that was set while recording is part of the loop, and so keeps its value. */
static void find_scalars_that_follow(kw_step *step)
{
    EACH_BINDING(step, operation, binding)
    {
        const kwi_binding *originals = (*operation)->originals;
        binding->follows =
            originals && !binding->field &&
            originals[binding - (*operation)->bindings].set_in != step->object.context->recordings;
    }
}

static int64_t least_common_multiple(int64_t a, int64_t b)
{
    int64_t divisor = a;
    for (int64_t rest = b; rest;) {
        const int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return a / divisor * b;
}

/* A graph can be replayed if its block of steps leaves each level in the buffer where it found it.
 * It is replayed most often if the operations that run only now and then fall alike in each. */
static int64_t choose_block(const kw_step *step)
{
    const int64_t least = 24;
    int64_t block = 1;
    for (size_t i = 0; i < step->field_count + step->operations.count; i++) {
        const int64_t period = i < step->field_count
                                   ? step->fields[i]->info.levels
                                   : step->operations.items[i - step->field_count]->period;
        if (period <= KWI_MOST_BLOCK_STEPS &&
            least_common_multiple(block, period) <= KWI_MOST_BLOCK_STEPS)
            block = least_common_multiple(block, period);
    }
    return kwi_round_up(least, KWI_MAX(block, 1));
}

static kw_status conclude(kw_step *step)
{
    if (step->operations.failure)
        return kwi_out_of_memory();
    KWI_TRY(list_fields(step));
    for (size_t i = 0; i < step->field_count; i++) {
        find_readers_of_ghosts(step, step->fields[i]);
        find_writers(step, step->fields[i]);
    }
    find_scalars_that_follow(step);
    step->block = choose_block(step);
    return KW_OK;
}

kw_status kw_step_end(kw_context *context, kw_step **step)
{
    KWI_REQUIRE(context);
    if (step)
        *step = NULL;
    KWI_TRY(check_recording(context, __func__));
    kw_step *made = (kw_step *)((char *)context->recording - offsetof(kw_step, operations));
    context->recording = NULL;
    const kw_status status = step ? kwi_team_agree(&context->team, conclude(made)) : KW_OK;
    if (step && !status)
        *step = made;
    else
        kw_step_destroy(made);
    return status;
}

void kw_step_destroy(kw_step *step)
{
    kwi_object_destroy(step);
}
