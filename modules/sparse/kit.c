#include "sparse/kit.h"

#include <stdlib.h>
#include <string.h>

static void release(void *object)
{
    kwm_kit *kit = object;
    if (!kit || --kit->references)
        return;
    for (int i = 0; i < KWM_KIT_ROOM; i++) {
        kw_kernel_destroy(kit->kernels[i]);
        kw_native_destroy(kit->natives[i]);
        kw_field_destroy(kit->arrays[i]);
        free(kit->memory[i]);
    }
    kw_grid_destroy(kit->line);
    release(kit->held[0]);
    release(kit->held[1]);
    free(kit);
}

void *kwm_kit_create(kw_context *context, kw_type type, size_t size)
{
    kwm_kit *kit = calloc(1, size);
    if (!kit || kw_context_attach(context, kit, release)) {
        free(kit);
        return NULL;
    }
    *kit = (kwm_kit){.context = context, .type = type, .references = 1};
    return kit;
}

void kwm_kit_destroy(void *object)
{
    if (object)
        kw_context_detach(((kwm_kit *)object)->context, object);
    release(object);
}

void kwm_kit_hold(kwm_kit *kit, void *object)
{
    if (!object)
        return;
    ((kwm_kit *)object)->references++;
    kit->held[kit->held[0] != NULL] = object;
}

void *kwm_kit_allocate(kwm_kit *kit, size_t count, size_t size)
{
    return kit->memory[kit->memory_count++] = calloc(count + 1, size);
}

kw_status kwm_kit_array(kwm_kit *kit, const char *name, kw_type type, int64_t length,
                        const void *values, kw_field **array)
{
    kw_field **made = &kit->arrays[kit->array_count];
    KWI_TRY(kw_array_create(
        kit->context, &(kw_array_params){.type = type, .length = length, .name = name}, made));
    kit->array_count++;
    if (array)
        *array = *made;
    return values ? kw_field_write(*made, values) : KW_OK;
}

kw_field *kwm_kit_find(const kwm_kit *kit, const char *name)
{
    for (int i = 0; i < kit->array_count; i++)
        if (strcmp(kw_field_describe(kit->arrays[i])->name, name) == 0)
            return kit->arrays[i];
    return NULL;
}

/* A box of one long grid that has no fields: so systems of many sizes share their builds. Each rank
 * of a team has all of it. */
kw_status kwm_kit_kernel(kwm_kit *kit, const kw_source *source, const char *name, int64_t cells,
                         kw_kernel **kernel)
{
    if (!kit->line)
        KWI_TRY(kw_grid_create(kit->context,
                               &(kw_grid_params){.size = {KW_MAX_UNKNOWNS}, .split = {1, 1, 1}},
                               &kit->line));
    KWI_TRY(kw_kernel_create(kit->context, source, name, kernel));
    kit->kernels[kit->kernel_count++] = *kernel;
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(*kernel, i)); i++) {
        kw_field *array = kwm_kit_find(kit, argument->name);
        KWI_TRY(array ? kw_kernel_bind(*kernel, argument->name, array) : KW_OK);
    }
    /* These stream a few vectors, so the guess is as fast as what seconds of tuning would find. */
    kw_kernel_set_tuning(*kernel, false);
    KWI_TRY(kw_kernel_set_precision(*kernel, kit->type));
    KWI_TRY(kw_kernel_set_grid(*kernel, kit->line));
    return kw_kernel_set_box(*kernel, &(kw_box){.count = {cells, 1, 1}});
}

kw_status kwm_kit_native(kwm_kit *kit, const kw_source *source, const char *name,
                         const char *const *names, kw_native **native)
{
    KWI_TRY(kw_native_create(kit->context, source, name, NULL, native));
    kit->natives[kit->native_count++] = *native;
    for (; *names; names++)
        KWI_TRY(kw_native_bind(*native, *names, kwm_kit_find(kit, *names)));
    return kw_native_set_precision(*native, kit->type);
}
