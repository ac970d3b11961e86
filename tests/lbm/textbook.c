/* Two arrays of whole populations; collide, then stream with a test of each link. */
#include <math.h>
#include <stdlib.h>

#include "lbm/helpers.h"

/* Directions are those of the cube, and those that a lattice lacks have no weight. */
enum { CUBE = 27, NOWHERE = -1 };

typedef struct method {
    const kw_lbm_params *params;
    int64_t size[3], cells;
    int axes, c[CUBE][3];
    double w[CUBE], cs2, ramp;
    bool is_advected;
    double (*arriving)[CUBE], (*leaving)[CUBE];
    double speed;             /* the greatest of the faces and of the start */
    double *settled, ambient; /* what faces have followed, and the density at the outlet */
    flow result;
} method;

typedef struct moments {
    double rho, u[3];
} moments;

static void make_lattice(method *m)
{
    static const double by_length[][4] = {{4. / 9, 1. / 9, 1. / 36},
                                          {1. / 4, 1. / 8},
                                          {1. / 3, 1. / 18, 1. / 36},
                                          {8. / 27, 2. / 27, 1. / 54, 1. / 216}};
    const long count = strtol(m->params->lattice + 3, NULL, 10);
    const double *weights = by_length[count == 9 ? 0 : count == 7 ? 1 : count == 19 ? 2 : 3];
    for (int q = 0; q < CUBE; q++) {
        int *c = m->c[q];
        c[0] = q % 3 - 1, c[1] = q / 3 % 3 - 1, c[2] = q / 9 - 1;
        m->w[q] = m->axes == 2 && c[2] ? 0 : weights[abs(c[0]) + abs(c[1]) + abs(c[2])];
        m->cs2 += m->w[q] * c[0] * c[0];
    }
}

static double along(const int c[3], const double v[3])
{
    return c[0] * v[0] + c[1] * v[1] + c[2] * v[2];
}

static double equilibrium(const method *m, int q, moments at)
{
    const double cu = along(m->c[q], at.u) / m->cs2;
    const double uu = (at.u[0] * at.u[0] + at.u[1] * at.u[1] + at.u[2] * at.u[2]) / m->cs2;
    return m->w[q] * at.rho * (1 + cu + (m->is_advected ? 0 : (cu * cu - uu) / 2));
}

static moments start_of(const method *m, int64_t cell)
{
    moments at = {m->params->densities[cell]};
    for (int a = 0; a < m->axes; a++)
        at.u[a] = m->params->velocities[cell * m->axes + a];
    return at;
}

/* `share` of the force counts toward the momentum. */
static moments moments_of(const method *m, const double *f, double share)
{
    moments at = {0};
    for (int q = 0; q < CUBE; q++)
        at.rho += f[q];
    for (int a = 0; a < 3; a++) {
        at.u[a] = share * m->params->force[a] / at.rho;
        for (int q = 0; q < CUBE; q++)
            at.u[a] += m->c[q][a] * f[q] / at.rho;
    }
    return at;
}

static moments observe(const method *m, int64_t cell)
{
    moments at = moments_of(m, m->arriving[cell], 0.5);
    for (int a = 0; m->is_advected && a < 3; a++)
        at.u[a] = start_of(m, cell).u[a];
    return at;
}

static int64_t coordinate(const method *m, int64_t cell, int axis)
{
    return (axis == 0   ? cell
            : axis == 1 ? cell / m->size[0]
                        : cell / m->size[0] / m->size[1]) %
           m->size[axis];
}

static bool crosses(const method *m, int64_t cell, const int c[3], int face)
{
    return c[face / 2] == (face % 2 ? 1 : -1) && m->params->faces[face].kind != KW_LBM_PERIODIC &&
           coordinate(m, cell, face / 2) == (face % 2 ? m->size[face / 2] - 1 : 0);
}

static int64_t neighbour(const method *m, int64_t cell, const int c[3])
{
    int64_t there = 0;
    for (int a = 2; a >= 0; a--) {
        if (crosses(m, cell, c, 2 * a) || crosses(m, cell, c, 2 * a + 1))
            return NOWHERE;
        there = there * m->size[a] + (coordinate(m, cell, a) + c[a] + m->size[a]) % m->size[a];
    }
    return there;
}

