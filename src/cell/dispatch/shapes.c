/* Lists the values of each size that are worth trying on a CPU or a GPU, and the shapes to try
 * first. */
#include "cell/dispatch/shapes.h"

#include <string.h>

#include "tune/search/search.h"

/* Tokens of unrolled code beyond which builds take too long, and registers have run out. */
enum { UNROLLED_TOKENS = 24000 };

static void add_value(kwi_shapes *shapes, int size, int64_t value)
{
    double *values = shapes->values[size];
    size_t *count = &shapes->space.parameters[size].count, at = 0;
    while (at < *count && values[at] < (double)value)
        at++;
    if (at < *count && values[at] == (double)value)
        return;
    memmove(values + at + 1, values + at, (*count - at) * sizeof *values);
    values[at] = (double)value;
    ++*count;
}

/* Offers least, least * factor and so on, up to `most`, unless the size is pinned. */
static void offer(kwi_shapes *shapes, int size, int64_t least, int64_t most, int factor)
{
    for (int64_t value = KWI_MAX(least, 1); value <= most && shapes->rules->pins[size] == KWI_UNSET;
         value *= factor)
        add_value(shapes, size, value);
}

static void offer_for_gpu(kwi_shapes *shapes, const kwi_task *task)
{
    const int last = kwi_task_axes(task) - 1;
    const int64_t size = task->stores_half ? 2 : (int64_t)kw_type_size(task->precision);
    offer(shapes, KWI_VECTOR, 1,
          KWI_MIN(KWI_MAX(kwi_task_row_alignment(task), 2), KWI_MAX(16 / size, 4)), 2);
    offer(shapes, KWI_UNROLL, 1, last == 0 ? 4 : 1, 2);
    offer(shapes, KWI_UNROLL + 1, 1, last == 1 ? 16 : 4, 2);
    offer(shapes, KWI_UNROLL + 2, 1, 32, 2);
    offer(shapes, KWI_GROUP, last == 0 ? 64 : 8, last == 0 ? 1024 : 512, 2);
    offer(shapes, KWI_GROUP + 1, 1, 32, 2);
    offer(shapes, KWI_GROUP + 2, 1, 4, 2);
    offer(shapes, KWI_TILE + last, 1, kwi_task_result_count(task) ? 64 : 4, last == 0 ? 4 : 2);
    if (shapes->rules->pins[KWI_BAND] == KWI_UNSET)
        add_value(shapes, KWI_BAND, 0);
    offer(shapes, KWI_BAND, 2, 32, 4);
}

static void offer_for_cpu(kwi_shapes *shapes, const kwi_task *task)
{
    const int last = kwi_task_axes(task) - 1;
    const int64_t vector = kwi_preferred_vector(task);
    const int64_t row = kwi_power_of_two_above(kwi_task_count(task, 0));
    offer(shapes, KWI_VECTOR, vector / 2, vector, 2);
    offer(shapes, KWI_UNROLL, 1, 2, 2);
    offer(shapes, KWI_UNROLL + 1, 1, 4, 2);
    offer(shapes, KWI_UNROLL + 2, 1, 4, 2);
    const int64_t most = KWI_MIN(2 * row / vector, 4096);
    offer(shapes, kwi_cpu_steps_size(task, 0),
          last == 0 ? most / 16 : KWI_MIN(most, KWI_MAX(most / 8, 32)), most, 2);
    /* Where the group holds the steps, tiles along x are streams. Rows give their own. */
    if (last == 0 && kwi_cpu_steps_size(task, 0) == KWI_GROUP)
        offer(shapes, KWI_TILE, 1, 4, 4);
    offer(shapes, kwi_cpu_steps_size(task, 1), 2, 128, 2);
    offer(shapes, kwi_cpu_steps_size(task, 2), 1, 256, 4);
}

kwi_config kwi_shapes_config(const kwi_shapes *shapes, const kwi_point *point)
{
    kwi_config config = {{0}, {0}};
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        config.sizes[size] = (int)shapes->values[size][point->at[size]];
    for (size_t i = KWI_SIZE_COUNT; i < shapes->space.count; i++)
        config.tunables[i - KWI_SIZE_COUNT] = point->at[i];
    return config;
}

static kwi_point find_point(const kwi_shapes *shapes, const kwi_config *config)
{
    kwi_point point = {{0}};
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        while (shapes->values[size][point.at[size]] < config->sizes[size])
            point.at[size]++;
    for (size_t i = KWI_SIZE_COUNT; i < shapes->space.count; i++)
        point.at[i] = config->tunables[i - KWI_SIZE_COUNT];
    return point;
}

int64_t kwi_config_copies(const kwi_task *task, const kwi_config *config)
{
    const int *unroll = &config->sizes[KWI_UNROLL];
    return (int64_t)unroll[0] * unroll[1] * unroll[2] *
           (kwi_device_is_cpu(task->device) ? 1 : config->sizes[KWI_VECTOR]);
}

