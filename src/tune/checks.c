/* Runs the sandbox's checks: as the kernels of checks.kw, or on a CPU through host_checks.c. */
#include "tune/checks.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"
#include "device/pages.h"
#include "tune/host_checks.h"

extern const kw_source kwi_tune_checks;

typedef enum check { SCAN, SEED, POISON, COMPARE } check;

typedef struct kwi_host_buffer {
    void *handle, *host;
} host_buffer;

void kwi_checker_free(kwi_checker *checker)
{
    kwi_buffer_free(checker->context, &checker->findings);
    free(checker->host_buffers);
}

kw_status kwi_check_buffer_create(kwi_checker *checker, size_t size, kwi_buffer *buffer)
{
    kw_context *context = checker->context;
    if (!kwi_device_is_cpu(&context->device) || !context->device.backend->map)
        return kwi_buffer_create(context, size, NULL, buffer);
    size = size ? size : sizeof(double);
    void *pages = NULL,
         *host = kwi_pages_allocate(size, (unsigned)checker->host_buffer_count, &pages);
    host_buffer *known =
        host ? KWI_APPEND(checker->host_buffers, checker->host_buffer_count) : NULL;
    const kw_status status =
        known ? kwi_buffer_create(context, size, host, buffer) : kwi_out_of_memory();
    if (status) {
        free(pages);
        return status;
    }
    buffer->pages = pages;
    *known = (host_buffer){buffer->handle, host};
    return KW_OK;
}

/* A buffer that the host holds until the end of the scope, if `values.data` is set. */
typedef struct view {
    kwi_device *device;
    kwi_buffer *buffer;
    kwi_values values;
} view;

static view open_view(kwi_checker *checker, kwi_buffer *buffer, kw_type type)
{
    kwi_device *device = &checker->context->device;
    view opened = {
        device,
        buffer,
        {NULL, buffer->size / kw_type_size(type), type, device->record.info.runs_in_caller}};
    for (size_t i = 0; i < checker->host_buffer_count; i++)
        if (checker->host_buffers[i].handle == buffer->handle)
            opened.values.data = checker->host_buffers[i].host;
    if (opened.values.data && device->backend->map(device, buffer, KW_READ | KW_WRITE))
        opened.values.data = NULL;
    return opened;
}

static void close_view(view *opened)
{
    if (opened->values.data)
        opened->device->backend->unmap(opened->device, opened->buffer, opened->values.data);
}

#define VIEW(name, buffer) KWI_SCOPED(close_view) view name = open_view(checker, buffer, type)

static kw_status collect(kwi_checker *checker, size_t workers, kw_findings *total)
{
    KWI_FREED kw_findings *each = malloc(workers * sizeof *each);
    if (!each)
        return kwi_out_of_memory();
    KWI_TRY(kwi_buffer_move(checker->context, KWI_DOWNLOAD, &checker->findings, each,
                            workers * sizeof *each));
    *total = (kw_findings){0};
    for (size_t i = 0; i < workers; i++)
        *total = (kw_findings){total->sum + each[i].sum, KWI_MAX(total->largest, each[i].largest),
                               KWI_MAX(total->furthest, each[i].furthest)};
    return KW_OK;
}

/* `other` and `total` may be NULL. Without a count in the parameters, it takes the whole buffer. */
static kw_status run(kwi_checker *checker, check which, kw_type type, kw_check_params params,
                     kwi_buffer *buffer, kwi_buffer *other, kw_findings *total)
{
    static const char *const names[] = {"kw_scan", "kw_seed", "kw_poison", "kw_compare"};
    kw_context *context = checker->context;
    kwi_device *device = &context->device;
    kwi_entry **entry = &checker->entries[type][which];
    if (!*entry)
        KWI_TRY(kwi_service_entry(context, &kwi_tune_checks, names[which], type, entry));
    const int group = kwi_service_workers(device);
    if (!params.count)
        params.count = (int64_t)(buffer->size / kw_type_size(type));
    const int64_t most = (int64_t)device->record.info.compute_units * (total ? 4 : 8);
    params.chunk = kwi_round_up(kwi_divide_up(params.count, most), 1024);
    const int64_t groups = kwi_divide_up(params.count, params.chunk);
    KWI_TRY(kwi_buffer_reserve(context, (size_t)(groups * group) * sizeof(kw_findings),
                               &checker->findings));
    void *arguments[] = {&params, &buffer->handle,
                         other ? &other->handle : &checker->findings.handle,
                         &checker->findings.handle};
    static const size_t sizes[] = {sizeof params, sizeof(void *), sizeof(void *), sizeof(void *)};
    KWI_TRY(device->backend->launch(
        device,
        &(kwi_launch){*entry, {groups, 1, 1}, {group, 1, 1}, arguments, sizes, KWI_COUNT(sizes)}));
    return total ? collect(checker, (size_t)(groups * group), total) : KW_OK;
}

