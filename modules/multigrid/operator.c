/* The user's cell function as a linear operator. All that the solver knows of it comes from running
 * it, so it may be any text, with any edges. */
#include "multigrid/operator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const kw_source kwm_multigrid_kernels_fields;

static kw_status find_arguments(kwm_operator *a, const char *unknown)
{
    const kw_argument_info *argument = NULL, *first = kw_kernel_argument(a->kernel, 0);
    int outputs = 0;
    for (size_t i = 0; (argument = kw_kernel_argument(a->kernel, i)); i++) {
        const kw_role role = argument->role;
        if (role == KW_ROLE_IN && strcmp(argument->name, unknown) == 0)
            a->unknown = argument->name;
        if (role == KW_ROLE_OUT)
            a->image = argument->name;
        outputs += role == KW_ROLE_OUT || role == KW_ROLE_INOUT || role == KW_ROLE_SCATTER ||
                   role == KW_ROLE_ADD;
    }
    if (a->unknown && a->image && outputs == 1)
        return KW_OK;
    const kw_status status =
        a->unknown
            ? kwi_fail(KW_ERROR_INPUT, "an operator writes one argument, which is marked KW_OUT")
            : kwi_fail(KW_ERROR_INPUT, "the operator has no KW_IN argument '%s' for the unknown",
                       unknown);
    return first ? kwi_locate(status, first->file, first->line) : status;
}

static kwm_colouring colour_axis(int size, int reach, bool is_periodic)
{
    const int period = 2 * reach + 1, tail = is_periodic ? size - size % period : size;
    return (kwm_colouring){period, tail, tail ? 0 : period,
                           is_periodic ? period + size - tail : KWI_MIN(period, size)};
}

static kw_status make_field(kwm_operator *a, const char *name, const kw_edge *edges,
                            kw_field **field)
{
    kw_field_params params = {a->resources.type, .name = name};
    memcpy(params.edges, edges, sizeof params.edges);
    KWI_TRY(kw_field_create(a->grid, &params, field));
    a->resources.arrays[a->resources.array_count++] = *field;
    return KW_OK;
}

kw_status kwm_operator_field(kwm_operator *a, const char *name, kw_field **field)
{
    return make_field(a, name, kw_field_describe(a->z)->edges, field);
}

kw_status kwm_operator_kernel(const kwm_operator *a, kwm_resources *owner, const char *name,
                              kw_kernel **kernel)
{
    KWI_TRY(kw_kernel_create(owner->context, &kwm_multigrid_kernels_fields, name, kernel));
    owner->kernels[owner->kernel_count++] = *kernel;
    /* These stream a few fields, so the guess is as fast as what tuning would find. */
    kw_kernel_set_tuning(*kernel, false);
    KWI_TRY(kw_kernel_define(*kernel, "PLACE", a->is_split ? "c.id" : "c.n"));
    return kw_kernel_set_precision(*kernel, a->resources.type);
}

kw_status kwm_operator_create(kwm_resources *owner, kw_kernel *kernel, const char *unknown,
                              kw_field *x, kwm_operator **made)
{
    const kw_field_info *info = kw_field_describe(x);
    const kw_layout *layout = kw_grid_layout(info->grid);
    kwm_operator *a = *made = kwm_resources_create_part(owner, sizeof *a);
    if (!a)
        return kwi_out_of_memory();
    a->kernel = kernel;
    a->grid = info->grid;
    a->cells = (int)info->cells;
    KWI_TRY(find_arguments(a, unknown));
    for (size_t axis = 0; axis < 3; axis++) {
        const bool wraps = (int)axis < layout->axes && info->edges[2 * axis] == KW_EDGE_PERIODIC;
        a->size[axis] = (int)layout->size[axis];
        a->is_split |= layout->own.count[axis] < layout->size[axis];
        a->periodic |= wraps << axis;
        a->colourings[axis] = colour_axis(a->size[axis], (int)layout->ghost[axis], wraps);
        KWI_TRY(kwm_resources_array(&a->resources, "mask", info->type, a->size[axis], NULL,
                                    &a->masks[axis]));
    }
    KWI_TRY(make_field(a, "the solver's direction", info->edges, &a->z));
    KWI_TRY(kwm_operator_field(a, "the operator's result", &a->v));
    KWI_TRY(kwm_operator_field(a, "the solver's residual", &a->r));
    KWI_TRY(kwm_operator_kernel(a, &a->resources, "paint", &a->paint));
    return kwm_operator_kernel(a, &a->resources, "examine", &a->examine);
}

