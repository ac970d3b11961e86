#include "fuse/boxes.h"

#include "fuse/box_stages.h"
#include "fuse/deep.h"
#include "fuse/shapes.h"

/* A launch on fewer cells, or on fewer bytes of all fields, spends much of its time on being
 * called. */
enum { SLAB_CELLS = 4096, SLAB_BYTES = 192 << 10 };

typedef struct sweep {
    const kwi_fused *fused;
    const kwi_pass *pass;
    bool only_counts;
    int64_t slab_cells, pieces[3];
    /* At a face whose cells are still on their way, the cut lies so far inside. Else it is 0. */
    int inset[KW_FACE_COUNT];
} sweep;

/* A cycled field whose first writer leaves out some cells has them from level 1. */
static bool is_ready(const kwi_survey *survey, int index)
{
    const kw_field *field = survey->fields[index].field;
    bool covers = false, keeps_to_box = true, fills_box = false;
    for (size_t at = 0; at < survey->flow.count; at++)
        for (size_t i = 0; i < survey->flow.actions[at].count; i++) {
            const kwi_field_use *use = &survey->flow.actions[at].uses[i];
            const kw_kernel *kernel = survey->members[at].kernel;
            if (use->field != index || !use->is_written)
                continue;
            covers |= !use->is_read && !fills_box;
            keeps_to_box &= kernel->arguments[i].keeps_to_box;
            fills_box |= kernel->arguments[i].is_first_writer;
        }
    for (int level = 0; level < field->info.levels; level++)
        keeps_to_box &= field->levels[level].agrees_outside;
    return covers || (keeps_to_box && fills_box);
}

bool kwi_boxes_are_ready(const kwi_fused *fused)
{
    for (int field = 0; (size_t)field < fused->survey.flow.field_count; field++)
        if (kwi_flow_cycles(&fused->survey.flow, field) && !is_ready(&fused->survey, field))
            return false;
    return true;
}

/* Whether a periodic axis is cut at its faces too. One that each launch takes whole is not, since
 * the launch then stores its ghosts before any other reads them. */
static bool is_cut_at_faces(const sweep *state, int axis)
{
    return state->fused->survey.wraps[axis] && (axis == KWI_ALONG || state->pieces[axis] > 1);
}

static bool has_cuts(const sweep *state, int axis)
{
    const int *inset = &state->inset[2 * (size_t)axis];
    return inset[0] || inset[1] ||
           (state->pass->schedule.most_shift[axis] &&
            (state->pieces[axis] > 1 || is_cut_at_faces(state, axis)));
}

/* The cells of a piece, or of the gap before it, for a stage with that shift. One more gap follows
 * the last piece. */
static void find_bounds(const sweep *state, int axis, int64_t piece, bool is_gap, int shift,
                        int64_t *first, int64_t *end)
{
    const kwi_survey *survey = &state->fused->survey;
    const int *inset = &state->inset[2 * (size_t)axis], *room = &survey->room[2 * (size_t)axis];
    const int64_t size = survey->size[axis], pieces = state->pieces[axis],
                  length = size - inset[0] - inset[1];
    const int64_t cut = inset[0] + piece * length / pieces,
                  next = inset[0] + (piece + 1) * length / pieces;
    const bool wraps = is_cut_at_faces(state, axis), is_cut_before = piece || inset[0] || wraps;
    if (is_gap) {
        *first = !piece && inset[0] ? -room[0] : cut - shift;
        *end = !is_cut_before ? *first : piece == pieces ? size + room[1] : cut + shift;
    } else {
        *first = is_cut_before ? cut + shift : -room[0];
        *end = piece == pieces                           ? *first
               : piece + 1 < pieces || inset[1] || wraps ? next - shift
                                                         : size + room[1];
    }
}

static int64_t places_along(const sweep *state, int axis)
{
    return state->pieces[axis] + (state->inset[2 * axis + 1] > 0);
}

