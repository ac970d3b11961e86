/* kernwise devices: lists the devices, and why a back end is absent. */
#include <inttypes.h>

#include "base/number.h"
#include "command.h"

static const char *const type_names[] = {"CPU", "GPU", "accelerator"};

static json_t *property_json(const kw_property *property)
{
    const uint64_t *numbers = property->numbers;
    if (property->kind == KW_PROPERTY_TEXT)
        return kwi_json_text(property->text);
    if (property->kind == KW_PROPERTY_TRIPLE)
        return json_pack("[III]", (json_int_t)numbers[0], (json_int_t)numbers[1],
                         (json_int_t)numbers[2]);
    return property->kind == KW_PROPERTY_BOOLEAN ? json_boolean(numbers[0])
                                                 : json_integer((json_int_t)numbers[0]);
}

static json_t *device_json(const kw_device_info *device)
{
    json_t *properties = json_object();
    for (size_t i = 0; i < device->property_count; i++)
        json_object_set_new(properties, device->properties[i].name,
                            property_json(&device->properties[i]));
    return json_pack("{s:s, s:s, s:o, s:s, s:s*, s:o}", "id", device->id, "backend",
                     device->backend, "name", kwi_json_text(device->name), "type",
                     type_names[device->type], "warning", device->warning, "properties",
                     properties);
}

static void print_property(const kw_property *property)
{
    printf("    %-38s", property->name);
    if (property->kind == KW_PROPERTY_TEXT)
        printf(" %s", property->text);
    else if (property->kind == KW_PROPERTY_BOOLEAN)
        printf(" %s", property->numbers[0] ? "yes" : "no");
    else
        for (int i = 0; i < (property->kind == KW_PROPERTY_TRIPLE ? 3 : 1); i++)
            printf(" %" PRIu64, property->numbers[i]);
    putchar('\n');
}

static void print_device(const kw_device_info *device, bool all)
{
    printf("%-9s %s (%s, %d compute units, %s%s)\n", device->id, device->name,
           type_names[device->type], device->compute_units,
           kwi_bytes_label((double)device->memory).text, device->has_double ? "" : ", no f64");
    if (device->warning)
        printf("          cannot build kernels: %s\n", device->warning);
    for (size_t i = 0; all && i < device->property_count; i++)
        print_property(&device->properties[i]);
}

static kw_status run(const cli_call *call)
{
    kw_device_list *list = NULL;
    KWI_TRY(kw_device_list_create(&list));
    json_auto_t *devices = json_array(), *absent = json_array();
    const kw_device_info *device = NULL;
    for (size_t i = 0; (device = kw_device_list_get(list, i)); i++) {
        json_array_append_new(devices, device_json(device));
        if (!call->json)
            print_device(device, cli_flag_value(call, "all"));
    }
    const kw_absent_backend *backend = NULL;
    for (size_t i = 0; (backend = kw_device_list_absent(list, i)); i++) {
        json_array_append_new(absent, json_pack("{s:s, s:s}", "backend", backend->backend, "reason",
                                                backend->reason));
        if (!call->json)
            printf("%-9s absent: %s\n", backend->backend, backend->reason);
    }
    json_object_set(call->json, "devices", devices);
    json_object_set(call->json, "absent", absent);
    kw_device_list_destroy(list);
    return KW_OK;
}

const cli_command cli_devices = {
    .name = "devices",
    .operands = "",
    .summary = "Lists the devices, and says why a back end has none.",
    .example = "kernwise devices --all",
    .flags = {{"all", NULL, "Gives every property."}},
    .run = run,
};
