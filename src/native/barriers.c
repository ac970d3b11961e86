/* Walks a function's text, and notes the subscripts at which it has written each local array since
 * the last barrier. A read at any other subscript is likely of another work item's value. The body
 * of a loop is walked twice, so that its end meets its start. Pointers into an array are not
 * followed. */
#include "native/barriers.h"

#include <string.h>

#include "base/list.h"
#include "source/outline.h"

/* So that nested loops cannot take long. */
enum { MOST_REPEATED_LOOPS = 4 };

typedef struct walk {
    const kwi_native_source *source;
    const kwi_log *log;
    kwi_map barriers, visited;
    kwi_map locals;  /* the names of a function's local arrays */
    kwi_map written; /* the first write, by the array's name, and by that with its subscripts */
    const kwi_token *race;
} walk;

static void free_walk(walk *state)
{
    kwi_map_free(&state->barriers);
    kwi_map_free(&state->visited);
    kwi_map_free(&state->locals);
    kwi_map_free(&state->written);
}

static kw_status note(kwi_map *map, kwi_hash key, const kwi_token *token)
{
    return kwi_map_get(map, key) ? KW_OK : kwi_map_put(map, key, (void *)token, NULL);
}

static kw_status find_locals(walk *state, const kwi_routine *routine)
{
    for (const kwi_token *token = routine->name; token < routine->close; token++) {
        if (!kwi_token_among(token, " KW_LOCAL KW_LOCAL_POINTER __local local __shared__ "))
            continue;
        while (token < routine->close && !kwi_token_among(token + 1, " [ , ) ; = "))
            token++;
        KWI_TRY(note(&state->locals, kwi_token_key(token), token));
    }
    return KW_OK;
}

/* The token after the subscripts of an access to a local array, or NULL if this is none. */
static const kwi_token *end_of_access(const walk *state, const kwi_token *name, kwi_hash *key)
{
    const kwi_token *declared = kwi_map_get(&state->locals, kwi_token_key(name)), *end = name + 1;
    if (!declared || declared == name || !kwi_token_is(end, "[") ||
        kwi_token_among(name - 1, " & . "))
        return NULL;
    while (kwi_token_is(end, "[") && kwi_token_is(kwi_closing(end), "]"))
        end = kwi_closing(end) + 1;
    *key = (kwi_hash){0};
    for (const kwi_token *token = name; token < end; token++)
        kwi_hash_bytes(key, token->text, (size_t)token->length);
    return end;
}

static bool is_assignment(const kwi_token *token)
{
    return kwi_token_is(token, "=")
               ? !kwi_token_is(token + 1, "=")
               : kwi_token_among(token, " + - * / | & ^ ") && kwi_token_is(token + 1, "=");
}

/* A statement's reads come before its writes. */
static kw_status walk_statement(walk *state, const kwi_token *first, const kwi_token *end)
{
    for (int writes = 0; writes < 2; writes++)
        for (const kwi_token *token = first; token < end; token++) {
            kwi_hash key;
            const kwi_token *after = end_of_access(state, token, &key);
            if (kwi_is_barrier(token, &state->barriers))
                kwi_map_free(&state->written);
            if (!after || is_assignment(after) != writes)
                continue;
            if (writes) {
                KWI_TRY(note(&state->written, kwi_token_key(token), token));
                KWI_TRY(note(&state->written, key, token));
            } else if (!state->race && !kwi_map_get(&state->written, key) &&
                       kwi_map_get(&state->written, kwi_token_key(token))) {
                const kwi_token *write = kwi_map_get(&state->written, kwi_token_key(token));
                state->race = token;
                kwi_warn(
                    state->log,
                    "%s:%d: '%.*s' is read at another index than line %d wrote, with no barrier "
                    "between. If another work item wrote that value, it may not be there yet, even "
                    "within a warp: add a barrier",
                    token->file, token->line, KWI_TOKEN_TEXT(token), write->line);
            }
        }
    return KW_OK;
}

static kw_status walk_range(walk *state, const kwi_token *first, const kwi_token *end, int loops)
{
    for (const kwi_token *token = first; token < end; token++) {
        if (kwi_token_among(token, " for while ") && kwi_token_is(token + 1, "(") &&
            loops < MOST_REPEATED_LOOPS) {
            const kwi_token *body = kwi_token_next(kwi_closing(token + 1)), *last = body;
            while (last < end && !kwi_token_among(last, " ; { "))
                last++;
            last = kwi_token_is(last, "{") ? kwi_closing(last) : last;
            KWI_TRY(last < end ? walk_range(state, body, last + 1, loops + 1) : KW_OK);
            first = body;
            token = body - 1;
        } else if (kwi_token_among(token, " ; { } ")) {
            KWI_TRY(walk_statement(state, first, token));
            first = token + 1;
        }
    }
    return KW_OK;
}

static kw_status walk_routine(walk *state, const kwi_routine *routine)
{
    if (kwi_map_get(&state->visited, kwi_token_key(routine->name)))
        return KW_OK;
    KWI_TRY(note(&state->visited, kwi_token_key(routine->name), routine->name));
    kwi_map_free(&state->locals);
    kwi_map_free(&state->written);
    state->race = NULL;
    KWI_TRY(find_locals(state, routine));
    KWI_TRY(walk_range(state, routine->open, routine->close, 0));
    for (const kwi_token *token = routine->open; token < routine->close; token++) {
        const kwi_routine *callee =
            kwi_token_is(token + 1, "(") ? kwi_routine_find(state->source, token, "") : NULL;
        KWI_TRY(callee ? walk_routine(state, callee) : KW_OK);
    }
    return KW_OK;
}

kw_status kwi_warn_of_missing_barrier(const kwi_native_source *source, const kwi_log *log)
{
    static const char *const foreign[] = {
        "barrier",          "work_group_barrier",  "sub_group_barrier",
        "__syncthreads",    "__syncthreads_count", "__syncthreads_and",
        "__syncthreads_or", "__syncwarp",          "sync"};
    KWI_SCOPED(free_walk) walk state = {source, log};
    for (size_t i = 0; i < KWI_COUNT(foreign); i++) {
        const kwi_token name = {.text = foreign[i], .length = (int)strlen(foreign[i])};
        KWI_TRY(note(&state.barriers, kwi_token_key(&name), source->unit.tokens));
    }
    KWI_TRY(kwi_find_barrier_holders(source, &state.barriers));
    return source->routine ? walk_routine(&state, source->routine) : KW_OK;
}
