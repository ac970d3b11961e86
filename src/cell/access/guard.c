#include "cell/access/guard.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/memory.h"
#include "context/programs.h"
#include "context/ranks.h"

static bool is_tracked(const kw_kernel *kernel, size_t index)
{
    const kw_role role = kwi_argument(kernel, index)->role;
    return kernel->arguments[index].touch.may_race ||
           (kernel->task.debug && kernel->can_be_guarded && kwi_role_is_written(role) &&
            role != KW_ROLE_ADD);
}

static bool watches_locals(const kw_kernel *kernel, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (kwi_role_is_pointer(kwi_argument(kernel, i)->role))
            return false;
    return kernel->task.may_overrun_locals &&
           kwi_role_is_pointer(kwi_argument(kernel, index)->role);
}

static kw_status name_argument(kw_kernel *kernel, size_t index)
{
    const kw_argument_info *argument = kwi_argument(kernel, index);
    const kw_field *field = kernel->bindings[index].field;
    const kwi_guarded guarded = {argument->file,
                                 kernel->cell.name,
                                 argument->name,
                                 field->label,
                                 field->info.grid ? -1 : field->info.cells,
                                 kernel->task.layout.axes};
    kw_bounds *bounds = &kernel->slots[index].bounds;
    const kw_layout *whole = kwi_field_whole(field);
    *bounds = (kw_bounds){kernel->slots[index].length};
    for (int axis = 0; axis < 3; axis++) {
        bounds->least[axis] = (int)(whole->own.first[axis] - whole->ghost[axis]);
        bounds->most[axis] = (int)KWI_MIN(
            whole->own.first[axis] + whole->own.count[axis] + whole->ghost[axis] - 1, INT32_MAX);
    }
    return kwi_faults_watch(kernel->object.context, &guarded, &bounds->name);
}

/* A plan counts as the same if only its box, its scalars or its settings differ. */
static kwi_hash key_of_plan(const kw_kernel *kernel)
{
    kwi_hash key = {0};
    kwi_hash_integer(&key,
                     kernel->cells ? (int64_t)kernel->cells->object.serial : kernel->task.domain);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_binding *binding = &kernel->bindings[i];
        kwi_hash_integer(&key, binding->field ? (int64_t)binding->field->object.serial
                                              : kernel->slots[i].constant.i64);
    }
    for (size_t i = 0; i < kernel->task.macro_count; i++)
        kwi_hash_string(&key, kernel->task.macros[i].value);
    return key;
}

kw_status kwi_guards_prepare(kw_kernel *kernel)
{
    kwi_task *task = &kernel->task;
    bool tracks = false;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_slot *slot = &kernel->slots[i];
        const bool is_watched = is_tracked(kernel, i) || watches_locals(kernel, i);
        tracks |= is_watched;
        if (slot->guard || is_watched)
            KWI_TRY(name_argument(kernel, i));
        /* An index that has strayed is made so negative that no arithmetic brings it back. */
        task->is_wide |= slot->guard && slot->components;
    }
    task->faults = &kernel->object.context->faults.record;
    const kwi_hash key = tracks ? key_of_plan(kernel) : (kwi_hash){0};
    for (size_t i = 0; i < KWI_COUNT(kernel->tracked_plans) && !task->debug; i++)
        tracks &= !kwi_hash_equal(kernel->tracked_plans[i], key);
    kernel->must_track = tracks;
    return KW_OK;
}

/* Each rank has its own copy of an array, so two ranks that touch one value cannot see each other.
 * Each says who it is twice, plainly and inverted, so that merged bits show two different ones. */
