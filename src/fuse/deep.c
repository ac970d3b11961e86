#include "fuse/deep.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "context/ranks.h"
#include "halo/exchange.h"
#include "halo/ghosts.h"

static int real_axis(const kwi_survey *survey, int axis)
{
    return kwi_swept_axis(survey->grid->layout.axes, axis);
}

/* The layers beyond a periodic face take the place of every field's ghosts. */
static kw_status find_axis(kwi_survey *survey, int axis)
{
    const kw_grid *grid = survey->grid;
    const int real = real_axis(survey, axis), place = grid->split.place[real];
    survey->corner[axis] = grid->whole.own.first[real];
    survey->whole[axis] = grid->whole.size[real];
    if (!grid->split.talks[real])
        return KW_OK;
    const bool is_ring = survey->is_ring[axis] = survey->wraps[axis];
    survey->wraps[axis] = false;
    int *room = &survey->room[2 * (size_t)axis];
    room[0] = is_ring || place > 0 ? (int)grid->room[real] : 0;
    room[1] = is_ring || place + 1 < grid->split.parts[real] ? (int)grid->room[real] : 0;
    for (size_t i = 0; i < survey->flow.field_count && is_ring; i++)
        if (survey->fields[i].field->edges[2 * (size_t)real] != KW_EDGE_PERIODIC)
            return kwi_fail(KW_ERROR_UNSUPPORTED,
                            "%s is not periodic along an axis where another field is",
                            survey->fields[i].field->label);
    return KW_OK;
}

kw_status kwi_deep_find(kwi_fused *fused)
{
    kwi_survey *survey = &fused->survey;
    fused->alone.size = 1;
    fused->team = kwi_grid_is_split(survey->grid) ? &survey->context->team : &fused->alone;
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(find_axis(survey, axis));
    kwi_hash first = kwi_context_kind(survey->context);
    KWI_TRY(kwi_team_broadcast(fused->team, &first, sizeof first, 0));
    bool are_alike = kwi_hash_equal(first, kwi_context_kind(survey->context));
    KWI_TRY(kwi_all_ranks(fused, &are_alike));
    return are_alike ? KW_OK
                     : kwi_fail(KW_ERROR_UNSUPPORTED, "its ranks have devices of different kinds");
}

void kwi_deep_free(kwi_fused *fused)
{
    for (size_t at = 0; fused->halos && at < fused->survey.flow.field_count * KW_MAX_LEVELS; at++)
        kwi_halo_free(fused->survey.context, fused->halos[at]);
    free(fused->halos);
    fused->halos = NULL;
}

kw_status kwi_deep_check(const kwi_survey *survey, const kwi_schedule *schedule)
{
    for (int axis = 0; axis < 3; axis++) {
        const int real = real_axis(survey, axis), reach = kwi_radius(schedule->halo[axis]);
        if (survey->grid->split.talks[real] && reach > survey->grid->room[real])
            return kwi_fail(KW_ERROR_UNSUPPORTED,
                            "%d steps reach %d cells along %c, and a rank has room for %" PRId64
                            " of its neighbour's",
                            schedule->depth, reach, "xyz"[real], survey -> grid -> room[real]);
        if (survey->wraps[axis] && !survey->uses_tiles &&
            survey->size[axis] < 2 * schedule->most_shift[axis] + schedule->most_reach[axis])
            return kwi_fail(KW_ERROR_UNSUPPORTED,
                            "%d steps reach more than halfway round its grid along %c",
                            schedule->depth, "xyz"[real]);
    }
    return KW_OK;
}

kw_status kwi_deep_prepare(kwi_fused *fused, const kwi_schedule *schedule)
{
    const kwi_survey *survey = &fused->survey;
    kwi_deep_halo shape = {0};
    if (!kwi_grid_is_split(survey->grid))
        return KW_OK;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int real = real_axis(survey, face / 2);
        shape.widths[real] = kwi_radius(schedule->halo[face / 2]);
        shape.wraps[real] = survey->is_ring[face / 2];
        shape.remote_faces |= (unsigned)(survey->room[face] > 0) << (2 * real + face % 2);
    }
    kwi_deep_free(fused);
    if (!(fused->halos =
              calloc(survey->flow.field_count * KW_MAX_LEVELS, sizeof(struct kwi_halo *))))
        return kwi_out_of_memory();
    for (size_t i = 0; i < survey->flow.field_count; i++)
        for (size_t level = 0; level < (size_t)survey->flow.levels[i]; level++)
            KWI_TRY(kwi_halo_make(survey->fields[i].field, &shape,
                                  &fused->halos[i * KW_MAX_LEVELS + level]));
    return KW_OK;
}

static bool is_loaded(const kwi_schedule *schedule, size_t field, int buffer)
{
    KWI_EACH_VERSION(schedule, version)
    if ((size_t)version->field == field && version->buffer == buffer && version->stage == KWI_NONE)
        return true;
    return false;
}

static kw_status exchange(kwi_fused *fused, const kwi_schedule *schedule, bool is_first,
                          kw_status (*half)(kw_field *, kwi_level *, kwi_leg))
{
    for (size_t i = 0; i < fused->survey.flow.field_count; i++) {
        const kwi_fused_field *one = &fused->survey.fields[i];
        for (int n = 0; n < one->field->info.levels; n++) {
            kwi_level deep = {one->field->levels[n].buffer,
                              .halo = fused->halos[i * KW_MAX_LEVELS + (size_t)n]};
            if (is_first || (one->is_written && is_loaded(schedule, i, n)))
                KWI_TRY(half(one->field, &deep, KWI_TO_GHOSTS));
        }
    }
    return KW_OK;
}

/* Boxes read the ghosts of the grid's faces, so those must be right before they travel. From then
 * on each pass keeps them so. */
kw_status kwi_deep_start_exchange(kwi_fused *fused, const kwi_schedule *schedule, bool is_first)
{
    static const kw_edge unread[KW_FACE_COUNT];
    for (size_t i = 0; i < fused->survey.flow.field_count && is_first; i++) {
        const kwi_fused_field *one = &fused->survey.fields[i];
        for (kwi_level *level = one->field->levels;
             level < one->field->levels + one->field->info.levels; level++) {
            if (!fused->survey.uses_tiles && memcmp(one->edges, unread, sizeof unread) != 0)
                KWI_TRY(kwi_ghosts_refresh(one->field, level));
            level->ghosts = one->field->has_filled_edge ? KWI_GHOSTS_STALE : level->ghosts;
        }
    }
    return exchange(fused, schedule, is_first, kwi_exchange_start);
}

kw_status kwi_deep_finish_exchange(kwi_fused *fused, const kwi_schedule *schedule, bool is_first)
{
    return exchange(fused, schedule, is_first, kwi_exchange_finish);
}

kw_status kwi_all_ranks(const kwi_fused *fused, bool *is_so)
{
    uint8_t is_not = !*is_so;
    KWI_TRY(kwi_team_merge(fused->team, &is_not, sizeof is_not));
    *is_so = !is_not;
    return KW_OK;
}
