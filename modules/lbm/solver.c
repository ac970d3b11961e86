/* Making a solver: its grid, its fields and its kernels, from a case that has been checked. */
#include "lbm/solver.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "lbm/fingerprint.h"
#include "lbm/geometry.h"

static void take_params(kw_lbm *lbm, const kw_lbm_params *params)
{
    const kwm_lattice *lattice = lbm->lattice;
    kw_lbm_params *own = &lbm->params;
    *own = *params;
    own->lattice = lattice->name;
    own->size[2] = lattice->axes > 2 ? params->size[2] : 1;
    own->obstacles = NULL;
    if (params->heat) {
        lbm->heat = *params->heat;
        lbm->heat.temperatures = NULL;
        own->heat = &lbm->heat;
    }
    own->densities = own->velocities = NULL;
    lbm->real = params->precision == KW_F64 ? KW_F64 : KW_F32;
    lbm->is_home = true;

    lbm->mass = NAN;
    const double tau = 0.5 + lattice->stiffness * (params->viscosity + params->diffusivity);
    lbm->info = (kw_lbm_info){lattice->axes, lattice->directions, .tau = tau,
                              .cells = own->size[0] * own->size[1] * own->size[2]};
}

/* No link reaches through a wall, and rows stream faster with no ghosts between them. Such rows
 * must stay whole on a rank. */
static kw_status make_grid(kw_lbm *lbm)
{
    const bool is_walled = lbm->params.faces[KW_X_LOW].kind != KW_LBM_PERIODIC;
    kw_grid_params grid = {
        .ghosts = {!is_walled, 1, 1}, .order = lbm->params.order, .split = {is_walled}};
    for (int face = 0; face < 2 * lbm->info.axes; face++) {
        grid.spacing[face / 2] = lbm->params.spacing > 0 ? lbm->params.spacing : 1;
        grid.origin[face / 2] = grid.spacing[face / 2] / 2;
        grid.size[face / 2] = lbm->params.size[face / 2];
        grid.edges[face] =
            lbm->params.faces[face].kind == KW_LBM_PERIODIC ? KW_EDGE_PERIODIC : KW_EDGE_KEEP;
    }
    return kw_grid_create(lbm->context, &grid, &lbm->info.grid);
}

static double bytes_per_cell(const kw_lbm *lbm, int levels)
{
    const kw_lbm_info *info = &lbm->info;
    const double real = (double)kw_type_size(lbm->real);
    return (double)((size_t)levels * (size_t)info->directions *
                        kw_type_size(lbm->params.precision) +
                    sizeof(int32_t)) +
           (kwm_lbm_is_advected(&lbm->params) ? 2 * info->axes * real : 0) +
           (lbm->settling > 0 ? real : 0) + (lbm->params.heat ? (5 * info->axes + 3) * real : 0);
}

/* With room for so many more numbers in each cell. */
static double bytes_needed(const kw_lbm *lbm, int levels, int numbers)
{
    return (bytes_per_cell(lbm, levels) + numbers * (double)kw_type_size(lbm->real)) *
           (double)kw_grid_layout(lbm->info.grid)->extent;
}

static int levels_of(const kw_lbm *lbm)
{
    return lbm->params.streaming == KW_LBM_AB ? 2 : 1;
}

/* A run must not find at its end that there is no room for its output. */
static kw_status check_room(kw_lbm *lbm)
{
    const double needed = bytes_needed(lbm, levels_of(lbm), lbm->info.axes + 1);
    const double room = (double)kw_context_free_memory(lbm->context);
    if (needed <= room)
        return KW_OK;
    return kwi_fail(KW_ERROR_MEMORY,
                    "%" PRId64 " cells need %.0f MiB with their output, and %s has %.0f MiB free: "
                    "use a smaller size, precision f16, or streaming AA",
                    lbm->info.cells, needed / 0x1p20, kw_context_device(lbm->context)->id,
                    room / 0x1p20);
}

/* A second array that was not asked for must leave room for all that a run may want later: its
 * means, its test for a steady state, and each field that it can write. */
static bool fits_twice(const kw_lbm *lbm)
{
    enum { LATER_NUMBERS = 32 };
    return lbm->params.streaming == KW_LBM_AB ||
           bytes_needed(lbm, 2, LATER_NUMBERS) <= (double)kw_context_free_memory(lbm->context);
}

static kw_status make_fields(kw_lbm *lbm)
{
    const int levels = levels_of(lbm);
    lbm->info.bytes_per_cell = bytes_per_cell(lbm, levels);
    KWI_TRY(kw_field_create(lbm->info.grid,
                            &(kw_field_params){lbm->params.precision, levels, lbm->info.directions,
                                               "populations",
                                               .directions = lbm->lattice->velocities[0]},
                            &lbm->populations));
    KWI_TRY(
        kw_field_create(lbm->info.grid, &(kw_field_params){KW_I32, .name = "marks"}, &lbm->marks));
    KWI_TRY(
        kw_array_create(lbm->context, &(kw_array_params){lbm->real, 1, "unused"}, &lbm->unused));
    if (lbm->settling > 0)
        KWI_TRY(kwm_lbm_make_field(lbm, "settled", 1, &lbm->settled));
    if (lbm->params.heat)
        return kwm_lbm_make_field(lbm, "buoyancy", lbm->info.axes, &lbm->carrier);
    if (kwm_lbm_is_advected(&lbm->params))
        return kwm_lbm_make_field(lbm, "carrier", 2 * lbm->info.axes, &lbm->carrier);
    return kw_array_create(lbm->context, &(kw_array_params){lbm->real, 1, "carrier"},
                           &lbm->carrier);
}

