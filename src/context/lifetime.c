/* A context's life: opening it on a device, changing its settings, and closing it. This file calls
 * the others of its folder, and none of them calls it. */
#include <stdlib.h>
#include <string.h>

#include "context/listing.h"
#include "context/memory.h"
#include "kernwise/team.h"
#include "store/wisdom_entries.h"

/* Looking wisdom up cannot fail, so a file that could not be read is refused here. */
static kw_status check_wisdom_file(const kw_settings *settings)
{
    json_auto_t *entries = json_array();
    return kwi_wisdom_collect_shipped(settings, entries);
}

static kw_status check_memory_model(const kw_context *context, const kw_settings *settings)
{
    const kwi_device *device = &context->device;
    if (settings->memory_model != KWI_MEMORY_ALWAYS_MAPPED ||
        (device->record.info.shares_memory && device->backend->map))
        return KW_OK;
    return kwi_fail(KW_ERROR_UNSUPPORTED,
                    "memory_model=always-mapped needs a device that works in the host's memory, "
                    "and %s (%s) does not: use copy or map",
                    device->record.info.id, device->record.info.name);
}

static void ignore(void *user, kw_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static kw_status start(kw_context *context, const kw_context_params *params,
                       const kwi_backend *backend, void *queue)
{
    KWI_CHECK_RESERVED(params, "kw_context_params");
    KWI_TRY(params->settings ? kwi_settings_copy(params->settings, &context->settings)
                             : kw_settings_create(&context->settings));
    const bool is_first = context->team.rank == 0;
    context->settings->stores_nothing = !is_first;
    context->log = (kwi_log){context->settings, is_first ? params->log : ignore, params->user};
    context->progress = is_first ? params->progress : NULL;
    context->generation = 1;
    context->device.backend = backend;
    context->is_adopted = backend != NULL;
    context->queue = queue;
    KWI_TRY(backend
                ? backend->adopt(&context->device, queue)
                : kwi_device_open(&context->device, context->settings, context->team.node_rank));
    if (context->team.size == 1)
        context->device.stop = (kwi_stop){params->should_stop, params->user};
    const kw_device_info *info = &context->device.record.info;
    kwi_inform(&context->log, "device %s: %s, %d compute units, %s%s%s", info->id, info->name,
               info->compute_units, kwi_bytes_label((double)info->memory).text,
               info->has_double ? "" : ", no f64",
               info->shares_memory ? ", shared with the host" : "");
    if (context->device.passed_over.size && !info->warning)
        kwi_warn(&context->log, "%s; this runs on %s", context->device.passed_over.data, info->id);
    KWI_TRY(check_wisdom_file(context->settings));
    return check_memory_model(context, context->settings);
}

static void free_context(kw_context *context)
{
    kwi_objects_destroy(context);
    /* Those may have held objects of this one. */
    if (context->own) {
        context->own->is_own = false;
        kw_context_destroy(context->own);
    }
    kwi_faults_free(context);
    kwi_buffer_free(context, &context->step_table.numbers);
    kwi_buffer_free(context, &context->exchange_buffer);
    kwi_map_free(&context->memos);
    kwi_map_free(&context->programs);
    kwi_profile_free(&context->profile);
    kwi_device_close(&context->device);
    kwi_team_close(&context->team);
    kw_settings_destroy(context->settings);
    free(context);
}

kw_status kwi_context_create(kw_context **context, const kw_context_params *params,
                             const kwi_backend *backend, void *queue)
{
    KWI_REQUIRE(context);
    *context = calloc(1, sizeof **context);
    if (!*context)
        return kwi_out_of_memory();
    static const kw_context_params defaults;
    params = params ? params : &defaults;
    kwi_team *team = &(*context)->team;
    kw_status status = kwi_team_open(team, params->team);
    if (!status)
        status = kwi_team_agree(team, start(*context, params, backend, queue));
    if (status) {
        free_context(*context);
        *context = NULL;
    }
    return status;
}

kw_status kw_context_create(kw_context **context, const kw_context_params *params)
{
    return kwi_context_create(context, params, NULL, NULL);
}

static kw_status open_own(kw_context *context)
{
    kw_context *own = calloc(1, sizeof *own);
    if (!own)
        return kwi_out_of_memory();
    /* It takes the same device of the node, and the same share of the host's memory. */
    own->team = (kwi_team){
        .size = 1, .node_rank = context->team.node_rank, .node_size = context->team.node_size};
    const kw_context_params params = {context->settings, context->log.receive, context->progress,
                                      context->log.user};
    kw_status status =
        start(own, &params, context->is_adopted ? context->device.backend : NULL, context->queue);
    status = status ? status : kw_settings_set(own->settings, "trace_file", "");
    own->is_own = true;
    if (status)
        free_context(own);
    else
        context->own = own;
    return status;
}

kw_status kw_context_own(kw_context *context, kw_context **own)
{
    KWI_REQUIRE(own);
    *own = NULL;
    KWI_REQUIRE(context);
    if (context->team.size > 1)
        KWI_TRY(kwi_team_agree(&context->team, context->own ? KW_OK : open_own(context)));
    *own = context->own ? context->own : context;
    return KW_OK;
}

void kw_context_destroy(kw_context *context)
{
    if (!context || context->is_own)
        return;
    /* Cleaning up after a failure must not replace its message. */
    const kwi_failure failure = kwi_error_save();
    if (context->recording)
        kwi_warn(&context->log, "kw_step_begin had no kw_step_end, so nothing after it was run");
    context->recording = NULL;
    if (context->device.backend->finish(&context->device) || kwi_faults_report(context))
        kwi_warn(&context->log, "%s", kw_last_error());
    kwi_listings_wait(context);
    if (!context->awaits_views)
        kwi_profile_conclude(context);
    context->awaits_views = true;
    context->log.receive = ignore;
    if (!context->views)
        free_context(context);
    kwi_error_restore(&failure, KW_OK);
}

static kw_status check_change(const kw_context *context, const kwi_setting *setting,
                              const kw_settings *changed)
{
    const size_t row = (size_t)(setting - kwi_setting_table);
    const char *reason = setting->info.fixed_because;
    if (reason && strcmp(changed->texts[row], context->settings->texts[row]) != 0 &&
        (strcmp(reason, KWI_FIELDS_EXIST) != 0 || context->field_count))
        return kwi_fail(KW_ERROR_INPUT, "the setting %s cannot change now: %s", setting->info.name,
                        reason);
    if (setting->offset == offsetof(kw_settings, wisdom_file))
        KWI_TRY(check_wisdom_file(changed));
    return check_memory_model(context, changed);
}

kw_status kw_context_set(kw_context *context, const char *name, const char *value)
{
    KWI_REQUIRE(context);
    KWI_SCOPED(kwi_settings_drop) kw_settings *changed = NULL;
    const kwi_setting *setting = NULL;
    KWI_TRY(kwi_settings_copy(context->settings, &changed));
    KWI_TRY(kw_settings_set(changed, name, value));
    KWI_TRY(kwi_setting_find(name, &setting));
    KWI_TRY(check_change(context, setting, changed));
    context->generation++;
    return kw_settings_set(context->settings, name, value);
}
