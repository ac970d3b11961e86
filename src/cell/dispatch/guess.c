/* Configurations that need no measuring. */
#include "cell/dispatch/config.h"

/* Tokens of unrolled code beyond which a guess would take long to build. */
enum { UNROLLED_TOKENS = 4000, MOST_TRIES = 1 << 20 };

static kwi_config ones(void)
{
    kwi_config config = {{0}, {0}};
    for (int size = 0; size < KWI_BAND; size++)
        config.sizes[size] = 1;
    return config;
}

/* A build for any size must not be fitted to a small first one, nor one for any box to this box. */
static int64_t typical_count(const kwi_task *task, int axis)
{
    const int64_t count = kwi_power_of_two_above(kwi_task_count(task, axis));
    return task->is_specialized || axis >= kwi_task_axes(task) || axis == task->cell->column_axis
               ? count
               : KWI_MAX(count, 32);
}

static void pin(kwi_config *config, const int *pins, int size, int64_t otherwise)
{
    config->sizes[size] =
        pins && pins[size] != KWI_UNSET ? pins[size] : (int)KWI_MAX(otherwise, size != KWI_BAND);
}

int kwi_cpu_steps_size(const kwi_task *task, int axis)
{
    /* An OpenCL driver runs a group's items one whole item after another, so there the steps
     * must be those of a single item. */
    return (task->device->backend->has_serial_groups && axis < 2 ? KWI_GROUP : KWI_TILE) + axis;
}

/* Whole rows, few enough to stay in the cache while the block sweeps along z, and blocks for
 * all threads. */
static void shape_for_cpu(const kwi_task *task, const int *pins, kwi_config *config)
{
    const int last = kwi_task_axes(task) - 1;
    const int64_t threads = task->device->record.info.compute_units;
    const int64_t row = KWI_MIN(typical_count(task, 0), 16384);
    int64_t cells[3] = {row, KWI_MIN(typical_count(task, 1), KWI_MAX(8192 / row, 4)),
                        KWI_MIN(typical_count(task, 2), 64)};
    for (;;) {
        int64_t groups = 1;
        for (int axis = 0; axis < 3; axis++)
            groups *= typical_count(task, axis) / cells[axis];
        if (groups >= 8 * threads || cells[last] == 1 || cells[0] * cells[1] * cells[2] <= 4096)
            break;
        cells[last] /= 2;
    }
    for (int axis = 0; axis < 3; axis++) {
        const int size = kwi_cpu_steps_size(task, axis);
        pin(config, pins, size, kwi_divide_up(cells[axis], kwi_config_block(config, axis)));
    }
}

/* Groups of 256 that lie along rows, and leave room for the sizes that are pinned. */
static void shape_for_gpu(const kwi_task *task, const int *pins, kwi_config *config)
{
    const kwi_record *device = &task->device->record;
    int *group = &config->sizes[KWI_GROUP];
    for (int axis = 0; axis < kwi_task_axes(task); axis++) {
        const int64_t room =
            KWI_MIN(256, device->max_group) / ((int64_t)group[0] * group[1] * group[2]);
        const int64_t steps =
            kwi_divide_up(typical_count(task, axis), kwi_config_step(config, axis));
        /* A heavy cell has many streams, and memory serves each best in long runs. */
        const bool is_light = task->cell->weight < UNROLLED_TOKENS / 2;
        const int64_t wanted = axis == 0 && kwi_task_axes(task) > 1 && is_light ? 64 : 256;
        pin(config, pins, KWI_GROUP + axis,
            KWI_MIN(KWI_MIN(room, steps), KWI_MIN(wanted, device->max_group_axis[axis])));
    }
}

static void unroll_for_gpu(const kwi_task *task, const int *pins, kwi_config *config)
{
    const int last = kwi_task_axes(task) - 1;
    int64_t cells = 1;
    for (int axis = 0; axis < 3; axis++)
        cells *= typical_count(task, axis);
    /* A small launch needs each of its cells as a work item to fill the device. */
    int64_t room = KWI_MIN(cells / (2048 * (int64_t)task->device->record.info.compute_units),
                           UNROLLED_TOKENS / (int64_t)(task->cell->weight + 1));
    room = kwi_power_of_two_above(room + 1) / 2;
    const int64_t vector =
        KWI_MIN(kwi_task_row_alignment(task), 16 / (int64_t)kw_type_size(task->precision));
    /* Vectors pay where fields are loaded by them. Flat arrays are not known to be aligned. */
    bool has_field = false;
    for (size_t i = 0; i < task->cell->signature.count; i++)
        has_field |= task->slots[i].is_on_grid;
    pin(config, pins, KWI_VECTOR, has_field ? KWI_MIN(room, vector) : 1);
    room /= config->sizes[KWI_VECTOR];
    if (last > 0)
        pin(config, pins, KWI_UNROLL + last, KWI_MIN(KWI_MIN(room, 4), typical_count(task, last)));
}

static bool next_tunables(const kwi_task *task, kwi_config *config)
{
    const kwi_pragmas *pragmas = &task->cell->pragmas;
    for (size_t i = pragmas->tunable_count; i-- > 0;) {
        if (!kwi_task_macro(task, pragmas->tunables[i].name) &&
            ++config->tunables[i] < pragmas->tunables[i].count)
            return true;
        config->tunables[i] = 0;
    }
    return false;
}

static kw_status find_tunables(const kwi_rules *rules, kwi_config *config)
{
    kw_status status = kwi_config_check(rules, config);
    for (int tries = 0;
         status == KW_ERROR_INPUT && tries < MOST_TRIES && next_tunables(rules->task, config);
         tries++)
        status = kwi_config_check(rules, config);
    return status;
}

/* The kernel's requirements may be on sizes too: tries each that is free at each power of two. */
static kw_status find_sizes(const kwi_rules *rules, kwi_config *config)
{
    for (int size = 0; size < KWI_BAND; size++)
        for (int value = 1; value <= 1024 && rules->pins[size] == KWI_UNSET; value *= 2) {
            kwi_config changed = *config;
            changed.sizes[size] = value;
            if (!find_tunables(rules, &changed)) {
                *config = changed;
                return KW_OK;
            }
        }
    return find_tunables(rules, config);
}

kw_status kwi_config_guess(const kwi_rules *rules, kwi_config *config)
{
    const kwi_task *task = rules->task;
    *config = ones();
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        pin(config, rules->pins, size, 0);
    if (kwi_device_is_cpu(task->device)) {
        const bool is_list = task->domain == KWI_OVER_LIST;
        pin(config, rules->pins, KWI_VECTOR,
            is_list ? 1 : KWI_MIN(kwi_preferred_vector(task), typical_count(task, 0)));
        shape_for_cpu(task, rules->pins, config);
    } else {
        unroll_for_gpu(task, rules->pins, config);
        shape_for_gpu(task, rules->pins, config);
    }
    const kw_status status = find_tunables(rules, config);
    return status == KW_ERROR_INPUT ? find_sizes(rules, config) : status;
}

kwi_config kwi_config_plain(const kwi_task *task, const kwi_config *guess)
{
    kwi_config config = ones();
    for (size_t i = 0; i < KWI_MAX_TUNABLES; i++)
        config.tunables[i] = guess->tunables[i];
    (kwi_device_is_cpu(task->device) ? shape_for_cpu : shape_for_gpu)(task, NULL, &config);
    return config;
}
