#include "source/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"
#include "base/map.h"
#include "base/plain.h"
#include "source/directive.h"

typedef struct reader {
    kwi_unit *unit;
    const kw_source *source;
    size_t bytes;
    int depth;      /* of includes */
    int conditions; /* open #ifs, include guards aside */
    int inclusions, brackets;
    kwi_map held; /* the source's includes, by the key of their path */
} reader;

static void free_reader(reader *in)
{
    kwi_map_free(&in->held);
}

static kw_status inline_file(reader *in, size_t index);

void kwi_emit_line(kwi_text *text, int line, const char *file)
{
    if (text->size && text->data[text->size - 1] != '\n')
        kwi_text_add(text, "\n");
    kwi_text_printf(text, "#line %d ", line);
    kwi_text_add_literal(text, file, strlen(file));
    kwi_text_add(text, "\n");
}

void kwi_emit_source(kwi_text *text, const kw_source *source)
{
    kwi_emit_line(text, 1, source->path);
    kwi_text_append(text, source->text, source->size);
}

static kw_status keep(reader *in, kwi_token token)
{
    in->bytes += (size_t)token.space + (size_t)token.length;
    if (in->bytes > KWI_MAX_SOURCE_BYTES)
        return kwi_fail_at(&token, "with its includes the kernel is larger than the limit of %s",
                           kwi_bytes_label(KWI_MAX_SOURCE_BYTES).text);
    in->brackets =
        token.in_directive ? in->brackets : KWI_MAX(in->brackets + kwi_token_bracket(&token), 0);
    if (in->brackets > KWI_MAX_BRACKET_DEPTH)
        return kwi_fail_at(&token, "brackets are nested deeper than the limit of %d",
                           KWI_MAX_BRACKET_DEPTH);
    kwi_token *room = KWI_APPEND(in->unit->tokens, in->unit->token_count);
    if (!room)
        return kwi_out_of_memory();
    token.conditional = in->conditions > 0;
    *room = token;
    return KW_OK;
}

/* Adds `before`, and then a #line that puts what follows at that place. */
static kw_status insert(reader *in, const char *before, int line, const char *file)
{
    KWI_TEXT(text);
    kwi_text_add(&text, before);
    kwi_emit_line(&text, line, file);
    char **kept = KWI_APPEND(in->unit->insertions, in->unit->insertion_count);
    if (!kept || text.failed)
        return kwi_out_of_memory();
    KWI_TRY(kwi_string_set(kept, text.data));
    return keep(in, (kwi_token){KWI_TOKEN_INSERTED, *kept, (int)text.size, .file = file,
                                .line = line, .in_directive = true});
}

/* Takes the text from `held` if that has one, else from the disk. */
static kw_status add_file(reader *in, const char *path, const kw_source *held)
{
    KWI_TEXT(text);
    KWI_TRY(kwi_source_text(&(kw_source){path, held ? held->text : NULL, held ? held->size : 0},
                            KWI_MAX_SOURCE_BYTES, &text));
    kwi_unit_file *file = KWI_APPEND(in->unit->files, in->unit->file_count);
    KWI_TRY(file ? kwi_string_set(&file->text, kwi_text_string(&text)) : kwi_out_of_memory());
    KWI_TRY(kwi_string_set(&file->path, path));
    return kwi_path_key(path, &file->key);
}

static kw_status index_held_files(reader *in)
{
    for (size_t i = 0; i < in->source->include_count; i++) {
        const kw_source *held = &in->source->includes[i];
        kwi_hash key;
        KWI_TRY(kwi_path_key(held->path ? held->path : "", &key));
        if (held->path && !kwi_map_get(&in->held, key))
            KWI_TRY(kwi_map_put(&in->held, key, (void *)held, NULL));
    }
    return KW_OK;
}

