/* Making views, and fields over the caller's memory. sharing.c keeps them current. */
#include "kernwise/view.h"

#include <stdlib.h>
#include <string.h>

#include "launch/sharing.h"

typedef struct view {
    kw_view shown;
    kw_field *field;
    int level;
} view;

/* ---- The caller's memory ---- */

static kw_status check_memory(kw_context *context, const kw_field_params *params,
                              const kw_memory *memory, int *count)
{
    KWI_REQUIRE(memory);
    KWI_CHECK_RESERVED(memory, "kw_memory");
    KWI_TRY(kw_context_refuse_recording(context, "wrapping memory"));
    const kw_device_info *device = kw_context_device(context);
    if (params->host_arrays)
        return kwi_fail(KW_ERROR_INPUT, "a field takes host arrays or a kw_memory, not both");
    if (memory->kind != KW_MEMORY_HOST &&
        !(memory->kind == KW_MEMORY_CUDA && context->device.backend->has_cuda_pointers))
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "that memory is CUDA's, but the context runs on %s: set device=cuda",
                        device->id);
    const size_t size = KWI_MAX(kw_type_size(params->type), 1);
    for (int level = *count = 0; level < KW_MAX_LEVELS; level++) {
        if (!memory->levels[level] && level > 0)
            continue;
        if (!memory->levels[level] || (uintptr_t)memory->levels[level] % size)
            return kwi_fail(KW_ERROR_INPUT,
                            "the memory of level %d is NULL, or not aligned to %zu bytes", level,
                            size);
        if (level != (*count)++ || level >= KWI_MAX(params->levels, 1))
            return kwi_fail(KW_ERROR_INPUT,
                            "there is memory for level %d, but the field has no such level, or "
                            "one before it has none",
                            level);
    }
    return KW_OK;
}

static kw_status share_levels(kw_field *field, const kw_memory *memory, int count, int levels)
{
    kwi_device *device = &field->object.context->device;
    for (int level = 0; level < count && memory->kind == KW_MEMORY_CUDA; level++)
        if (device->backend->measure(device, memory->levels[level]) < field->bytes)
            return kwi_fail(KW_ERROR_INPUT,
                            "level %d of %s needs %zu bytes on %s, and the memory given has fewer",
                            level, field->label, field->bytes, device->record.info.id);
    KWI_TRY(kwi_field_add_levels(field, levels));
    field->shares_copy = field->levels->host && !field->is_wrapping;
    field->wrapped_levels = count;
    field->object.context->has_shared = true;
    for (int level = 0; level < count; level++)
        field->homes[level] = kwi_level_memory(field, level);
    for (int level = count; level < levels; level++)
        KWI_TRY(kw_field_copy(field, level, field, 0));
    return KW_OK;
}

static kw_status wrap(kw_context *context, kw_grid *grid, int64_t length, kw_field_params params,
                      const kw_memory *memory, kw_field **field)
{
    KWI_REQUIRE(field);
    *field = NULL;
    int count = 0;
    KWI_TRY(kwi_team_agree(&context->team, check_memory(context, &params, memory, &count)));
    const int levels = params.levels ? params.levels : 1;
    const bool is_direct =
        memory->kind == KW_MEMORY_CUDA || kw_context_device(context)->runs_in_caller;
    params.levels = levels < 1 || levels > KW_MAX_LEVELS ? levels : count;
    params.host_arrays = is_direct ? NULL : memory->levels;
    KWI_TRY(
        kwi_field_create(context, grid, length, &params, is_direct ? memory->levels : NULL, field));
    const kw_status status =
        kwi_team_agree(&context->team, share_levels(*field, memory, count, levels));
    if (status) {
        kw_field_destroy(*field);
        *field = NULL;
    }
    return status;
}

