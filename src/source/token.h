/* The tokenizer: splits C-like text so that it can be put together again byte for byte. */
#ifndef KWI_TOKEN_H
#define KWI_TOKEN_H

#include "base/hash.h"
#include "base/text.h"

typedef enum kwi_token_kind {
    KWI_TOKEN_END,      /* of the text; it carries the last white space */
    KWI_TOKEN_WORD,     /* an identifier or a keyword */
    KWI_TOKEN_NUMBER,   /* as the preprocessor sees one, suffix included */
    KWI_TOKEN_LITERAL,  /* a string or a character */
    KWI_TOKEN_MARK,     /* one character of punctuation */
    KWI_TOKEN_HASH,     /* the # that starts a directive */
    KWI_TOKEN_NEWLINE,  /* the end of a directive */
    KWI_TOKEN_INSERTED, /* whole lines that we added, such as #line */
} kwi_token_kind;

typedef struct kwi_token {
    kwi_token_kind kind;
    const char *text;
    int length;
    int space; /* bytes of white space and comments before `text` */
    const char *file;
    int line;
    bool in_directive;
    bool conditional; /* within an #if that is no include guard; set by the unit */
} kwi_token;

/* Appends the tokens of `text`, which they borrow, as they do `file`. The last is KWI_TOKEN_END. */
kw_status kwi_tokenize(const char *text, const char *file, kwi_token **tokens, size_t *count);

static inline bool kwi_token_is(const kwi_token *token, const char *text)
{
    int same = 0;
    while (same < token->length && token->text[same] == text[same])
        same++;
    return same == token->length && !text[same];
}

bool kwi_token_same(const kwi_token *a, const kwi_token *b);

/* The key of its text, for a map of names. */
kwi_hash kwi_token_key(const kwi_token *token);

/* 1 for a bracket that opens, -1 for one that closes, else 0. */
int kwi_token_bracket(const kwi_token *token);

/* Whether it is one of `words`, which has a space before and after each. */
bool kwi_token_among(const kwi_token *token, const char *words);

/* Appends the token's leading space, and the token with it. */
void kwi_token_emit_space(const kwi_token *token, kwi_text *text);
void kwi_token_emit(const kwi_token *token, kwi_text *text);

/* For a "%.*s". */
#define KWI_TOKEN_TEXT(token) (token)->length, (token)->text

/* Fails with the token's file and line before the message. */
#define kwi_fail_at(token, ...)                                                                    \
    kwi_locate(kwi_fail(KW_ERROR_BUILD, __VA_ARGS__), (token)->file, (token)->line)

#endif
