/* Setting incomplete factors up: their schedule, their arrays and their kernels. */
#include "sparse/ilu.h"

#include <stdlib.h>
#include <string.h>

#include "sparse/kernels/codes.h"
#include "sparse/ordering.h"

extern const kw_source kwm_sparse_kernels_ilu, kwm_sparse_kernels_isai;

enum {
    FEW_LEVELS = 8,         /* their launches cost less than marking values as unknown */
    FREE_PADDING = 1 << 16, /* places that aligning the levels may always add */
    /* Waiting groups hold about this many of the widest level: enough to load a row's blocks
     * before its turn, and few enough that their polling leaves the cache free. */
    LEVELS_IN_FLIGHT = 3,
    LEAST_WAITING_GROUPS = 16,
    WIDE_CPU_LEVEL = 512, /* rows that repay waking the other cores */
};

static bool can_align(const kwm_ilu *made)
{
    return made->base.info.levels * made->base.matrix->slice <=
           made->base.matrix->pattern.rows + FREE_PADDING;
}

/* The order of levels scatters a CPU's reads of the vectors, which only several cores make up for.
 */
static kw_schedule fastest_schedule(const kwm_ilu *made, const kw_device_info *device)
{
    const bool is_wide = made->base.matrix->pattern.rows / made->base.info.levels > WIDE_CPU_LEVEL;
    if (made->base.info.levels <= FEW_LEVELS || made->base.params.kind == KW_ILU0_COLOUR)
        return KW_SCHEDULE_LEVELS;
    if (device->type == KW_DEVICE_CPU)
        return is_wide && device->compute_units > 2 ? KW_SCHEDULE_LEVELS : KW_SCHEDULE_SERIAL;
    return device->items_progress && can_align(made) ? KW_SCHEDULE_WAITS : KW_SCHEDULE_LEVELS;
}

static kw_status choose_schedule(kwm_ilu *made)
{
    const kw_device_info *device = kw_context_device(made->base.resources.context);
    const kw_schedule wish = made->base.params.schedule;
    if (wish == KW_SCHEDULE_WAITS && !device->items_progress)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "%s (%s) does not guarantee progress to work items that wait for each "
                        "other: use KW_SCHEDULE_LEVELS",
                        device->id, device->name);
    if (wish == KW_SCHEDULE_SERIAL && device->type != KW_DEVICE_CPU)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "KW_SCHEDULE_SERIAL needs a CPU, and %s (%s) is none",
                        device->id, device->name);
    made->base.info.schedule =
        wish && made->base.params.kind != KW_JACOBI ? wish : fastest_schedule(made, device);
    return KW_OK;
}

static kw_status plan_stages(kwm_ilu *made, const kwm_ordering *ordering)
{
    const bool is_cpu = kw_context_device(made->base.resources.context)->type == KW_DEVICE_CPU;
    const int32_t narrow = made->base.info.schedule == KW_SCHEDULE_SERIAL ? INT32_MAX
                           : is_cpu                                       ? 2 * KWM_CHUNK
                                                                          : KWM_CHUNK;
    if (!(made->stages = kwm_resources_allocate(&made->base.resources, (size_t)ordering->levels,
                                                sizeof(kwm_stage))))
        return kwi_out_of_memory();
    bool was_narrow = false;
    for (int32_t level = 0; level < ordering->levels; level++) {
        const int32_t width = ordering->bounds[level + 1] - ordering->bounds[level];
        if (was_narrow && width <= narrow)
            made->stages[made->stage_count - 1].count++;
        else
            made->stages[made->stage_count++] = (kwm_stage){level, 1, width > narrow ? width : 1};
        was_narrow = width <= narrow;
        made->widest = width > made->widest ? width : made->widest;
    }
    return KW_OK;
}

