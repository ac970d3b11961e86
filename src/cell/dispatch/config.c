/* The limits that a configuration must keep. */
#include "cell/dispatch/config.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_UNROLLED = 1024, MAX_BLOCK = 1 << 26, VARIABLES = KWI_SIZE_COUNT + KWI_MAX_TUNABLES };

int kwi_preferred_vector(const kwi_task *task)
{
    return KWI_MAX(1, task->device->record.vector_bytes / (int)kw_type_size(task->precision));
}

size_t kwi_config_choice_count(const kwi_task *task)
{
    return KWI_SIZE_COUNT + task->cell->pragmas.tunable_count;
}

kw_choice kwi_config_choice(const kwi_task *task, const kwi_config *config, size_t index,
                            kwi_label *room)
{
    if (index < KWI_SIZE_COUNT) {
        kwi_format(room->text, sizeof room->text, "%d", config->sizes[index]);
        return (kw_choice){kwi_size_name((int)index), room->text};
    }
    const kwi_tunable *tunable = &task->cell->pragmas.tunables[index - KWI_SIZE_COUNT];
    const char *pinned = kwi_task_macro(task, tunable->name);
    return (kw_choice){tunable->name,
                       pinned ? pinned : tunable->values[config->tunables[index - KWI_SIZE_COUNT]]};
}

void kwi_config_describe(const kwi_task *task, const kwi_config *config, kwi_text *text)
{
    const size_t start = text->size;
    for (size_t i = 0; i < kwi_config_choice_count(task); i++) {
        kwi_label room;
        const kw_choice choice = kwi_config_choice(task, config, i, &room);
        if (i == KWI_VECTOR || i >= KWI_SIZE_COUNT || config->sizes[i] != (i != KWI_BAND))
            kwi_text_printf(text, "%s%s=%s", text->size > start ? " " : "", choice.name,
                            choice.value);
    }
}

static kw_status parse_requirements(kwi_rules *rules)
{
    const kwi_pragmas *pragmas = &rules->task->cell->pragmas;
    const char *names[VARIABLES];
    const size_t count = kwi_config_choice_count(rules->task);
    for (size_t i = 0; i < count; i++)
        names[i] =
            i < KWI_SIZE_COUNT ? kwi_size_name((int)i) : pragmas->tunables[i - KWI_SIZE_COUNT].name;
    return kwi_conditions_parse(&rules->conditions, pragmas, names, count);
}

/* A setting beats the parameter table. */
static int find_pin(const kwi_task *task, const kw_settings *settings, int size)
{
    char name[64];
    kwi_format(name, sizeof name, KWI_PIN "%s", kwi_size_name(size));
    const char *text = kwi_task_macro(task, name);
    int64_t value = settings->sizes[size];
    return value == KWI_UNSET && text && kwi_parse_integer(text, &value) ? (int)value
                                                                         : settings->sizes[size];
}

kw_status kwi_rules_make(kwi_rules *rules, const kwi_task *task, const kw_settings *settings)
{
    *rules = (kwi_rules){.task = task};
    for (int size = 0; size < KWI_SIZE_COUNT; size++) {
        const int axis = size == KWI_VECTOR ? 0 : size == KWI_BAND ? 2 : (size - KWI_UNROLL) % 3;
        rules->pins[size] = axis < kwi_task_axes(task) && axis != task->cell->column_axis
                                ? find_pin(task, settings, size)
                                : size != KWI_BAND;
    }
    if (rules->pins[KWI_VECTOR] == 0)
        rules->pins[KWI_VECTOR] = kwi_preferred_vector(task);
    /* The lanes of a CPU's SIMD loop would share a column's local arrays. */
    if (task->cell->column_axis >= 0)
        rules->pins[KWI_VECTOR] = 1;
    return parse_requirements(rules);
}

void kwi_rules_free(kwi_rules *rules)
{
    kwi_conditions_free(&rules->conditions);
    *rules = (kwi_rules){0};
}

static kw_status check_requirements(const kwi_rules *rules, const kwi_config *config)
{
    kwi_value values[VARIABLES] = {0};
    for (size_t i = 0; rules->conditions.count && i < kwi_config_choice_count(rules->task); i++) {
        kwi_label room;
        /* A value that is no number, such as a type's name, counts as 0, as it does in an #if. */
        if (!kwi_value_parse(kwi_config_choice(rules->task, config, i, &room).value, &values[i]))
            values[i] = (kwi_value){0};
    }
    const kwi_condition *unmet = kwi_conditions_unmet(&rules->conditions, values);
    if (!unmet)
        return KW_OK;
    return kwi_condition_locate(
        unmet, kwi_fail(KW_ERROR_INPUT, "no choice of tunables and sizes was found that meets '%s'",
                        unmet->requirement->expression));
}

static kw_status check_group(const kwi_record *device, const int *group)
{
    const int64_t items = (int64_t)group[0] * group[1] * group[2];
    for (int axis = 0; axis < 3; axis++)
        if (group[axis] > device->max_group_axis[axis])
            return kwi_fail(
                KW_ERROR_UNSUPPORTED,
                "group_size_%c is %d, but %s allows %" PRId64 ": lower it, or leave it unset",
                "xyz"[axis], group[axis], device -> info.id, device->max_group_axis[axis]);
    if (items > device->max_group)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "group_size_x, _y and _z make a group of %" PRId64
                        ", but %s allows %" PRId64 ": lower them, or leave them unset",
                        items, device->info.id, device->max_group);
    return KW_OK;
}

kw_status kwi_config_check(const kwi_rules *rules, const kwi_config *config)
{
    const kwi_task *task = rules->task;
    KWI_TRY(check_group(&task->device->record, &config->sizes[KWI_GROUP]));
    int64_t unrolled = 1;
    double groups = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t block = kwi_config_block(config, axis);
        if (block > MAX_BLOCK)
            return kwi_fail(KW_ERROR_UNSUPPORTED,
                            "unroll_size_%c, group_size_%c and tile_size_%c cover %" PRId64
                            " cells, and the limit is %d: lower them",
                            "xyz"[axis], "xyz"[axis], "xyz"[axis], block, MAX_BLOCK);
        unrolled *= kwi_device_is_cpu(task->device) ? config->sizes[KWI_UNROLL + axis]
                                                    : kwi_config_step(config, axis);
        groups *= (double)kwi_divide_up(kwi_task_count(task, axis), block);
    }
    if (unrolled > MAX_UNROLLED)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "unroll_size_x, _y and _z make %" PRId64
                        " copies of the cell function, and "
                        "the limit is %d: lower them",
                        unrolled, MAX_UNROLLED);
    if (groups > INT32_MAX)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "the launch has %.0f groups, and the limit is %d: raise "
                        "group_size_x or a tile size",
                        groups, INT32_MAX);
    return check_requirements(rules, config);
}
