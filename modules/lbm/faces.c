/* The tables and the launches of kernels/faces.kw. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "lbm/kernels/face_table.kw"
#include "lbm/profile.h"
#include "lbm/solver.h"

_Static_assert((int)LBM_INLET == (int)KW_LBM_INLET && (int)LBM_FAR_FIELD == (int)KW_LBM_FAR_FIELD,
               "the kernels' kinds are kw_lbm_face_kind");

enum { FACE_SETS = 1 << KW_FACE_COUNT };

static int faces_of(const kw_lbm *lbm, kw_lbm_face_kind kind)
{
    return kwm_lbm_faces_of(&lbm->params, kind);
}

int kwm_lbm_open_faces(const kw_lbm *lbm)
{
    return kwm_lbm_feeding_faces(&lbm->params) | faces_of(lbm, KW_LBM_OUTLET) |
           faces_of(lbm, KW_LBM_PRESSURE) | faces_of(lbm, KW_LBM_FIXED_VALUE);
}

static int moving_walls(const kw_lbm *lbm)
{
    int faces = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const double *velocity = lbm->params.faces[face].velocity;
        faces |= (velocity[0] != 0 || velocity[1] != 0 || velocity[2] != 0) << face;
    }
    return faces & faces_of(lbm, KW_LBM_WALL);
}

/* The part along `axis` of the velocity that link q meets, from a cell beside these faces. At an
 * edge it is the mean of the walls that slide that way, unless the other one stands in their way.
 */