static bool is_solid(const method *m, int64_t cell)
{
    return cell != NOWHERE && m->params->obstacle_count && m->params->obstacles->mask[cell];
}

static double partner_of(const method *m, double tau)
{
    const double magic = m->params->magic > 0 ? m->params->magic : 0.1875;
    return m->params->collision == KW_LBM_TRT ? 0.5 + magic / (tau - 0.5) : tau;
}

/* Finds tau = tau0 + C^2 |S| / cs^2 by iteration, with S = -stress / (2 rho cs^2 tau). */
static double add_eddies(const method *m, const double *f, moments at, double tau0)
{
    double square = 0, tau = tau0;
    for (int pair = 0; pair < 9; pair++) {
        const int a = pair / 3, b = pair % 3;
        double stress = 0;
        for (int q = 0; q < CUBE; q++)
            stress += m->c[q][a] * m->c[q][b] * (f[q] - equilibrium(m, q, at));
        square += stress * stress;
    }
    for (int turn = 0; turn < 40; turn++)
        tau =
            tau0 + pow(m->params->smagorinsky / m->cs2, 2) * sqrt(2 * square) / (2 * at.rho * tau);
    return tau;
}

static double face_speed(const method *m, int64_t cell, const int c[3], int face, int axis)
{
    const kw_lbm_face *faces = m->params->faces;
    double speed = m->ramp * faces[face].velocity[axis];
    for (int a = 0; faces[face].is_parabolic && a < 3; a++) {
        const double s = ((double)coordinate(m, cell, a) + 0.5 + 0.5 * c[a]) / (double)m->size[a];
        speed *=
            a != face / 2 && faces[2 * (size_t)a].kind != KW_LBM_PERIODIC ? 4 * s * (1 - s) : 1;
    }
    return speed;
}

static moments force_moments(const method *m, int64_t cell, moments at)
{
    for (int face = KW_FACE_COUNT - 1; face >= 0; face--) {
        int out[3] = {0};
        out[face / 2] = face % 2 ? 1 : -1;
        const kw_lbm_face_kind kind = crosses(m, cell, out, face) ? m->params->faces[face].kind : 0;
        at.rho = kind == KW_LBM_FORCED_DENSITY ? m->params->faces[face].density : at.rho;
        for (int a = 0; kind == KW_LBM_FORCED_VELOCITY && a < 3; a++)
            at.u[a] = face_speed(m, cell, m->c[CUBE / 2], face, a);
    }
    return at;
}

static void collide(method *m, int64_t cell)
{
    const double *f = m->arriving[cell], *force = m->params->force;
    const moments at = observe(m, cell), goal = force_moments(m, cell, at);
    const double tau =
        add_eddies(m, f, at, 0.5 + (m->params->viscosity + m->params->diffusivity) / m->cs2);
    const double even = 1 / (m->is_advected ? partner_of(m, tau) : tau);
    const double odd = 1 / (m->is_advected ? tau : partner_of(m, tau));
    double off[CUBE], source[CUBE] = {0};
    for (int q = 0; q < CUBE; q++) {
        off[q] = f[q] - equilibrium(m, q, goal);
        for (int a = 0; a < 3; a++)
            source[q] += m->w[q] * force[a] / m->cs2 *
                         (m->c[q][a] - at.u[a] + along(m->c[q], at.u) * m->c[q][a] / m->cs2);
    }
    for (int q = 0, p = CUBE - 1; q < CUBE; q++, p--)
        m->leaving[cell][q] = f[q] - even * (off[q] + off[p]) / 2 - odd * (off[q] - off[p]) / 2 +
                              (1 - even / 2) * (source[q] + source[p]) / 2 +
                              (1 - odd / 2) * (source[q] - source[p]) / 2;
}

static int64_t along_face(const method *m, int64_t cell, int q, int face)
{
    int sideways[3] = {m->c[q][0], m->c[q][1], m->c[q][2]};
    sideways[face / 2] = 0;
    return neighbour(m, cell, sideways);
}

