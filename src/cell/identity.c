#include "cell/identity.h"

#include <stdlib.h>

#include "context/programs.h"

enum {
    SPECIALIZED_LAYOUTS = 3,
    /* A box or a list with fewer cells takes the time of a launch, whatever its shape. */
    LEAST_TUNED_CELLS = 1 << 15,
};

/* The layouts that one build of a kernel has been specialised for. */
typedef struct layouts {
    kwi_hash seen[SPECIALIZED_LAYOUTS];
    size_t count;
} layouts;

/* All but the device, the shape and floating constants, which seldom move the winner. Stored
 * wisdom is found by it, so it holds nothing of our own text, and must never change. */
static kwi_hash hash_build(const kwi_task *task, const kw_settings *settings, const char *options)
{
    kwi_hash hash = task->cell->hash;
    char text[128];
    for (size_t i = 0; i < task->cell->signature.count; i++) {
        const kwi_slot *slot = &task->slots[i];
        const uint64_t parts[] = {slot->counts_steps ? kwi_task_declared_type(task, i) : slot->type,
                                  slot->is_on_grid, slot->is_on_device && !slot->counts_steps,
                                  kwi_type_is_floating(slot->type) ? 0 : slot->constant.bits};
        kwi_hash_bytes(&hash, parts, sizeof parts);
    }
    /* Macros count in any order. */
    uint64_t macros = 0;
    for (size_t i = 0; i < task->macro_count; i++) {
        kwi_hash one = {0};
        kwi_hash_string(&one, task->macros[i].name);
        kwi_hash_string(&one, task->macros[i].value);
        macros += one.low;
    }
    kwi_hash_bytes(&hash, &macros, sizeof macros);
    kwi_format(text, sizeof text, "%s %d %d %d %d %d", kw_type_name(task->precision),
               task->layout.axes, task->domain == KWI_OVER_LIST, task->layout.order,
               settings->deterministic, task->flush_denormals);
    kwi_hash_string(&hash, text);
    kwi_hash_string(&hash, options);
    return hash;
}

static kwi_hash hash_layout(const kwi_task *task)
{
    kwi_hash hash = {0};
    kwi_hash_bytes(&hash, task->layout.stride, sizeof task->layout.stride);
    kwi_hash_bytes(&hash, task->grid_size, sizeof task->grid_size);
    kwi_hash_integer(&hash, task->is_split);
    kwi_hash_integer(&hash, task->layout.origin);
    kwi_hash_integer(&hash, task->layout.extent);
    for (size_t i = 0; i < task->cell->signature.count; i++)
        if (task->slots[i].is_other_shape)
            kwi_hash_bytes(&hash, &task->slots[i].shape, offsetof(kw_shape, corner_x));
    return hash;
}

static kw_status choose_specialization(kw_context *context, kwi_task *task, kwi_hash build)
{
    const int wish = context->settings->specialize;
    task->is_specialized = wish == KWI_SPECIALIZE_YES || task->cell->needs_fixed_grid;
    if (task->is_specialized || wish == KWI_SPECIALIZE_NO)
        return KW_OK;
    layouts *known = kwi_map_get(&context->memos, build);
    if (!known) {
        known = calloc(1, sizeof *known);
        KWI_TRY(known ? kwi_map_put(&context->memos, build, known, free) : kwi_out_of_memory());
    }
    const kwi_hash layout = hash_layout(task);
    for (size_t i = 0; i < known->count; i++)
        task->is_specialized |= kwi_hash_equal(known->seen[i], layout);
    if (!task->is_specialized && known->count < SPECIALIZED_LAYOUTS) {
        known->seen[known->count++] = layout;
        task->is_specialized = true;
    }
    return KW_OK;
}

int64_t kwi_task_rounded_count(const kwi_task *task, int axis)
{
    return task->domain == KWI_OVER_INTERIOR ? task->box.count[axis]
                                             : kwi_power_of_two_above(task->box.count[axis]);
}

int kwi_kernel_effort(const kw_kernel *kernel)
{
    const kwi_task *task = &kernel->task;
    const int64_t cells = kwi_box_cells(&task->box);
    const bool is_slight =
        task->domain != KWI_OVER_INTERIOR && (cells < LEAST_TUNED_CELLS || task->is_split);
    /* The sandbox would copy the values, where the launch is given exact sums. */
    bool is_exact = false;
    for (size_t i = 0; i < task->cell->signature.count; i++)
        is_exact |= kwi_task_adds_exactly(task, i);
    return kernel->is_untuned || task->debug || is_slight || is_exact
               ? KWI_TUNE_OFF
               : kernel->object.context->settings->tune;
}

/* Tells apart all tasks whose text or choice could differ. */
static kwi_hash hash_task(const kw_kernel *kernel, kwi_hash build)
{
    const kwi_task *task = &kernel->task;
    const kw_settings *settings = kernel->object.context->settings;
    kwi_hash hash = build;
    const int parts[] = {task->is_specialized,
                         task->is_wide,
                         task->debug,
                         task->may_overrun_locals,
                         task->is_split,
                         (int)task->list_type,
                         kwi_kernel_effort(kernel),
                         task->is_specialized && task->domain == KWI_OVER_INTERIOR,
                         kwi_device_is_cpu(task->device) ? 0 : kwi_task_row_alignment(task)};
    kwi_hash_bytes(&hash, parts, sizeof parts);
    kwi_hash_bytes(&hash, settings->sizes, sizeof settings->sizes);
    for (const kwi_slot *slot = task->slots; slot < task->slots + task->cell->signature.count;
         slot++) {
        kwi_hash_bytes(&hash, &slot->constant, sizeof slot->constant);
        kwi_hash_bytes(&hash, &slot->images, sizeof slot->images);
        const int view[] = {slot->is_on_device,   slot->components, slot->is_aos,
                            slot->is_other_shape, slot->guard,      slot->is_aliased};
        kwi_hash_bytes(&hash, view, sizeof view);
    }
    if (task->cell->column_axis >= 0)
        kwi_hash_integer(&hash, task->launch.count[task->cell->column_axis]);
    if (task->is_specialized) {
        const kwi_hash layout = hash_layout(task);
        kwi_hash_bytes(&hash, &layout, sizeof layout);
        for (int axis = 0; axis < 3; axis++)
            kwi_hash_integer(&hash, kwi_task_rounded_count(task, axis));
    }
    return hash;
}

kw_status kwi_kernel_identify(kw_kernel *kernel, kwi_hash *build, kwi_hash *task)
{
    kw_context *context = kernel->object.context;
    *build = hash_build(&kernel->task, context->settings, kwi_build_options_of(context).extra);
    KWI_TRY(choose_specialization(context, &kernel->task, *build));
    *task = hash_task(kernel, *build);
    return KW_OK;
}
