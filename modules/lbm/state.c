/* Values on their way into and out of the solver. */
#include <math.h>
#include <stdlib.h>

#include "lbm/solver.h"

enum { SLAB_CELLS = 1 << 18 };

void kwm_drop_field(kw_field **field)
{
    kw_field_destroy(*field);
}

kw_status kwm_lbm_make_field(kw_lbm *lbm, const char *name, int components, kw_field **field)
{
    return kw_field_create(lbm->info.grid,
                           &(kw_field_params){lbm->real, 1, components, name, KW_EDGE_KEEP}, field);
}

static kw_status each_slab(kw_field *field, bool is_upload, kwm_slab_handler handle, void *user)
{
    const kw_field_info *info = kw_field_describe(field);
    const int64_t *size = kw_grid_layout(info->grid)->size;
    const int64_t rows = (SLAB_CELLS + size[0] - 1) / size[0];
    KWM_FREED void *values =
        calloc((size_t)(rows * size[0] * info->components), kw_type_size(info->type));
    if (!values)
        return kwm_out_of_memory();
    for (int64_t k = 0; k < size[2]; k++)
        for (int64_t j = 0; j < size[1]; j += rows) {
            const kw_box slab = {{0, j, k}, {size[0], rows < size[1] - j ? rows : size[1] - j, 1}};
            if (!is_upload)
                KWM_TRY(kw_field_read_box(field, 0, &slab, values));
            KWM_TRY(handle(user, &slab, values));
            if (is_upload)
                KWM_TRY(kw_field_write_box(field, 0, &slab, values));
        }
    return KW_OK;
}

kw_status kwm_field_upload(kw_field *field, kwm_slab_handler fill, void *user)
{
    return each_slab(field, true, fill, user);
}

kw_status kwm_field_download(kw_field *field, kwm_slab_handler take, void *user)
{
    return each_slab(field, false, take, user);
}

/* One quantity at the start. */
typedef struct starting {
    const kw_lbm *lbm;
    const double *uniform, *values;
    int components;
    double rest; /* is taken off each of `values` */
} starting;

static kw_status fill_start(void *user, const kw_box *slab, void *values)
{
    const starting *start = user;
    const int64_t *size = start->lbm->params.size;
    int64_t from = (slab->first[1] + slab->first[2] * size[1]) * size[0] * start->components;
    for (int64_t cell = 0, to = 0; cell < kwm_box_cells(slab); cell++)
        for (int part = 0; part < start->components; part++, to++, from++) {
            const double value =
                start->values ? start->values[from] - start->rest : start->uniform[part];
            if (start->lbm->real == KW_F64)
                ((double *)values)[to] = value;
            else
                ((float *)values)[to] = (float)value;
        }
    return KW_OK;
}

static bool is_zero(const double *numbers, int count)
{
    while (count > 0 && numbers[count - 1] == 0)
        count--;
    return !count;
}

kw_status kwm_lbm_start(kw_lbm *lbm, const kw_lbm_params *params)
{
    const bool is_advected = kwm_lbm_is_advected(params);
    const double uniform = kwm_lbm_excess(params, params->density);
    starting density = {lbm, &uniform, params->densities, 1, !is_advected};
    starting flow = {lbm, params->velocity, params->velocities, lbm->info.axes};
    const bool has_density = density.values || uniform != 0;
    const bool has_flow = flow.values || !is_zero(flow.uniform, 3);
    /* A new field is a fluid at rest, and stays one wherever its populations are taken to lie. */
    if (!has_density && !has_flow && is_zero(params->force, 3)) {
        lbm->is_home = params->streaming == KW_LBM_AA;
        return KW_OK;
    }
    KWM_FIELD(excess);
    KWM_FIELD(own_velocity);
    KWM_TRY(kwm_lbm_make_field(lbm, "density", 1, &excess));
    if (!is_advected)
        KWM_TRY(kwm_lbm_make_field(lbm, "velocity", lbm->info.axes, &own_velocity));
    kw_field *velocity = is_advected ? lbm->carrier : own_velocity;
    if (has_density)
        KWM_TRY(kwm_field_upload(excess, fill_start, &density));
    if (has_flow)
        KWM_TRY(kwm_field_upload(velocity, fill_start, &flow));
    kw_kernel *kernel = NULL;
    KWM_TRY(kwm_lbm_kernel(lbm, KWM_START, &kernel));
    KWM_TRY(kw_kernel_bind(kernel, "excess", excess));
    KWM_TRY(kw_kernel_bind(kernel, "velocity", velocity));
    KWM_TRY(kw_kernel_run(kernel));
    kw_kernel_destroy(kernel);
    lbm->kernels[KWM_START] = NULL;
    return kwm_lbm_place(lbm, params->streaming == KW_LBM_AA);
}

kw_status kwm_lbm_place(kw_lbm *lbm, bool at_home)
{
    if (lbm->is_home == at_home)
        return KW_OK;
    kw_kernel *kernel = NULL;
    KWM_TRY(kwm_lbm_kernel(lbm, KWM_TURN, &kernel));
    KWM_TRY(kw_kernel_run(kernel));
    lbm->is_home = at_home;
    return KW_OK;
}

static kw_status export_to(kw_kernel *kernel, kw_field *density, kw_field *velocity)
{
    KWM_TRY(kw_kernel_bind(kernel, "density", density));
    KWM_TRY(kw_kernel_bind(kernel, "velocity", velocity));
    return density ? kw_kernel_run(kernel) : KW_OK;
}

kw_status kw_lbm_fields(kw_lbm *lbm, kw_field **density, kw_field **velocity)
{
    KWM_REQUIRE(lbm);
    KWM_REQUIRE(density);
    KWM_REQUIRE(velocity);
    KWM_FIELD(scalars);
    KWM_FIELD(vectors);
    kw_kernel *kernel = NULL;
    KWM_TRY(kwm_lbm_make_field(lbm, "density", 1, &scalars));
    KWM_TRY(kwm_lbm_make_field(lbm, "velocity", lbm->info.axes, &vectors));
    KWM_TRY(kwm_lbm_kernel(lbm, KWM_EXPORT, &kernel));
    KWM_TRY(export_to(kernel, scalars, vectors));
    /* A binding would keep them alive between outputs. */
    KWM_TRY(export_to(kernel, NULL, NULL));
    *density = scalars;
    *velocity = vectors;
    scalars = vectors = NULL;
    return KW_OK;
}
