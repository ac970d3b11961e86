/* Loads the parameter table that a context's settings name, and picks its column for the device. */
#include "tune/tables/in_force.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"

typedef struct loaded {
    kwi_table column;  /* has no path while there is no table */
    json_t *texts;     /* of its named values */
    kwi_hash settings; /* as they were when it was loaded */
} loaded;

/* NVIDIA's families, by the first compute capability of each. */
static const struct {
    int capability;
    const char *name;
} families[] = {{100, "BLACKWELL"}, {90, "HOPPER"}, {89, "ADA"},     {80, "AMPERE"}, {75, "TURING"},
                {70, "VOLTA"},      {60, "PASCAL"}, {50, "MAXWELL"}, {30, "KEPLER"}};

static const char *find_family(const kwi_table *table, const char *version)
{
    int64_t capability = 0;
    if (!kwi_starts_with(version, "sm_") || !kwi_parse_integer(version + 3, &capability))
        return NULL;
    for (size_t i = 0; i < KWI_COUNT(families); i++)
        if (capability >= families[i].capability)
            return kwi_table_find_column(table, families[i].name);
    return NULL;
}

/* As whole words, so that A100 is not found in "RTX A1000". */
static bool is_named_in(const char *column, const char *device, bool *has_failed)
{
    KWI_TEXT(part);
    KWI_TEXT(whole);
    kwi_text_add(&part, "_");
    kwi_add_parameter_name(&part, column);
    kwi_text_add(&part, "_");
    kwi_text_add(&whole, "_");
    kwi_add_parameter_name(&whole, device);
    kwi_text_add(&whole, "_");
    *has_failed |= part.failed || whole.failed;
    return kwi_contains_word(kwi_text_string(&whole), kwi_text_string(&part));
}

const char *kwi_table_column_for(const kwi_table *table, const kw_device_info *device)
{
    const char *found = NULL;
    bool has_failed = false;
    for (size_t i = 1; i < json_array_size(table->architectures); i++) {
        const char *column = json_string_value(json_array_get(table->architectures, i));
        /* That family is from 2006, but later GPUs have its name as their brand. */
        if (!kwi_same_word(column, "TESLA") && is_named_in(column, device->name, &has_failed) &&
            (!found || strlen(column) > strlen(found)))
            found = column;
    }
    const kw_property *version = kw_device_property(device, "DEVICE_VERSION");
    if (!found && version)
        found = kwi_table_find_column(table, version->text);
    if (!found && version)
        found = find_family(table, version->text);
    if (!found && device->type == KW_DEVICE_CPU)
        found = kwi_table_find_column(table, "default_cpu");
    return has_failed ? NULL : found ? found : KWI_DEFAULT_COLUMN;
}

static void destroy_loaded(void *pointer)
{
    loaded *state = pointer;
    kwi_table_free(&state->column);
    json_decref(state->texts);
    free(state);
}

static kwi_hash hash_settings(const char *path, const char *architecture)
{
    kwi_hash hash = {0};
    kwi_hash_string(&hash, path);
    kwi_hash_string(&hash, architecture);
    return hash;
}

static kw_status find_state(kw_context *context, loaded **state)
{
    kwi_hash key = {0};
    kwi_hash_string(&key, "the parameter table");
    if ((*state = kwi_map_get(&context->memos, key)))
        return KW_OK;
    if (!(*state = calloc(1, sizeof **state)))
        return kwi_out_of_memory();
    **state = (loaded){.settings = hash_settings("", "")};
    return kwi_map_put(&context->memos, key, *state, destroy_loaded);
}

