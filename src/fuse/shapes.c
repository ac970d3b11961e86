#include "fuse/shapes.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "fuse/deep.h"
#include "fuse/tiles.h"

static const char *const names[KWI_SHAPE_COUNT] = {"depth",     "cells_x",   "cells_y",
                                                   "threads_x", "threads_y", "groups",
                                                   "side_x",    "side_y",    "length"};

const char *kwi_shape_name(int index)
{
    return names[index];
}

void kwi_shape_describe(const kwi_pass_shape *shape, kwi_text *text)
{
    for (int i = 0; i < KWI_SHAPE_COUNT; i++)
        if (shape->values[i] || !i)
            kwi_text_printf(text, "%s%s=%d", i ? " " : "", names[i], shape->values[i]);
}

kw_status kwi_shape_pins(const kw_settings *settings, kwi_pass_shape *pins)
{
    for (int i = 0; i < KWI_SHAPE_COUNT; i++)
        pins->values[i] = i ? KWI_UNSET : settings->fuse;
    for (const char *word = settings->fuse_shape; *(word += strspn(word, " ,"));) {
        const size_t length = strcspn(word, "=");
        int i = 1;
        while (i < KWI_SHAPE_COUNT &&
               (strlen(names[i]) != length || strncmp(word, names[i], length) != 0))
            i++;
        char *end = NULL;
        const long value = word[length] ? strtol(word + length + 1, &end, 10) : 0;
        if (i == KWI_SHAPE_COUNT || value < 1 || value > 1 << 20 || !strchr(" ,", *end))
            return kwi_fail(
                KW_ERROR_INPUT,
                "the setting fuse_shape cannot be '%s'; it takes words such as cells_x=4, with the "
                "names cells_x, cells_y, threads_x, threads_y, groups, side_x, side_y and length",
                settings->fuse_shape);
        pins->values[i] = (int)value;
        word = end;
    }
    return KW_OK;
}

double kwi_survey_bytes(const kwi_survey *survey)
{
    double bytes = 0;
    for (size_t i = 0; i < survey->flow.field_count; i++)
        bytes += (double)survey->fields[i].field->bytes * survey->flow.levels[i];
    return bytes;
}

/* The shapes of one depth that have been found best so far. */
typedef struct ranking {
    const kwi_survey *survey;
    const kwi_pass_shape *pins;
    kwi_pass pass;
    struct ranked {
        kwi_pass_shape shape;
        double cost; /* of a step, where the plain schedule's is about 1 */
        double order;
    } items[KWI_MOST_SHAPES * 4];
    size_t count;
} ranking;

static void free_ranking(ranking *state)
{
    kwi_schedule_free(&state->pass.schedule);
}

static int by_order(const void *a, const void *b)
{
    const double first = ((const struct ranked *)a)->order,
                 second = ((const struct ranked *)b)->order;
    return (first > second) - (first < second);
}

static void pin(ranking *state, kwi_pass_shape shape)
{
    for (int i = 0; i < KWI_SHAPE_COUNT; i++)
        state->pass.shape.values[i] =
            state->pins->values[i] == KWI_UNSET ? shape.values[i] : state->pins->values[i];
}

static void offer(ranking *state, double cost)
{
    for (size_t i = 0; i < state->count; i++)
        if (memcmp(&state->items[i].shape, &state->pass.shape, sizeof state->pass.shape) == 0)
            return;
    if (state->count == KWI_COUNT(state->items)) {
        qsort(state->items, state->count, sizeof *state->items, by_order);
        state->count /= 2;
    }
    state->items[state->count++] = (struct ranked){state->pass.shape, cost, cost};
}

/* The bytes of a cell that the launches of a plain step move, and the tokens of their functions. */
static double plain_bytes(const kwi_survey *survey, double *tokens)
{
    double bytes = 0;
    *tokens = 0;
    for (const kwi_member *member = survey->members; member < survey->members + survey->flow.count;
         member++) {
        if (!member->kernel || member->kernel->cells)
            continue;
        const double share =
            (double)kwi_box_cells(&member->box) / (double)survey->fields->field->info.cells;
        bytes += member->kernel->cell_bytes * share;
        *tokens += (double)member->kernel->cell.weight;
    }
    return fmax(bytes, 1);
}

/* It is, if its functions have many tokens for the bytes that they move. */
static bool is_bound_by_arithmetic(const kwi_survey *survey)
{
    double tokens = 0;
    const double bytes = plain_bytes(survey, &tokens);
    return tokens >= 30 * bytes;
}