/* Whether the shape could be the best: it fits the launch, fills the device, and builds soon. */
static bool is_promising(const kwi_task *task, const kwi_config *config)
{
    const int64_t copies = kwi_config_copies(task, config),
                  units = task->device->record.info.compute_units;
    const bool is_cpu = kwi_device_is_cpu(task->device);
    if (copies > (is_cpu ? 8 : 64) ||
        (copies > 1 && copies * (int64_t)task->cell->weight > UNROLLED_TOKENS))
        return false;
    int64_t groups[3], items = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t count = kwi_task_count(task, axis), block = kwi_config_block(config, axis);
        if (block > kwi_power_of_two_above(count) * (is_cpu && axis == 0 ? 4 : 1))
            return false;
        groups[axis] = kwi_divide_up(count, block);
        items *= config->sizes[KWI_GROUP + axis];
    }
    const int64_t cells =
                      kwi_task_count(task, 0) * kwi_task_count(task, 1) * kwi_task_count(task, 2),
                  all = groups[0] * groups[1] * groups[2];
    if (all < KWI_MIN(units, cells / 4096) ||
        (config->sizes[KWI_BAND] && config->sizes[KWI_BAND] >= groups[1]))
        return false;
    return is_cpu ||
           (items >= 64 && kwi_config_block(config, 0) >= KWI_MIN(32, kwi_task_count(task, 0)));
}

static bool has_sizes_of_seed(const kwi_shapes *shapes, const kwi_point *point)
{
    for (size_t i = 0; i < shapes->seed_count; i++)
        if (memcmp(point->at, shapes->seeds[i].at, KWI_SIZE_COUNT * sizeof *point->at) == 0)
            return true;
    return false;
}

/* Each rank tries the guess, so that it has something that works. */
static bool is_ours(const kwi_shapes *shapes, const kwi_point *point)
{
    const uint64_t shares = (uint64_t)shapes->rules->shares;
    return shares <= 1 || kwi_point_hash(point).low % shares == (uint64_t)shapes->rules->share ||
           memcmp(point, &shapes->seeds[shapes->guess], sizeof *point) == 0;
}

static bool is_legal(void *user, const kwi_point *point)
{
    const kwi_shapes *shapes = user;
    const kwi_config config = kwi_shapes_config(shapes, point);
    return is_ours(shapes, point) &&
           (is_promising(shapes->rules->task, &config) || has_sizes_of_seed(shapes, point)) &&
           !kwi_config_check(shapes->rules, &config);
}

/* Shapes that win for some kind of kernel on a GPU, by vector, unroll, group and band. */
static size_t add_favourites(const kwi_rules *rules, kwi_config *seeds, size_t count)
{
    static const int favourites[][KWI_SIZE_COUNT] = {
        {4, 1, 2, 4, 32, 4, 1, 1, 1, 1, 0},   /* wide stencils in f32 */
        {1, 1, 1, 4, 32, 8, 1, 1, 1, 2, 32},  /* and in f64 */
        {2, 1, 2, 4, 32, 4, 1, 1, 1, 1, 8},   //
        {1, 1, 1, 8, 64, 4, 1, 1, 1, 1, 8},   //
        {2, 1, 1, 4, 64, 8, 1, 1, 1, 1, 0},   /* narrow stencils */
        {1, 1, 1, 1, 128, 1, 1, 1, 1, 1, 0},  /* streams */
        {4, 1, 1, 1, 64, 2, 1, 1, 1, 1, 0},   //
        {2, 1, 1, 1, 128, 4, 1, 1, 1, 1, 0},  /* lattice Boltzmann */
        {1, 1, 1, 1, 256, 1, 1, 1, 1, 1, 32}, //
        {1, 1, 1, 1, 256, 1, 2, 1, 1, 1, 32},
    };
    const kwi_config guess = seeds[count - 1];
    for (size_t i = 0; i < KWI_COUNT(favourites) && count < KWI_MAX_SEEDS; i++) {
        kwi_config config = guess;
        for (int size = 0; size < KWI_SIZE_COUNT; size++)
            config.sizes[size] =
                rules->pins[size] == KWI_UNSET ? favourites[i][size] : rules->pins[size];
        if (is_promising(rules->task, &config) && !kwi_config_check(rules, &config))
            seeds[count++] = config;
    }
    return count;
}

void kwi_shapes_make(kwi_shapes *shapes, const kwi_rules *rules, const kwi_config *first,
                     size_t count)
{
    const kwi_task *task = rules->task;
    const kwi_pragmas *pragmas = &task->cell->pragmas;
    *shapes = (kwi_shapes){
        .space = {.count = kwi_config_choice_count(task), .is_legal = is_legal, .user = shapes},
        .rules = rules,
        .guess = count - 1};
    kwi_config seeds[KWI_MAX_SEEDS];
    memcpy(seeds, first, count * sizeof *seeds);
    if (!kwi_device_is_cpu(task->device))
        count = add_favourites(rules, seeds, count);
    (kwi_device_is_cpu(task->device) ? offer_for_cpu : offer_for_gpu)(shapes, task);
    for (int size = 0; size < KWI_SIZE_COUNT; size++) {
        for (size_t i = 0; i < count; i++)
            add_value(shapes, size, seeds[i].sizes[size]);
        shapes->space.parameters[size].values = shapes->values[size];
    }
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        shapes->space.parameters[KWI_SIZE_COUNT + i].count =
            kwi_task_macro(task, pragmas->tunables[i].name)
                ? 1
                : KWI_MIN(pragmas->tunables[i].count, KWI_MAX_VALUES);
    for (size_t i = 0; i < count; i++)
        shapes->seeds[shapes->seed_count++] = find_point(shapes, &seeds[i]);
}
