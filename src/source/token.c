#include "source/token.h"

#include <string.h>

#include "base/list.h"

typedef struct scanner {
    const char *next;
    int line;
    bool at_line_start, in_directive;
} scanner;

static void advance_to(scanner *in, const char *end)
{
    for (; in->next < end; in->next++)
        in->line += *in->next == '\n';
}

static const char *end_of_line_comment(const char *text)
{
    while (*text && !(*text == '\n' && text[-1] != '\\'))
        text++;
    return text;
}

/* False at a comment that never ends. */
static bool skip_space(scanner *in)
{
    for (;;) {
        const char *text = in->next, *end = text + 1;
        if (text[0] == '/' && text[1] == '*') {
            if (!(end = strstr(text + 2, "*/")))
                return false;
            end += 2;
        } else if (text[0] == '/' && text[1] == '/') {
            end = end_of_line_comment(text + 2);
        } else if (text[0] == '\\' && text[1] == '\n') {
            end = text + 2;
        } else if (*text == '\n' && !in->in_directive) {
            in->at_line_start = true;
        } else if (!*text || !strchr(" \t\f\v", *text)) {
            return true;
        }
        advance_to(in, end);
    }
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool continues_word(char letter)
{
    return is_digit(letter) || ((letter | 32) >= 'a' && (letter | 32) <= 'z') || letter == '_' ||
           (unsigned char)letter >= 128;
}

static const char *end_of_number(const char *text)
{
    while (continues_word(*text) || *text == '.' ||
           ((*text == '+' || *text == '-') && strchr("eEpP", text[-1])))
        text++;
    return text;
}

/* NULL if the line ends first, as after the apostrophe in "#error don't". */
static const char *end_of_literal(const char *text)
{
    const char quote = *text++;
    for (; *text && *text != '\n'; text += text[0] == '\\' && text[1] ? 2 : 1)
        if (*text == quote)
            return text + 1;
    return NULL;
}

static kwi_token_kind classify(const scanner *in, const char **end)
{
    const char *text = *end = in->next;
    if (in->in_directive && (!*text || *text == '\n')) {
        *end += *text == '\n';
        return KWI_TOKEN_NEWLINE;
    }
    if (!*text)
        return KWI_TOKEN_END;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        *end = end_of_number(text);
        return KWI_TOKEN_NUMBER;
    }
    if (continues_word(*text)) {
        while (continues_word(**end))
            ++*end;
        return KWI_TOKEN_WORD;
    }
    if ((*text == '"' || *text == '\'') && (*end = end_of_literal(text)))
        return KWI_TOKEN_LITERAL;
    *end = text + 1;
    return *text == '#' && in->at_line_start ? KWI_TOKEN_HASH : KWI_TOKEN_MARK;
}

kw_status kwi_tokenize(const char *text, const char *file, kwi_token **tokens, size_t *count)
{
    scanner in = {.next = text, .line = 1, .at_line_start = true};
    for (;;) {
        const char *start = in.next, *end = NULL;
        if (!skip_space(&in))
            return kwi_fail(KW_ERROR_BUILD, "%s:%d: this comment is never closed: add */", file,
                            in.line);
        kwi_token *token = KWI_APPEND(*tokens, *count);
        if (!token)
            return kwi_out_of_memory();
        const kwi_token_kind kind = classify(&in, &end);
        in.in_directive |= kind == KWI_TOKEN_HASH;
        *token = (kwi_token){.kind = kind,
                             .text = in.next,
                             .length = (int)(end - in.next),
                             .space = (int)(in.next - start),
                             .file = file,
                             .line = in.line,
                             .in_directive = in.in_directive};
        if (kind == KWI_TOKEN_END)
            return KW_OK;
        advance_to(&in, end);
        in.at_line_start = kind == KWI_TOKEN_NEWLINE;
        in.in_directive &= kind != KWI_TOKEN_NEWLINE;
    }
}

bool kwi_token_same(const kwi_token *a, const kwi_token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

kwi_hash kwi_token_key(const kwi_token *token)
{
    /* Most names fit the key itself, which is much quicker than hashing them. The mixing can be
     * undone, so no two of them share a key. */
    uint64_t words[2] = {0};
    kwi_hash key = {0};
    if ((size_t)token->length > sizeof words) {
        kwi_hash_bytes(&key, token->text, (size_t)token->length);
        return key;
    }
    for (int i = 0; i < token->length; i++)
        words[i / 8] |= (uint64_t)(unsigned char)token->text[i] << i % 8 * 8;
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = (words[0] ^ words[1] * odd) * odd;
    mixed = (mixed ^ mixed >> 32) * odd;
    return (kwi_hash){mixed ^ mixed >> 32, words[1]};
}

int kwi_token_bracket(const kwi_token *token)
{
    if (token->kind != KWI_TOKEN_MARK)
        return 0;
    return (strchr("([{", *token->text) != NULL) - (strchr(")]}", *token->text) != NULL);
}

bool kwi_token_among(const kwi_token *token, const char *words)
{
    const size_t length = (size_t)token->length;
    if (length == 0 || *token->text == '\0')
        return false;
    for (const char *at = words; (at = strchr(at, *token->text)); at++)
        if (at > words && at[-1] == ' ' && strncmp(at, token->text, length) == 0 &&
            at[length] == ' ')
            return true;
    return false;
}

void kwi_token_emit_space(const kwi_token *token, kwi_text *text)
{
    kwi_text_append(text, token->text - token->space, (size_t)token->space);
}

void kwi_token_emit(const kwi_token *token, kwi_text *text)
{
    kwi_text_append(text, token->text - token->space, (size_t)token->space + (size_t)token->length);
}
