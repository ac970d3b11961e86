/* The cells that take the first step of a pass early: those that a face or a curved wall amends,
 * and those that such an amendment reads. */
#include <stdlib.h>

#include "lbm/solver.h"

int kwm_lbm_amended_faces(const kw_lbm *lbm)
{
    int faces = 0;
    for (int index = 0; index < 2 * lbm->info.axes; index++) {
        const kw_lbm_face *face = &lbm->params.faces[index];
        faces |= (face->kind > KW_LBM_WALL || face->velocity[0] != 0 || face->velocity[1] != 0 ||
                  face->velocity[2] != 0)
                 << index;
    }
    return faces;
}

/* What a cell needs before the pass: its first step, and then its open faces. */
enum { STEPS = 1, OPENS = 2 };

/* Flags the runs of `width` cells along x. */
typedef struct flagging {
    const kw_lbm *lbm;
    const kwm_domain *domain;
    int64_t width;
    uint8_t *flags;
} flagging;

static void free_flags(flagging *state)
{
    free(state->flags);
}

static void flag(flagging *state, int64_t cell, int bits)
{
    const int64_t row = state->domain->size[0];
    if (cell >= 0)
        state->flags[cell % row / state->width + kwi_divide_up(row, state->width) * (cell / row)] |=
            (uint8_t)bits;
}

/* An amendment reads the cells beside its own, also on a face that is otherwise left to the pass.
 */
static void flag_amended(flagging *state, const int64_t at[3])
{
    const kw_lbm *lbm = state->lbm;
    const int64_t cell = kwm_cell_at(state->domain, at);
    int faces = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        faces |= (at[face / 2] == (face % 2 ? state->domain->size[face / 2] - 1 : 0)) << face;
    const bool opens = faces & kwm_lbm_open_faces(lbm) && !kwm_is_solid(state->domain, cell);
    flag(state, cell, opens ? STEPS | OPENS : STEPS);
    for (int q = 0; faces & lbm->open_ends && q < lbm->info.directions; q++)
        if (!lbm->lattice->velocities[q][0])
            flag(state, kwm_neighbour(state->domain, at, lbm->lattice->velocities[q]), STEPS);
}

static kw_status flag_early(flagging *state)
{
    const kw_lbm *lbm = state->lbm;
    const kwm_domain *domain = state->domain;
    const int64_t *size = domain->size;
    if (!(state->flags =
              calloc((size_t)(kwi_divide_up(size[0], state->width) * size[1] * size[2]), 1)))
        return kwi_out_of_memory();
    int64_t at[3];
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const kw_box layer = kwm_face_layer(
            domain, face, (kwm_lbm_amended_faces(lbm) & ~lbm->open_ends) >> face & 1);
        KWM_EACH_PLACE(at, layer)
        flag_amended(state, at);
    }
    for (const kwm_cut *cut = domain->cuts; cut < domain->cuts + domain->cut_count; cut++) {
        const int *back = lbm->lattice->velocities[lbm->info.directions - 1 - cut->link];
        kwm_place_of(domain, cut->cell, at);
        flag_amended(state, at);
        flag(state, kwm_neighbour(domain, at, back), STEPS);
    }
    return KW_OK;
}

double kwm_lbm_count_early(const kw_lbm *lbm, const kwm_domain *domain)
{
    double count = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int64_t area = domain->cells / domain->size[face / 2];
        count += (kwm_lbm_amended_faces(lbm) >> face & 1) * (double)area;
    }
    for (size_t n = 0; n < domain->cut_count; n++)
        count += 2 * (!n || domain->cuts[n].cell != domain->cuts[n - 1].cell);
    return count;
}

/* The first list is never empty: its launch also tells the library that the old level is not
 * needed. */
kw_status kwm_lbm_list_early(kw_lbm *lbm, const kwm_domain *domain)
{
    KWI_SCOPED(free_flags) flagging state = {lbm, domain, 1};
    kw_kernel *kernel = NULL;
    size_t count = 0;
    KWI_TRY(flag_early(&state));
    flag(&state, 0, STEPS);
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_STEP_EARLY, &kernel));
    KWI_TRY(kwm_lbm_list_flagged(lbm, domain, state.flags, STEPS, kernel, &count));
    if (!lbm->open_ends)
        return KW_OK;
    KWI_TRY(kwm_lbm_open_early(lbm, domain, &kernel));
    KWI_TRY(kwm_lbm_list_flagged(lbm, domain, state.flags, OPENS, kernel, &count));
    if (!count) {
        kw_kernel_destroy(kernel);
        lbm->kernels[KWM_OPEN_EARLY] = NULL;
    }
    return KW_OK;
}

kw_status kwm_lbm_make_early_array(kw_lbm *lbm, const kwm_domain *domain, int64_t width)
{
    KWI_SCOPED(free_flags) flagging state = {lbm, domain, width};
    const int64_t count = kwi_divide_up(domain->size[0], width) * domain->size[1] * domain->size[2];
    KWI_TRY(flag_early(&state));
    KWI_TRY(kw_array_create(lbm->context, &(kw_array_params){KW_U8, count, "early"}, &lbm->early));
    return kw_field_write(lbm->early, state.flags);
}