/* `gaps` has a bit for each axis along which the box is a gap. */
static void sweep_box(const sweep *state, int64_t number, int gaps)
{
    const kwi_schedule *schedule = &state->pass->schedule;
    int64_t piece[3], first[3], end[3];
    for (int axis = 0; axis < 3; number /= places_along(state, axis++)) {
        piece[axis] = number % places_along(state, axis);
        find_bounds(state, axis, piece[axis], gaps >> axis & 1,
                    gaps >> axis & 1 ? schedule->most_shift[axis] : 0, &first[axis], &end[axis]);
    }
    const int64_t plane = (end[0] - first[0]) * (end[1] - first[1]),
                  last = end[KWI_ALONG] + schedule->most_shift[KWI_ALONG];
    const int64_t slab = kwi_divide_up(state->slab_cells, KWI_MAX(plane, 1));
    for (int64_t front = first[KWI_ALONG]; plane && front < last; front += slab)
        for (size_t at = 0; at < schedule->stage_count; at++) {
            const int *shift = schedule->stages[at].shift;
            for (int axis = 0; axis < 3; axis++)
                find_bounds(state, axis, piece[axis], gaps >> axis & 1, shift[axis], &first[axis],
                            &end[axis]);
            first[KWI_ALONG] = KWI_MAX(first[KWI_ALONG], front - shift[KWI_ALONG]);
            end[KWI_ALONG] = KWI_MIN(end[KWI_ALONG], front - shift[KWI_ALONG] + slab);
            kwi_box_stage_run(state->fused, state->pass, at, first, end, state->only_counts);
        }
}

static void sweep_zone(const kwi_fused *fused, const kwi_pass *pass, kwi_zone zone,
                       bool only_counts)
{
    const kwi_schedule *schedule = &pass->schedule;
    const double cell_bytes = kwi_survey_bytes(&fused->survey) / kwi_survey_cells(&fused->survey);
    sweep state = {fused, pass, only_counts,
                   KWI_MAX(SLAB_CELLS, (int64_t)(SLAB_BYTES / cell_bytes))};
    for (size_t at = 0; at < schedule->stage_count && zone != KWI_SHELL; at++)
        pass->partials[at].count = 0;
    for (int face = 0; face < KW_FACE_COUNT && pass->overlaps; face++)
        state.inset[face] =
            kwi_deep_width(&fused->survey, schedule, face) ? schedule->most_reach[face / 2] : 0;
    for (size_t axis = 0; axis < 3; axis++) {
        /* Two gaps must not come within reach of each other. */
        const int64_t least = 2 * schedule->most_shift[axis] + schedule->most_reach[axis],
                      side = pass->shape.values[KWI_SIDES + axis];
        const int64_t size =
            fused->survey.size[axis] - state.inset[2 * axis] - state.inset[2 * axis + 1];
        state.pieces[axis] =
            side ? KWI_MAX(KWI_MIN(kwi_divide_up(size, side), size / KWI_MAX(least, 1)), 1) : 1;
    }
    const int64_t boxes =
        places_along(&state, 0) * places_along(&state, 1) * places_along(&state, 2);
    const int cut_axes = has_cuts(&state, 0) | has_cuts(&state, 1) << 1 | has_cuts(&state, 2) << 2;
#pragma omp parallel
    for (int gaps = zone == KWI_SHELL; gaps <= (zone == KWI_INNER_CELLS ? 0 : cut_axes); gaps++) {
        if (gaps & ~cut_axes)
            continue;
#pragma omp for schedule(dynamic)
        for (int64_t number = 0; number < boxes; number++)
            sweep_box(&state, number, gaps);
    }
}

void kwi_boxes_count(const kwi_fused *fused, const kwi_pass *pass)
{
    sweep_zone(fused, pass, KWI_ALL_CELLS, true);
}

kw_status kwi_boxes_run(kwi_fused *fused, kwi_pass *pass, int64_t first_step, kwi_zone zone)
{
    KWI_TRY(kwi_box_stages_aim(fused, pass, first_step));
    sweep_zone(fused, pass, zone, false);
    return KW_OK;
}
