/* The velocity that carries a concentration along.
 *
 * A flow that is given at the centres of cells never balances exactly across their faces, and the
 * remainder would heap up what it carries. So the faces get velocities of their own, from which the
 * gradient of a potential takes that remainder. */
#include <stdlib.h>

#include "lbm/poisson.h"
#include "lbm/solver.h"

/* A flow that must change by more than this share of its norm is meant to have sources. */
static const double largest_change = 0.2;

typedef struct flow {
    const kw_lbm *lbm;
    const kwm_domain *domain;
    const kw_lbm_params *params;
    int open;          /* the faces of the domain that it may cross */
    double *potential; /* NULL for a flow that is taken as it is */
} flow;

static double given(const flow *from, int64_t cell, int axis)
{
    const double *velocities = from->params->velocities;
    return velocities ? velocities[cell * from->lbm->info.axes + axis]
                      : from->params->velocity[axis];
}

/* The velocity along its axis on one face of a fluid cell. `change` gets the potential's part. */
static double on_face(const flow *from, const int64_t at[3], int face, double *change)
{
    const int64_t cell = kwm_cell_at(from->domain, at), there = kwm_across(from->domain, at, face);
    *change = 0;
    if (there < 0 ? !(from->open >> face & 1) : kwm_is_solid(from->domain, there))
        return 0;
    const double *potential = from->potential;
    if (potential)
        *change = (face % 2 ? 1 : -1) *
                  ((there < 0 ? -potential[cell] : potential[there]) - potential[cell]);
    return (given(from, cell, face / 2) + given(from, there < 0 ? cell : there, face / 2)) / 2 +
           *change;
}

/* Fills `divergence`, if it is given, and returns the potential's share of the flow's norm. */
static double survey(const flow *from, double *divergence)
{
    double changes = 0, speeds = 0, change = 0;
    for (int64_t cell = 0, at[3]; cell < from->domain->cells; cell++) {
        kwm_place_of(from->domain, cell, at);
        for (int face = 0; face < 2 * from->lbm->info.axes && !kwm_is_solid(from->domain, cell);
             face++) {
            const double velocity = on_face(from, at, face, &change);
            if (divergence)
                divergence[cell] += face % 2 ? velocity : -velocity;
            changes += change * change;
            speeds += pow(given(from, cell, face / 2), 2);
        }
    }
    return changes > 0 ? sqrt(changes / speeds) : 0;
}

static void fill_carrier(const void *user, const kw_box *slab, void *values)
{
    const flow *from = user;
    const int axes = from->lbm->info.axes;
    const size_t bytes = 2 * (size_t)axes * kw_type_size(from->lbm->real);
    char *next = values;
    int64_t at[3];
    KWM_EACH_PLACE(at, *slab)
    {
        const int64_t cell = kwm_cell_at(from->domain, at);
        double both[6] = {0}, change = 0;
        for (int axis = 0; axis < axes && !kwm_is_solid(from->domain, cell); axis++) {
            const double own = given(from, cell, axis);
            const double low = from->potential ? on_face(from, at, 2 * axis, &change) : own;
            const double high = from->potential ? on_face(from, at, 2 * axis + 1, &change) : own;
            both[axis] = (low + high) / 2;
            both[axes + axis] = high - low;
        }
        kw_type_convert(KW_F64, both, from->lbm->real, next, 2 * (size_t)axes);
        next += bytes;
    }
}

static kw_status find_potential(flow *from, double **potential)
{
    if (!(*potential = calloc((size_t)from->domain->cells, sizeof **potential)))
        return kwi_out_of_memory();
    survey(from, *potential);
    KWI_TRY(kwm_solve_poisson(from->domain, from->open, *potential));
    from->potential = *potential;
    const double change = survey(from, NULL);
    if (change <= largest_change)
        return KW_OK;
    from->potential = NULL;
    kw_context_warn(from->lbm->context,
                    "%.0f%% of the advection comes from sources, or runs into walls, so it is "
                    "taken as it is: the concentration will heap up where it converges",
                    100 * change);
    return KW_OK;
}

kw_status kwm_lbm_fill_carrier(kw_lbm *lbm, const kw_lbm_params *params, const kwm_domain *domain)
{
    flow from = {lbm, domain, params,
                 kwm_lbm_faces_of(params, KW_LBM_OUTLET) |
                     kwm_lbm_faces_of(params, KW_LBM_FIXED_VALUE)};
    KWI_FREED double *potential = NULL;
    if (params->velocities)
        KWI_TRY(kw_context_agree(lbm->context, find_potential(&from, &potential)));
    const kw_box all = {{0}, {domain->size[0], domain->size[1], domain->size[2]}};
    return kwm_field_upload(lbm->carrier, &all, fill_carrier, &from);
}
