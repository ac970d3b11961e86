/* The lattices of kernels/lattices.kw, as C sees them. */
#ifndef KWM_LBM_LATTICE_H
#define KWM_LBM_LATTICE_H

#include <kernwise/lbm.h>

#include <kernwise.h>

#include "base/list.h"
#include "base/plain.h"

enum { KWM_MOST_DIRECTIONS = 27 };

typedef struct kwm_lattice {
    const char *name;
    int axes, directions;
    int stiffness; /* 1 / cs^2 */
    int parts, weights[KWM_MOST_DIRECTIONS];
    int velocities[KWM_MOST_DIRECTIONS][3];
} kwm_lattice;

/* By name, in any case. */
kw_status kwm_lattice_find(const char *name, const kwm_lattice **lattice);

/* The one with no diagonal links. Bounce-back on those would hinder diffusion along a wall. */
const kwm_lattice *kwm_lattice_of_scalars(int axes);

/* Whether direction q points through the face. */
static inline bool kwm_lattice_crosses(const kwm_lattice *lattice, int q, int face)
{
    return lattice->velocities[q][face / 2] == (face % 2 ? 1 : -1);
}

/* The relaxation time of the other half of the populations. `magic` is 0 for the default. */
double kwm_partner_tau(kw_lbm_collision collision, double magic, double tau);

#endif