static double speed_along(const kw_lbm *lbm, int beside, int q, int axis)
{
    const int sealed = kwm_lbm_walls(lbm, false) & ~kwm_lbm_open_faces(lbm);
    double sum = 0, count = 0;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        if (!(beside >> face & 1) || !kwm_lattice_crosses(lbm->lattice, q, face))
            continue;
        if (face / 2 == axis && sealed >> face & 1)
            return 0;
        if (face / 2 != axis && moving_walls(lbm) >> face & 1) {
            sum += lbm->params.faces[face].velocity[axis];
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

/* Of several faces, the fluid leaves by the one with the least density. */
double kwm_lbm_ambient_density(const kw_lbm *lbm)
{
    double least = INFINITY;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        if (kwm_lbm_holding_faces(&lbm->params) >> face & 1)
            least = fmin(least, 1 + kwm_lbm_excess(&lbm->params, lbm->params.faces[face].density));
    return isinf(least) ? lbm->mean_density : least;
}

static void fill_kicks(const kw_lbm *lbm, double *kicks)
{
    const kwm_lattice *lattice = lbm->lattice;
    const double scale = -2 * kwm_lbm_ambient_density(lbm) * lattice->stiffness / lattice->parts;
    for (int beside = 0; beside < FACE_SETS; beside++)
        for (int q = 0; q < lattice->directions; q++)
            for (int axis = 0; axis < lattice->axes; axis++)
                *kicks++ = scale * lattice->weights[q] * lattice->velocities[q][axis] *
                           speed_along(lbm, beside, q, axis);
}

/* The faces that take the links which this one shares with them. A wall at rest leaves those to an
 * inlet, and a slip face leaves them to any other. */
static int stronger_faces(const kw_lbm *lbm, int index)
{
    const kw_lbm_face_kind kind = lbm->params.faces[index].kind;
    const int outlets = faces_of(lbm, KW_LBM_OUTLET) | faces_of(lbm, KW_LBM_PRESSURE);
    const int earlier = (1 << index) - 1;
    if (outlets >> index & 1)
        return (kwm_lbm_walls(lbm, false) & ~outlets & ~faces_of(lbm, KW_LBM_SLIP)) |
               (outlets & earlier);
    if (kind == KW_LBM_FAR_FIELD)
        return faces_of(lbm, KW_LBM_WALL) | faces_of(lbm, KW_LBM_INLET) |
               (faces_of(lbm, kind) & earlier);
    return moving_walls(lbm) | (faces_of(lbm, kind) & earlier);
}

/* Near tau = 0.5 nothing else damps the stress that an outlet feeds back, and it would grow. That
 * is no boundary for fluid to enter by, as it must where no inlet feeds the flow. */
static double damping_of(const kw_lbm *lbm, const kw_lbm_face *face)
{
    const bool leaves = face->kind == KW_LBM_OUTLET && (kwm_lbm_feeding_faces(&lbm->params) |
                                                        faces_of(lbm, KW_LBM_FORCED_VELOCITY));
    return leaves ? fmax(0, 1 - (lbm->info.tau - 0.5) / 0.025) : 0;
}

/* Strong eddies need their shear damped too. But that stress is of first order in the speed, and
 * the momentum that the flow carries of second. So a slow wake would deepen towards the outlet,
 * until fluid poured in there. */
static double shear_share(const kw_lbm *lbm)
{
    return fmin(1, lbm->info.speed / 0.1);
}

/* With all of the speed of sound, no wave is reflected. But on three axes a checkerboard then grows
 * on an outlet, and under the cumulant collision on an inlet too. By linear analysis both are
 * stable with 0.7 of it. */
static double give_of(const kw_lbm *lbm, const kw_lbm_face *face)
{
    const bool is_outlet = face->kind == KW_LBM_OUTLET,
               is_stiff =
                   lbm->info.axes > 2 && (is_outlet || lbm->info.collision == KW_LBM_CUMULANT);
    return (is_stiff ? 0.6 : 1) *
           (is_outlet ? sqrt(lbm->lattice->stiffness) : 1 / sqrt(lbm->lattice->stiffness));
}

static void fill_row(const kw_lbm *lbm, int index, size_t profile, double *row)
{
    const kw_lbm_params *params = &lbm->params;
    const kw_lbm_face *face = &params->faces[index];
    for (int axis = 0; axis < 3; axis++) {
        row[LBM_FACE_CURVED + axis] = face->is_parabolic && !profile && axis != index / 2 &&
                                      kwm_lbm_walls(lbm, false) >> 2 * axis & 1;
        row[LBM_FACE_VELOCITY + axis] = face->velocity[axis];
    }
    row[LBM_FACE_KIND] = face->kind;
    row[LBM_FACE_DAMPING] = damping_of(lbm, face);
    row[LBM_FACE_SHEAR_DAMPING] = row[LBM_FACE_DAMPING] * shear_share(lbm);
    row[LBM_FACE_YIELDS] = stronger_faces(lbm, index);
    row[LBM_FACE_EXCESS] = kwm_lbm_excess(params, face->density);
    const bool ramps = face->kind != KW_LBM_OUTLET || params->ramp == KW_LBM_SMOOTH_START;
    row[LBM_FACE_START] = ramps ? lbm->mean_density - 1 : row[LBM_FACE_EXCESS];
    row[LBM_FACE_GIVE] = lbm->soft_faces >> index & 1 ? give_of(lbm, face) : 0;
    row[LBM_FACE_PROFILE] = profile ? (double)profile : -1;
}

typedef struct table {
    double *values;
    size_t count;
} table;

static void free_table(table *numbers)
{
    free(numbers->values);
}

static kw_status extend(table *numbers, const double *values, size_t count)
{
    double *grown = reallocarray(numbers->values, numbers->count + count, sizeof *grown);
    if (!grown)
        return kwi_out_of_memory();
    for (size_t i = 0; i < count; i++)
        grown[numbers->count + i] = values ? values[i] : 0;
    *numbers = (table){grown, numbers->count + count};
    return KW_OK;
}

/* A row for each face, and then the profiles. */
static kw_status fill_faces(const kw_lbm *lbm, const kwm_domain *domain, table *numbers)
{
    KWI_TRY(extend(numbers, NULL, (size_t)KW_FACE_COUNT * LBM_FACE_COLUMNS));
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        kwm_profile profile = {0};
        const kw_status status =
            lbm->params.faces[face].is_parabolic ? kwm_find_profile(domain, face, &profile) : KW_OK;
        KWI_FREED double *values = profile.values;
        KWI_TRY(status);
        fill_row(lbm, face, values ? numbers->count : 0,
                 numbers->values + (size_t)face * LBM_FACE_COLUMNS);
        KWI_TRY(extend(numbers, values, profile.count));
    }
    return KW_OK;
}

static kw_status fill_table(const kw_lbm *lbm, const kwm_domain *domain, bool is_of_kicks,
                            table *numbers)
{
    if (!is_of_kicks)
        return fill_faces(lbm, domain, numbers);
    KWI_TRY(extend(numbers, NULL, (size_t)FACE_SETS * KWM_MOST_DIRECTIONS * 3));
    fill_kicks(lbm, numbers->values);
    return KW_OK;
}

static kw_status set_ramps(kw_kernel *kernel, double first, double second)
{
    KWI_TRY(kw_kernel_set(kernel, "first_ramp", first));
    return kw_kernel_set(kernel, "second_ramp", second);
}

static kw_status bind_table(kw_lbm *lbm, const kwm_domain *domain, kw_kernel *kernel,
                            bool is_of_kicks)
{
    const char *name = is_of_kicks ? "kicks" : "faces";
    KWI_SCOPED(free_table) table numbers = {0};
    KWI_TRY(kw_context_agree(lbm->context, fill_table(lbm, domain, is_of_kicks, &numbers)));
    KWM_DROPPED kw_field *array = NULL;
    KWI_TRY(kwm_lbm_make_table(lbm, name, numbers.values, numbers.count, &array));
    KWI_TRY(set_ramps(kernel, 1, 1));
    return kw_kernel_bind(kernel, name, array);
}

static kw_status set_up_task(kw_lbm *lbm, kwm_lbm_task task, const kwm_domain *domain, int faces)
{
    if (!faces)
        return KW_OK;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, task, &kernel));
    if (task != KWM_SLIP_FACES)
        KWI_TRY(bind_table(lbm, domain, kernel, task == KWM_MOVE_WALLS));
    return kwm_lbm_list_cells(lbm, domain->solids, faces, kernel);
}