static kw_status load(kw_context *context, const kw_source *source, const kw_table_params *params)
{
    loaded *state = NULL;
    KWI_TABLE(table);
    KWI_TABLE(column);
    KWI_TRY(find_state(context, &state));
    const kw_settings *settings = context->settings;
    if (source) {
        KWI_TRY(kwi_table_read(&table, source, params->layers, params->prefix));
        const char *name = params->architecture ? params->architecture
                           : *settings->table_architecture
                               ? settings->table_architecture
                               : kwi_table_column_for(&table, &context->device.record.info);
        KWI_TRY(name ? kwi_table_select(&table, name, &column) : kwi_out_of_memory());
        KWI_TRY(params->prefix ? kwi_table_set_prefix(&column, params->prefix) : KW_OK);
        kwi_inform(&context->log, "launch parameters from %s, for %s", table.path, name);
    }
    kwi_table_free(&state->column);
    json_object_clear(state->texts);
    state->column = column;
    column = (kwi_table){0};
    state->settings = hash_settings(settings->parameter_table, settings->table_architecture);
    return KW_OK;
}

kw_status kw_context_load_table(kw_context *context, const kw_source *table,
                                const kw_table_params *params)
{
    KWI_REQUIRE(context);
    params = params ? params : &(kw_table_params){0};
    KWI_CHECK_RESERVED(params, "kw_table_params");
    KWI_TRY(load(context, table, params));
    context->generation++;
    return KW_OK;
}

kw_status kwi_table_in_force(kw_context *context, const kwi_table **column)
{
    loaded *state = NULL;
    KWI_TRY(find_state(context, &state));
    const char *path = context->settings->parameter_table;
    if (!kwi_hash_equal(state->settings,
                        hash_settings(path, context->settings->table_architecture)))
        KWI_TRY(load(context, *path ? &(kw_source){.path = path} : NULL, &(kw_table_params){0}));
    *column = state->column.path ? &state->column : NULL;
    return KW_OK;
}

kw_status kwi_table_bounds(const kwi_table *column, const char *kernel, kw_table_bounds *bounds)
{
    KWI_TEXT(name);
    kwi_add_parameter_name(&name, kernel);
    json_t *list = column ? kwi_table_value(column, KWI_BOUNDS, kwi_text_string(&name)) : NULL;
    const kw_table_bounds found = {json_integer_value(json_array_get(list, KWI_MAX_THREADS)),
                                   json_integer_value(json_array_get(list, KWI_MIN_BLOCKS)),
                                   json_integer_value(json_array_get(list, KWI_FORCE_BLOCKS))};
    *bounds = found.max_threads ? found : (kw_table_bounds){0};
    return kwi_text_status(&name);
}

kw_status kw_context_table_bounds(kw_context *context, const char *kernel, kw_table_bounds *bounds)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(bounds);
    const kwi_table *column = NULL;
    KWI_TRY(kwi_table_in_force(context, &column));
    return kwi_table_bounds(column, kernel, bounds);
}

static kw_status refuse_name(const kwi_table *column, const char *name)
{
    kwi_suggestion suggestion = {.unknown = name};
    for (int section = KWI_NAMED; section >= KWI_CORE; section -= KWI_NAMED - KWI_CORE) {
        const char *known = NULL;
        json_t *row = NULL;
        json_object_foreach(column->sections[section], known, row)
        {
            kwi_suggestion_offer(&suggestion, known);
        }
    }
    return kwi_fail(KW_ERROR_INPUT, "%s has no value '%s'%s", column->path, name,
                    kwi_suggestion_hint(&suggestion));
}

kw_status kw_context_table_value(kw_context *context, const char *name, const char **value)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(name);
    KWI_REQUIRE(value);
    const kwi_table *column = NULL;
    loaded *state = NULL;
    KWI_TRY(kwi_table_in_force(context, &column));
    KWI_TRY(find_state(context, &state));
    if (!column)
        return kwi_fail(KW_ERROR_INPUT, "there is no table to find '%s' in: load one first", name);
    json_t *found = kwi_table_value(column, KWI_NAMED, name);
    if (!found && !(found = kwi_table_value(column, KWI_CORE, name)))
        return refuse_name(column, name);
    KWI_TEXT(text);
    kwi_add_macro_value(&text, found);
    KWI_TRY(kwi_text_status(&text));
    state->texts = state->texts ? state->texts : json_object();
    if (!json_object_get(state->texts, name))
        json_object_set_new(state->texts, name, json_string(text.data));
    *value = json_string_value(json_object_get(state->texts, name));
    return *value ? KW_OK : kwi_out_of_memory();
}