/* Leaves *file past the last if there is no such file. */
static kw_status find_file(reader *in, const char *path, size_t *file)
{
    kwi_hash key;
    KWI_TRY(kwi_path_key(path, &key));
    for (*file = 0; *file < in->unit->file_count; ++*file)
        if (kwi_hash_equal(in->unit->files[*file].key, key))
            return KW_OK;
    const kw_source *held = kwi_map_get(&in->held, key);
    if (held)
        return add_file(in, path, held);
    return !in->source->is_embedded && access(path, F_OK) == 0 ? add_file(in, path, NULL) : KW_OK;
}

/* The compiler reports it, unless a false #if skips it. */
static kw_status insert_error(reader *in, const kwi_token *at, const char *path, const char *cause)
{
    KWI_TEXT(message);
    KWI_TEXT(lines);
    kwi_text_printf(&message, "cannot include %s: %s", path, cause);
    kwi_text_add(&lines, "#error ");
    kwi_text_add_literal(&lines, message.data, message.size);
    KWI_TRY(message.failed ? kwi_out_of_memory() : kwi_text_status(&lines));
    KWI_TRY(insert(in, "", at->line, at->file));
    return insert(in, kwi_text_string(&lines), at->line, at->file);
}

static kw_status include(reader *in, const kwi_token *quoted)
{
    KWI_TEXT(name);
    KWI_TEXT(path);
    kwi_text_append(&name, quoted->text + 1, (size_t)quoted->length - 2);
    kwi_path_beside(&path, quoted->file, kwi_text_string(&name));
    KWI_TRY(name.failed ? kwi_out_of_memory() : kwi_text_status(&path));
    size_t index = 0;
    KWI_TRY(kwi_locate(find_file(in, kwi_text_string(&path), &index), quoted->file, quoted->line));
    if (index == in->unit->file_count)
        return insert_error(in, quoted, kwi_text_string(&path),
                            "there is no such file; paths are relative to the including file");
    const kwi_unit_file *file = &in->unit->files[index];
    if (file->once && (file->is_open || file->is_included))
        return KW_OK;
    if (file->is_open)
        return insert_error(in, quoted, file->path, "it includes itself; add an include guard");
    if (in->depth == KWI_MAX_INCLUDE_DEPTH)
        return kwi_fail_at(quoted, "includes are nested deeper than the limit of %d", in->depth);
    if (++in->inclusions > KWI_MAX_INCLUSIONS)
        return kwi_fail_at(
            quoted, "files are included more often than the limit of %d times: add include guards",
            KWI_MAX_INCLUSIONS);
    return inline_file(in, index);
}

static bool is_pragma_once(const kwi_token *token)
{
    return kwi_is_directive(token, " pragma ") && kwi_token_is(token + 2, "once");
}

static kw_status inline_directive(reader *in, const kwi_token *hash, const kwi_token *end)
{
    const bool includes = kwi_is_quoted_include(hash);
    const bool is_replaced = includes || is_pragma_once(hash);
    if (is_replaced)
        KWI_TRY(keep(in, (kwi_token){KWI_TOKEN_INSERTED, hash->text, 0, hash->space, hash->file,
                                     hash->line, .in_directive = true}));
    if (includes)
        KWI_TRY(include(in, hash + 2));
    for (const kwi_token *token = hash; token <= end && !is_replaced; token++)
        KWI_TRY(keep(in, *token));
    /* A branch that is skipped skips its #line directives too, but not their lines. */
    if (is_replaced || kwi_is_directive(hash, " else elif endif "))
        return insert(in, is_replaced || !end->length ? "\n" : "", end->line + 1, end->file);
    return KW_OK;
}

static kw_status inline_tokens(reader *in, const kwi_token *tokens, const kwi_token *guard_end)
{
    const kwi_token *token = tokens;
    for (; token->kind != KWI_TOKEN_END; token++) {
        if (token->kind != KWI_TOKEN_HASH) {
            KWI_TRY(keep(in, *token));
            continue;
        }
        if (!guard_end || (token != tokens && token != guard_end))
            in->conditions += kwi_nesting_change(token);
        KWI_TRY(inline_directive(in, token, kwi_directive_end(token)));
        token = kwi_directive_end(token);
    }
    kwi_token last_space = *token;
    last_space.kind = KWI_TOKEN_INSERTED;
    last_space.in_directive = true;
    return keep(in, last_space);
}

