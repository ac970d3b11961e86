/* Totals, forces, and the signs of a steady state or a blow-up. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lbm/solver.h"

/* The results of lbm_totals. */
enum { CELLS, EXCESS, VELOCITY, ENERGY = VELOCITY + 3, TOP, RESULTS };

/* Runs the kernel, and gets its results in the order of its signature. */
static kw_status run_and_get(kw_kernel *kernel, double *results)
{
    KWI_TRY(kw_kernel_run(kernel));
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(kernel, i)); i++)
        if (argument->role == KW_ROLE_SUM || argument->role == KW_ROLE_MAX)
            KWI_TRY(kw_kernel_get(kernel, argument->name, results++));
    return KW_OK;
}

static const char *advice_for(const kw_lbm *lbm)
{
    if (kwm_lbm_is_advected(&lbm->params))
        return "Raise the diffusivity, or lower the velocity";
    if (lbm->info.mach > 0.3)
        return "The flow is too fast: scale the velocities down to 0.1 or less, and the viscosity "
               "with them";
    if (lbm->info.collision != KW_LBM_CUMULANT && lbm->even_rate > 1)
        return "Use 'collision: cumulant', more cells, or a higher viscosity";
    return lbm->params.smagorinsky > 0
               ? "Use more cells, a lower velocity, a weaker force, or a ramp for a gentler start"
               : "Use more cells or a higher viscosity, a weaker force, a ramp for a gentler "
                 "start, or "
                 "a Smagorinsky constant such as 0.17";
}

static kw_status report_blow_up(kw_lbm *lbm)
{
    kw_kernel *kernel = NULL;
    double sums[4] = {0};
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_FAULTS, &kernel));
    KWI_TRY(run_and_get(kernel, sums));
    char place[80];
    const double count = fmax(sums[0], 1);
    snprintf(place, sizeof place, lbm->info.axes > 2 ? "%.0f, %.0f, %.0f" : "%.0f, %.0f",
             sums[1] / count, sums[2] / count, sums[3] / count);
    return kwi_fail(KW_ERROR_CHECK,
                    "the flow has blown up by step %" PRId64 ", in %.0f of %" PRId64
                    " cells around the cell (%s), with tau %.6g and Mach number %.2g. %s",
                    lbm->info.step, count, lbm->info.fluid_cells, place, lbm->info.tau,
                    lbm->info.mach, advice_for(lbm));
}

static kw_status check_box(const kw_lbm *lbm, const kw_box *box)
{
    for (int axis = 0; box && axis < lbm->info.axes; axis++)
        if (box->first[axis] < 0 || box->count[axis] < 1 ||
            box->count[axis] > lbm->params.size[axis] - box->first[axis])
            return kwi_fail(KW_ERROR_INPUT,
                            "along %c, %" PRId64 " cells from %" PRId64
                            " on are not among the domain's %" PRId64,
                            "xyz"[axis], box -> count[axis], box -> first[axis],
                            lbm -> params.size[axis]);
    return KW_OK;
}

kw_status kw_lbm_measure(kw_lbm *lbm, const kw_box *box, kw_lbm_totals *totals)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(totals);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    KWI_TRY(check_box(lbm, box));
    double sums[RESULTS] = {0};
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, box ? KWM_PROBE : KWM_TOTALS, &kernel));
    if (box)
        KWI_TRY(kw_kernel_set_box(kernel, box));
    KWI_TRY(run_and_get(kernel, sums));
    if (isinf(sums[TOP]))
        return report_blow_up(lbm);
    if (lbm->warmth && !box)
        KWI_TRY(kwm_lbm_heat_change(lbm, false, &(double){0}));
    *totals = (kw_lbm_totals){(int64_t)sums[CELLS],
                              sums[EXCESS] + (kwm_lbm_is_advected(&lbm->params) ? 0 : sums[CELLS]),
                              sums[ENERGY], .greatest_speed = sqrt(sums[TOP])};
    for (int axis = 0; axis < lbm->info.axes; axis++)
        totals->velocity[axis] = sums[VELOCITY + axis] / fmax(sums[CELLS], 1);
    return KW_OK;
}

kw_status kwm_lbm_measure_excess(kw_lbm *lbm, double *excess)
{
    double sums[RESULTS] = {0};
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_TOTALS, &kernel));
    KWI_TRY(run_and_get(kernel, sums));
    *excess = sums[EXCESS];
    return KW_OK;
}

kw_status kw_lbm_force(kw_lbm *lbm, size_t obstacle, double force[3])
{
    return kw_lbm_force_and_torque(lbm, obstacle, force, (double[3]){0});
}

kw_status kw_lbm_force_and_torque(kw_lbm *lbm, size_t obstacle, double force[3], double torque[3])
{
    static const char *const abouts[] = {"about_x", "about_y", "about_z"};
    static const char *const periods[] = {"period_x", "period_y", "period_z"};
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(force);
    KWI_REQUIRE(torque);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    if (obstacle >= lbm->params.obstacle_count)
        return kwi_fail(KW_ERROR_INPUT, "there is no obstacle %zu: the case has %zu, from 0",
                        obstacle, lbm->params.obstacle_count);
    if (kwm_lbm_is_advected(&lbm->params))
        return kwi_fail(KW_ERROR_INPUT, "advection-diffusion exerts no force");
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_EXCHANGE, &kernel));
    const kwm_obstacle *body = &lbm->obstacles[obstacle];
    KWI_TRY(kw_kernel_set_box(kernel, &body->surroundings));
    KWI_TRY(kw_kernel_set(kernel, "ambient", kwm_lbm_ambient_density(lbm) - 1));
    for (int axis = 0; axis < 3; axis++) {
        KWI_TRY(
            kw_kernel_set(kernel, abouts[axis], (body->info.from[axis] + body->info.to[axis]) / 2));
        KWI_TRY(kw_kernel_set(kernel, periods[axis], body->periods[axis]));
    }
    KWI_TRY(kw_kernel_set(kernel, "obstacle", (double)obstacle));
    double sums[6] = {0};
    KWI_TRY(run_and_get(kernel, sums));
    memcpy(force, sums, 3 * sizeof *sums);
    memcpy(torque, sums + 3, 3 * sizeof *sums);
    return KW_OK;
}

kw_status kw_lbm_change(kw_lbm *lbm, double *change)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(change);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    const bool is_first = !lbm->before;
    if (is_first) {
        KWI_TRY(kwm_lbm_make_field(lbm, "earlier velocity", lbm->info.axes, &lbm->before));
        lbm->info.bytes_per_cell += (double)((size_t)lbm->info.axes * kw_type_size(lbm->real));
    }
    kw_kernel *kernel = NULL;
    double squares[2] = {0};
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_CHANGE, &kernel));
    KWI_TRY(kw_kernel_bind(kernel, "before", lbm->before));
    KWI_TRY(run_and_get(kernel, squares));
    double of_heat = 0;
    if (lbm->warmth)
        KWI_TRY(kwm_lbm_heat_change(lbm, true, &of_heat));
    /* Fluid that only conducts has no speed to compare with, but that at which heat spreads. */
    const int64_t *size = lbm->params.size;
    const double spreading =
        lbm->heat.diffusivity / (double)KWI_MAX(size[0], KWI_MAX(size[1], size[2]));
    squares[0] += (double)lbm->info.cells * spreading * spreading;
    *change = is_first ? 1 : fmax(of_heat, squares[1] == 0 ? 0 : sqrt(squares[1] / squares[0]));
    return KW_OK;
}
