#include "fuse/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "kernwise/field.h"

/* What the levels of a field hold at some point of the pass. */
typedef struct holding {
    int buffers[KW_MAX_LEVELS], versions[KW_MAX_LEVELS];
    bool is_unwritten; /* level 0, which therefore has the values of level 1 */
} holding;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the names of its loops */
#define EACH_USE(flow, stage, use, i)                                                              \
    for (size_t i = 0; i < (flow)->actions[(stage)->action].count; i++)                            \
        for (const kwi_field_use *use = &(flow)->actions[(stage)->action].uses[i];                 \
             use && use->field != KWI_NONE; use = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

static const kwi_field_use *use_of(const kwi_action *action, int field, int level)
{
    for (const kwi_field_use *use = action->uses; use < action->uses + action->count; use++)
        if (use->field == field && use->level == level)
            return use;
    return NULL;
}

bool kwi_flow_cycles(const kwi_dataflow *flow, int field)
{
    for (size_t i = 0; i < flow->count; i++)
        if (flow->actions[i].cycled == field)
            return true;
    return false;
}

bool kwi_flow_ends_unwritten(const kwi_dataflow *flow, int field)
{
    for (size_t i = flow->count; i-- > 0 && !use_of(&flow->actions[i], field, 0);)
        if (flow->actions[i].cycled == field)
            return true;
    return false;
}

/* Whether a step drops or replaces the level before it reads it. */
static bool is_dead(const kwi_dataflow *flow, int field, int level)
{
    for (const kwi_action *action = flow->actions; action < flow->actions + flow->count; action++) {
        const kwi_field_use *use = use_of(action, field, level);
        if (use || action->cycled == field)
            return use ? !use->is_read : level == flow->levels[field] - 1;
    }
    return false;
}

static kw_status add_version(kwi_schedule *schedule, holding *held, int field, int level, int stage)
{
    kwi_version *version = KWI_APPEND(schedule->versions, schedule->version_count);
    if (!version)
        return kwi_out_of_memory();
    *version = (kwi_version){field, held->buffers[level], stage};
    held->versions[level] = (int)schedule->version_count - 1;
    return KW_OK;
}

static void cycle(holding *held, int levels)
{
    const int oldest = held->buffers[levels - 1];
    memmove(held->buffers + 1, held->buffers, (size_t)(levels - 1) * sizeof(int));
    memmove(held->versions + 1, held->versions, (size_t)(levels - 1) * sizeof(int));
    held->buffers[0] = oldest;
    held->versions[0] = KWI_NONE;
    held->is_unwritten = true;
}

static kw_status add_stage(kwi_schedule *schedule, const kwi_dataflow *flow, holding *fields,
                           size_t action, int step)
{
    kwi_stage *stage = KWI_APPEND(schedule->stages, schedule->stage_count);
    if (!stage)
        return kwi_out_of_memory();
    *stage = (kwi_stage){action, step};
    for (size_t i = 0; i < KWI_MOST_FUSED_ARGUMENTS; i++)
        stage->inputs[i] = stage->outputs[i] = KWI_NONE;
    EACH_USE(flow, stage, use, i)
    {
        holding *held = &fields[use->field];
        const int level = use->level || !held->is_unwritten ? use->level : 1;
        if (use->is_read && held->versions[level] == KWI_NONE)
            KWI_TRY(add_version(schedule, held, use->field, level, KWI_NONE));
        stage->inputs[i] = use->is_read ? held->versions[level] : KWI_NONE;
        stage->buffers[i] = held->buffers[use->level];
    }
    EACH_USE(flow, stage, use, i)
    {
        holding *held = &fields[use->field];
        if (!use->is_written)
            continue;
        KWI_TRY(
            add_version(schedule, held, use->field, use->level, (int)schedule->stage_count - 1));
        stage->outputs[i] = held->versions[use->level];
        held->is_unwritten &= use->level != 0;
    }
    return KW_OK;
}

static void find_stores(kwi_schedule *schedule, const kwi_dataflow *flow, const holding *held,
                        int field)
{
    for (int level = 0; level < flow->levels[field]; level++) {
        if (held->versions[level] == KWI_NONE)
            continue;
        kwi_version *last = &schedule->versions[held->versions[level]];
        last->is_stored = last->stage != KWI_NONE;
        last->is_dead = !(flow->watched >> field % 64 & 1) && is_dead(flow, field, level);
        for (const kwi_version *other = schedule->versions; other < last; other++)
            last->overwrites_input |=
                other->stage == KWI_NONE && other->field == field && other->buffer == last->buffer;
    }
}

/* A column sees what another has made only in the next turn, after a barrier. */
static int planes_ahead(const kwi_field_use *use)
{
    return (int)KWI_MAX(use->reach[KWI_ALONG].most, use->looks_aside ? use->aside.most + 1 : 0);
}

/* A stage runs as early as its inputs allow. A version is loaded as late as its readers allow, but
 * for one turn that hides the wait for memory. */
static void find_lags(kwi_schedule *schedule, const kwi_dataflow *flow)
{
    int lag = 0;
    for (size_t at = 0; at < schedule->version_count; at++)
        schedule->versions[at].lag = INT32_MAX;
    for (kwi_stage *stage = schedule->stages; stage < schedule->stages + schedule->stage_count;
         stage++) {
        EACH_USE(flow, stage, use, i)
        if (use->is_read && schedule->versions[stage->inputs[i]].stage != KWI_NONE)
            lag = KWI_MAX(lag, schedule->versions[stage->inputs[i]].lag + planes_ahead(use));
        stage->lag = lag;
        EACH_USE(flow, stage, use, i)
        {
            kwi_version *input = use->is_read ? &schedule->versions[stage->inputs[i]] : NULL;
            if (input && input->stage == KWI_NONE)
                input->lag = KWI_MIN(input->lag, lag - planes_ahead(use) - 1);
            if (use->is_written)
                schedule->versions[stage->outputs[i]].lag = lag;
        }
    }
}

static void note_reader(kwi_version *version, const kwi_stage *stage, const kwi_field_use *use,
                        const kwi_range *need)
{
    const int64_t age = stage->lag - version->lag;
    const kwi_range ages = {age - use->aside.most, age - use->aside.least};
    version->oldest = (int)KWI_MAX(version->oldest, age - use->reach[KWI_ALONG].least);
    if (use->looks_aside)
        version->shared_ages = version->is_shared ? kwi_hull(version->shared_ages, ages) : ages;
    version->is_shared |= use->looks_aside;
    for (int axis = 0; axis < 3; axis++) {
        version->reach[axis] = kwi_hull(version->reach[axis], use->reach[axis]);
        version->need[axis] =
            kwi_hull(version->need[axis], kwi_range_sum(need[axis], use->reach[axis]));
    }
}

/* Goes backwards, from the tile that must be right at the end. */
static void find_needs(kwi_schedule *schedule, const kwi_dataflow *flow)
{
    for (size_t at = schedule->stage_count; at-- > 0;) {
        kwi_stage *stage = &schedule->stages[at];
        kwi_range *need = stage->need;
        EACH_USE(flow, stage, use, i)
        for (int axis = 0; axis < 3 && use->is_written; axis++)
            need[axis] = kwi_hull(need[axis], schedule->versions[stage->outputs[i]].need[axis]);
        EACH_USE(flow, stage, use, i)
        if (use->is_read)
            note_reader(&schedule->versions[stage->inputs[i]], stage, use, need);
        schedule->turns.most = KWI_MAX(schedule->turns.most, stage->lag);
    }
    for (const kwi_version *version = schedule->versions;
         version < schedule->versions + schedule->version_count; version++) {
        schedule->turns.least =
            KWI_MIN(schedule->turns.least, version->need[KWI_ALONG].least + version->lag);
        for (int axis = 0; axis < 3; axis++) {
            schedule->halo[axis] = kwi_hull(schedule->halo[axis], version->need[axis]);
            schedule->most_reach[axis] =
                KWI_MAX(schedule->most_reach[axis], kwi_radius(version->reach[axis]));
        }
    }
}

/* Of two stages that share a buffer which one of them writes, the later stays behind by the reach
 * of the one that reads. */
static void keep_behind(const kwi_dataflow *flow, kwi_stage *stage, const kwi_stage *earlier)
{
    EACH_USE(flow, stage, use, i)
    EACH_USE(flow, earlier, other, j)
    if (use->field == other->field && stage->buffers[i] == earlier->buffers[j] &&
        (use->is_written || other->is_written))
        for (int axis = 0; axis < 3; axis++)
            stage->shift[axis] = KWI_MAX(
                stage->shift[axis],
                earlier->shift[axis] + kwi_radius(kwi_hull(use->reach[axis], other->reach[axis])));
}

static void find_shifts(kwi_schedule *schedule, const kwi_dataflow *flow)
{
    for (kwi_stage *stage = schedule->stages; stage < schedule->stages + schedule->stage_count;
         stage++) {
        for (const kwi_stage *earlier = schedule->stages; earlier < stage; earlier++)
            keep_behind(flow, stage, earlier);
        for (int axis = 0; axis < 3; axis++)
            schedule->most_shift[axis] = KWI_MAX(schedule->most_shift[axis], stage->shift[axis]);
    }
}

kw_status kwi_schedule_make(kwi_schedule *schedule, const kwi_dataflow *flow, int depth)
{
    KWI_FREED holding *fields = calloc(flow->field_count + 1, sizeof *fields);
    if (!fields)
        return kwi_out_of_memory();
    for (size_t field = 0; field < flow->field_count; field++) {
        fields[field].is_unwritten = kwi_flow_ends_unwritten(flow, (int)field);
        for (int level = 0; level < KW_MAX_LEVELS; level++) {
            fields[field].buffers[level] = level;
            fields[field].versions[level] = KWI_NONE;
        }
    }
    schedule->depth = depth;
    for (int step = 0; step < depth; step++)
        for (size_t i = 0; i < flow->count; i++)
            if (flow->actions[i].cycled != KWI_NONE)
                cycle(&fields[flow->actions[i].cycled], flow->levels[flow->actions[i].cycled]);
            else if (flow->actions[i].count)
                KWI_TRY(add_stage(schedule, flow, fields, i, step));
    for (size_t field = 0; field < flow->field_count; field++)
        find_stores(schedule, flow, &fields[field], (int)field);
    find_lags(schedule, flow);
    find_needs(schedule, flow);
    find_shifts(schedule, flow);
    return KW_OK;
}

void kwi_schedule_free(kwi_schedule *schedule)
{
    free(schedule->stages);
    free(schedule->versions);
    *schedule = (kwi_schedule){0};
}
