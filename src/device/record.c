#include "device/record.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"

static void add(kwi_record *record, kw_property property)
{
    kw_property *room = KWI_APPEND(record->properties, record->info.property_count);
    record->info.properties = record->properties;
    if (room) {
        *room = property;
        room->text = property.text ? strdup(property.text) : NULL;
    }
    record->out_of_memory |= !room || (property.text && !room->text);
}

void kwi_record_number(kwi_record *record, const char *name, uint64_t value)
{
    add(record, (kw_property){name, KW_PROPERTY_NUMBER, {value}, NULL});
}

void kwi_record_boolean(kwi_record *record, const char *name, bool value)
{
    add(record, (kw_property){name, KW_PROPERTY_BOOLEAN, {value}, NULL});
}

void kwi_record_triple(kwi_record *record, const char *name, const uint64_t values[3])
{
    add(record, (kw_property){name, KW_PROPERTY_TRIPLE, {values[0], values[1], values[2]}, NULL});
}

void kwi_record_text(kwi_record *record, const char *name, const char *text)
{
    add(record, (kw_property){name, KW_PROPERTY_TEXT, {0}, text});
}

void kwi_record_vector_widths(kwi_record *record, int bytes)
{
    static const struct {
        const char *name;
        int size;
    } types[] = {
        {"DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", 1},  {"DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", 2},
        {"DEVICE_PREFERRED_VECTOR_WIDTH_INT", 4},   {"DEVICE_PREFERRED_VECTOR_WIDTH_LONG", 8},
        {"DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", 4}, {"DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", 8},
    };
    for (size_t i = 0; i < KWI_COUNT(types); i++)
        kwi_record_number(record, types[i].name, (uint64_t)KWI_MAX(1, bytes / types[i].size));
}

const kw_property *kw_device_property(const kw_device_info *device, const char *name)
{
    for (size_t i = 0; device && name && i < device->property_count; i++)
        if (strcmp(device->properties[i].name, name) == 0)
            return &device->properties[i];
    return NULL;
}

static uint64_t number_or(const kwi_record *record, const char *name, int axis, uint64_t otherwise)
{
    const kw_property *property = kw_device_property(&record->info, name);
    return property ? property->numbers[axis] : otherwise;
}

static const char *text_of(const kwi_record *record, const char *name)
{
    const kw_property *property = kw_device_property(&record->info, name);
    return property ? property->text : "";
}

static void derive_limits(kwi_record *record)
{
    /* Where a group is only a loop, it has no limit. */
    record->max_group = (int64_t)number_or(record, "DEVICE_MAX_WORK_GROUP_SIZE", 0, INT64_MAX);
    for (int axis = 0; axis < 3; axis++)
        record->max_group_axis[axis] =
            (int64_t)number_or(record, "DEVICE_MAX_WORK_ITEM_SIZES", axis, INT64_MAX);
    record->max_allocation = number_or(record, "DEVICE_MAX_MEM_ALLOC_SIZE", 0, UINT64_MAX);
    record->max_parameter_bytes = number_or(record, "DEVICE_MAX_PARAMETER_SIZE", 0, UINT64_MAX);
    record->cache_bytes = number_or(record, "DEVICE_GLOBAL_MEM_CACHE_SIZE", 0, 0);
    record->vector_bytes = 4 * (int)number_or(record, "DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", 0, 1);
    record->is_simulated = kwi_contains_word(record->info.name, "Oclgrind");
    record->has_denormals = strstr(text_of(record, "DEVICE_SINGLE_FP_CONFIG"), "DENORM");
    record->exact_division = strstr(text_of(record, "DEVICE_SINGLE_FP_CONFIG"), "DIVIDE_SQRT");
}

kw_status kwi_record_finish(kwi_record *record, const char *backend, int index, const char *warning)
{
    kw_device_info *info = &record->info;
    char id[32];
    kwi_format(id, sizeof id, index < 0 ? "%s" : "%s:%d", backend, index);
    info->id = strdup(id);
    info->warning = warning ? strdup(warning) : NULL;
    if (record->out_of_memory || record->version.failed || !info->id || (warning && !info->warning))
        return kwi_out_of_memory();
    const char *type = text_of(record, "DEVICE_TYPE");
    info->backend = backend;
    info->name = text_of(record, "DEVICE_NAME");
    info->type = strstr(type, "GPU") || record->emulates_gpu ? KW_DEVICE_GPU
                 : strstr(type, "CPU")                       ? KW_DEVICE_CPU
                                                             : KW_DEVICE_ACCELERATOR;
    info->compute_units = (int)number_or(record, "DEVICE_MAX_COMPUTE_UNITS", 0, 1);
    info->memory = number_or(record, "DEVICE_GLOBAL_MEM_SIZE", 0, 0);
    info->has_double = *text_of(record, "DEVICE_DOUBLE_FP_CONFIG");
    info->shares_memory = number_or(record, "DEVICE_HOST_UNIFIED_MEMORY", 0, 0);
    /* Volta was NVIDIA's first GPU to schedule each work item on its own. */
    info->items_progress |= number_or(record, "DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 0, 0) >= 7;
    derive_limits(record);
    return KW_OK;
}

void kwi_record_free(kwi_record *record)
{
    for (size_t i = 0; i < record->info.property_count; i++)
        free((char *)record->properties[i].text);
    free(record->properties);
    free((char *)record->info.id);
    free((char *)record->info.warning);
    kwi_text_free(&record->version);
    *record = (kwi_record){0};
}

void kwi_records_free(kwi_records *records)
{
    for (size_t i = 0; i < records->count; i++)
        kwi_record_free(&records->items[i]);
    free(records->items);
    *records = (kwi_records){0};
}