kw_status kwm_operator_apply(const kwm_operator *a, kw_field *in, kw_field *out)
{
    KWI_TRY(kw_kernel_bind_level(a->kernel, a->unknown, in, 0));
    KWI_TRY(kw_kernel_bind_level(a->kernel, a->image, out, 0));
    return kw_kernel_run(a->kernel);
}

/* With noise e and f, a linear operator has 3 A e - 5 A f - A (3 e - 5 f) = 0, and a symmetric one
 * f . A e = e . A f, both to rounding. */
kw_status kwm_operator_examine(kwm_operator *a)
{
    static const struct {
        double factor, of_e, of_f;
    } stages[] = {{0, 1, 0}, {3, 0, 1}, {-5, 3, -5}, {-1, 0, 0}};
    double along_e[KWI_COUNT(stages)], along_f[KWI_COUNT(stages)], largest[KWI_COUNT(stages)];
    for (size_t i = 0; i < KWI_COUNT(stages); i++) {
        KWI_TRY(i ? kwm_operator_apply(a, a->z, a->v) : KW_OK);
        KWI_TRY(KWM_RUN(a->examine, {"r", a->r}, {"v", a->v}, {"z", a->z},
                        {"keeps", .number = i > 0}, {"factor", .number = stages[i].factor},
                        {"of_e", .number = stages[i].of_e}, {"of_f", .number = stages[i].of_f}));
        KWI_TRY(kw_kernel_get(a->examine, "along_e", &along_e[i]));
        KWI_TRY(kw_kernel_get(a->examine, "along_f", &along_f[i]));
        KWI_TRY(kw_kernel_get(a->examine, "largest", &largest[i]));
    }
    const kw_argument_info *at = kw_kernel_argument(a->kernel, 0);
    const double size = fmax(largest[1], largest[2]), rounding = 100 * kwm_epsilon(a) * size;
    if (!isfinite(along_e[1] + along_e[2] + along_e[3]))
        return kwi_fail(KW_ERROR_CHECK,
                        "%s:%d: the operator gives NaN or infinity: check its other arguments, and "
                        "that it is linear in '%s'",
                        at->file, at->line, a->unknown);
    if (largest[3] > rounding)
        return kwi_fail(
            KW_ERROR_INPUT,
            "%s:%d: the operator is not linear in '%s': A (3 e - 5 f) differs from 3 A e "
            "- 5 A f by %.2g of its size. Move terms without '%s' to the right-hand "
            "side, and take coefficients from another field",
            at->file, at->line, a->unknown, largest[3] / size, a->unknown);
    a->scale = size > 0 ? ldexp(1, 3 - ilogb(size)) : 1;
    a->is_symmetric = fabs(along_f[1] / 3 + along_e[2] / 5) <= rounding / 30 * sqrt(a->cells);
    return KW_OK;
}

static int colour_of(const kwm_colouring *by, int place)
{
    return place < by->tail ? place % by->period : by->period + place - by->tail;
}

int kwm_distance_to_colour(const kwm_operator *a, int axis, int place, int sign, int colour)
{
    const kwm_colouring *by = &a->colourings[axis];
    const int size = a->size[axis];
    for (int distance = 0; distance <= by->period / 2; distance++, place += sign) {
        if (place < 0 || place == size) {
            if (!(a->periodic >> axis & 1))
                break;
            place -= sign * size;
        }
        if (colour_of(by, place) == colour)
            return distance;
    }
    return -1;
}

kw_status kwm_operator_probe(const kwm_operator *a, const int colours[3])
{
    for (int axis = 0; axis < 3; axis++) {
        KWI_FREED double *mask = calloc((size_t)a->size[axis], sizeof *mask);
        if (!mask)
            return kwi_out_of_memory();
        for (int place = 0; place < a->size[axis]; place++)
            mask[place] =
                colours[axis] < 0 || colour_of(&a->colourings[axis], place) == colours[axis];
        KWI_TRY(kwm_write_doubles(a->masks[axis], mask));
    }
    KWI_TRY(KWM_RUN(a->paint, {"z", a->z}, {"along_x", a->masks[0]}, {"along_y", a->masks[1]},
                    {"along_z", a->masks[2]}));
    return kwm_operator_apply(a, a->z, a->v);
}
