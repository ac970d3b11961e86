/* A table's rows, columns and cells. */
#include "tune/tables/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

const char *const kwi_section_names[] = {"CORE", "LB", "PAR"};
const char *const kwi_section_infixes[] = {"", "LB_", "PAR_"};

void kwi_table_free(kwi_table *table)
{
    for (int section = 0; section < KWI_SECTION_COUNT; section++) {
        json_decref(table->sections[section]);
        json_decref(table->lines[section]);
    }
    json_decref(table->architectures);
    kwi_text_free(&table->prefix);
    free(table->path);
    *table = (kwi_table){0};
}

kw_status kwi_table_set_prefix(kwi_table *table, const char *prefix)
{
    kwi_text_truncate(&table->prefix, 0);
    kwi_text_printf(&table->prefix, "%s%s", prefix,
                    *prefix && !kwi_ends_with(prefix, "_") ? "_" : "");
    const char *whole = kwi_text_string(&table->prefix);
    if ((*whole && !kwi_is_identifier(whole)) || strlen(whole) > KWI_MAX_PARAMETER_NAME ||
        strstr(whole, "_LB_") || strstr(whole, "_PAR_") || kwi_starts_with(whole, "LB_") ||
        kwi_starts_with(whole, "PAR_"))
        return kwi_fail(KW_ERROR_INPUT,
                        "the prefix '%s' must be a C identifier without the words LB and PAR",
                        prefix);
    return kwi_text_status(&table->prefix);
}

kw_status kwi_table_start(kwi_table *table, const char *path, const char *prefix)
{
    if (!(table->architectures = json_pack("[s]", KWI_DEFAULT_COLUMN)))
        return kwi_out_of_memory();
    for (int section = 0; section < KWI_SECTION_COUNT; section++)
        if (!(table->sections[section] = json_object()) || !(table->lines[section] = json_object()))
            return kwi_out_of_memory();
    KWI_TRY(kwi_string_set(&table->path, path));
    return kwi_table_set_prefix(table, prefix ? prefix : KWI_TABLE_PREFIX);
}

const char *kwi_table_find_column(const kwi_table *table, const char *name)
{
    for (size_t i = 0; i < json_array_size(table->architectures); i++) {
        const char *column = json_string_value(json_array_get(table->architectures, i));
        if (kwi_same_word(column, name))
            return column;
    }
    return NULL;
}

static bool is_alphanumeric(char letter)
{
    return (letter >= '0' && letter <= '9') || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
}

static bool is_made_of(const char *text, const char *others)
{
    const char *at = text;
    while (*at && (is_alphanumeric(*at) || strchr(others, *at)))
        at++;
    return !*at && at - text <= KWI_MAX_PARAMETER_NAME;
}

kw_status kwi_table_add_column(kwi_table *table, const char *name, const char **column)
{
    if ((*column = kwi_table_find_column(table, name)))
        return KW_OK;
    if (!is_alphanumeric(*name) || !is_made_of(name, " _.+-") || kwi_ends_with(name, " "))
        return kwi_fail(KW_ERROR_INPUT,
                        "'%.80s' is no name for an architecture: use letters, digits and _, and no "
                        "blank at its end",
                        name);
    if (json_array_size(table->architectures) == KWI_MAX_ARCHITECTURES)
        return kwi_fail(KW_ERROR_INPUT, "a table has at most %d architectures",
                        KWI_MAX_ARCHITECTURES);
    if (json_array_append_new(table->architectures, json_string(name)))
        return kwi_out_of_memory();
    *column = kwi_table_find_column(table, name);
    return KW_OK;
}

void kwi_add_parameter_name(kwi_text *text, const char *name)
{
    for (const char *at = name; *at; at++)
        if (is_alphanumeric(*at) || at == name || is_alphanumeric(at[-1]))
            kwi_text_append(text, is_alphanumeric(*at) ? at : "_", 1);
}