static kw_status check_across_ranks(kw_kernel *kernel, size_t index)
{
    kw_context *context = kernel->object.context;
    const size_t count = (size_t)kernel->slots[index].length;
    const uint64_t rank = (uint64_t)context->team.rank, mask = (UINT64_C(1) << 31) - 1;
    KWI_FREED uint32_t *owners = malloc((count + 1) * sizeof *owners);
    KWI_FREED uint64_t *ranks = malloc((count + 1) * sizeof *ranks);
    KWI_TRY(owners && ranks ? kwi_buffer_move(context, KWI_DOWNLOAD, &kernel->slots[index].owners,
                                              owners, count * sizeof *owners)
                            : kwi_out_of_memory());
    for (size_t at = 0; at < count; at++)
        ranks[at] =
            owners[at] ? rank << 1 | (~rank & mask) << 32 | (owners[at] & KWI_WRITES) >> 1 : 0;
    KWI_TRY(kwi_team_merge(&context->team, ranks, count * sizeof *ranks));
    for (size_t at = 0; at < count; at++)
        if (ranks[at] & 1 && ranks[at] >> 1 & ranks[at] >> 32 & mask)
            return kwi_blame_argument(
                kernel, index,
                kwi_fail(KW_ERROR_CHECK,
                         "is written at index %zu by one cell, while a cell on another "
                         "rank reads or writes it: " KWI_RACE_CURE,
                         at));
    return KW_OK;
}

static kw_status track(kw_kernel *kernel, kw_status (*launch)(kw_kernel *kernel))
{
    kw_context *context = kernel->object.context;
    const kwi_build_options options = kwi_build_options_of(context);
    kwi_program *program = NULL;
    KWI_TEXT(text);
    kw_status status = KW_OK;
    for (size_t i = 0; i < kwi_argument_count(kernel) && !status; i++) {
        kwi_slot *slot = &kernel->slots[i];
        const size_t bytes = (size_t)slot->length * sizeof(uint32_t);
        slot->guard |= watches_locals(kernel, i) ? KW_GUARD_LOCALS : 0;
        if (!is_tracked(kernel, i))
            continue;
        slot->guard |= KW_GUARD_RACES;
        if (kwi_check_room(context, "the check for races", (double)bytes, 1))
            status = kwi_blame_argument(kernel, i,
                                        kwi_fail(KW_ERROR_MEMORY,
                                                 "may race, and %s; or if no cell writes what "
                                                 "another touches, mark it KW_TRUSTED",
                                                 kw_last_error()));
        else if (!(status = kwi_buffer_create(context, bytes, NULL, &slot->owners)))
            status = context->device.backend->zero(&context->device, &slot->owners);
    }
    KWI_TRY(kwi_team_agree(
        &context->team,
        status ? status : kwi_task_emit(&kernel->task, &kernel->decision->config, &text)));
    KWI_TRY(kwi_program_share(context, kernel->cell.name, &text, &options, false, &program));
    KWI_TRY(kwi_call_make(&kernel->call, context, &kernel->task, &kernel->decision->config, program,
                          kernel->values, kwi_kernel_list(kernel)));
    /* Under debug=yes, a race also shows in the launch's own checks, which know less of it. */
    const kw_status launched = launch(kernel);
    const kwi_failure failure = kwi_error_save();
    KWI_TRY(kwi_team_agree(&context->team, kwi_faults_report(context)));
    KWI_TRY(launched ? kwi_error_restore(&failure, launched) : KW_OK);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (is_tracked(kernel, i) && kernel->task.is_split && !kernel->slots[i].components)
            KWI_TRY(check_across_ranks(kernel, i));
    return KW_OK;
}

kw_status kwi_launch_tracked(kw_kernel *kernel, kw_status (*launch)(kw_kernel *kernel))
{
    kw_context *context = kernel->object.context;
    const kw_status status = kwi_team_agree(&context->team, track(kernel, launch));
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kernel->slots[i].guard &= ~(KW_GUARD_RACES | KW_GUARD_LOCALS);
        kwi_buffer_free(context, &kernel->slots[i].owners);
    }
    /* A plan that has raced stays tracked, so that it fails each time. */
    if (!status && !kernel->task.debug) {
        kernel->must_track = false;
        memmove(kernel->tracked_plans + 1, kernel->tracked_plans,
                sizeof kernel->tracked_plans - sizeof(kwi_hash));
        kernel->tracked_plans[0] = key_of_plan(kernel);
    }
    return status
               ? status
               : kwi_call_make(&kernel->call, context, &kernel->task, &kernel->decision->config,
                               kernel->decision->program, kernel->values, kwi_kernel_list(kernel));
}
