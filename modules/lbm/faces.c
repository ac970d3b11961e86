/* The tables and the launches of kernels/faces.kw. */
#include <math.h>

#include "lbm/kernels/face_table.kw"
#include "lbm/solver.h"

_Static_assert((int)LBM_INLET == (int)KW_LBM_INLET &&
                   (int)LBM_FIXED_VALUE == (int)KW_LBM_FIXED_VALUE,
               "the kernels' kinds are kw_lbm_face_kind");

enum { FACE_SETS = 1 << KW_FACE_COUNT };

/* The set of faces of one kind. */
static int faces_of(const kw_lbm *lbm, kw_lbm_face_kind kind)
{
    int faces = 0;
    for (int face = 0; face < 2 * lbm->info.axes; face++)
        faces |= (lbm->params.faces[face].kind == kind) << face;
    return faces;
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
    const int sealed =
        kwm_lbm_walls(lbm, false) & ~faces_of(lbm, KW_LBM_INLET) & ~faces_of(lbm, KW_LBM_OUTLET);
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

/* The density that the fluid will have, as near as can be told. */
static double expected_density(const kw_lbm *lbm)
{
    const int holding = faces_of(lbm, KW_LBM_OUTLET) | faces_of(lbm, KW_LBM_FORCED_DENSITY);
    if (!holding)
        return lbm->mean_density;
    return 1 + kwm_lbm_excess(&lbm->params, lbm->params.faces[__builtin_ctz(holding)].density);
}

static void fill_kicks(const kw_lbm *lbm, double *kicks)
{
    const kwm_lattice *lattice = lbm->lattice;
    const double scale = -2 * expected_density(lbm) * lattice->stiffness / lattice->parts;
    for (int beside = 0; beside < FACE_SETS; beside++)
        for (int q = 0; q < lattice->directions; q++)
            for (int axis = 0; axis < lattice->axes; axis++)
                *kicks++ = scale * lattice->weights[q] * lattice->velocities[q][axis] *
                           speed_along(lbm, beside, q, axis);
}

static void fill_row(const kw_lbm *lbm, int index, double *row)
{
    const kw_lbm_face *face = &lbm->params.faces[index];
    const int alike = faces_of(lbm, face->kind), walls = kwm_lbm_walls(lbm, false);
    const int stronger = face->kind == KW_LBM_OUTLET ? walls & ~alike : moving_walls(lbm);

    for (int axis = 0; axis < 3; axis++) {
        row[LBM_FACE_CURVED + axis] =
            face->is_parabolic && axis != index / 2 && walls >> 2 * axis & 1;
        row[LBM_FACE_VELOCITY + axis] = face->velocity[axis];
    }
    row[LBM_FACE_KIND] = face->kind;
    /* Near tau = 0.5 nothing else damps the stress that an outlet feeds back, and it would grow. */
    row[LBM_FACE_DAMPING] = fmax(0, 1 - (lbm->info.tau - 0.5) / 0.025);
    row[LBM_FACE_YIELDS] = stronger | (alike & ((1 << index) - 1));

    row[LBM_FACE_EXCESS] = kwm_lbm_excess(&lbm->params, face->density);
}

static kw_status bind_table(kw_lbm *lbm, kw_kernel *kernel, bool is_of_kicks)
{
    double table[FACE_SETS * KWM_MOST_DIRECTIONS * 3] = {0}, converted[KWI_COUNT(table)];
    const char *name = is_of_kicks ? "kicks" : "faces";
    if (is_of_kicks)
        fill_kicks(lbm, table);
    for (int face = 0; !is_of_kicks && face < KW_FACE_COUNT; face++)
        fill_row(lbm, face, table + (size_t)face * LBM_FACE_COLUMNS);
    KWM_DROPPED kw_field *array = NULL;
    KWI_TRY(kw_type_convert(KW_F64, table, lbm->real, converted, KWI_COUNT(table)));
    KWI_TRY(kw_array_create(lbm->context, &(kw_array_params){lbm->real, KWI_COUNT(table), name},
                            &array));
    KWI_TRY(kw_field_write(array, converted));
    return kw_kernel_bind(kernel, name, array);
}

static kw_status set_up_task(kw_lbm *lbm, kwm_lbm_task task, const uint16_t *solids, int faces)
{
    if (!faces)
        return KW_OK;
    kw_kernel *kernel = NULL;
    kw_cells *cells = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, task, &kernel));
    KWI_TRY(bind_table(lbm, kernel, task == KWM_MOVE_WALLS));
    KWI_TRY(kw_kernel_set(kernel, "ramp", 1));
    KWI_TRY(kwm_lbm_list_cells(lbm, solids, faces, &cells));
    const kw_status status = kw_kernel_set_cells(kernel, cells);
    kw_cells_destroy(cells);
    return status;
}

kw_status kwm_lbm_set_up_faces(kw_lbm *lbm, const uint16_t *solids)
{
    KWI_TRY(
        set_up_task(lbm, KWM_FORCE_MOMENTS, solids,
                    faces_of(lbm, KW_LBM_FORCED_VELOCITY) | faces_of(lbm, KW_LBM_FORCED_DENSITY)));
    KWI_TRY(set_up_task(lbm, KWM_OPEN_FACES, solids,
                        faces_of(lbm, KW_LBM_INLET) | faces_of(lbm, KW_LBM_OUTLET) |
                            faces_of(lbm, KW_LBM_FIXED_VALUE)));
    return set_up_task(lbm, KWM_MOVE_WALLS, solids, moving_walls(lbm));
}

/* A polynomial, so that it has the same bits everywhere, with no jump in two derivatives. */
static double ramp_at(int64_t step, int64_t steps)
{
    const double t = step < steps ? (double)step / (double)steps : 1;
    return t * t * t * (10 + t * (6 * t - 15));
}

kw_status kwm_lbm_set_ramp(kw_lbm *lbm, int64_t step)
{
    for (int task = KWM_FORCE_MOMENTS; task <= KWM_MOVE_WALLS; task++)
        if (lbm->kernels[task])
            KWI_TRY(kw_kernel_set(lbm->kernels[task], "ramp", ramp_at(step, lbm->params.ramp)));
    return KW_OK;
}

kw_status kwm_lbm_amend_faces(kw_lbm *lbm, bool wrote_at_home)
{
    for (int task = KWM_FORCE_MOMENTS; task <= KWM_MOVE_WALLS; task++) {
        kw_kernel *kernel = lbm->kernels[task];
        if (!kernel)
            continue;
        if (task != KWM_MOVE_WALLS)
            KWI_TRY(kw_kernel_set_integer(kernel, "walls", kwm_lbm_walls(lbm, wrote_at_home)));
        KWI_TRY(kw_kernel_run(kernel));
    }
    return KW_OK;
}