/* Moving and computing overlap only in part, and both are done for the halo too. */
static double tile_cost(const ranking *state, const kwi_tiling *tiling, int resident)
{
    const kwi_survey *survey = state->survey;
    const kwi_pass *pass = &state->pass;
    const int *shape = pass->shape.values;
    double turns = 0, loaded = 0, stored = 0, shown = 0, tokens = 0;
    const double plain = plain_bytes(survey, &tokens);
    kwi_tile_length(survey, pass, tiling, resident, &turns);
    /* A small grid cannot keep the device busy. It waits for a launch, and for one thread's turns.
     */
    if (kwi_survey_cells(survey) <= KWI_SMALL_GRID)
        return (2.5 + 0.01 * turns * (double)pass->schedule.stage_count *
                          (1 + shape[KWI_CELLS] * shape[KWI_CELLS + 1])) /
               pass->schedule.depth;
    const double waste = turns * survey->context->device.record.info.compute_units * resident *
                         tiling->threads * shape[KWI_CELLS] * shape[KWI_CELLS + 1] /
                         kwi_survey_cells(survey);
    KWI_EACH_VERSION(&pass->schedule, version)
    {
        const double bytes = (double)kwi_cell_bytes(survey->fields[version->field].field);
        loaded += version->stage == KWI_NONE ? bytes : 0;
        stored += version->is_stored && !version->is_dead ? bytes : 0;
        shown += bytes * ((double)(version->reach[0].most - version->reach[0].least) /
                              shape[KWI_CELLS] * (tiling->shuffles ? 0.5 : 1) +
                          (double)(version->reach[1].most - version->reach[1].least) /
                              shape[KWI_CELLS + 1]);
    }
    const double moving = (loaded * (1 + waste) / 2 + stored) / plain / pass->schedule.depth;
    const double computing = waste * (0.08 + 0.2 * shown / plain / pass->schedule.depth);
    const double idle = fmax(1, sqrt(384.0 / (resident * tiling->threads)));
    return (fmax(moving, computing) + 0.3 * fmin(moving, computing)) * idle;
}

/* For a long function, a compiler takes all the registers that it may, which leaves too few threads
 * to hide their latency. Asking for more groups at once bounds it, to 168 or 128 a thread. */
static void offer_more_groups(ranking *state, const kwi_tiling *tiling, int registers, double cost)
{
    for (int threads = 384; threads <= 512; threads += 128)
        if (threads % tiling->threads == 0 && registers <= 65536 / threads) {
            state->pass.shape.values[KWI_GROUPS] = threads / tiling->threads;
            offer(state, cost);
        }
}

static void offer_tiles(ranking *state, int depth)
{
    static const int flat[][2] = {{32, 1}, {128, 1}, {256, 1}};
    static const int deep[][2] = {{32, 16}, {16, 32}, {32, 12}, {16, 24}, {32, 8},
                                  {16, 16}, {34, 15}, {18, 28}, {26, 14}, {32, 24},
                                  {32, 32}, {8, 16},  {8, 8},   {8, 4}};
    const bool is_deep = state->survey->task->layout.axes == 3;
    for (size_t n = 0; n < (is_deep ? KWI_COUNT(deep) : KWI_COUNT(flat)); n++)
        for (int across = 1; across <= (is_deep ? 4 : 1); across++)
            for (int along = 1; along <= (is_deep ? 4 : 8); along *= 2) {
                const int *threads = is_deep ? deep[n] : flat[n];
                kwi_tiling tiling;
                pin(state, (kwi_pass_shape){{depth, along, across, threads[0], threads[1]}});
                if (!kwi_tiling_find(state->survey, &state->pass, &tiling))
                    continue;
                const int *shape = state->pass.shape.values,
                          wanted =
                              tiling.registers + 28 + 2 * shape[KWI_CELLS] * shape[KWI_CELLS + 1];
                int resident = (int)KWI_MIN(65536 / (wanted * kwi_round_up(tiling.threads, 32)),
                                            (220 << 10) / ((int64_t)tiling.rim_bytes + 1024));
                resident = KWI_MIN(KWI_MIN(resident, 2048 / tiling.threads), 32);
                const bool spills = !resident || wanted > 255;
                if (state->pins->values[KWI_GROUPS] == KWI_UNSET)
                    state->pass.shape.values[KWI_GROUPS] =
                        is_deep ? KWI_MAX(KWI_MIN(resident, 512 / tiling.threads), 1) : 1;
                if (spills && state->pins->values[KWI_DEPTH] == KWI_UNSET)
                    continue;
                const double cost = tile_cost(state, &tiling, KWI_MAX(resident, 1)) *
                                    (spills ? wanted : 1) * (shape[KWI_CELLS] < 4 ? 1.2 : 1);
                offer(state, cost);
                if (!is_deep && state->pins->values[KWI_GROUPS] == KWI_UNSET &&
                    kwi_survey_cells(state->survey) > KWI_SMALL_GRID &&
                    is_bound_by_arithmetic(state->survey))
                    offer_more_groups(state, &tiling, wanted, cost);
            }
}

