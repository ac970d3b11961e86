/* Turns the parameter table's column for this device into macros, before a task is made. */
#include "cell/table_macros.h"

#include <stdlib.h>
#include <string.h>

kw_status kwi_macros_offer(json_t *macros, const char *name, const char *value)
{
    return json_object_get(macros, name) ||
                   !json_object_set_new(macros, name, json_string_nocheck(value))
               ? KW_OK
               : kwi_out_of_memory();
}

/* `value` may be NULL. */
static kw_status offer(json_t *macros, const char *name, json_t *value)
{
    KWI_TEXT(text);
    /* forceBlocks concerns the host alone, so a change of it must not change the text. */
    json_auto_t *shown = json_deep_copy(value);
    if (value && !json_equal(shown, value))
        return kwi_out_of_memory();
    json_array_remove(shown, KWI_FORCE_BLOCKS);
    kwi_add_macro_value(&text, shown);
    KWI_TRY(kwi_text_status(&text));
    return text.size ? kwi_macros_offer(macros, name, text.data) : KW_OK;
}

/* A name that ends at the prefix or the infix is being pasted together, and could become any. */
static kw_status add_named(const kwi_table *column, const char *word, json_t *macros)
{
    for (int section = 0; section < KWI_SECTION_COUNT; section++) {
        char macro[3 * KWI_MAX_PARAMETER_NAME];
        const int start = kwi_format(macro, sizeof macro, "%s%s", kwi_text_string(&column->prefix),
                                     kwi_section_infixes[section]);
        const bool is_pasted = kwi_starts_with(macro, word) &&
                               strlen(word) >= KWI_MAX(column->prefix.size, 1) &&
                               kwi_ends_with(word, "_");
        if (!is_pasted && kwi_starts_with(word, macro))
            KWI_TRY(offer(macros, word, kwi_table_value(column, section, word + start)));
        const char *name = NULL;
        json_t *row = NULL, *rows = is_pasted ? column->sections[section] : NULL;
        json_object_foreach(rows, name, row)
        {
            kwi_format(macro + start, sizeof macro - (size_t)start, "%s", name);
            KWI_TRY(offer(macros, macro, json_object_get(row, KWI_DEFAULT_COLUMN)));
        }
    }
    return KW_OK;
}

/* The entry KERNEL_NAME of PAR, or NULL. */
static kw_status find_own(const kwi_table *column, const char *kernel, const char *name,
                          json_t **value)
{
    KWI_TEXT(own);
    kwi_add_parameter_name(&own, kernel);
    kwi_text_printf(&own, "_%s", name);
    *value = kwi_table_value(column, KWI_NAMED, kwi_text_string(&own));
    return kwi_text_status(&own);
}

kw_status kwi_table_add_macros(const kwi_table *column, const char *kernel, const kwi_unit *unit,
                               const kwi_pragmas *pragmas, json_t *macros)
{
    KWI_TEXT(word);
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++) {
        if (token->kind != KWI_TOKEN_WORD ||
            !kwi_starts_with(token->text, kwi_text_string(&column->prefix)))
            continue;
        kwi_text_truncate(&word, 0);
        kwi_text_append(&word, token->text, (size_t)token->length);
        KWI_TRY(kwi_text_status(&word));
        KWI_TRY(add_named(column, word.data, macros));
    }
    for (size_t i = 0; i < pragmas->tunable_count; i++) {
        json_t *value = NULL;
        KWI_TRY(find_own(column, kernel, pragmas->tunables[i].name, &value));
        KWI_TRY(offer(macros, pragmas->tunables[i].name, value));
    }
    return KW_OK;
}

static kwi_label pin_name(int size)
{
    kwi_label name;
    kwi_format(name.text, sizeof name.text, KWI_PIN "%s", kwi_size_name(size));
    return name;
}

/* A cell function's dispatch: KWI_PIN before the name of a size, and KWI_LEAST_GROUPS. */
static kw_status add_dispatch(const kwi_table *column, const char *kernel, json_t *macros)
{
    bool has_group = false;
    for (int size = 0; size < KWI_SIZE_COUNT; size++) {
        json_t *value = NULL;
        KWI_TRY(find_own(column, kernel, kwi_size_name(size), &value));
        has_group |= value && size >= KWI_GROUP && size < KWI_TILE;
        KWI_TRY(offer(macros, pin_name(size).text, value));
    }
    kw_table_bounds bounds;
    KWI_TRY(kwi_table_bounds(column, kernel, &bounds));
    for (int axis = 0; axis < 3 && bounds.max_threads && !has_group; axis++)
        KWI_TRY(kwi_macros_offer(macros, pin_name(KWI_GROUP + axis).text,
                                 kwi_real_label(axis ? 1 : (double)bounds.max_threads).text));
    return bounds.min_blocks ? kwi_macros_offer(macros, KWI_LEAST_GROUPS,
                                                kwi_real_label((double)bounds.min_blocks).text)
                             : KW_OK;
}

typedef struct kept_macros {
    json_t *owner;
    kwi_macro list[];
} kept_macros;

static void destroy_kept(void *pointer)
{
    json_decref(((kept_macros *)pointer)->owner);
    free(pointer);
}

kw_status kwi_macros_keep(kw_context *context, json_t *macros, const kwi_macro **list,
                          size_t *count)
{
    kwi_hash key = {0};
    const char *name = NULL;
    json_t *value = NULL;
    kwi_hash_string(&key, "macros");
    json_object_foreach(macros, name, value)
    {
        kwi_hash_string(&key, name);
        kwi_hash_string(&key, json_string_value(value));
    }
    kept_macros *kept = kwi_map_get(&context->memos, key);
    if (!kept) {
        if (!(kept = malloc(sizeof *kept + json_object_size(macros) * sizeof *kept->list)))
            return kwi_out_of_memory();
        kept->owner = json_incref(macros);
        kwi_macro *macro = kept->list;
        json_object_foreach(macros, name, value)
        {
            *macro++ = (kwi_macro){(char *)name, (char *)json_string_value(value)};
        }
        KWI_TRY(kwi_map_put(&context->memos, key, kept, destroy_kept));
    }
    *list = kept->list;
    *count = json_object_size(macros);
    return KW_OK;
}

static kw_status check_pins(const kwi_table *column, const kwi_task *task)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *judge = NULL;
    for (size_t i = 0; i < task->macro_count; i++) {
        const kwi_macro *macro = &task->macros[i];
        if (!kwi_starts_with(macro->name, KWI_PIN))
            continue;
        KWI_TRY(judge ? KW_OK : kw_settings_create(&judge));
        const kw_status status =
            kw_settings_set(judge, macro->name + strlen(KWI_PIN), macro->value);
        if (status)
            return kwi_fail(status, "%s, for '%s': %s", column->path, task->cell->name,
                            kw_last_error());
    }
    return KW_OK;
}

kw_status kwi_table_extend_task(kw_context *context, kwi_task *task)
{
    const kwi_table *column = NULL;
    KWI_TRY(kwi_table_in_force(context, &column));
    if (!column)
        return KW_OK;
    json_auto_t *macros = json_object();
    for (size_t i = 0; i < task->macro_count; i++)
        KWI_TRY(kwi_macros_offer(macros, task->macros[i].name, task->macros[i].value));
    const kwi_cell_source *cell = task->cell;
    KWI_TRY(kwi_table_add_macros(column, cell->name, &cell->unit, &cell->pragmas, macros));
    KWI_TRY(add_dispatch(column, cell->name, macros));
    KWI_TRY(kwi_macros_keep(context, macros, &task->macros, &task->macro_count));
    return check_pins(column, task);
}