kw_status kwm_lbm_set_up_faces(kw_lbm *lbm, const kwm_domain *domain)
{
    KWI_TRY(
        set_up_task(lbm, KWM_FORCE_MOMENTS, domain,
                    faces_of(lbm, KW_LBM_FORCED_VELOCITY) | faces_of(lbm, KW_LBM_FORCED_DENSITY)));
    KWI_TRY(set_up_task(lbm, KWM_OPEN_FACES, domain, kwm_lbm_open_faces(lbm)));
    KWI_TRY(set_up_task(lbm, KWM_MOVE_WALLS, domain, moving_walls(lbm)));
    return set_up_task(lbm, KWM_SLIP_FACES, domain, faces_of(lbm, KW_LBM_SLIP));
}

kw_status kwm_lbm_open_early(kw_lbm *lbm, const kwm_domain *domain, kw_kernel **kernel)
{
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_OPEN_EARLY, kernel));
    return bind_table(lbm, domain, *kernel, false);
}

kw_status kwm_lbm_describe_ends(const kw_lbm *lbm, const kwm_domain *domain, kwi_text *rows,
                                int *plain)
{
    KWI_SCOPED(free_table) table numbers = {0};
    KWI_TRY(fill_faces(lbm, domain, &numbers));
    *plain = kwm_lbm_open_faces(lbm) & (1 << KW_X_LOW | 1 << KW_X_HIGH);
    for (int i = 0; i < 2 * LBM_FACE_COLUMNS; i++) {
        kwi_text_printf(rows, "%s(real)%s", i ? ", " : "{", kwi_real_label(numbers.values[i]).text);
        if (i % LBM_FACE_COLUMNS == LBM_FACE_PROFILE && numbers.values[i] >= 0)
            *plain &= ~(1 << i / LBM_FACE_COLUMNS);
    }
    kwi_text_add(rows, "}");
    return kwi_text_status(rows);
}

/* A polynomial, so that it has the same bits everywhere, with no jump in two derivatives. */
static double ramp_at(int64_t step, int64_t steps)
{
    const double t = step < steps ? (double)step / (double)steps : 1;
    return t * t * t * (10 + t * (6 * t - 15));
}

kw_status kwm_lbm_set_ramp(kw_lbm *lbm, int64_t first, int64_t second)
{
    for (int task = KWM_FORCE_MOMENTS; task <= KWM_MOVE_WALLS; task++)
        if (lbm->kernels[task])
            KWI_TRY(set_ramps(lbm->kernels[task], ramp_at(first, lbm->info.ramp),
                              ramp_at(second, lbm->info.ramp)));
    return lbm->open_ends ? kw_native_set(lbm->pass, "first_ramp", ramp_at(first, lbm->info.ramp))
                          : KW_OK;
}