kw_status kwi_check_scan(kwi_checker *checker, kwi_buffer *buffer, kw_type type, uint64_t *checksum,
                         bool *is_zero)
{
    VIEW(on_host, buffer);
    if (on_host.values.data) {
        *checksum = kwi_values_checksum(on_host.values);
        *is_zero = kwi_values_are_zero(on_host.values);
        return KW_OK;
    }
    kw_findings total = {0};
    KWI_TRY(run(checker, SCAN, type, (kw_check_params){0}, buffer, NULL, &total));
    *checksum = total.sum;
    *is_zero = !total.largest;
    return KW_OK;
}

kw_status kwi_check_seed(kwi_checker *checker, kwi_buffer *buffer, kw_type type, uint64_t salt)
{
    VIEW(on_host, buffer);
    if (!on_host.values.data)
        return run(checker, SEED, type, (kw_check_params){.salt = salt}, buffer, NULL, NULL);
    kwi_values_seed(on_host.values, salt);
    return KW_OK;
}

static kw_status poison(kwi_checker *checker, kwi_buffer *buffer, kw_type type,
                        const kw_check_params *cells, kwi_buffer *list)
{
    VIEW(on_host, buffer);
    if (!on_host.values.data)
        return run(checker, POISON, type, *cells, buffer, list, NULL);
    KWI_FREED void *indices = list ? malloc(list->size) : NULL;
    if (list)
        KWI_TRY(indices ? kwi_buffer_move(checker->context, KWI_DOWNLOAD, list, indices, list->size)
                        : kwi_out_of_memory());
    kwi_values_poison(on_host.values, cells, indices);
    return KW_OK;
}

kw_status kwi_check_poison(kwi_checker *checker, kwi_buffer *buffer, kw_type type,
                           const kwi_written_cells *cells)
{
    const kw_layout *layout = cells->layout;
    const int64_t count = (int64_t)(buffer->size / kw_type_size(type));
    kw_check_params params = {.count = count, .box = {count, 1}, .cell_step = 1, .components = 1};
    if (layout)
        params = (kw_check_params){
            .count = kwi_box_cells(cells->box),
            .origin = kwi_layout_index(layout, cells->box->first),
            .box = {cells->box->count[0], cells->box->count[1]},
            .stride = {1, layout->stride[1], layout->stride[2]},
            .cell_step = kwi_layout_place(layout, 1, 0, cells->components),
            .component_step = kwi_layout_place(layout, 0, 1, cells->components),
            .components = cells->components,
            .list_bytes = cells->list ? (int)kw_type_size(cells->list_type) : 0,
        };
    return poison(checker, buffer, type, &params, cells->list);
}

kw_status kwi_check_compare(kwi_checker *checker, kwi_buffer *buffer, kwi_buffer *reference,
                            kw_type type, double *error)
{
    VIEW(found, buffer);
    VIEW(expected, reference);
    if (found.values.data && expected.values.data) {
        *error = kwi_values_compare(found.values, expected.values.data);
        return KW_OK;
    }
    kw_findings total = {0};
    KWI_TRY(run(checker, COMPARE, type, (kw_check_params){0}, buffer, reference, &total));
    const kw_type wide = type == KW_F64 ? KW_F64 : KW_F32;
    const kwi_scalar furthest = {.bits = total.furthest}, largest = {.bits = total.largest};
    *error = total.sum ? INFINITY
             : !total.furthest
                 ? 0
                 : kwi_type_load(wide, &furthest, 0) / kwi_type_load(wide, &largest, 0);
    return KW_OK;
}

static kw_status time_batch(kwi_device *device, kwi_enqueue enqueue, void *user, size_t repeats,
                            double *seconds)
{
    kwi_timer timer;
    kw_status status = KW_OK;
    device->backend->timer_start(device, &timer);
    for (size_t i = 0; i < repeats && !status; i++)
        status = enqueue(user);
    device->backend->timer_stop(device, &timer);
    KWI_TRY(device->backend->timer_read(device, &timer));
    *seconds = timer.seconds / (double)repeats;
    return status;
}

kw_status kwi_check_time(kwi_device *device, kwi_enqueue enqueue, void *user, bool may_repeat,
                         double *seconds)
{
    const double long_enough = 2e-3, most_repeats = 256;
    KWI_TRY(kwi_stop_check(&device->stop));
    KWI_TRY(time_batch(device, enqueue, user, 1, seconds));
    if (!may_repeat || *seconds > long_enough / 2)
        return KW_OK;
    return time_batch(device, enqueue, user,
                      (size_t)fmin(most_repeats, long_enough / fmax(*seconds, 1e-6)), seconds);
}
