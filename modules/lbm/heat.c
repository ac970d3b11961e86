/* Setting up kernels/heat.kw, and measuring the heat that surfaces give. */
#include <inttypes.h>
#include <stdlib.h>

#include "lbm/solver.h"

typedef struct start {
    const kw_lbm *lbm;
    const kw_lbm_params *params;
    const kwm_domain *domain;
    bool is_of_buoyancy;
} start;

/* Fluid that is driven in brings the temperature of the start, unless it is given another. */
static bool is_held(const kw_lbm_face *face, int index)
{
    const double inward = (index % 2 ? -1 : 1) * face->velocity[index / 2];
    return face->has_temperature || inward > 0;
}

/* Less that of the start. */
static double temperature_at(const start *from, int64_t cell)
{
    const kw_lbm_heat *heat = from->params->heat;
    if (!kwm_is_solid(from->domain, cell))
        return heat->temperatures ? heat->temperatures[cell] - heat->initial : 0;
    const kw_lbm_obstacle *obstacle = &from->params->obstacles[from->domain->solids[cell] - 1];
    return obstacle->has_temperature ? obstacle->temperature - heat->initial : 0;
}

static void fill_start(const void *user, const kw_box *slab, void *values)
{
    const start *from = user;
    const kw_lbm_heat *heat = from->params->heat;
    const int axes = from->lbm->info.axes, count = from->is_of_buoyancy ? axes : 2 * axes + 1;
    char *next = values;
    int64_t at[3];
    KWM_EACH_PLACE(at, *slab)
    {
        const int64_t cell = kwm_cell_at(from->domain, at);
        const double own = temperature_at(from, cell);
        const double excess =
            kwm_is_solid(from->domain, cell) ? 0 : own + heat->initial - heat->neutral;
        double numbers[KW_FACE_COUNT + 1];
        for (int n = 0; n < count; n++)
            numbers[n] = from->is_of_buoyancy ? heat->buoyancy[n] * excess
                         : n < 2 * axes       ? own / (2 * axes + 2)
                                              : own;
        kw_type_convert(KW_F64, numbers, from->lbm->real, next, (size_t)count);
        next += (size_t)count * kw_type_size(from->lbm->real);
    }
}

static kw_status upload_held(kw_lbm *lbm, const kw_lbm_params *params)
{
    const size_t count = 2 * (KW_FACE_COUNT + params->obstacle_count);
    KWI_FREED double *held = calloc(count, sizeof *held);
    KWI_TRY(kw_context_agree(lbm->context, held ? KW_OK : kwi_out_of_memory()));
    double *next = held;
    for (int index = 0; next && index < KW_FACE_COUNT; index++) {
        const kw_lbm_face *face = &params->faces[index];
        *next++ = is_held(face, index);
        *next++ = face->has_temperature ? face->temperature - lbm->heat.initial : 0;
    }
    for (size_t i = 0; next && i < params->obstacle_count; i++) {
        *next++ = params->obstacles[i].has_temperature;
        *next++ = params->obstacles[i].temperature - lbm->heat.initial;
    }
    return kwm_lbm_make_table(lbm, "held", held, count, &lbm->held);
}

/* The even half relaxes as that of a concentration does under KW_LBM_AUTO. */
static kw_status set_rates(kw_lbm *lbm)
{
    static const char *const lifts[] = {"lift_x", "lift_y", "lift_z"};
    const double tau = 0.5 + (lbm->info.axes + 1) * lbm->heat.diffusivity;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_CARRY_HEAT, &kernel));
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(kw_kernel_set(kernel, lifts[axis], lbm->heat.buoyancy[axis]));
    KWI_TRY(kw_kernel_set(kernel, "offset", lbm->heat.initial - lbm->heat.neutral));
    KWI_TRY(kw_kernel_set(kernel, "odd_kept", 1 - 1 / tau));
    return kw_kernel_set(kernel, "even_kept",
                         1 - 1 / fmin(tau, kwm_partner_tau(KW_LBM_TRT, 0.25, tau)));
}

kw_status kwm_lbm_set_up_heat(kw_lbm *lbm, const kw_lbm_params *params, const kwm_domain *domain)
{
    const kw_box all = {{0}, {domain->size[0], domain->size[1], domain->size[2]}};
    KWI_TRY(kw_field_create(lbm->info.grid,
                            &(kw_field_params){lbm->real, 2, 2 * lbm->info.axes + 1, "warmth"},
                            &lbm->warmth));
    KWI_TRY(kwm_lbm_make_field(lbm, "earlier temperature", 1, &lbm->warmth_before));
    KWI_TRY(kwm_field_upload(lbm->warmth, &all, fill_start, &(start){lbm, params, domain, false}));
    KWI_TRY(kwm_field_upload(lbm->carrier, &all, fill_start, &(start){lbm, params, domain, true}));
    KWI_TRY(upload_held(lbm, params));
    return set_rates(lbm);
}

kw_status kwm_lbm_heat_change(kw_lbm *lbm, bool keeps, double *change)
{
    kw_kernel *kernel = NULL;
    double size = 0;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_HEAT_CHANGE, &kernel));
    KWI_TRY(kw_kernel_bind(kernel, "before", lbm->warmth_before));
    KWI_TRY(kw_kernel_set(kernel, "keeps", keeps));
    KWI_TRY(kw_kernel_run(kernel));
    KWI_TRY(kw_kernel_get(kernel, "size", &size));
    KWI_TRY(kw_kernel_get(kernel, "change", change));
    *change = *change == 0 ? 0 : sqrt(*change / size);
    if (isfinite(size))
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK,
                    "the temperature has blown up by step %" PRId64
                    ". Use more cells, or a higher diffusivity",
                    lbm->info.step);
}

kw_status kw_lbm_heat_flow(kw_lbm *lbm, size_t surface, double *flow)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(flow);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    if (!lbm->warmth)
        return kwi_fail(KW_ERROR_INPUT, "the case has no heat");
    if (surface >= KW_FACE_COUNT + lbm->params.obstacle_count)
        return kwi_fail(KW_ERROR_INPUT,
                        "there is no surface %zu: the case has 6 faces and %zu obstacles", surface,
                        lbm->params.obstacle_count);
    const int64_t *size = lbm->params.size;
    kw_box box = {{0}, {size[0], size[1], size[2]}};
    if (surface < KW_FACE_COUNT) {
        box.first[surface / 2] = surface % 2 ? size[surface / 2] - 1 : 0;
        box.count[surface / 2] = 1;
    } else {
        box = lbm->obstacles[surface - KW_FACE_COUNT].surroundings;
    }
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_HEAT_FLOW, &kernel));
    KWI_TRY(kw_kernel_set_box(kernel, &box));
    KWI_TRY(kw_kernel_set(kernel, "surface", (double)surface));
    KWI_TRY(kw_kernel_run(kernel));
    return kw_kernel_get(kernel, "flow", flow);
}
