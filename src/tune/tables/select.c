/* Defaults and references, resolved for one architecture. */
#include <string.h>

#include "base/suggest.h"
#include "tune/tables/table.h"

typedef struct entry {
    kwi_section section;
    const char *name;
} entry;

typedef struct resolver {
    const kwi_table *table;
    const char *column;
    bool allows_gaps; /* a reference may lead to an entry with no value in this column */
    entry trail[KWI_MAX_REFERENCE_DEPTH];
    int depth;
} resolver;

static kw_status resolve(resolver *state, entry wanted, json_t *items);

static json_t *find_cell(const resolver *state, entry at)
{
    json_t *row = json_object_get(state->table->sections[at.section], at.name);
    json_t *own = json_object_get(row, state->column);
    return own ? own : json_object_get(row, KWI_DEFAULT_COLUMN);
}

static kw_status blame(const resolver *state, entry at)
{
    const int line =
        (int)json_integer_value(json_object_get(state->table->lines[at.section], at.name));
    const kw_status status =
        kwi_fail(KW_ERROR_INPUT, "%s%s for %s %s", kwi_section_infixes[at.section], at.name,
                 state->column, kw_last_error());
    return line ? kwi_locate(status, state->table->path, line)
                : kwi_fail(status, "%s: %s", state->table->path, kw_last_error());
}

#define fail_at(state, at, ...) (kwi_error_format(__VA_ARGS__), blame(state, at))

static entry parse_reference(const char *word)
{
    word += kwi_starts_with(word, KWI_TABLE_PREFIX) ? strlen(KWI_TABLE_PREFIX) : 0;
    for (kwi_section section = KWI_BOUNDS; section < KWI_SECTION_COUNT; section++)
        if (kwi_starts_with(word, kwi_section_infixes[section]))
            return (entry){section, word + strlen(kwi_section_infixes[section])};
    return (entry){KWI_CORE, word};
}

static kw_status refuse_unknown(const resolver *state, entry from, const char *word)
{
    const entry wanted = parse_reference(word);
    kwi_suggestion suggestion = {.unknown = wanted.name};
    const char *name = NULL;
    json_t *row = NULL;
    json_object_foreach(state->table->sections[wanted.section], name, row)
    {
        kwi_suggestion_offer(&suggestion, name);
    }
    return fail_at(state, from, "refers to the unknown name %s; %s has: %s", word,
                   kwi_section_names[wanted.section],
                   suggestion.count ? suggestion.known : "no entries");
}

static kw_status resolve_item(resolver *state, entry from, json_t *item, json_t *items)
{
    const char *word = json_string_value(item);
    const entry target = parse_reference(word ? word : "");
    if (!json_object_get(state->table->sections[target.section], target.name)) {
        if (word && (from.section != KWI_NAMED || target.name != word))
            return refuse_unknown(state, from, word);
        return json_array_append(items, item) ? kwi_out_of_memory() : KW_OK;
    }
    if (!find_cell(state, target) && !state->allows_gaps)
        return fail_at(state, from, "refers to %s, which has no value there and no default", word);
    return resolve(state, target, items);
}

static kw_status enter(resolver *state, entry wanted)
{
    for (int i = 0; i < state->depth; i++) {
        if (state->trail[i].section != wanted.section ||
            strcmp(state->trail[i].name, wanted.name) != 0)
            continue;
        KWI_TEXT(cycle);
        for (; i < state->depth; i++)
            kwi_text_printf(&cycle, "%s%s -> ", kwi_section_infixes[state->trail[i].section],
                            state->trail[i].name);
        return fail_at(state, wanted, "is in a cycle of references, %s%s%s: give one a value",
                       kwi_text_string(&cycle), kwi_section_infixes[wanted.section], wanted.name);
    }
    if (state->depth == KWI_MAX_REFERENCE_DEPTH)
        return fail_at(state, state->trail[0], "leads through more than the limit of %d references",
                       KWI_MAX_REFERENCE_DEPTH);
    state->trail[state->depth++] = wanted;
    return KW_OK;
}

