/* The public list of all devices. */
#include <stdlib.h>

#include "base/list.h"
#include "device/device.h"

struct kw_device_list {
    kwi_records records;
    kw_absent_backend *absent;
    size_t absent_count;
};

static kw_status add_backend(kw_device_list *list, const kwi_backend *backend,
                             const kw_settings *settings)
{
    const size_t before = list->records.count;
    const kw_status status = backend->list(settings, &list->records);
    if (!status || status == KW_ERROR_MEMORY || list->records.count > before)
        return status;
    kw_absent_backend *absent = KWI_APPEND(list->absent, list->absent_count);
    if (!absent)
        return kwi_out_of_memory();
    absent->backend = backend->name;
    return kwi_string_set((char **)&absent->reason, kw_last_error());
}

kw_status kw_device_list_create(kw_device_list **list)
{
    KWI_REQUIRE(list);
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    *list = calloc(1, sizeof **list);
    kw_status status = *list ? kw_settings_create(&settings) : kwi_out_of_memory();
    for (size_t i = 0; kwi_backends[i] && !status; i++)
        status = add_backend(*list, kwi_backends[i], settings);
    if (status) {
        kw_device_list_destroy(*list);
        *list = NULL;
    }
    return status;
}

void kw_device_list_destroy(kw_device_list *list)
{
    if (!list)
        return;
    kwi_records_free(&list->records);
    for (size_t i = 0; i < list->absent_count; i++)
        free((char *)list->absent[i].reason);
    free(list->absent);
    free(list);
}

const kw_device_info *kw_device_list_get(const kw_device_list *list, size_t index)
{
    return list && index < list->records.count ? &list->records.items[index].info : NULL;
}

const kw_absent_backend *kw_device_list_absent(const kw_device_list *list, size_t index)
{
    return list && index < list->absent_count ? &list->absent[index] : NULL;
}