kw_status kw_field_wrap(kw_grid *grid, const kw_field_params *params, const kw_memory *memory,
                        kw_field **field)
{
    KWI_REQUIRE(grid);
    return wrap(grid->object.context, grid, 0, params ? *params : (kw_field_params){0}, memory,
                field);
}

kw_status kw_array_wrap(kw_context *context, const kw_array_params *params, const kw_memory *memory,
                        kw_field **array)
{
    KWI_REQUIRE(context);
    kw_field_params as_field;
    KWI_TRY(kwi_array_as_field(params, &as_field));
    return wrap(context, NULL, params->length, as_field, memory, array);
}

/* ---- The library's memory ---- */

static kw_view describe(const kw_field *field, int level)
{
    const kwi_device *device = &field->object.context->device;
    const kw_layout *layout = &field->layout;
    const bool is_on_cuda = device->backend->has_cuda_pointers && !field->shares_copy;
    const int64_t cell = layout->order == KW_AOS ? field->info.components : 1;
    char *start = field->is_wrapping ? field->levels[level].host : field->homes[level];
    kw_view shown = {start + (size_t)(layout->origin * cell) * kw_type_size(field->info.type),
                     is_on_cuda ? KW_MEMORY_CUDA : KW_MEMORY_HOST,
                     is_on_cuda ? device->record.ordinal : 0,
                     field->info.type,
                     layout->axes,
                     .size[3] = field->info.components,
                     .stride[3] = layout->order == KW_AOS ? 1 : layout->extent};
    for (int axis = 0; axis < 3; axis++) {
        shown.size[axis] = layout->size[axis];
        shown.stride[axis] = layout->stride[axis] * cell;
    }
    return shown;
}

static kw_status check_viewable(const kw_field *field, int level)
{
    const kw_context *context = field->object.context;
    KWI_TRY(kw_context_refuse_recording(context, "making a view"));
    KWI_TRY(kwi_field_check_level(field, level));
    if (field->holds)
        return kwi_fail(KW_ERROR_INPUT, "%s is held, so it can have no new view: return it first",
                        field->label);
    const bool has_addresses =
        context->device.backend->has_cuda_pointers || kw_context_device(context)->runs_in_caller;
    if (field->homes[level] || (has_addresses && !field->shares_copy))
        return KW_OK;
    return kwi_fail(KW_ERROR_UNSUPPORTED,
                    "level %d of %s lies in a buffer of %s, which cannot be shared: copy it", level,
                    field->label, kw_context_device(context)->id);
}

kw_status kw_view_create(kw_field *field, int level, const kw_view **shown)
{
    KWI_REQUIRE(field);
    KWI_REQUIRE(shown);
    *shown = NULL;
    KWI_TRY(check_viewable(field, level));
    kw_context *context = field->object.context;
    view *made = malloc(sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    /* A fused step on a GPU would move the level to another buffer, so it must think again. */
    if (!kw_context_device(context)->runs_in_caller && !field->is_lent) {
        context->generation++;
        field->is_lent = true;
    }
    field->homes[level] = kwi_level_memory(field, level);
    field->views[level]++;
    context->views++;
    context->has_shared = true;
    *made = (view){describe(field, level), kwi_object_retain(field), level};
    kw_status status = kwi_sharing_settle(field);
    status = status ? status : kw_context_wait(context);
    if (status)
        kw_view_destroy(&made->shown);
    else
        *shown = &made->shown;
    return status;
}

void kw_view_destroy(const kw_view *shown)
{
    if (!shown)
        return;
    view *made = (view *)shown;
    kw_field *field = made->field;
    kw_context *context = field->object.context;
    if (!--field->views[made->level] && made->level >= field->wrapped_levels) {
        /* The caller's last writes may still be on their way. */
        if (context->device.backend->finish_others)
            context->device.backend->finish_others(&context->device);
        field->homes[made->level] = NULL;
    }
    kwi_object_release(field);
    free(made);
    if (!--context->views && context->awaits_views)
        kw_context_destroy(context);
}
