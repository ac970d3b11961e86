/* Finds a native kernel's entry point in its file, with its parameters and its barriers. */
#include "native/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/suggest.h"
#include "base/type.h"
#include "source/directive.h"
#include "source/outline.h"

static kw_language language_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return !dot                                                      ? KW_LANGUAGE_PORTABLE
           : kwi_same_word(dot, ".cl")                               ? KW_LANGUAGE_OPENCL
           : kwi_same_word(dot, ".cu") || kwi_same_word(dot, ".cuh") ? KW_LANGUAGE_CUDA
           : kwi_same_word(dot, ".c")                                ? KW_LANGUAGE_C
                                                                     : KW_LANGUAGE_PORTABLE;
}

/* The brace that follows the parameters of `name`, or NULL if this is no definition. */
static const kwi_token *body_of(const kwi_token *name)
{
    if (name->kind != KWI_TOKEN_WORD || !kwi_token_is(name + 1, "(") ||
        kwi_token_among(name, " if for while switch __attribute__ "))
        return NULL;
    const kwi_token *after = kwi_token_next(kwi_closing(name + 1));
    while (kwi_token_is(after, "__attribute__") && kwi_token_is(after + 1, "("))
        after = kwi_token_next(kwi_closing(after + 1));
    return kwi_token_is(after, "{") ? after : NULL;
}

static bool is_entry(const kwi_native_source *source, const kwi_routine *routine)
{
    const bool is_c = source->language == KW_LANGUAGE_C;
    for (const kwi_token *token = routine->first; token < routine->name; token++)
        if (!token->in_directive &&
            kwi_token_among(token, is_c ? " static " : " KW_KERNEL __kernel kernel __global__ "))
            return !is_c;
    return is_c;
}

static kw_status find_routines(kwi_native_source *source)
{
    const kwi_token *first = kwi_token_next(source->unit.tokens);
    for (const kwi_token *token = first; token->kind != KWI_TOKEN_END;
         token = kwi_token_next(token)) {
        const kwi_token *open = body_of(token);
        if (open) {
            kwi_routine *routine = KWI_APPEND(source->routines, source->routine_count);
            if (!routine)
                return kwi_out_of_memory();
            *routine = (kwi_routine){first, token, open, kwi_closing(open)};
            routine->is_entry = is_entry(source, routine);
            token = kwi_token_is(routine->close, "}") ? routine->close : open;
        }
        if (kwi_token_among(token, " ; { } "))
            first = kwi_token_next(token);
    }
    return KW_OK;
}

static kw_status index_routines(kwi_native_source *source)
{
    for (size_t i = 0; i < source->routine_count; i++) {
        const kwi_hash key = kwi_token_key(source->routines[i].name);
        if (!kwi_map_get(&source->by_name, key))
            KWI_TRY(kwi_map_put(&source->by_name, key, &source->routines[i], NULL));
    }
    return KW_OK;
}

const kwi_routine *kwi_routine_find(const kwi_native_source *source, const kwi_token *name,
                                    const char *suffix)
{
    char wanted[256];
    kwi_format(wanted, sizeof wanted, "%.*s%s", KWI_TOKEN_TEXT(name), suffix);
    return kwi_map_get(&source->by_name,
                       kwi_token_key(&(kwi_token){.text = wanted, .length = (int)strlen(wanted)}));
}

bool kwi_native_source_mentions(const kwi_native_source *source, const char *word)
{
    for (size_t i = 0; i < source->unit.token_count; i++)
        if (kwi_token_is(&source->unit.tokens[i], word))
            return true;
    return false;
}

bool kwi_is_barrier(const kwi_token *token, const kwi_map *holders)
{
    return kwi_token_among(token, " KW_BARRIER KW_GLOBAL_BARRIER ") ||
           kwi_map_get(holders, kwi_token_key(token));
}

static bool holds_barrier(const kwi_token *first, const kwi_token *end, const kwi_map *holders)
{
    for (; first < end; first++)
        if (kwi_is_barrier(first, holders))
            return true;
    return false;
}

/* Goes on until no more are found. */
kw_status kwi_find_barrier_holders(const kwi_native_source *source, kwi_map *holders)
{
    for (size_t before = SIZE_MAX; before != holders->count;) {
        before = holders->count;
        size_t next = 0;
        for (const kwi_token *token = source->unit.tokens + 1; token->kind != KWI_TOKEN_END;
             token++) {
            const kwi_token *end = token;
            if (next < source->routine_count && source->routines[next].name == token)
                end = source->routines[next++].close;
            else if (token->kind == KWI_TOKEN_WORD && token - 1 > source->unit.tokens &&
                     kwi_is_directive(token - 2, " define "))
                end = kwi_directive_end(token);
            if (holds_barrier(token, end, holders) && !kwi_map_get(holders, kwi_token_key(token)))
                KWI_TRY(kwi_map_put(holders, kwi_token_key(token), holders, NULL));
        }
    }
    return KW_OK;
}

static kw_status find_barrier(kwi_native_source *source)
{
    KWI_SCOPED(kwi_map_free) kwi_map holders = {0};
    KWI_TRY(kwi_find_barrier_holders(source, &holders));
    source->has_barrier = holds_barrier(source->routine->open, source->routine->close, &holders);
    return KW_OK;
}

