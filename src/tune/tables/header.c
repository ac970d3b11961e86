/* The header form: a #define for each entry of one architecture, or a chain of #elif for several.
 * Such a file is read once for each, as a compiler would with that architecture's macro defined. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "source/directive.h"
#include "tune/tables/table.h"

#define TYPE_INFIX "GPUTYPE_"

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

enum { MOST_CONDITIONS = 64 };

/* Of each #if that is open. */
typedef enum branch { COUNTS, WAITS, IS_OVER } branch;

typedef struct reader {
    kwi_table *table;
    const char *column;
    json_t *defined;
    branch branches[MOST_CONDITIONS + 1];
    int depth;
} reader;

static kw_status read_define(reader *in, const char *macro, const kwi_token *value)
{
    kwi_table *table = in->table;
    const char *prefix = kwi_text_string(&table->prefix);
    if (!kwi_starts_with(macro, prefix))
        return kwi_fail(KW_ERROR_INPUT, "%.80s lacks the table's prefix, %s", macro, prefix);
    const char *name = macro + strlen(prefix);
    kwi_section section = KWI_NAMED;
    while (!kwi_starts_with(name, kwi_section_infixes[section]))
        section--;
    name += strlen(kwi_section_infixes[section]);
    json_auto_t *items = json_array();
    json_t *row = json_object_get(table->sections[section], name);
    KWI_TRY(read_items(value, items));
    if (!row || json_object_get(row, in->column))
        KWI_TRY(kwi_table_add_row(table, section, name, value->line, &row));
    return kwi_table_set(table, section, row, in->column,
                         json_array_size(items) > 1 ? items : json_array_get(items, 0));
}

/* The X of a condition that is only whether GPUCA_GPUTYPE_X is defined. It is empty for any other.
 */
static void find_architecture(const kwi_token *hash, kwi_text *name)
{
    const bool is_long = kwi_is_directive(hash, " if elif ") && kwi_token_is(hash + 2, "defined");
    if (!is_long && !kwi_is_directive(hash, " ifdef "))
        return;
    const int brackets = is_long && kwi_token_is(hash + 3, "(");
    const kwi_token *macro = hash + 2 + is_long + brackets;
    const char *infix = memmem(macro->text, (size_t)macro->length, TYPE_INFIX, strlen(TYPE_INFIX));
    if (infix && kwi_directive_end(hash) == macro + 1 + brackets)
        kwi_text_append(name, infix + strlen(TYPE_INFIX),
                        (size_t)(macro->text + macro->length - infix) - strlen(TYPE_INFIX));
}

static kw_status refuse_directive(void)
{
    return kwi_fail(
        KW_ERROR_INPUT,
        "a table's header holds only #define, with #ifndef or #if defined(GPUCA_" TYPE_INFIX
        "X) around it at most: flatten it first, as with cc -E -dD");
}

static kw_status evaluate(const reader *in, const kwi_token *hash, const char *macro, bool *holds)
{
    KWI_TEXT(architecture);
    find_architecture(hash, &architecture);
    if (architecture.size)
        *holds = kwi_same_word(kwi_text_string(&architecture), in->column);
    else if (kwi_is_directive(hash, " ifdef ifndef "))
        *holds = !json_object_get(in->defined, macro) == kwi_token_is(hash + 1, "ifndef");
    else if (kwi_is_directive(hash, " else ") ||
             (kwi_token_among(hash + 2, " 0 1 ") && hash[3].kind == KWI_TOKEN_NEWLINE))
        *holds = !kwi_token_is(hash + 2, "0");
    else
        return refuse_directive();
    if (!*holds && !architecture.size && kwi_token_is(hash + 1, "ifdef"))
        return kwi_fail(
            KW_ERROR_INPUT,
            "%.80s is not defined in this file: flatten the header first, as with cc -E -dD",
            macro);
    return kwi_text_status(&architecture);
}

