/* The launches of kernels/fields.kw: fields by name, and the samples that means are made of. */
#include "lbm/fields.h"

#include "base/suggest.h"
#include "lbm/solver.h"

enum {
    DENSITY,
    VELOCITY,
    PRESSURE,
    VORTICITY,
    SOLID,
    TEMPERATURE,
    MEAN_PRESSURE,
    MEAN_VELOCITY,
    RMS_VELOCITY
};
static const char *const names[] = {"density",       "velocity",      "pressure",
                                    "vorticity",     "solid",         "temperature",
                                    "mean_pressure", "mean_velocity", "rms_velocity"};

/* How a field is made: by which kernel, and from which components of which other field. */
typedef struct recipe {
    kwm_lbm_task task;
    int components;
    double factor, offset;
    kw_field *from;
    int first, count;
    bool takes_root;
} recipe;

static kw_status set_pick(kw_kernel *kernel, const recipe *how)
{
    KWI_TRY(kw_kernel_set(kernel, "total", kw_field_describe(how->from)->components));
    KWI_TRY(kw_kernel_set(kernel, "first", how->first));
    KWI_TRY(kw_kernel_set(kernel, "count", how->count));
    KWI_TRY(kw_kernel_set(kernel, "wanted", how->components));
    return kw_kernel_set(kernel, "takes_root", how->takes_root);
}

static kw_status derive(kw_lbm *lbm, const recipe *how, kw_field *to)
{
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, how->task, &kernel));
    if (how->task != KWM_SOLID)
        KWI_TRY(kw_kernel_set(kernel, "factor", how->factor));
    if (how->task == KWM_PRESSURE || how->task == KWM_PICK)
        KWI_TRY(kw_kernel_set(kernel, "offset", how->offset));
    if (how->task == KWM_PICK)
        KWI_TRY(set_pick(kernel, how));
    if (how->from)
        KWI_TRY(kw_kernel_bind(kernel, "from", how->from));
    KWI_TRY(kw_kernel_bind(kernel, "to", to));
    KWI_TRY(kw_kernel_run(kernel));
    /* A binding would keep them alive between outputs. */
    KWI_TRY(kw_kernel_bind(kernel, "to", NULL));
    return how->from ? kw_kernel_bind(kernel, "from", NULL) : KW_OK;
}

static kw_status take_moment(kw_lbm *lbm, size_t which, bool as_3d, double factor, kw_field **field)
{
    KWM_DROPPED kw_field *density = NULL;
    KWM_DROPPED kw_field *velocity = NULL;
    KWI_TRY(kw_lbm_fields(lbm, as_3d, &density, &velocity));
    kw_field **wanted = which == DENSITY ? &density : &velocity;
    if (factor != 1)
        KWI_TRY(kw_field_combine(*wanted, &(kw_term){factor, *wanted}, 1));
    *field = *wanted;
    *wanted = NULL;
    return KW_OK;
}

static kw_status check_field(const kw_lbm *lbm, size_t which)
{
    if (which == TEMPERATURE && !lbm->warmth)
        return kwi_fail(KW_ERROR_INPUT, "the case has no heat, and so no temperature");
    if (which > TEMPERATURE && !lbm->info.samples)
        return kwi_fail(KW_ERROR_INPUT, "%s needs samples, and none has been taken", names[which]);
    if (which == PRESSURE && kwm_lbm_is_advected(&lbm->params))
        return kwi_fail(KW_ERROR_INPUT, "advection-diffusion has no pressure");
    return KW_OK;
}

kw_status kwm_lbm_field(kw_lbm *lbm, const char *name, bool as_3d, const kwm_units *units,
                        kw_field **field)
{
    size_t which = 0;
    KWI_TRY(KWI_CHOOSE("field", name, names, &which));
    KWI_TRY(check_field(lbm, which));
    const double speed = units->length / units->time,
                 stiffness = units->density * speed * speed / 3;
    if (which <= VELOCITY)
        return take_moment(lbm, which, as_3d, which == VELOCITY ? speed : units->density, field);
    KWM_DROPPED kw_field *velocity = NULL;
    if (which == VORTICITY)
        KWI_TRY(take_moment(lbm, VELOCITY, false, 1, &velocity));
    const int axes = lbm->info.axes, wide = as_3d ? 3 : axes;
    const recipe recipes[] = {
        [PRESSURE] = {KWM_PRESSURE, 1, stiffness, units->pressure},
        [VORTICITY] = {KWM_CURL, axes > 2 ? 3 : 1, 1 / units->time, 0, velocity},
        [SOLID] = {KWM_SOLID, 1},
        [TEMPERATURE] = {KWM_PICK, 1, 1, lbm->heat.initial, lbm->warmth, 2 * axes, 1},
        [MEAN_PRESSURE] = {KWM_PICK, 1, stiffness, units->pressure, lbm->means, 0, 1},
        [MEAN_VELOCITY] = {KWM_PICK, wide, speed, 0, lbm->means, 1, axes},
        [RMS_VELOCITY] = {KWM_PICK, wide, speed, 0, lbm->means, 1 + axes, axes, true}};
    KWM_DROPPED kw_field *made = NULL;
    KWI_TRY(
        kw_field_create(lbm->info.grid,
                        &(kw_field_params){which == SOLID ? KW_U8 : lbm->real, 1,
                                           recipes[which].components, names[which], KW_EDGE_KEEP},
                        &made));
    KWI_TRY(derive(lbm, &recipes[which], made));
    *field = made;
    made = NULL;
    return KW_OK;
}

kw_status kw_lbm_field(kw_lbm *lbm, const char *name, bool as_3d, kw_field **field)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(name);
    KWI_REQUIRE(field);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    return kwm_lbm_field(lbm, name, as_3d, &(kwm_units){1, 1, 1}, field);
}

kw_status kw_lbm_add_to_means(kw_lbm *lbm)
{
    KWI_REQUIRE(lbm);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    if (kwm_lbm_is_advected(&lbm->params))
        return kwi_fail(KW_ERROR_INPUT, "advection-diffusion has no flow to take means of");
    KWI_TRY(kwm_lbm_make_means(lbm));
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_SAMPLE, &kernel));
    KWI_TRY(kw_kernel_bind(kernel, "means", lbm->means));
    KWI_TRY(kw_kernel_set(kernel, "share", 1 / (double)(lbm->info.samples + 1)));
    KWI_TRY(kw_kernel_run(kernel));
    lbm->info.samples++;
    return KW_OK;
}

void kwm_lbm_forget_samples(kw_lbm *lbm)
{
    lbm->info.samples = 0;
}