static kw_status inline_file(reader *in, size_t index)
{
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    kwi_unit_file *file = &in->unit->files[index];
    const char *path = file->path;
    KWI_TRY(kwi_tokenize(file->text, path, &tokens, &count));
    const kwi_token *guard_end = kwi_find_guard_end(tokens);
    char guard[80] = "";
    for (size_t i = 0; i < count; i++)
        if (is_pragma_once(&tokens[i]))
            kwi_format(guard, sizeof guard, "#ifndef KW_ONCE_%zu\n#define KW_ONCE_%zu", index,
                       index);
    file->once = guard_end || *guard;
    file->is_included |= in->conditions == 0;
    file->is_open = true;
    in->depth++;
    KWI_TRY(insert(in, guard, 1, path));
    KWI_TRY(inline_tokens(in, tokens, guard_end));
    in->depth--;
    in->unit->files[index].is_open = false;
    return insert(in, *guard ? "\n#endif" : "\n", tokens[count - 1].line, path);
}

/* Makes `source` the one whose includes are looked for. */
static kw_status turn_to(reader *in, const kw_source *source)
{
    KWI_CHECK_RESERVED(source, "kw_source");
    if (!source->path && !source->text)
        return kwi_fail(KW_ERROR_INPUT, "the kw_source has neither a path nor a text");
    in->source = source;
    return index_held_files(in);
}

kw_status kwi_unit_read(kwi_unit *unit, const kw_source *source)
{
    return kwi_unit_read_after(unit, source, NULL);
}

kw_status kwi_unit_read_after(kwi_unit *unit, const kw_source *source,
                              const kw_source *const *earlier)
{
    *unit = (kwi_unit){0};
    KWI_SCOPED(free_reader) reader in = {.unit = unit};
    KWI_TRY(turn_to(&in, source));
    KWI_TRY(add_file(&in, source->path ? source->path : "kernel.kw", source));
    for (; earlier && *earlier; earlier++) {
        KWI_TRY(turn_to(&in, *earlier));
        KWI_TRY(add_file(&in, (*earlier)->path ? (*earlier)->path : "earlier.kw", *earlier));
        KWI_TRY(inline_file(&in, unit->file_count - 1));
    }
    in.source = source;
    KWI_TRY(inline_file(&in, 0));
    const kwi_token last = unit->tokens[unit->token_count - 1];
    return keep(&in, (kwi_token){KWI_TOKEN_END, "", .file = last.file, .line = last.line});
}

void kwi_unit_free(kwi_unit *unit)
{
    for (size_t i = 0; i < unit->file_count; i++) {
        free(unit->files[i].path);
        free(unit->files[i].text);
    }
    for (size_t i = 0; i < unit->insertion_count; i++)
        free(unit->insertions[i]);
    free(unit->files);
    free(unit->insertions);
    free(unit->tokens);
    *unit = (kwi_unit){0};
}

kwi_hash kwi_unit_hash(const kwi_unit *unit)
{
    kwi_hash hash = {0};
    for (const kwi_token *token = unit->tokens; token->kind != KWI_TOKEN_END; token++) {
        if (token->kind == KWI_TOKEN_INSERTED)
            continue;
        /* Space matters only between marks, as in "- -", and after the name in a #define. */
        if (token->space && token->kind == KWI_TOKEN_MARK &&
            (token->in_directive || token[-1].kind == KWI_TOKEN_MARK))
            kwi_hash_string(&hash, " ");
        kwi_hash_bytes(&hash, token->text, (size_t)token->length);
    }
    return hash;
}