/* An obstacle goes on beyond an outlet of a flow. */
static bool meets_obstacle(const method *m, int64_t cell, int q)
{
    bool meets = is_solid(m, neighbour(m, cell, m->c[q]));
    for (int face = 0; face < KW_FACE_COUNT && !m->is_advected; face++)
        meets |= m->params->faces[face].kind == KW_LBM_OUTLET && crosses(m, cell, m->c[q], face) &&
                 is_solid(m, along_face(m, cell, q, face));
    return meets;
}

/* The outlet beside the cell, if it lets sound leave; or -1. */
static int soft_outlet(const method *m, int64_t cell)
{
    for (int face = 0; face < KW_FACE_COUNT && !m->is_advected; face++) {
        int way[3] = {0};
        way[face / 2] = face % 2 ? 1 : -1;
        if (m->params->faces[face].kind == KW_LBM_OUTLET && !m->params->faces[face].is_rigid &&
            crosses(m, cell, way, face))
            return face;
    }
    return -1;
}

/* What a face follows: at an outlet the speed outward, and elsewhere the density. */
static double followed(const method *m, int64_t cell, moments at)
{
    const int face = soft_outlet(m, cell);
    return face < 0 ? at.rho : (face % 2 ? 1 : -1) * at.u[face / 2];
}

/* What comes back through an outlet. */
static double continue_flow(const method *m, int64_t cell, int q, int face)
{
    const int64_t beside = along_face(m, cell, q, face);
    moments missing = moments_of(m, m->leaving[cell], 0);
    const double kept = m->is_advected ? 1 : fmin(1, 120 * m->params->viscosity);
    const double calm = equilibrium(m, CUBE - 1 - q, missing);
    const int axis = face / 2;
    const double backflow = fmax(0, -m->c[q][axis] * missing.u[axis]);
    const double suction =
        (1 - kept) * backflow * hypot(hypot(missing.u[0], missing.u[1]), missing.u[2]) / m->cs2;
    const double wave = soft_outlet(m, cell) < 0 ? 0
                                                 : (followed(m, cell, missing) - m->settled[cell]) *
                                                       (m->axes > 2 ? 0.6 : 1) / sqrt(m->cs2);
    missing.rho =
        m->is_advected ? 0 : 2 * (m->params->faces[face].density + wave - suction - missing.rho);
    const double continued = abs(m->c[q][0]) + abs(m->c[q][1]) + abs(m->c[q][2]) == 1
                                 ? kept
                                 : 1 - (1 - kept) * fmin(1, 10 * m->speed);
    return continued * m->leaving[is_solid(m, beside) ? cell : beside][CUBE - 1 - q] +
           (1 - continued) * calm + equilibrium(m, CUBE - 1 - q, missing);
}

/* For cases whose inlets, outlets and fixed values lie on one axis, and with one sliding wall. */
static double bounce(const method *m, int64_t cell, int q)
{
    const int *c = m->c[q];
    const double sent = m->leaving[cell][q], factor = 2 * m->w[q] / m->cs2;
    const double density = moments_of(m, m->leaving[cell], 0).rho;
    double back = sent, kick = 0;
    int crossed = 0;
    bool slides = false;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        crossed += crosses(m, cell, c, face);
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const kw_lbm_face *wall = &m->params->faces[face];
        if (!crosses(m, cell, c, face))
            continue;
        for (int a = 0; a < 3; a++) {
            int way[3] = {0};
            way[a] = c[a];
            const kw_lbm_face_kind ahead = m->params->faces[2 * a + (c[a] > 0)].kind;
            const int64_t next = neighbour(m, cell, way);
            const bool is_free = next == NOWHERE ? ahead == KW_LBM_INLET || ahead == KW_LBM_OUTLET
                                                 : !is_solid(m, next);
            const double speed = c[a] * face_speed(m, cell, c, face, a);
            slides |= wall->kind == KW_LBM_WALL && wall->velocity[a] != 0;
            kick -= wall->kind == KW_LBM_WALL && is_free ? factor * speed : 0;
            if (wall->kind == KW_LBM_INLET)
                back -= factor * density * speed;
        }
        if (wall->kind == KW_LBM_INLET && !wall->is_rigid)
            back -= factor * sqrt(m->cs2) * (density - m->settled[cell]);
        if (wall->kind == KW_LBM_OUTLET && crossed == 1 && !meets_obstacle(m, cell, q))
            back = continue_flow(m, cell, q, face);
        if (wall->kind == KW_LBM_FIXED_VALUE)
            back = 2 * m->w[q] * wall->density - sent;
    }
    return slides ? sent + kick : back;
}