static kw_status make_steps(kw_lbm *lbm, const uint16_t *solids)
{
    const bool is_in_place = lbm->params.streaming == KW_LBM_AA;
    for (int turn = 0; turn <= is_in_place; turn++) {
        const kwm_lbm_task task = is_in_place ? KWM_STEP_HOME + turn : KWM_STEP_ACROSS;
        KWI_TRY(kwm_lbm_kernel(lbm, task, &lbm->info.step_kernels[turn]));
    }
    if (!lbm->params.uses_list)
        return KW_OK;
    for (int turn = 0; turn <= is_in_place; turn++)
        KWI_TRY(kwm_lbm_list_cells(lbm, solids, KWM_EVERYWHERE, lbm->info.step_kernels[turn]));
    lbm->info.bytes_per_cell +=
        sizeof(int32_t) * (double)lbm->info.fluid_cells / (double)lbm->info.cells;
    return KW_OK;
}

static kw_status set_up(kw_lbm *lbm, const kw_lbm_params *params)
{
    KWI_SCOPED(kwm_domain_free) kwm_domain domain = {0};
    KWI_TRY(kwm_lattice_find(params->lattice, &lbm->lattice));
    if (kwm_lbm_is_advected(params))
        lbm->lattice = kwm_lattice_of_scalars(lbm->lattice->axes);
    take_params(lbm, params);
    kwm_lbm_choose_method(lbm, params);
    KWI_TRY(make_grid(lbm));
    KWI_TRY(kw_context_agree(lbm->context, check_room(lbm)));
    KWI_TRY(kw_context_agree(lbm->context, kwm_domain_build(&domain, params, lbm->lattice)));
    KWI_TRY(kwm_lbm_choose_pass(lbm, &domain, fits_twice(lbm)));
    KWI_TRY(make_fields(lbm));
    KWI_TRY(kwm_lbm_place_obstacles(lbm, &domain));
    if (kwm_lbm_is_advected(params))
        KWI_TRY(kwm_lbm_fill_carrier(lbm, params, &domain));
    if (params->heat)
        KWI_TRY(kwm_lbm_set_up_heat(lbm, params, &domain));
    lbm->info.fingerprint = kwm_lbm_fingerprint(params, &lbm->info, domain.solids);
    KWI_TRY(kwm_lbm_set_up_faces(lbm, &domain));
    KWI_TRY(make_steps(lbm, domain.solids));
    KWI_TRY(kwm_lbm_make_pass(lbm, &domain));
    KWI_TRY(kwm_lbm_start(lbm, params));
    return lbm->settled ? kwm_lbm_run(lbm, KWM_SETTLE) : KW_OK;
}

static void release(void *object)
{
    kw_lbm *lbm = object;
    kwm_lbm_drop_steps(lbm);
    for (int task = 0; task < KWM_TASK_COUNT; task++)
        kw_kernel_destroy(lbm->kernels[task]);
    kw_native_destroy(lbm->pass);
    kw_field_destroy(lbm->early);
    kw_field_destroy(lbm->populations);
    kw_field_destroy(lbm->marks);
    kw_field_destroy(lbm->carrier);
    kw_field_destroy(lbm->before);
    kw_field_destroy(lbm->settled);
    kw_field_destroy(lbm->unused);
    kw_field_destroy(lbm->warmth);
    kw_field_destroy(lbm->warmth_before);
    kw_field_destroy(lbm->held);
    kw_field_destroy(lbm->means);
    kw_field_destroy(lbm->cuts);
    kw_field_destroy(lbm->places);
    kw_grid_destroy(lbm->info.grid);
    free(lbm->obstacles);
    free(lbm);
}

kw_status kw_lbm_create(kw_context *context, const kw_lbm_params *params, kw_lbm **lbm)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(lbm);
    *lbm = NULL;
    KWI_TRY(kw_context_refuse_recording(context, __func__));
    KWI_TRY(kw_lbm_check(params, NULL));
    if (!(*lbm = calloc(1, sizeof **lbm)))
        return kwi_out_of_memory();
    (*lbm)->context = context;
    kw_status status = set_up(*lbm, params);
    if (!status)
        status = kw_context_attach(context, *lbm, release);
    if (status) {
        release(*lbm);
        *lbm = NULL;
    }
    return status;
}

void kw_lbm_destroy(kw_lbm *lbm)
{
    if (!lbm)
        return;
    kw_context_detach(lbm->context, lbm);
    release(lbm);
}

const kw_lbm_info *kw_lbm_describe(const kw_lbm *lbm)
{
    return lbm ? &lbm->info : NULL;
}

const kw_lbm_obstacle_info *kw_lbm_describe_obstacle(const kw_lbm *lbm, size_t obstacle)
{
    return lbm && obstacle < lbm->params.obstacle_count ? &lbm->obstacles[obstacle].info : NULL;
}
