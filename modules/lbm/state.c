/* Values on their way into and out of the solver. */
#include <stdlib.h>

#include "lbm/solver.h"

enum { SLAB_CELLS = 1 << 18 };

kw_status kwm_lbm_check_whole(const kw_lbm *lbm)
{
    return lbm->is_torn ? kwi_fail(KW_ERROR_CHECK, "a step or a load has failed halfway, so the "
                                                   "flow is lost: load a checkpoint, or start anew")
                        : KW_OK;
}

void kwm_drop_field(kw_field **field)
{
    kw_field_destroy(*field);
}

kw_status kwm_lbm_make_field(kw_lbm *lbm, const char *name, int components, kw_field **field)
{
    return kw_field_create(lbm->info.grid,
                           &(kw_field_params){lbm->real, 1, components, name, KW_EDGE_KEEP}, field);
}

kw_status kwm_lbm_make_table(kw_lbm *lbm, const char *name, const double *values, size_t count,
                             kw_field **array)
{
    KWI_FREED double *converted = calloc(count + 1, sizeof *converted);
    KWI_TRY(kw_context_agree(lbm->context, converted ? KW_OK : kwi_out_of_memory()));
    KWI_TRY(kw_type_convert(KW_F64, values, lbm->real, converted, count));
    KWI_TRY(
        kw_array_create(lbm->context, &(kw_array_params){lbm->real, (int64_t)count, name}, array));
    return kw_field_write(*array, converted);
}

kw_status kwm_lbm_make_means(kw_lbm *lbm)
{
    if (lbm->means)
        return KW_OK;
    const int count = 2 * lbm->info.axes + 1;
    KWI_TRY(kwm_lbm_make_field(lbm, "means", count, &lbm->means));
    lbm->info.bytes_per_cell += count * (double)kw_type_size(lbm->real);
    return KW_OK;
}

kw_status kwm_field_upload(kw_field *field, const kw_box *box, kwm_slab_filler fill,
                           const void *user)
{
    const kw_field_info *info = kw_field_describe(field);
    const int64_t rows = (SLAB_CELLS + box->count[0] - 1) / box->count[0];
    KWI_FREED void *values =
        calloc((size_t)(rows * box->count[0] * info->components), kw_type_size(info->type));
    KWI_TRY(kw_context_agree(info->context, values ? KW_OK : kwi_out_of_memory()));
    for (int64_t k = 0; k < box->count[2]; k++)
        for (int64_t j = 0; j < box->count[1]; j += rows) {
            const kw_box slab = {
                {box->first[0], box->first[1] + j, box->first[2] + k},
                {box->count[0], rows < box->count[1] - j ? rows : box->count[1] - j, 1}};
            fill(user, &slab, values);
            KWI_TRY(kw_field_write_box(field, 0, &slab, values));
        }
    return KW_OK;
}

/* One quantity at the start. */
typedef struct starting {
    const kw_lbm *lbm;
    const double *values;
    int components;
    double rest; /* is taken off each */
} starting;

static void fill_start(const void *user, const kw_box *slab, void *values)
{
    const starting *start = user;
    const int64_t *size = start->lbm->params.size;
    const double *from =
        start->values + (slab->first[1] + slab->first[2] * size[1]) * size[0] * start->components;
    for (int64_t n = 0; n < kwi_box_cells(slab) * start->components; n++)
        if (start->lbm->real == KW_F64)
            ((double *)values)[n] = from[n] - start->rest;
        else
            ((float *)values)[n] = (float)(from[n] - start->rest);
}

/* The kernel adds a field, which is zero unless an array fills it, and uniform values. */
static kw_status give(const starting *start, kw_kernel *kernel, kw_field *field,
                      const char *const *names, const double *uniform)
{
    const int64_t *size = start->lbm->params.size;
    if (start->values)
        KWI_TRY(kwm_field_upload(field, &(kw_box){{0}, {size[0], size[1], size[2]}}, fill_start,
                                 start));
    for (size_t i = 1; names[i]; i++)
        KWI_TRY(kw_kernel_set(kernel, names[i], start->values ? 0 : uniform[i - 1]));
    return kw_kernel_bind(kernel, names[0], field);
}

static bool is_zero(const double *numbers, int count)
{
    while (count > 0 && numbers[count - 1] == 0)
        count--;
    return !count;
}

/* Destroys the kernel afterwards, since it would keep its fields alive. */
static kw_status run_once(kw_lbm *lbm, kwm_lbm_task task)
{
    KWI_TRY(kw_kernel_run(lbm->kernels[task]));
    kw_kernel_destroy(lbm->kernels[task]);
    lbm->kernels[task] = NULL;
    return KW_OK;
}

