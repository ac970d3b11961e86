/* Developed flow along a duct of any section has a constant Laplacian, and is 0 at the walls. */
#include "lbm/profile.h"

#include <stdlib.h>

#include "lbm/geometry.h"
#include "lbm/poisson.h"

static void add_rim(const kwm_domain *plane, const double *speeds, kwm_profile *profile)
{
    double peak = 0, sum = 0;
    for (int64_t cell = 0; cell < plane->cells; cell++) {
        peak = fmax(peak, speeds[cell]);
        sum += speeds[cell];
    }
    profile->mean = peak > 0 ? sum / peak / (double)plane->fluid_cells : 0;
    const int64_t width = plane->size[0] + 2;
    for (int64_t n = 0; n < (int64_t)profile->count && peak > 0; n++) {
        const int64_t cell =
            kwm_neighbour(plane, (int64_t[]){n % width - 1, n / width - 1, 0}, (int[3]){0});
        profile->values[n] = cell < 0 ? 0 : speeds[cell] / peak;
    }
}

kw_status kwm_find_profile(const kwm_domain *domain, int face, kwm_profile *profile)
{
    const int normal = face / 2, u = normal == 0, v = normal == 2 ? 1 : 2;
    kwm_domain plane = {.size = {domain->size[u], domain->size[v], 1},
                        .cells = domain->size[u] * domain->size[v],
                        .is_periodic = {domain->is_periodic[u],
                                        domain->is_periodic[v] || v >= domain->lattice->axes,
                                        true}};
    KWI_FREED uint16_t *solids = plane.solids = calloc((size_t)plane.cells, sizeof *solids);
    KWI_FREED double *speeds = calloc((size_t)plane.cells, sizeof *speeds);
    if (!solids || !speeds)
        return kwi_out_of_memory();
    for (int64_t cell = 0, at[3]; cell < plane.cells; cell++) {
        at[normal] = face % 2 ? domain->size[normal] - 1 : 0;
        at[u] = cell % plane.size[0];
        at[v] = cell / plane.size[0];
        solids[cell] = kwm_is_solid(domain, kwm_cell_at(domain, at));
        plane.fluid_cells += !solids[cell];
        speeds[cell] = 1;
    }
    if (plane.fluid_cells == plane.cells)
        return plane.is_periodic[0] && plane.is_periodic[1]
                   ? kwi_fail(KW_ERROR_INPUT,
                              "face %c%c is parabolic, but neither walls nor obstacles bound it",
                              "xyz"[normal], face % 2 ? '+' : '-')
                   : KW_OK;
    profile->count = (size_t)((plane.size[0] + 2) * (plane.size[1] + 2));
    if (!(profile->values = calloc(profile->count, sizeof *profile->values)))
        return kwi_out_of_memory();
    KWI_TRY(kwm_solve_poisson(&plane, -1, speeds));
    add_rim(&plane, speeds, profile);
    return KW_OK;
}

kw_status kwm_lbm_mean_share(const kw_lbm_params *params, int face, double *share)
{
    *share = 1;
    if (!params->faces[face].is_parabolic)
        return KW_OK;
    const kwm_lattice *lattice = NULL;
    KWI_SCOPED(kwm_domain_free) kwm_domain domain = {0};
    kwm_profile profile = {0};
    KWI_TRY(kwm_lattice_find(params->lattice, &lattice));
    KWI_TRY(kwm_domain_build(&domain, params, lattice));
    const kw_status status = kwm_find_profile(&domain, face, &profile);
    for (int axis = 0; axis < lattice->axes; axis++)
        *share *= axis != face / 2 && !domain.is_periodic[axis] ? 2.0 / 3 : 1;
    *share = profile.values ? profile.mean : *share;
    free(profile.values);
    return status;
}