/* Both triangles' vectors start as unknown, which is all ones. */
static kw_status make_work(kwm_ilu *made)
{
    kwm_resources *resources = &made->base.resources;
    const int64_t length = made->base.params.kind == KW_JACOBI
                               ? 0
                               : 2 * (int64_t)made->places * made->base.matrix->block;
    if (made->base.info.schedule != KW_SCHEDULE_WAITS)
        return kwm_resources_array(resources, "work", resources->type, length, NULL, NULL);
    const size_t bytes = (size_t)length * kw_type_size(resources->type);
    KWI_FREED void *unknown = malloc(bytes + 1);
    if (!unknown)
        return kwi_out_of_memory();
    KWI_TRY(kwm_resources_array(resources, "work", resources->type, length,
                                memset(unknown, -1, bytes), NULL));
    KWI_TRY(kwm_resources_array(resources, "done", KW_I32, made->places, NULL, NULL));
    return kwm_resources_array(resources, "counter", KW_I32, 1, NULL, NULL);
}

static kw_status make_arrays(kwm_ilu *made, const kwm_ordering *ordering)
{
    kwm_resources *resources = &made->base.resources;
    const kw_matrix *matrix = made->base.matrix;
    __attribute__((cleanup(kwm_triangles_free))) kwm_triangles triangles = {0};
    KWI_TRY(kwm_split_triangles(&matrix->pattern, ordering, matrix->slice,
                                made->base.params.kind == KW_JACOBI, &triangles));
    const int64_t blocks = (int64_t)triangles.slots * matrix->slice;
    const kw_preconditioner_kind kind = made->base.params.kind;
    const int sets = kind == KW_CHOW_PATEL || kind == KW_ISAI ? 2 : 1;
    const int64_t links = 2 * (int64_t)triangles.starts[triangles.slices] * matrix->slice;
    /* DILU is ILU0 that changes only the diagonal, so no link of its has fill. */
    for (int64_t i = 1; i < links && kind == KW_DILU; i += 2)
        triangles.links[i] &= ~1;
    made->factor_length = blocks * matrix->block * matrix->block;
    KWI_TRY(kwm_resources_array(resources, "factors", resources->type, sets * made->factor_length,
                                NULL, NULL));
    KWI_TRY(kwm_resources_array(resources, "rows", KW_I32, ordering->places, ordering->rows, NULL));
    KWI_TRY(kwm_resources_array(resources, "bounds", KW_I32, ordering->levels + 3, ordering->bounds,
                                NULL));
    KWI_TRY(kwm_resources_array(resources, "starts", KW_I32, 2 * (int64_t)triangles.slices + 1,
                                triangles.starts, NULL));
    KWI_TRY(kwm_resources_array(resources, "columns", KW_I32, blocks, triangles.columns, NULL));
    KWI_TRY(kwm_resources_array(resources, "origins", KW_I32, blocks, triangles.origins, NULL));
    KWI_TRY(kwm_resources_array(resources, "links", KW_I32, links, triangles.links, NULL));
    KWI_TRY(kwm_resources_array(resources, "failures", KW_I32, FAILURE_KINDS, NULL, NULL));
    return make_work(made);
}

static kw_status analyse(kwm_ilu *made)
{
    const kwm_pattern *pattern = &made->base.matrix->pattern;
    __attribute__((cleanup(kwm_ordering_free))) kwm_ordering ordering = {0};
    KWI_FREED int32_t *levels = calloc((size_t)pattern->rows, sizeof *levels);
    int32_t count = 0;
    KWI_TRY(levels ? kwm_find_levels(pattern, made->base.params.kind, levels, &count)
                   : kwi_out_of_memory());
    made->base.info = (kw_preconditioner_info){.levels = count, .failed_row = -1};
    KWI_TRY(choose_schedule(made));
    if (made->base.info.schedule == KW_SCHEDULE_SERIAL &&
        made->base.params.kind != KW_ILU0_COLOUR) {
        memset(levels, 0, (size_t)pattern->rows * sizeof *levels);
        count = 1;
    }
    const int alignment = made->base.info.schedule == KW_SCHEDULE_WAITS || can_align(made)
                              ? made->base.matrix->slice
                              : 1;
    KWI_TRY(kwm_order_rows(pattern->rows, levels, count, alignment, made->base.matrix->slice,
                           &ordering));
    made->places = ordering.places;
    made->all_rows = (kwm_stage){ordering.levels + 1, 1, ordering.places};
    KWI_TRY(plan_stages(made, &ordering));
    return make_arrays(made, &ordering);
}

/* Groups that wait stay until the work is done. Where they are threads, one for each core will do.
 */