/* Guards, defaults behind #ifndef and a chain of architectures need no more of a preprocessor. */
static kw_status read_directive(reader *in, const kwi_token *hash)
{
    KWI_TEXT(text);
    if (hash->kind == KWI_TOKEN_HASH && hash[1].kind != KWI_TOKEN_NEWLINE &&
        hash[2].kind == KWI_TOKEN_WORD)
        kwi_text_append(&text, hash[2].text, (size_t)hash[2].length);
    const char *macro = kwi_text_string(&text);
    const branch before = in->branches[in->depth];
    const bool opens = kwi_nesting_change(hash) > 0 && in->depth < MOST_CONDITIONS;
    if (opens || (in->depth && kwi_is_directive(hash, " elif else "))) {
        const bool is_open = before == (opens ? COUNTS : WAITS);
        bool holds = false;
        KWI_TRY(is_open ? evaluate(in, hash, macro, &holds) : KW_OK);
        in->depth += opens;
        in->branches[in->depth] = holds ? COUNTS : is_open ? WAITS : IS_OVER;
    } else if (in->depth && kwi_is_directive(hash, " endif ")) {
        in->depth--;
    } else if (!kwi_is_directive(hash, " define pragma ") &&
               !(kwi_is_directive(hash, " error ") &&
                 (before != COUNTS || json_array_size(in->table->architectures) > 1))) {
        return refuse_directive();
    } else if (before == COUNTS && kwi_token_is(hash + 1, "define")) {
        json_object_set_new_nocheck(in->defined, macro, json_true());
        return defines_value(hash) ? read_define(in, macro, hash + 3) : KW_OK;
    }
    return KW_OK;
}

static kw_status read_column(kwi_table *table, const kwi_token *tokens, const char *column)
{
    json_auto_t *defined = json_object();
    reader in = {table, column, defined};
    for (const kwi_token *token = tokens; token->kind != KWI_TOKEN_END;
         token = kwi_directive_end(token) + 1)
        KWI_TRY(kwi_locate(read_directive(&in, token), table->path, token->line));
    if (in.depth)
        return kwi_fail(KW_ERROR_INPUT, "%s lacks an #endif", table->path);
    /* Bounds that a branch leaves out are none, and not those of the #else. */
    const char *name = NULL;
    json_t *row = NULL;
    json_object_foreach(table->sections[KWI_BOUNDS], name, row)
    {
        if (!json_object_get(row, column) && json_object_get(row, KWI_DEFAULT_COLUMN) &&
            json_object_set_new(row, column, json_integer(0)))
            return kwi_out_of_memory();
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
    for (const kwi_token *token = tokens; token->kind != KWI_TOKEN_END; token++) {
        KWI_TEXT(name);
        const char *column = NULL;
        find_architecture(token, &name);
        KWI_TRY(kwi_text_status(&name));
        if (name.size)
            KWI_TRY(kwi_locate(kwi_table_add_column(table, name.data, &column), table->path,
                               token->line));
    }
    for (size_t i = 0; i < json_array_size(table->architectures); i++)
        KWI_TRY(
            read_column(table, tokens, json_string_value(json_array_get(table->architectures, i))));
    return KW_OK;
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

static kw_status write_column(const kwi_table *table, const char *column, kwi_text *text)
{
    for (int section = 0; section < KWI_SECTION_COUNT; section++) {
        const char *name = NULL;
        json_t *row = NULL;
        json_object_foreach(table->sections[section], name, row)
        {
            KWI_TEXT(value);
            kwi_add_macro_value(&value, json_object_get(row, column));
            KWI_TRY(kwi_text_status(&value));
            if (value.size)
                kwi_text_printf(text, "#define %s%s%s %s\n", kwi_text_string(&table->prefix),
                                kwi_section_infixes[section], name, value.data);
        }
    }
    return kwi_text_status(text);
}

kw_status kwi_table_write_header(const kwi_table *selected, kwi_text *text)
{
    const size_t count = json_array_size(selected->architectures);
    for (size_t i = 1; i < count; i++) {
        const char *column = json_string_value(json_array_get(selected->architectures, i));
        kwi_text_printf(text, "#%s defined(%s" TYPE_INFIX, i > 1 ? "elif" : "if",
                        kwi_text_string(&selected->prefix));
        kwi_add_parameter_name(text, column);
        kwi_text_add(text, ")\n");
        KWI_TRY(write_column(selected, column, text));
    }
    kwi_text_add(text, count > 1 ? "#else\n" : "");
    KWI_TRY(write_column(selected, KWI_DEFAULT_COLUMN, text));
    kwi_text_add(text, count > 1 ? "#endif\n" : "");
    return kwi_text_status(text);
}