static kw_status refuse_name(const kwi_native_source *source)
{
    KWI_TEXT(names);
    for (size_t i = 0; i < source->routine_count; i++)
        if (source->routines[i].is_entry)
            kwi_text_printf(&names, "%.*s%c", KWI_TOKEN_TEXT(source->routines[i].name), '\0');
    kwi_suggestion suggestion = {.unknown = source->plain};
    for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1)
        kwi_suggestion_offer(&suggestion, names.data + at);
    return kwi_fail(KW_ERROR_INPUT, "%s has no kernel '%s'%s", source->unit.files[0].path,
                    source->plain, kwi_suggestion_hint(&suggestion));
}

static const char *kind_of(const kwi_parameter_info *info)
{
    return info->passing == KWI_BY_POINTER ? "a pointer"
           : info->passing == KWI_AS_LOCAL ? "local memory"
                                           : kw_type_name(info->type);
}

/* A macro can hide anything, so only what both spell out is compared. */
static bool agree(const kwi_parameter_info *own, const kwi_parameter_info *declared)
{
    if (own->passing != KWI_BY_VALUE)
        return own->passing == declared->passing ||
               (!declared->has_type && declared->passing == KWI_BY_VALUE) ||
               (!own->has_type && declared->passing != KWI_BY_VALUE);
    if (!own->has_type || !declared->has_type)
        return !own->has_type || declared->passing == KWI_BY_VALUE;
    return declared->passing == KWI_BY_VALUE &&
           kw_type_size(own->type) == kw_type_size(declared->type) &&
           kwi_type_is_floating(own->type) == kwi_type_is_floating(declared->type);
}

static kw_status check_declared(const kwi_native_source *source, const kwi_parameters *own)
{
    const kwi_parameters *declared = &source->parameters;
    if (own->count != declared->count)
        return kwi_fail(KW_ERROR_INPUT, "'%s' takes %zu arguments, but %zu are declared",
                        source->name, own->count, declared->count);
    for (size_t i = 0; i < own->count; i++)
        if (!agree(&own->items[i], &declared->items[i]))
            return kwi_fail(KW_ERROR_INPUT,
                            "the argument '%s' of '%s' is %s, but is declared as %s",
                            own->items[i].name, source->name, kind_of(&own->items[i]),
                            kind_of(&declared->items[i]));
    return KW_OK;
}

static kw_status read_declared(kwi_native_source *source, const char *declared)
{
    KWI_TEXT(list);
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    kwi_text_printf(&list, "(%s)", declared);
    KWI_TRY(kwi_text_status(&list));
    KWI_TRY(kwi_tokenize(kwi_text_string(&list), "the declared arguments", &tokens, &count));
    KWI_TRY(kwi_parameters_read(&source->parameters, tokens));
    KWI_SCOPED(kwi_parameters_free) kwi_parameters own = {0};
    if (!source->routine || kwi_parameters_read(&own, source->routine->name + 1))
        return KW_OK;
    const kwi_token *name = source->routine->name;
    for (size_t i = 0; i < source->routine_count; i++)
        if (&source->routines[i] != source->routine &&
            kwi_token_same(source->routines[i].name, name))
            return KW_OK;
    return kwi_locate(check_declared(source, &own), name->file, name->line);
}

static kw_status set_names(kwi_native_source *source, const char *name)
{
    const char *end = strchrnul(name, '<'), *start = end;
    while (start > name && start[-1] != ':')
        start--;
    KWI_TRY(kwi_string_set(&source->name, name));
    if (!(source->plain = strndup(start, (size_t)(end - start))))
        return kwi_out_of_memory();
    if (!kwi_is_identifier(source->plain) || strlen(source->plain) > 100 ||
        strpbrk(name, "\r\n\t;{}#\"/\\"))
        return kwi_fail(KW_ERROR_INPUT, "'%.120s' cannot be the name of a kernel", name);
    return KW_OK;
}

kw_status kwi_native_source_read(kwi_native_source *source, const kw_source *text, const char *name,
                                 const kw_native_params *params)
{
    *source = (kwi_native_source){0};
    KWI_TRY(set_names(source, name));
    KWI_TRY(kwi_unit_read_after(&source->unit, text, params->earlier));
    const char *declared = params->arguments;
    source->language =
        params->language ? params->language : language_of(source->unit.files[0].path);
    source->hash = kwi_unit_hash(&source->unit);
    kwi_hash_string(&source->hash, name);
    KWI_TRY(find_routines(source));
    KWI_TRY(index_routines(source));
    const kwi_token wanted = {.text = source->plain, .length = (int)strlen(source->plain)};
    source->routine = kwi_routine_find(source, &wanted, "");
    if (source->language == KW_LANGUAGE_PORTABLE) {
        const kwi_routine *host_body = kwi_routine_find(source, &wanted, "_host");
        source->has_host_body = host_body;
        KWI_TRY(source->routine ? find_barrier(source) : KW_OK);
        source->routine = source->routine ? source->routine : host_body;
    }
    if (!source->routine && !(declared && kwi_native_source_mentions(source, source->plain)))
        return refuse_name(source);
    return declared ? read_declared(source, declared)
                    : kwi_parameters_read(&source->parameters, source->routine->name + 1);
}

void kwi_native_source_free(kwi_native_source *source)
{
    kwi_parameters_free(&source->parameters);
    kwi_unit_free(&source->unit);
    kwi_map_free(&source->by_name);
    free(source->routines);
    free(source->name);
    free(source->plain);
    *source = (kwi_native_source){0};
}