/* Appends its values to `items`. As with macros, a reference to bounds brings all of them. */
static kw_status resolve(resolver *state, entry wanted, json_t *items)
{
    json_t *cell = find_cell(state, wanted);
    if (!cell)
        return json_array_append_new(items, json_integer(0)) ? kwi_out_of_memory() : KW_OK;
    KWI_TRY(enter(state, wanted));
    const size_t start = json_array_size(items);
    const size_t most = wanted.section == KWI_BOUNDS ? KWI_BOUND_COUNT : 1;
    for (size_t i = 0; i < KWI_MAX(json_array_size(cell), 1); i++) {
        KWI_TRY(resolve_item(state, wanted, json_is_array(cell) ? json_array_get(cell, i) : cell,
                             items));
        if (json_array_size(items) - start > most)
            return fail_at(state, wanted, "comes to more than %zu value%s", most,
                           most > 1 ? "s" : "");
    }
    for (size_t i = start; i < json_array_size(items) && wanted.section == KWI_BOUNDS; i++) {
        json_t *item = json_array_get(items, i);
        if (!json_is_integer(item) || json_integer_value(item) < 0 ||
            json_integer_value(item) > INT32_MAX)
            return fail_at(state, wanted, "needs whole numbers from 0 to %d", INT32_MAX);
    }
    state->depth--;
    return KW_OK;
}

static kw_status select_entry(resolver *state, entry wanted, kwi_table *column)
{
    json_auto_t *items = json_array();
    json_t *row = NULL;
    KWI_TRY(resolve(state, wanted, items));
    if (!column)
        return KW_OK;
    while (wanted.section == KWI_BOUNDS && json_array_size(items) < KWI_BOUND_COUNT)
        if (json_array_append_new(items, json_integer(0)))
            return kwi_out_of_memory();
    KWI_TRY(kwi_table_add_row(column, wanted.section, wanted.name, 0, &row));
    return json_object_set(row, KWI_DEFAULT_COLUMN,
                           wanted.section == KWI_BOUNDS ? items : json_array_get(items, 0))
               ? kwi_out_of_memory()
               : KW_OK;
}

kw_status kwi_table_select(const kwi_table *table, const char *architecture, kwi_table *column)
{
    resolver state = {
        table, kwi_table_find_column(table, architecture ? architecture : KWI_DEFAULT_COLUMN)};
    if (!state.column) {
        KWI_TEXT(known);
        for (size_t i = 0; i < json_array_size(table->architectures); i++)
            kwi_text_printf(&known, "%s%s", i ? ", " : "",
                            json_string_value(json_array_get(table->architectures, i)));
        return kwi_fail(KW_ERROR_INPUT, "unknown architecture '%s'; %s has: %s", architecture,
                        table->path, kwi_text_string(&known));
    }
    KWI_TRY(kwi_table_start(column, table->path, kwi_text_string(&table->prefix)));
    for (kwi_section section = KWI_CORE; section < KWI_SECTION_COUNT; section++) {
        const char *name = NULL;
        json_t *row = NULL;
        json_object_foreach(table->sections[section], name, row)
        {
            if (find_cell(&state, (entry){section, name}))
                KWI_TRY(select_entry(&state, (entry){section, name}, column));
        }
    }
    return KW_OK;
}

kw_status kwi_table_select_also(const kwi_table *table, const char *architecture,
                                kwi_table *selected)
{
    KWI_TABLE(own);
    const char *column = NULL, *name = NULL;
    json_t *cells = NULL;
    KWI_TRY(kwi_table_select(table, architecture, &own));
    KWI_TRY(kwi_table_add_column(selected, kwi_table_find_column(table, architecture), &column));
    for (kwi_section section = KWI_CORE; section < KWI_SECTION_COUNT; section++)
        json_object_foreach(own.sections[section], name, cells)
        {
            json_t *row = json_object_get(selected->sections[section], name);
            KWI_TRY(row ? KW_OK : kwi_table_add_row(selected, section, name, 0, &row));
            if (json_object_set(row, column, json_object_get(cells, KWI_DEFAULT_COLUMN)))
                return kwi_out_of_memory();
        }
    return KW_OK;
}

/* A cycle holds a cell of the column that it is in, so following each filled cell finds all. */
kw_status kwi_table_check(const kwi_table *table)
{
    resolver state = {table, .allows_gaps = true};
    for (kwi_section section = KWI_CORE; section < KWI_SECTION_COUNT; section++) {
        const char *name = NULL;
        json_t *row = NULL, *cell = NULL;
        json_object_foreach(table->sections[section], name, row)
        {
            json_object_foreach(row, state.column, cell)
            {
                KWI_TRY(select_entry(&state, (entry){section, name}, NULL));
            }
        }
    }
    return KW_OK;
}