static void stream(method *m, int64_t cell)
{
    for (int q = 0; q < CUBE; q++) {
        const int64_t there = neighbour(m, cell, m->c[q]);
        const bool is_open = there != NOWHERE && !is_solid(m, there);
        m->arriving[cell][CUBE - 1 - q] = m->w[q] == 0 ? 0
                                          : is_open    ? m->leaving[there][CUBE - 1 - q]
                                                       : bounce(m, cell, q);
    }
    for (int q = 0; q < CUBE; q++)
        for (int a = 0; meets_obstacle(m, cell, q) && a < 3; a++) {
            const bool leaves =
                crosses(m, cell, m->c[q], 2 * a) || crosses(m, cell, m->c[q], 2 * a + 1);
            const double rest = leaves ? moments_of(m, m->arriving[cell], 0).rho : m->ambient;
            m->result.force[a] += 2 * m->c[q][a] * (m->leaving[cell][q] - m->w[q] * rest);
        }
    const double longest = (double)KWI_MAX(m->size[0], KWI_MAX(m->size[1], m->size[2]));
    m->settled[cell] += (followed(m, cell, moments_of(m, m->leaving[cell], 0)) - m->settled[cell]) *
                        sqrt(m->cs2) / longest * (soft_outlet(m, cell) < 0 ? 0.5 : 2);
}

static void step_all(method *m, int64_t step)
{
    const double t = step < m->params->ramp ? (double)step / (double)m->params->ramp : 1;
    m->ramp = 10 * pow(t, 3) - 15 * pow(t, 4) + 6 * pow(t, 5);
    m->result.force[0] = m->result.force[1] = m->result.force[2] = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int64_t cell = 0; cell < m->cells; cell++)
            if (!is_solid(m, cell))
                (pass ? stream : collide)(m, cell);
}

flow solve_by_textbook(const kw_lbm_params *params, int64_t steps)
{
    method m = {params,
                {params->size[0], params->size[1], KWI_MAX(params->size[2], 1)},
                .axes = params->lattice[1] - '0',
                .is_advected = params->diffusivity > 0};
    const size_t cells = (size_t)(m.cells = m.size[0] * m.size[1] * m.size[2]);
    m.arriving = temporary(cells, sizeof *m.arriving);
    m.leaving = temporary(cells, sizeof *m.leaving);
    m.result = (flow){m.cells, m.axes, temporary(cells, sizeof(double)),
                      temporary(3 * cells, sizeof(double))};
    make_lattice(&m);
    m.settled = temporary(cells, sizeof *m.settled);
    m.ambient = 1;
    for (const kw_lbm_face *face = params->faces; face < params->faces + KW_FACE_COUNT; face++) {
        m.ambient = face->density > 0 ? face->density : m.ambient;
        m.speed =
            fmax(m.speed, hypot(hypot(face->velocity[0], face->velocity[1]), face->velocity[2]));
    }
    for (int64_t cell = 0; cell < m.cells; cell++) {
        moments at = start_of(&m, cell);
        m.speed = fmax(m.speed, hypot(hypot(at.u[0], at.u[1]), at.u[2]));
        for (int a = 0; a < 3; a++)
            at.u[a] -= params->force[a] / (2 * at.rho);
        m.settled[cell] = followed(&m, cell, at);
        for (int q = 0; q < CUBE; q++)
            m.arriving[cell][q] = equilibrium(&m, q, at);
    }
    for (int64_t step = 1; step <= steps; step++)
        step_all(&m, step);
    for (int64_t cell = 0; cell < m.cells; cell++) {
        const moments at = is_solid(&m, cell) ? (moments){!m.is_advected} : observe(&m, cell);
        m.result.density[cell] = at.rho;
        for (int a = 0; a < m.axes; a++)
            m.result.velocity[cell * m.axes + a] = at.u[a];
    }
    return m.result;
}
