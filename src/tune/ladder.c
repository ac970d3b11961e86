/* Climbs the wisdom ladder of ladder.h, alone or with the other ranks. */
#include "tune/ladder.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/ranks.h"

/* More ranks than this would only build the same reference again. */
enum { MOST_SEARCHERS = 8 };

/* What the first rank found in wisdom, which it tells the others. */
typedef struct lookup {
    kwi_any_config config;
    kwi_hash device_kind;
    int effort;
    bool is_found; /* `config` is legal, though it may be that of another size or device */
    bool is_exact; /* there is an entry for this very key, legal or not */
    bool is_same_device;
} lookup;

/* The best that one rank found. */
typedef struct finding {
    kwi_any_config config;
    double seconds; /* 0 if it found nothing */
    int effort;
} finding;

typedef struct climb {
    const kwi_ladder *ladder;
    kwi_team *team;
    kwi_wisdom_key key;
    lookup known;
    bool is_like_first; /* this rank's device is of the same kind as the first rank's */
    bool has_won;
} climb;

static bool read_config(const kwi_ladder *ladder, const kwi_wisdom *wisdom, kwi_any_config *config)
{
    memcpy(config, ladder->fallback, ladder->size);
    for (size_t i = 0; ladder->tunables && i < wisdom->count; i++)
        if (!kwi_tunables_choose(ladder->tunables, wisdom->choices[i].name,
                                 wisdom->choices[i].value, &config->point))
            return false;
    if (ladder->read)
        return ladder->read(ladder->user, wisdom, config);
    return ladder->tunables &&
           ladder->tunables->space.is_legal(ladder->tunables->space.user, &config->point);
}

static kw_status write_config(const kwi_ladder *ladder, const kwi_any_config *config,
                              kwi_wisdom *wisdom)
{
    const kwi_tunables *tunables = ladder->tunables;
    for (size_t i = 0; tunables && i < tunables->space.count; i++)
        KWI_TRY(
            kwi_wisdom_add(wisdom, tunables->names[tunables->tunable_of[i]],
                           kwi_tunables_text(tunables, &config->point, tunables->tunable_of[i])));
    return ladder->write ? ladder->write(ladder->user, config, wisdom) : KW_OK;
}

static kw_status look_up(climb *state)
{
    const kw_context *context = state->ladder->context;
    lookup *known = &state->known;
    KWI_SCOPED(kwi_wisdom_free) kwi_wisdom wisdom = {0};
    if (state->team->rank == 0) {
        known->device_kind = kwi_context_kind(context);
        known->is_exact = kwi_wisdom_get(&context->log, &state->key, &wisdom);
        known->is_found =
            (known->is_exact || kwi_wisdom_nearest(context->settings, &state->key, &wisdom)) &&
            read_config(state->ladder, &wisdom, &known->config);
        known->effort = wisdom.effort;
        known->is_same_device = wisdom.is_same_device;
    }
    KWI_TRY(kwi_team_broadcast(state->team, known, sizeof *known, 0));
    state->is_like_first = kwi_hash_equal(known->device_kind, kwi_context_kind(context));
    return KW_OK;
}

/* A rank whose device is of another kind than the first's keeps to its own default. */
static kw_status adopt(const climb *state, const void *config, const char *chosen_by)
{
    const kwi_ladder *ladder = state->ladder;
    if (!ladder->adopt)
        return KW_OK;
    config = state->is_like_first ? config : ladder->fallback;
    return kwi_team_agree(state->team,
                          ladder->adopt(ladder->user, config, chosen_by, state->has_won));
}

/* Wisdom that cannot be built is forgotten. A want of memory or of room on a disk says nothing
 * against it, and is the caller's failure. */
static kw_status try_wisdom(climb *state)
{
    lookup *known = &state->known;
    const kw_status status =
        adopt(state, &known->config, known->is_exact ? "wisdom" : "nearest wisdom");
    known->is_found = !status || status == KW_ERROR_MEMORY || status == KW_ERROR_FILE;
    return status;
}

static kw_status share_search(climb *state, finding *best)
{
    const kwi_ladder *ladder = state->ladder;
    kwi_team *team = state->team;
    KWI_FREED finding *all = calloc((size_t)team->size, sizeof *all);
    KWI_FREED bool *are_alike = calloc((size_t)team->size, sizeof *are_alike);
    if (!all || !are_alike)
        return kwi_out_of_memory();
    KWI_TRY(kwi_team_gather(team, &state->is_like_first, sizeof(bool), are_alike));
    finding own = {0};
    kwi_search_request request = {state->known.is_found ? &state->known.config : NULL,
                                  .winner = &own.config, .effort = ladder->effort};
    for (int rank = 0; rank < team->size; rank++) {
        request.share += are_alike[rank] && rank < team->rank;
        request.shares += are_alike[rank] && request.shares < MOST_SEARCHERS;
    }
    request.share = state->is_like_first ? request.share : request.shares;
    KWI_TRY(ladder->search(ladder->user, &request));
    own.seconds = request.seconds;
    own.effort = request.effort;
    KWI_TRY(kwi_team_gather(team, &own, sizeof own, all));
    for (int rank = 0; rank < team->size; rank++)
        if (all[rank].seconds > 0 && (best->seconds == 0 || all[rank].seconds < best->seconds)) {
            *best = all[rank];
            state->has_won = rank == team->rank;
        }
    return KW_OK;
}

/* The stored winner took part in the search, so the new one inherits its effort. */
static void remember(const climb *state, const finding *best)
{
    kw_context *context = state->ladder->context;
    const lookup *known = &state->known;
    KWI_SCOPED(kwi_wisdom_free)
    kwi_wisdom wisdom = {
        .effort = KWI_MAX(best->effort, known->is_found && known->is_exact ? known->effort : 0),
        .seconds = best->seconds,
        .supersedes = known->is_exact};
    const kw_status status = write_config(state->ladder, &best->config, &wisdom);
    kwi_context_note_store(
        context, status ? status : kwi_wisdom_put(context->settings, &state->key, &wisdom));
}

static kw_status try_rungs(climb *state, bool must_search)
{
    const kwi_ladder *ladder = state->ladder;
    const lookup *known = &state->known;
    if (!must_search && known->is_found && known->effort >= ladder->effort &&
        (known->is_exact || (ladder->trusts_any_size && known->is_same_device))) {
        const kw_status status = try_wisdom(state);
        if (known->is_found)
            return status;
    }
    finding best = {0};
    if (must_search || ladder->effort != KWI_TUNE_OFF)
        KWI_TRY(share_search(state, &best));
    if (best.seconds > 0) {
        remember(state, &best);
        return adopt(state, &best.config, "tuning");
    }
    if (known->is_found && (known->is_exact || ladder->accepts_nearest)) {
        const kw_status status = try_wisdom(state);
        if (known->is_found)
            return status;
    }
    return adopt(state, ladder->fallback, ladder->fallback_name);
}

static kw_status start(const kwi_ladder *ladder, bool must_search)
{
    kwi_team alone = {.size = 1};
    climb state = {ladder, ladder->is_collective ? &ladder->context->team : &alone, ladder->key};
    KWI_TEXT(device);
    kwi_wisdom_name_device(kw_context_device(ladder->context), &device);
    KWI_TRY(kwi_text_status(&device));
    state.key.device = device.data;
    KWI_TRY(look_up(&state));
    return try_rungs(&state, must_search);
}

kw_status kwi_ladder_climb(const kwi_ladder *ladder)
{
    return start(ladder, false);
}

kw_status kwi_ladder_retune(const kwi_ladder *ladder)
{
    return start(ladder, true);
}
