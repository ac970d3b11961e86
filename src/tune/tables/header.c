/* The header form: a #define for each entry of one architecture. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "source/directive.h"
#include "tune/tables/table.h"

static bool defines_value(const kwi_token *token)
{
    return kwi_is_directive(token, " define ") && token[2].kind == KWI_TOKEN_WORD &&
           token[3].kind != KWI_TOKEN_NEWLINE;
}

/* What stands before LB_ or PAR_, in the name where that is least. */
static kw_status find_prefix(kwi_table *table, const kwi_token *tokens)
{
    const char *name = NULL;
    int least = INT32_MAX;
    for (const kwi_token *token = tokens; token->kind != KWI_TOKEN_END; token++)
        for (int at = 0; defines_value(token) && at < KWI_MIN(token[2].length, least); at++) {
            const char *rest = token[2].text + at;
            if ((!at || rest[-1] == '_') &&
                (kwi_starts_with(rest, "LB_") || kwi_starts_with(rest, "PAR_"))) {
                name = token[2].text;
                least = at;
            }
        }
    KWI_TEXT(prefix);
    kwi_text_append(&prefix, name, name ? (size_t)least : 0);
    return name ? kwi_table_set_prefix(table, kwi_text_string(&prefix)) : KW_OK;
}

/* A number as C writes it, or else the words as they are. */
static json_t *make_item(const char *text)
{
    char *end = NULL;
    errno = 0;
    const long long number = strtoll(text, &end, 0);
    const bool is_number = end > text && !errno && !end[strspn(end, "uUlL")];
    return is_number ? json_integer(number) : json_string_nocheck(text);
}

static kw_status read_items(const kwi_token *token, json_t *items)
{
    KWI_TEXT(item);
    for (;; token++) {
        if (token->kind == KWI_TOKEN_NEWLINE || kwi_token_is(token, ",")) {
            if (json_array_append_new(items, make_item(kwi_text_string(&item))))
                return kwi_out_of_memory();
            kwi_text_truncate(&item, 0);
        } else if (!kwi_token_among(token, " ( ) ")) {
            const bool follows_word = item.size && !strchr("+-", item.data[item.size - 1]);
            kwi_text_printf(&item, "%s%.*s", follows_word ? " " : "", KWI_TOKEN_TEXT(token));
        }
        if (token->kind == KWI_TOKEN_NEWLINE)
            return KW_OK;
    }
}

static kw_status read_define(kwi_table *table, const char *macro, const kwi_token *value)
{
    const char *prefix = kwi_text_string(&table->prefix);
    if (!kwi_starts_with(macro, prefix))
        return kwi_fail(KW_ERROR_INPUT, "%.80s lacks the table's prefix, %s", macro, prefix);
    const char *name = macro + strlen(prefix);
    kwi_section section = KWI_NAMED;
    while (!kwi_starts_with(name, kwi_section_infixes[section]))
        section--;
    json_auto_t *items = json_array();
    json_t *row = NULL;
    KWI_TRY(read_items(value, items));
    KWI_TRY(kwi_table_add_row(table, section, name + strlen(kwi_section_infixes[section]),
                              value->line, &row));
    return kwi_table_set(table, section, row, KWI_DEFAULT_COLUMN,
                         json_array_size(items) > 1 ? items : json_array_get(items, 0));
}

typedef struct reader {
    kwi_table *table;
    json_t *defined;
    int depth, skipped_at; /* of conditions; the latter is 0 while lines count */
} reader;

/* Guards, and defaults behind #ifndef, need no more of a preprocessor than this. */
static kw_status read_directive(reader *in, const kwi_token *hash)
{
    KWI_TEXT(text);
    if (hash->kind == KWI_TOKEN_HASH && hash[1].kind != KWI_TOKEN_NEWLINE &&
        hash[2].kind == KWI_TOKEN_WORD)
        kwi_text_append(&text, hash[2].text, (size_t)hash[2].length);
    const char *macro = kwi_text_string(&text);
    if (kwi_is_directive(hash, " ifdef ifndef ")) {
        const bool holds = !json_object_get(in->defined, macro) == kwi_token_is(hash + 1, "ifndef");
        if (!holds && !in->skipped_at && kwi_token_is(hash + 1, "ifdef"))
            return kwi_fail(KW_ERROR_INPUT,
                            "%.80s is not defined in this file: flatten the "
                            "header first, as with cc -E -dD",
                            macro);
        in->depth++;
        in->skipped_at = in->skipped_at || holds ? in->skipped_at : in->depth;
    } else if (in->depth && kwi_is_directive(hash, " else ")) {
        in->skipped_at = !in->skipped_at               ? in->depth
                         : in->skipped_at == in->depth ? 0
                                                       : in->skipped_at;
    } else if (in->depth && kwi_is_directive(hash, " endif ")) {
        in->skipped_at = in->skipped_at == in->depth-- ? 0 : in->skipped_at;
    } else if (!kwi_is_directive(hash, " define pragma ")) {
        return kwi_fail(KW_ERROR_INPUT, "a table's header holds only #define, with #ifndef around "
                                        "it at most: flatten it first, as with cc -E -dD");
    } else if (!in->skipped_at && kwi_token_is(hash + 1, "define")) {
        json_object_set_new_nocheck(in->defined, macro, json_true());
        return defines_value(hash) ? read_define(in->table, macro, hash + 3) : KW_OK;
    }
    return KW_OK;
}

kw_status kwi_table_read_header(kwi_table *table, const char *text)
{
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    if (kwi_tokenize(text, table->path, &tokens, &count))
        return KW_ERROR_INPUT;
    KWI_TRY(find_prefix(table, tokens));
    json_auto_t *defined = json_object();
    reader in = {table, defined};
    for (const kwi_token *token = tokens; token->kind != KWI_TOKEN_END;
         token = kwi_directive_end(token) + 1)
        KWI_TRY(kwi_locate(read_directive(&in, token), table->path, token->line));
    return in.depth ? kwi_fail(KW_ERROR_INPUT, "%s lacks an #endif", table->path) : KW_OK;
}

void kwi_add_macro_value(kwi_text *text, json_t *value)
{
    if (json_is_string(value))
        kwi_text_add(text, json_string_value(value));
    else if (json_is_integer(value))
        kwi_text_printf(text, "%lld", json_integer_value(value));
    if (!json_integer_value(json_array_get(value, KWI_MAX_THREADS)))
        return;
    /* A zero in the middle stays, or forceBlocks would load back as minBlocks. */
    size_t count = KWI_BOUND_COUNT;
    while (!json_integer_value(json_array_get(value, count - 1)))
        count--;
    for (size_t i = 0; i < count; i++)
        kwi_text_printf(text, "%s%lld", i ? ", " : "",
                        json_integer_value(json_array_get(value, i)));
}

kw_status kwi_table_write_header(const kwi_table *column, kwi_text *text)
{
    for (int section = 0; section < KWI_SECTION_COUNT; section++) {
        const char *name = NULL;
        json_t *row = NULL;
        json_object_foreach(column->sections[section], name, row)
        {
            KWI_TEXT(value);
            kwi_add_macro_value(&value, json_object_get(row, KWI_DEFAULT_COLUMN));
            KWI_TRY(kwi_text_status(&value));
            if (value.size)
                kwi_text_printf(text, "#define %s%s%s %s\n", kwi_text_string(&column->prefix),
                                kwi_section_infixes[section], name, value.data);
        }
    }
    return kwi_text_status(text);
}