/* The planes that are in flight at once should fit the cache of one core, which is not known for
 * sure, so several sizes are offered. */
static void offer_boxes(ranking *state, int depth)
{
    static const double megabytes[] = {1.5, 0.75, 4};
    const kwi_survey *survey = state->survey;
    const kwi_schedule *schedule = &state->pass.schedule;
    const int threads = omp_get_max_threads(), axes = survey->task->layout.axes;
    const double planes = schedule->most_shift[KWI_ALONG] + 2 * schedule->most_reach[KWI_ALONG] + 1;
    const double column = kwi_survey_bytes(survey) / kwi_survey_cells(survey) * planes;
    for (size_t n = 0; n < KWI_COUNT(megabytes); n++) {
        const double columns = megabytes[n] * 1e6 / column,
                     least_y = 2 * schedule->most_shift[1] + schedule->most_reach[1];
        const double side_x = fmin((double)survey->size[0], axes == 3 ? 2048 : fmax(columns, 1024));
        const double side_y =
            fmin((double)survey->size[1], fmax(columns / side_x, fmax(least_y, 1)));
        int64_t pieces[] = {(int64_t)ceil((double)survey->size[0] / side_x),
                            (int64_t)((double)survey->size[1] / side_y), 1};
        /* All threads get the same number of boxes, as nearly as the sizes allow. */
        if (axes == 3 && pieces[1] >= threads &&
            floor((double)survey->size[1] / (double)kwi_round_up(pieces[1], threads)) >= least_y)
            pieces[1] = kwi_round_up(pieces[1], threads);
        while (pieces[0] * pieces[1] * pieces[2] % threads &&
               pieces[0] * pieces[1] * pieces[2] < 8 * (int64_t)threads)
            pieces[axes > 1 ? 2 : 0]++;
        kwi_pass_shape shape = {{depth}};
        for (int axis = 0; axis < 3; axis++)
            shape.values[KWI_SIDES + axis] =
                (int)KWI_MIN(kwi_divide_up(survey->size[axis], pieces[axis]), 1 << 20);
        pin(state, shape);
        const double held = side_x * side_y * column / 1e6, gaps = axes == 3 ? least_y / side_y : 0;
        offer(state, (0.3 + (1 + gaps) / depth) *
                         (1 + 0.02 * (double)n + 0.1 * fmax(log2(held / 1.5), 0)));
    }
}

/* A tile's halo only adds to the arithmetic. */
static bool is_safe_gain(const kwi_survey *survey, double cost)
{
    const double cache = fmax((double)survey->context->device.record.cache_bytes, 16e6);
    return cost < 0.75 && kwi_survey_bytes(survey) > 2 * cache &&
           (!survey->uses_tiles ||
            (!kwi_device_is_cpu(&survey->context->device) && !is_bound_by_arithmetic(survey)));
}

kw_status kwi_pass_shapes_find(const kwi_survey *survey, const kwi_pass_shape *pins, int most_depth,
                               kwi_pass_shapes *shapes)
{
    static const int depths[] = {1, 2, 3, 4, 5, 6, 8, 10, 12, 16};
    const int pinned = pins->values[KWI_DEPTH];
    KWI_SCOPED(free_ranking) ranking state = {survey, pins};
    for (size_t n = 0; n < (pinned == KWI_UNSET ? KWI_COUNT(depths) : 1); n++) {
        const int depth = pinned == KWI_UNSET ? depths[n] : pinned;
        kwi_schedule_free(&state.pass.schedule);
        KWI_TRY(kwi_schedule_make(&state.pass.schedule, &survey->flow, depth));
        /* On a GPU even one stage may gain, since a tile stores no ghosts. */
        if (pinned != KWI_UNSET ||
            (depth <= most_depth && state.pass.schedule.stage_count > !survey->uses_tiles &&
             state.pass.schedule.stage_count <= 48 &&
             !kwi_deep_check(survey, &state.pass.schedule)))
            (survey->uses_tiles ? offer_tiles : offer_boxes)(&state, depth);
    }
    /* The model is rough, so each further shape of a depth is put back a little in favour of other
     * depths. */
    qsort(state.items, state.count, sizeof *state.items, by_order);
    for (size_t i = 0; i < state.count; i++)
        for (size_t before = 0; before < i; before++)
            state.items[i].order *= state.items[before].shape.values[KWI_DEPTH] ==
                                            state.items[i].shape.values[KWI_DEPTH]
                                        ? 1.04
                                        : 1;
    qsort(state.items, state.count, sizeof *state.items, by_order);
    *shapes =
        (kwi_pass_shapes){.is_safe_gain = state.count && is_safe_gain(survey, state.items[0].cost)};
    for (size_t i = 0; i < KWI_MIN(state.count, KWI_MOST_SHAPES); i++)
        shapes->items[shapes->count++] = state.items[i].shape;
    return KW_OK;
}
