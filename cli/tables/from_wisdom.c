/* Choosing the wisdom of one device, and setting it into a column of a parameter table. */
#include "tables/from_wisdom.h"

#include <string.h>

#include "base/number.h"
#include "console.h"
#include "tools/tools.h"

static kw_status collect(const cli_call *call, json_t *entries)
{
    if (cli_flag_value(call, "wisdom"))
        return kwi_wisdom_read(cli_flag_value(call, "wisdom"), entries);
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_TEXT(folder);
    KWI_TRY(kw_settings_create(&settings));
    KWI_TRY(cli_apply_flags(call, settings));
    KWI_TRY(kwi_wisdom_folder(settings, &folder));
    kwi_wisdom_collect(folder.data, entries, NULL);
    return KW_OK;
}

static const char *text_at(json_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

static double count_cells(json_t *entry)
{
    double cells = 1;
    for (size_t axis = 0; axis < 3; axis++)
        cells *= json_number_value(json_array_get(json_object_get(entry, "size"), axis));
    return cells;
}

/* A table has one shape for a kernel, and that of its largest launch matters most. */
static kw_status choose_entries(json_t *entries, const char *wanted, json_t *by_kernel)
{
    json_auto_t *devices = json_object();
    KWI_TEXT(known);
    size_t matches = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        const char *device = text_at(entry, "device"), *kernel = text_at(entry, "kernel");
        const bool is_wanted = !wanted || kwi_contains_word(device, wanted);
        if (!json_object_get(devices, device)) {
            kwi_text_printf(&known, "%s%s", known.size ? "; " : "", device);
            json_object_set_new(devices, device, json_true());
            matches += is_wanted;
        }
        if (is_wanted && count_cells(entry) > count_cells(json_object_get(by_kernel, kernel)))
            json_object_set(by_kernel, kernel, entry);
    }
    if (matches == 1)
        return KW_OK;
    if (!known.size)
        return kwi_fail(KW_ERROR_INPUT, "there is no wisdom yet: run or tune the kernels first");
    return kwi_fail(KW_ERROR_INPUT, "choose one device, by a part of its name after --device: %s",
                    known.data);
}

static kw_status set_cell(kwi_table *table, kwi_section section, const char *name,
                          const char *column, json_t *value)
{
    json_t *row = json_object_get(table->sections[section], name);
    KWI_TRY(row ? KW_OK : kwi_table_add_row(table, section, name, 0, &row));
    return kwi_table_set(table, section, row, column, value);
}

static kw_status fill_kernel(kwi_table *table, const char *column, json_t *entry)
{
    KWI_TEXT(kernel);
    kwi_add_parameter_name(&kernel, text_at(entry, "kernel"));
    json_t *config = json_object_get(entry, "config"), *value = NULL;
    const char *choice = NULL;
    int64_t threads = json_integer_value(json_object_get(entry, "group")), items = 0;
    json_object_foreach(config, choice, value)
    {
        KWI_TEXT(name);
        kwi_text_printf(&name, "%s_%s", kwi_text_string(&kernel), choice);
        if (set_cell(table, KWI_NAMED, kwi_text_string(&name), column, value))
            cli_warn("%s is left out: %s", kwi_text_string(&name), kw_last_error());
    }
    for (int axis = 0; axis < 3; axis++)
        if (kwi_parse_integer(text_at(config, kwi_size_name(KWI_GROUP + axis)), &items) &&
            items > 0 && items <= 65536)
            threads = (axis ? threads : 1) * items;
    json_auto_t *bounds = json_integer(threads);
    return threads ? set_cell(table, KWI_BOUNDS, kwi_text_string(&kernel), column, bounds) : KW_OK;
}

kw_status cli_fill_from_wisdom(const cli_call *call, kwi_table *table)
{
    const char *architecture = cli_flag_value(call, "arch"), *column = NULL, *kernel = NULL;
    if (!architecture)
        return kwi_fail(KW_ERROR_INPUT, "from-wisdom needs --arch, the column to fill");
    json_auto_t *entries = json_array();
    json_auto_t *by_kernel = json_object();
    json_t *entry = NULL;
    KWI_TRY(collect(call, entries));
    KWI_TRY(choose_entries(entries, cli_flag_value(call, "device"), by_kernel));
    KWI_TRY(kwi_table_add_column(table, architecture, &column));
    json_object_foreach(by_kernel, kernel, entry)
    {
        KWI_TRY(fill_kernel(table, column, entry));
    }
    return kwi_table_check(table);
}
