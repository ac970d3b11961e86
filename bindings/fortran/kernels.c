/* Kernels for Fortran. Offset 0 must mean the same Fortran index in every array of a launch, and
 * boxes are given in those indices. */
#include <stdlib.h>
#include <string.h>

#include "glue.h"

kw_status kwf_kernel_create(kwf_context *context, const kw_source *embedded, const char *given,
                            const char *name, kwf_kernel **kernel)
{
    KWF_TRY(kwf_check(context));
    /* Code has a brace, and a path has none. */
    const kw_source source = strchr(given, '{') ? (kw_source){"<text>", given} : (kw_source){given};
    kw_kernel *made = NULL;
    KWF_TRY(kw_kernel_create(context->object.handle, embedded ? embedded : &source, name, &made));
    size_t count = 0;
    while (kw_kernel_argument(made, count))
        count++;
    KWF_TRY(kwf_allocate(context, sizeof **kernel + count * sizeof(kwf_field), kernel));
    (*kernel)->object.handle = made;
    (*kernel)->count = count;
    return KW_OK;
}

kw_status kwf_kernel_bind(kwf_kernel *kernel, const char *name, const kwf_field *field)
{
    KWF_TRY(kwf_check(kernel));
    KWF_TRY(kwf_check(field));
    KWF_TRY(kw_kernel_bind(kernel->object.handle, name, field->object.handle));
    const int levels = kw_field_describe(field->object.handle)->levels;
    for (size_t i = 0; i < kernel->count; i++) {
        const char *rest = kw_kernel_argument(kernel->object.handle, i)->name;
        if (strncmp(rest, name, strlen(name)) != 0)
            continue;
        rest += strlen(name);
        for (int level = 1; level < levels && strncmp(rest, "_p", 2) == 0; level++)
            rest += 2;
        if (*rest)
            continue;
        kernel->bound[i] = *field;
        kernel->has_changed = true;
    }
    return KW_OK;
}

kw_status kwf_kernel_set_box(kwf_kernel *kernel, int axes, const int *lower, const int *upper)
{
    KWF_TRY(kwf_check(kernel));
    memcpy(kernel->lower, lower, (size_t)axes * sizeof *lower);
    memcpy(kernel->upper, upper, (size_t)axes * sizeof *upper);
    kernel->box_axes = axes;
    kernel->has_changed = true;
    return KW_OK;
}

static kw_status check_alike(const kwf_kernel *kernel, const kwf_field *one, const kwf_field *other)
{
    const kw_kernel *handle = kernel->object.handle;
    for (int axis = 0; axis < one->axes && axis < other->axes; axis++)
        if (one->first[axis] != other->first[axis])
            return kwf_refuse(
                "in dimension %d, the cells of '%s' start at %d and those of '%s' at %d, so their "
                "offsets would not match: wrap them with halos that leave the same first index",
                axis + 1, kw_kernel_argument(handle, (size_t)(one - kernel->bound))->name,
                one->first[axis], kw_kernel_argument(handle, (size_t)(other - kernel->bound))->name,
                other->first[axis]);
    return KW_OK;
}

kw_status kwf_kernel_settle(kwf_kernel *kernel)
{
    KWF_TRY(kwf_check(kernel));
    if (!kernel->has_changed)
        return KW_OK;
    const kwf_field *model = NULL;
    for (const kwf_field *field = kernel->bound; field < kernel->bound + kernel->count; field++) {
        model = model || !field->axes ? model : field;
        KWF_TRY(model ? check_alike(kernel, model, field) : KW_OK);
    }
    if (kernel->box_axes && (!model || model->axes != kernel->box_axes))
        return kwf_refuse("the box has %d dimensions, but the kernel's fields have %d",
                          kernel->box_axes, model ? model->axes : 0);
    kw_box box = {.count = {1, 1, 1}};
    for (int axis = 0; axis < kernel->box_axes; axis++) {
        /* As in a do loop, bounds that cross leave nothing to do. */
        const int64_t count = (int64_t)kernel->upper[axis] - kernel->lower[axis] + 1;
        box.first[axis] = count > 0 ? (int64_t)kernel->lower[axis] - model->first[axis] : 0;
        box.count[axis] = count > 0 ? count : 0;
    }
    KWF_TRY(kw_kernel_set_box(kernel->object.handle, kernel->box_axes ? &box : NULL));
    kernel->has_changed = false;
    return KW_OK;
}

kw_status kwf_kernel_run(kwf_kernel *kernel)
{
    KWF_TRY(kwf_kernel_settle(kernel));
    return kw_kernel_run(kernel->object.handle);
}

/* The step has no handle until its recording ends. */
kw_status kwf_step_begin(kwf_context *context, kwf_object **step)
{
    KWF_TRY(kwf_allocate(context, sizeof **step, step));
    return kwf_conclude(kw_step_begin(context->object.handle), step);
}

kw_status kwf_step_end(kwf_object *step)
{
    KWF_TRY(kwf_check(step));
    if (step->handle)
        return kwf_refuse("the step has been ended already");
    return kw_step_end(step->owner->object.handle, (kw_step **)&step->handle);
}

kw_status kwf_step_run(kwf_object *step, int64_t count)
{
    KWF_TRY(kwf_check(step));
    return step->handle ? kw_step_run(step->handle, count)
                        : kwf_refuse("the step is still being recorded: call its `end` first");
}

kw_status kwf_step_plan(kwf_object *step, const char **plan)
{
    KWF_TRY(kwf_check(step));
    const kw_step_info *info = NULL;
    KWF_TRY(kw_step_describe(step->handle, &info));
    *plan = info->plan;
    return KW_OK;
}