static int64_t waiting_places(const kwm_ilu *made)
{
    const kw_device_info *device = kw_context_device(made->base.resources.context);
    const int64_t wanted =
        device->type == KW_DEVICE_CPU
            ? (int64_t)device->compute_units * KWM_CHUNK
            : (int64_t)LEVELS_IN_FLIGHT * made->widest + (int64_t)LEAST_WAITING_GROUPS * KWM_CHUNK;
    return wanted < made->places ? wanted : made->places;
}

/* The `numbers` get their values with each launch. */
static kw_status make_native(kwm_ilu *made, const char *name, const char *const *arrays,
                             const char *const *numbers, kw_native **native)
{
    KWI_TRY(kwm_block_kernel(&made->base.resources, made->base.matrix, &kwm_sparse_kernels_ilu,
                             name, arrays, native));
    KWI_TRY(kw_native_define(*native, "CHUNK", kwi_integer_label(KWM_CHUNK).text));
    KWI_TRY(kw_native_define(*native, "WAITS", strstr(name, "waits") ? "1" : "0"));
    KWI_TRY(kw_native_set_integer(*native, "slices", made->places / made->base.matrix->slice));
    for (; *numbers; numbers++)
        KWI_TRY(kw_native_set_integer(*native, *numbers, 0));
    return kw_native_set_size(*native, waiting_places(made), 1, 1);
}

#define PATTERN "rows", "starts", "columns", "factors"

static kw_status make_factor(kwm_ilu *made)
{
    if (made->base.info.schedule == KW_SCHEDULE_WAITS && made->base.params.kind != KW_CHOW_PATEL)
        KWI_TRY(make_native(made, "factor_by_waits",
                            KWM_NAMES(PATTERN, "origins", "links", "failures", "counter", "done"),
                            KWM_NAMES("stamp"), &made->factor));
    else
        KWI_TRY(make_native(
            made, "factor_by_levels", KWM_NAMES(PATTERN, "origins", "links", "failures", "bounds"),
            KWM_NAMES("source", "target", "pass", "first", "count"), &made->factor));
    KWI_TRY(kw_native_bind(made->factor, "given", made->base.matrix->given));
    return kw_native_prepare(made->factor);
}

static kw_status make_substitute(kwm_ilu *made)
{
    if (made->base.info.schedule == KW_SCHEDULE_WAITS)
        KWI_TRY(make_native(made, "substitute_by_waits", KWM_NAMES(PATTERN, "work", "counter"),
                            KWM_NAMES("phase"), &made->substitute));
    else
        KWI_TRY(make_native(made, "substitute_by_levels", KWM_NAMES(PATTERN, "work", "bounds"),
                            KWM_NAMES("phase", "first", "count"), &made->substitute));
    KWI_TRY(kw_native_set(made->substitute, "relaxation", made->base.params.relaxation));
    /* Any array of the right type will do for the build. */
    KWI_TRY(kw_native_bind(made->substitute, "input", made->base.matrix->given));
    KWI_TRY(kw_native_bind(made->substitute, "output", made->base.matrix->given));
    return kw_native_prepare(made->substitute);
}

static kw_status make_isai_kernel(kwm_ilu *made, const char *name, kw_native **native)
{
    KWI_TRY(kwm_block_kernel(&made->base.resources, made->base.matrix, &kwm_sparse_kernels_isai,
                             name, KWM_NAMES("starts", "columns", "factors"), native));
    KWI_TRY(kw_native_bind(*native, "order", kwm_resources_find(&made->base.resources, "rows")));
    return kw_native_set_integer(*native, "inverses", made->factor_length);
}

static kw_status set_up(kw_preconditioner *base)
{
    kwm_ilu *made = (kwm_ilu *)base;
    KWI_TRY(analyse(made));
    KWI_TRY(make_factor(made));
    if (base->params.kind != KW_ISAI)
        return make_substitute(made);
    KWI_TRY(make_isai_kernel(made, "invert_factors", &made->invert));
    KWI_TRY(kwm_resources_array(&base->resources, "defect", base->resources.type,
                                kwm_unknowns(base->matrix), NULL, NULL));
    return make_isai_kernel(made, "multiply_by_triangle", &made->substitute);
}

const kwm_family kwm_ilu_family = {sizeof(kwm_ilu), set_up, kwm_ilu_factor, kwm_ilu_apply};
