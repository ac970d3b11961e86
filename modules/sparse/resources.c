/* Making and freeing the arrays, kernels and memory of a sparse object. */
#include "sparse/resources.h"

#include <stdlib.h>
#include <string.h>

static void release(void *object)
{
    kwm_resources *resources = object;
    if (!resources || --resources->references)
        return;
    kw_step_destroy(resources->step);
    for (int i = 0; i < KWM_MOST_RESOURCES; i++) {
        kw_kernel_destroy(resources->kernels[i]);
        kw_native_destroy(resources->natives[i]);
        kw_field_disown(resources->arrays[i]);
        free(resources->memory[i]);
    }
    kw_grid_destroy(resources->line);
    for (int i = 0; i < resources->held_count; i++)
        release(resources->held[i]);
    free(resources);
}

void *kwm_resources_create(kw_context *context, kw_type type, size_t size)
{
    kwm_resources *resources = calloc(1, size);
    if (!resources || kw_context_attach(context, resources, release)) {
        free(resources);
        return NULL;
    }
    *resources = (kwm_resources){.context = context, .type = type, .references = 1};
    return resources;
}

void kwm_resources_destroy(void *object)
{
    if (object)
        kw_context_detach(((kwm_resources *)object)->context, object);
    release(object);
}

void kwm_resources_hold(kwm_resources *resources, void *object)
{
    if (!object)
        return;
    ((kwm_resources *)object)->references++;
    resources->held[resources->held_count++] = object;
}

void *kwm_resources_create_part(kwm_resources *owner, size_t size)
{
    void *part = kwm_resources_create(owner->context, owner->type, size);
    kwm_resources_hold(owner, part);
    kwm_resources_destroy(part);
    return part;
}

void kwm_resources_let_go(kwm_resources *resources, int kept)
{
    while (resources->held_count > kept)
        release(resources->held[--resources->held_count]);
}

kw_status kwm_resources_end_step(kwm_resources *resources, kw_status status)
{
    if (!status)
        return kw_step_end(resources->context, &resources->step);
    const kwi_failure failure = kwi_error_save();
    kw_step_end(resources->context, NULL);
    return kwi_error_restore(&failure, status);
}

void *kwm_resources_allocate(kwm_resources *resources, size_t count, size_t size)
{
    return resources->memory[resources->memory_count++] = calloc(count + 1, size);
}

kw_status kwm_resources_array(kwm_resources *resources, const char *name, kw_type type,
                              int64_t length, const void *values, kw_field **array)
{
    kw_field **made = &resources->arrays[resources->array_count];
    KWI_TRY(kw_array_create(resources->context,
                            &(kw_array_params){.type = type, .length = length, .name = name},
                            made));
    resources->array_count++;
    if (array)
        *array = *made;
    return values ? kw_field_write(*made, values) : KW_OK;
}

kw_status kwm_write_doubles(kw_field *array, const double *values)
{
    const kw_field_info *info = kw_field_describe(array);
    if (info->type == KW_F64)
        return kw_field_write(array, values);
    KWI_FREED float *singles = calloc((size_t)info->cells + 1, sizeof *singles);
    KWI_TRY(singles ? kw_type_convert(KW_F64, values, KW_F32, singles, (size_t)info->cells)
                    : kwi_out_of_memory());
    return kw_field_write(array, singles);
}

kw_status kwm_read_doubles(kw_field *array, double *values)
{
    const kw_field_info *info = kw_field_describe(array);
    if (info->type == KW_F64)
        return kw_field_read(array, values);
    KWI_FREED float *singles = calloc((size_t)info->cells + 1, sizeof *singles);
    KWI_TRY(singles ? kw_field_read(array, singles) : kwi_out_of_memory());
    return kw_type_convert(KW_F32, singles, KW_F64, values, (size_t)info->cells);
}

kw_field *kwm_resources_find(const kwm_resources *resources, const char *name)
{
    for (int i = 0; i < resources->array_count; i++)
        if (strcmp(kw_field_describe(resources->arrays[i])->name, name) == 0)
            return resources->arrays[i];
    return NULL;
}

/* A box of one long grid that has no fields: so systems of many sizes share their builds. Each rank
 * of a team has all of it. */
kw_status kwm_resources_kernel(kwm_resources *resources, const kw_source *source, const char *name,
                               int64_t cells, kw_kernel **kernel)
{
    if (!resources->line)
        KWI_TRY(kw_grid_create(resources->context,
                               &(kw_grid_params){.size = {KW_MAX_UNKNOWNS}, .split = {1, 1, 1}},
                               &resources->line));
    KWI_TRY(kw_kernel_create(resources->context, source, name, kernel));
    resources->kernels[resources->kernel_count++] = *kernel;
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(*kernel, i)); i++) {
        kw_field *array = kwm_resources_find(resources, argument->name);
        KWI_TRY(array ? kw_kernel_bind(*kernel, argument->name, array) : KW_OK);
    }
    /* These stream a few vectors, so the guess is as fast as what seconds of tuning would find. */
    kw_kernel_set_tuning(*kernel, false);
    KWI_TRY(kw_kernel_set_precision(*kernel, resources->type));
    KWI_TRY(kw_kernel_set_grid(*kernel, resources->line));
    return kw_kernel_set_box(*kernel, &(kw_box){.count = {cells, 1, 1}});
}

/* A CPU runs a chunk best as one work item's loop. */
int kwm_group_items(const kw_device_info *device)
{
    const kw_property *most = kw_device_property(device, "DEVICE_MAX_WORK_GROUP_SIZE");
    if (device->type == KW_DEVICE_CPU)
        return 1;
    return most && most->numbers[0] < KWM_CHUNK ? (int)most->numbers[0] : KWM_CHUNK;
}

kw_status kwm_row_kernel(kwm_resources *resources, const kw_source *source, const char *name,
                         kw_native **native)
{
    const kw_device_info *device = kw_context_device(resources->context);
    const int chunk = device->type == KW_DEVICE_CPU ? KWM_CPU_CHUNK : KWM_CHUNK;
    KWI_TRY(kw_native_create(resources->context, source, name, NULL, native));
    resources->natives[resources->native_count++] = *native;
    KWI_TRY(kw_native_set_precision(*native, resources->type));
    KWI_TRY(kw_native_define(*native, "CHUNK", kwi_integer_label(chunk).text));
    KWI_TRY(kw_native_define(*native, "ITEMS", kwi_integer_label(kwm_group_items(device)).text));
    return kw_native_set_geometry(
        *native,
        &(kw_native_geometry){.group = {"ITEMS"}, .groups = {"(size_x + CHUNK - 1) / CHUNK"}});
}

kw_status kwm_launch(kw_native *native, int64_t rows, const kwm_argument *arguments)
{
    for (const kwm_argument *it = arguments; it->name; it++)
        KWI_TRY(it->array ? kw_native_bind_part(native, it->name, it->array)
                          : kw_native_set(native, it->name, it->number));
    KWI_TRY(kw_native_set_integer(native, "rows", rows));
    KWI_TRY(kw_native_set_size(native, rows, 1, 1));
    return kw_native_run(native);
}

kw_status kwm_run(kw_kernel *kernel, const kwm_argument *arguments)
{
    for (const kwm_argument *it = arguments; it->name; it++)
        KWI_TRY(it->array ? kw_kernel_bind(kernel, it->name, it->array)
                          : kw_kernel_set(kernel, it->name, it->number));
    return kw_kernel_run(kernel);
}
