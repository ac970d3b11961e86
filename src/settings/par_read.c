/* A parameter file to its statements. Newlines are white space, so a value ends where an operand
 * follows an operand. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"
#include "base/plain.h"
#include "settings/par.h"

enum { MOST_BYTES = 16 << 20 };

static const char spaces[] = " \t\n\f\v", operators[] = "+-*/%<>=!&|?:^,";

typedef struct reader {
    kwi_par *par;
    const char *next;
    int line;
} reader;

static void advance(reader *in, size_t length)
{
    for (; length > 0; length--, in->next++)
        in->line += *in->next == '\n';
}

static size_t space_length(const char *text)
{
    size_t length = strspn(text, spaces);
    while (text[length] == '#') {
        length += strcspn(text + length, "\n");
        length += strspn(text + length, spaces);
    }
    return length;
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncasecmp_l(text, word, strlen(word), kwi_c_locale()) == 0;
}

size_t kwi_par_name_length(const char *text)
{
    size_t length = kwi_identifier_length(text);
    if (!length || !kwi_starts_with(text + length, "::") ||
        !kwi_identifier_length(text + length + 2))
        return 0;
    length += 2 + kwi_identifier_length(text + length + 2);
    const char *index = text + length + strspn(text + length, " \t");
    const size_t inside = *index == '[' ? 1 + strcspn(index + 1, "[]\n") : 0;
    return *index == '[' && index[inside] == ']' ? (size_t)(index - text) + inside + 1 : length;
}

/* Of whatever may stand before an equals sign. */
static size_t target_length(const char *text)
{
    if (*text == '$' && kwi_identifier_length(text + 1))
        return 1 + kwi_identifier_length(text + 1);
    return starts_with_word(text, "ActiveThorns") ? strlen("ActiveThorns")
                                                  : kwi_par_name_length(text);
}

static bool starts_statement(const char *text)
{
    const size_t length = target_length(text);
    const char *sign = text + length + space_length(text + length);
    return !*text || starts_with_word(text, "!DESC") ||
           (length && sign[0] == '=' && sign[1] != '=');
}

static kw_status fail(const reader *in, int line, const char *message)
{
    return kwi_locate(kwi_fail(KW_ERROR_INPUT, "%s", message), in->par->path, line);
}

/* From its second line on, a string has comments too. */
static kw_status read_string(reader *in, kwi_text *value)
{
    const int first_line = in->line;
    do {
        if (*in->next == '#' && in->line > first_line)
            advance(in, strcspn(in->next, "\n"));
        const size_t length = in->next[0] == '\\' && in->next[1] ? 2 : 1;
        /* A statement on a line of its own means that the quote which ends this is another's. */
        const char *indented = in->next[-1] == '\n' ? in->next + strspn(in->next, " \t") : "";
        if (!*in->next || (kwi_par_name_length(indented) && starts_statement(indented)))
            return fail(in, first_line, "this string is never closed: add a \"");
        kwi_text_append(value, in->next, length);
        advance(in, length);
    } while (*in->next != '"');
    kwi_text_add(value, "\"");
    advance(in, 1);
    return KW_OK;
}

/* Reads up to the next white space that is outside a string. */
static kw_status read_run(reader *in, kwi_text *value, int *depth)
{
    while (*in->next && *in->next != '#' && !strchr(spaces, *in->next)) {
        if (*in->next == '"') {
            KWI_TRY(read_string(in, value));
            continue;
        }
        *depth += (*in->next == '(' || *in->next == '[') - (*in->next == ')' || *in->next == ']');
        kwi_text_append(value, in->next, 1);
        advance(in, 1);
    }
    return kwi_text_status(value);
}

static kw_status read_value(reader *in, kwi_text *value)
{
    const int line = in->line;
    int depth = 0;
    advance(in, space_length(in->next));
    if (starts_statement(in->next))
        return fail(in, line, "a value must follow the =");
    for (;;) {
        KWI_TRY(read_run(in, value, &depth));
        advance(in, space_length(in->next));
        const bool goes_on = depth > 0 || strchr(operators, value->data[value->size - 1]) ||
                             strchr(operators, *in->next) || *in->next == '(';
        if (starts_statement(in->next) || !goes_on)
            break;
        kwi_text_add(value, " ");
    }
    return depth ? fail(in, line, "the brackets in this value do not pair up") : KW_OK;
}

static kw_status read_statement(reader *in)
{
    const char *name = in->next;
    const size_t length = target_length(name);
    const int line = in->line;
    KWI_TEXT(value);
    if (starts_with_word(name, "!DESC")) {
        advance(in, strlen("!DESC"));
        return read_value(in, &value);
    }
    if (!starts_statement(name))
        return kwi_fail(KW_ERROR_INPUT,
                        "%s:%d: expected 'Thorn::name = value', but found '%.*s'; a value with "
                        "spaces needs quotes",
                        in->par->path, line, (int)KWI_MIN(60, strcspn(name, "\n")), name);
    advance(in, length + space_length(name + length) + 1);
    KWI_TRY(read_value(in, &value));
    kwi_par_statement *statement = KWI_APPEND(in->par->statements, in->par->count);
    if (!statement || !(statement->name = strndup(name, length)))
        return kwi_out_of_memory();
    statement->line = line;
    return kwi_string_set(&statement->value, value.data);
}

static int compare(const kwi_par *par, const char *name, size_t index, size_t other)
{
    const int order = strcasecmp_l(name, par->statements[other].name, kwi_c_locale());
    return order ? order : (index > other) - (index < other);
}

static int by_name(const void *left, const void *right, void *par)
{
    const size_t index = *(const size_t *)left;
    return compare(par, ((kwi_par *)par)->statements[index].name, index, *(const size_t *)right);
}

static kw_status sort_names(kwi_par *par)
{
    if (!(par->by_name = calloc(par->count + 1, sizeof *par->by_name)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < par->count; i++)
        par->by_name[i] = i;
    qsort_r(par->by_name, par->count, sizeof *par->by_name, by_name, par);
    return KW_OK;
}

size_t kwi_par_find(const kwi_par *par, const char *name, size_t index)
{
    size_t below = 0;
    for (size_t end = par->count; below < end;) {
        const size_t middle = below + (end - below) / 2;
        if (compare(par, name, index, par->by_name[middle]) > 0)
            below = middle + 1;
        else
            end = middle;
    }
    return below && kwi_same_word(par->statements[par->by_name[below - 1]].name, name)
               ? par->by_name[below - 1]
               : SIZE_MAX;
}

kw_status kwi_par_read(kwi_par *par, const char *path)
{
    *par = (kwi_par){.path = path};
    KWI_TEXT(text);
    KWI_TRY(kwi_source_text(&(kw_source){path}, MOST_BYTES, &text));
    reader in = {par, kwi_text_string(&text), 1};
    for (advance(&in, space_length(in.next)); *in.next;)
        KWI_TRY(read_statement(&in));
    return sort_names(par);
}

void kwi_par_free(kwi_par *par)
{
    for (size_t i = 0; i < par->count; i++) {
        free(par->statements[i].name);
        free(par->statements[i].value);
    }
    free(par->statements);
    free(par->by_name);
    *par = (kwi_par){0};
}