kw_status kwi_table_add_row(kwi_table *table, kwi_section section, const char *name, int line,
                            json_t **row)
{
    KWI_TEXT(text);
    if (section == KWI_BOUNDS)
        kwi_add_parameter_name(&text, name);
    else
        kwi_text_add(&text, name);
    KWI_TRY(kwi_text_status(&text));
    const char *plain = kwi_text_string(&text);
    if (!*plain || !is_made_of(plain, "_") ||
        (section == KWI_CORE && (!kwi_is_identifier(plain) || kwi_starts_with(plain, "LB_") ||
                                 kwi_starts_with(plain, "PAR_"))))
        return kwi_fail(KW_ERROR_INPUT,
                        "'%.80s' is no name for an entry of %s: use up to %d letters, digits and _",
                        name, kwi_section_names[section], KWI_MAX_PARAMETER_NAME);
    if (json_object_get(table->sections[section], plain))
        return kwi_fail(KW_ERROR_INPUT, "%s has the entry %s twice: remove one",
                        kwi_section_names[section], plain);
    *row = json_object();
    if (json_object_set_new(table->sections[section], plain, *row) ||
        json_object_set_new(table->lines[section], plain, json_integer(line)))
        return kwi_out_of_memory();
    return KW_OK;
}

/* References are kept with O2's prefix, whichever they were written with. */
static kw_status take_item(const kwi_table *table, json_t *given, json_t **item)
{
    const char *word = json_string_value(given), *prefix = kwi_text_string(&table->prefix);
    const double real = json_real_value(given);
    int64_t number = json_integer_value(given) + json_is_true(given);
    if (json_is_real(given) && fabs(real) < 0x1p53 && real == trunc(real))
        *item = json_integer((json_int_t)real);
    else if (json_is_integer(given) || json_is_boolean(given) ||
             (word && kwi_parse_integer(word, &number)))
        *item = json_integer(number);
    else if (!word || !kwi_identifier_length(word) || !is_made_of(word, "_ "))
        return kwi_fail(KW_ERROR_INPUT, "a value is a whole number, or the name of a type or of "
                                        "another entry; bounds may be a list such as [256, 4]");
    else if (*prefix && kwi_starts_with(word, prefix) && !kwi_starts_with(word, KWI_TABLE_PREFIX))
        *item = json_sprintf(KWI_TABLE_PREFIX "%s", word + strlen(prefix));
    else
        *item = json_incref(given);
    return *item ? KW_OK : kwi_out_of_memory();
}

kw_status kwi_table_set(const kwi_table *table, kwi_section section, json_t *row,
                        const char *column, json_t *value)
{
    if (json_is_null(value) || (json_is_string(value) && !json_string_length(value)))
        return KW_OK;
    json_auto_t *kept = NULL;
    if (section != KWI_BOUNDS || !json_is_array(value)) {
        KWI_TRY(take_item(table, value, &kept));
    } else if (json_array_size(value) < 1 || json_array_size(value) > KWI_BOUND_COUNT) {
        return kwi_fail(KW_ERROR_INPUT, "bounds are [maxThreads, minBlocks, forceBlocks], of "
                                        "which the last two may be left out");
    } else {
        kept = json_array();
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_t *item = NULL;
            KWI_TRY(take_item(table, json_array_get(value, i), &item));
            if (json_array_append_new(kept, item))
                return kwi_out_of_memory();
        }
    }
    return json_object_set(row, column, kept) ? kwi_out_of_memory() : KW_OK;
}

json_t *kwi_table_value(const kwi_table *column, kwi_section section, const char *name)
{
    return json_object_get(json_object_get(column->sections[section], name), KWI_DEFAULT_COLUMN);
}

void kwi_table_adapt(kwi_table *column, bool is_for_rtc, int64_t min_block_factor)
{
    const char *name = NULL;
    const char *architecture = NULL;
    json_t *row = NULL, *bounds = NULL;
    json_object_foreach(column->sections[KWI_BOUNDS], name, row)
        json_object_foreach(row, architecture, bounds)
    {
        const int64_t threads = json_integer_value(json_array_get(bounds, KWI_MAX_THREADS)) *
                                json_integer_value(json_array_get(bounds, KWI_MIN_BLOCKS));
        if (min_block_factor)
            json_array_set_new(bounds, KWI_MIN_BLOCKS,
                               json_integer(kwi_divide_up(threads, min_block_factor)));
        if (is_for_rtc)
            json_array_set_new(bounds, KWI_FORCE_BLOCKS, json_integer(0));
    }
}
