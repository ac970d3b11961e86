/* The table of lattices: their velocities and weights, as the host needs them. */
#include "lbm/lattice.h"

#include <strings.h>

#include "lbm/kernels/lattices.kw"

#define ROW(name)                                                                                  \
    {                                                                                              \
#name, LBM_##name##_AXES, LBM_##name##_Q, LBM_##name##_STIFFNESS, LBM_##name##_PARTS,      \
            LBM_##name##_WEIGHTS, LBM_##name##_VELOCITIES                                          \
    }

static const kwm_lattice lattices[] = {ROW(D2Q5), ROW(D2Q9), ROW(D3Q7), ROW(D3Q19), ROW(D3Q27)};

kw_status kwm_lattice_find(const char *name, const kwm_lattice **lattice)
{
    for (size_t i = 0; name && i < KWI_COUNT(lattices); i++)
        if (strcasecmp(name, (*lattice = &lattices[i])->name) == 0)
            return KW_OK;
    return kwi_fail(KW_ERROR_INPUT, "unknown lattice '%s'; known: D2Q5, D2Q9, D3Q7, D3Q19, D3Q27",
                    name ? name : "");
}

const kwm_lattice *kwm_lattice_of_scalars(int axes)
{
    return &lattices[axes == 2 ? 0 : 2];
}

double kwm_partner_tau(kw_lbm_collision collision, double magic, double tau)
{
    return collision == KW_LBM_TRT ? 0.5 + (magic > 0 ? magic : 3.0 / 16) / (tau - 0.5) : tau;
}