/* The starting kernel has its density already. */
static kw_status run_start(kw_lbm *lbm, kw_field *velocity, const double *values,
                           const double *uniform)
{
    KWI_TRY(give(&(starting){lbm, values, lbm->info.axes}, lbm->kernels[KWM_START], velocity,
                 (const char *[]){"velocity", "u_x", "u_y", "u_z", NULL}, uniform));
    KWI_TRY(run_once(lbm, KWM_START));
    lbm->is_home = true;
    return kwm_lbm_place(lbm, lbm->params.streaming == KW_LBM_AA);
}

kw_status kwm_lbm_start(kw_lbm *lbm, const kw_lbm_params *params)
{
    const bool is_advected = kwm_lbm_is_advected(params);
    const double uniform = kwm_lbm_excess(params, params->density);
    /* A new field is a fluid at rest, and stays one wherever its populations are taken to lie. */
    if (!params->densities && !params->velocities && uniform == 0 && is_zero(params->velocity, 3) &&
        is_zero(params->force, 3) && !params->heat) {
        lbm->is_home = lbm->params.streaming == KW_LBM_AA;
        return KW_OK;
    }
    KWM_DROPPED kw_field *excess = NULL;
    KWM_DROPPED kw_field *velocity = NULL;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_START, &kernel));
    KWI_TRY(kwm_lbm_make_field(lbm, "density", 1, &excess));
    KWI_TRY(give(&(starting){lbm, params->densities, 1, !is_advected}, kernel, excess,
                 (const char *[]){"excess", "uniform", NULL}, &uniform));
    if (is_advected)
        return run_start(lbm, lbm->carrier, NULL, (double[3]){0});
    KWI_TRY(kwm_lbm_make_field(lbm, "velocity", lbm->info.axes, &velocity));
    return run_start(lbm, velocity, params->velocities, params->velocity);
}

kw_status kwm_lbm_start_from(kw_lbm *lbm, kw_field *others)
{
    KWM_DROPPED kw_field *excess = NULL;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_make_field(lbm, "density", 1, &excess));
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_GATHER, &kernel));
    KWI_TRY(kw_kernel_bind(kernel, "excess", excess));
    KWI_TRY(kw_kernel_bind(kernel, "others", others));
    KWI_TRY(kw_kernel_set(kernel, "count", kw_field_describe(others)->components));
    KWI_TRY(run_once(lbm, KWM_GATHER));
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_START, &kernel));
    KWI_TRY(kw_kernel_bind(kernel, "excess", excess));
    KWI_TRY(kw_kernel_set(kernel, "uniform", 0));
    return run_start(lbm, lbm->carrier, NULL, (double[3]){0});
}

kw_status kwm_lbm_place(kw_lbm *lbm, bool at_home)
{
    if (lbm->is_home == at_home)
        return KW_OK;
    KWI_TRY(kwm_lbm_run(lbm, KWM_TURN));
    lbm->is_home = at_home;
    return KW_OK;
}

static kw_status export_to(kw_kernel *kernel, kw_field *density, kw_field *velocity)
{
    KWI_TRY(kw_kernel_bind(kernel, "density", density));
    KWI_TRY(kw_kernel_bind(kernel, "velocity", velocity));
    return density ? kw_kernel_run(kernel) : KW_OK;
}

kw_status kw_lbm_fields(kw_lbm *lbm, bool as_3d, kw_field **density, kw_field **velocity)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(density);
    KWI_REQUIRE(velocity);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    KWM_DROPPED kw_field *scalars = NULL;
    KWM_DROPPED kw_field *vectors = NULL;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_make_field(lbm, "density", 1, &scalars));
    /* It has the edges of the grid, so that its slopes can be taken across periodic faces. */
    KWI_TRY(kw_field_create(
        lbm->info.grid, &(kw_field_params){lbm->real, 1, as_3d ? 3 : lbm->info.axes, "velocity"},
        &vectors));
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_EXPORT, &kernel));
    KWI_TRY(kw_kernel_set(kernel, "components", kw_field_describe(vectors)->components));
    KWI_TRY(export_to(kernel, scalars, vectors));
    /* A binding would keep them alive between outputs. */
    KWI_TRY(export_to(kernel, NULL, NULL));
    *density = scalars;
    *velocity = vectors;
    scalars = vectors = NULL;
    return KW_OK;
}
