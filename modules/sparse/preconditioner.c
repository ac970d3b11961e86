/* Setting a preconditioner up: its schedule, its arrays and its kernels. */
#include "sparse/preconditioner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sparse/kernels/codes.h"
#include "sparse/ordering.h"

extern const kw_source kwm_sparse_kernels_ilu;

enum {
    CHUNK = 128,            /* places that a group takes at a time */
    FEW_LEVELS = 8,         /* their launches cost less than marking values as unknown */
    FREE_PADDING = 1 << 16, /* places that aligning the levels may always add */
    GATE_LEAD = 2,
    MOST_SWEEPS = 10000,
};

static kw_status take_params(kw_preconditioner *made, const kw_preconditioner_params *given)
{
    KWM_CHECK_RESERVED(given, "kw_preconditioner_params");
    if ((unsigned)given->kind > KW_JACOBI || (unsigned)given->schedule > KW_SCHEDULE_WAITS)
        return kwm_fail(KW_ERROR_INPUT, "there is no preconditioner of kind %d and schedule %d",
                        (int)given->kind, (int)given->schedule);
    if (!isfinite(given->relaxation) || given->relaxation < 0)
        return kwm_fail(KW_ERROR_INPUT, "the relaxation must be a positive number");
    if (given->sweeps < 0 || given->sweeps > MOST_SWEEPS)
        return kwm_fail(KW_ERROR_INPUT, "the sweeps are from 1 to %d, not %d", MOST_SWEEPS,
                        given->sweeps);
    made->params = *given;
    if (given->relaxation == 0)
        made->params.relaxation = given->kind == KW_JACOBI ? 1 : 0.9;
    made->params.sweeps = given->sweeps ? given->sweeps : 6;
    return KW_OK;
}

static uint64_t property_or_zero(const kw_device_info *device, const char *name)
{
    const kw_property *property = kw_device_property(device, name);
    return property ? property->numbers[0] : 0;
}

/* Volta was the first to schedule each work item on its own. */
static bool guarantees_progress(const kw_device_info *device)
{
    return strcmp(device->backend, "host") == 0 ||
           property_or_zero(device, "DEVICE_COMPUTE_CAPABILITY_MAJOR_NV") >= 7;
}

/* Also gives the multiple of places at which levels start. */
static kw_status choose_schedule(kw_preconditioner *made, int *alignment)
{
    const kw_device_info *device = kw_context_device(made->kit.context);
    const int64_t levels = made->info.levels, slice = made->matrix->slice;
    const bool can_align = levels * slice <= made->matrix->pattern.rows + FREE_PADDING;
    bool waits = made->params.schedule == KW_SCHEDULE_WAITS;
    if (waits && !guarantees_progress(device))
        return kwm_fail(KW_ERROR_UNSUPPORTED,
                        "%s (%s) does not guarantee progress to work items that wait for each "
                        "other: use KW_SCHEDULE_LEVELS",
                        device->id, device->name);
    if (made->params.schedule == KW_SCHEDULE_AUTO)
        waits = device->type == KW_DEVICE_GPU && guarantees_progress(device) && can_align &&
                levels > FEW_LEVELS;
    waits &= made->params.kind != KW_JACOBI;
    made->info.schedule = waits ? KW_SCHEDULE_WAITS : KW_SCHEDULE_LEVELS;
    *alignment = waits || can_align ? (int)slice : 1;
    return KW_OK;
}

static kw_status plan_stages(kw_preconditioner *made, const kwm_ordering *ordering)
{
    const bool is_cpu = kw_context_device(made->kit.context)->type == KW_DEVICE_CPU;
    const int32_t narrow = is_cpu ? 2 * CHUNK : CHUNK;
    if (!(made->stages = kwm_kit_allocate(&made->kit, (size_t)ordering->levels, sizeof(kwm_stage))))
        return kwm_out_of_memory();
    bool was_narrow = false;
    for (int32_t level = 0; level < ordering->levels; level++) {
        const int32_t width = ordering->bounds[level + 1] - ordering->bounds[level];
        if (was_narrow && width <= narrow)
            made->stages[made->stage_count - 1].count++;
        else
            made->stages[made->stage_count++] = (kwm_stage){level, 1, width > narrow ? width : 1};
        was_narrow = width <= narrow;
    }
    return KW_OK;
}

/* For each slice and triangle, a place whose value comes a few levels before the slice's own. */
static kw_status make_gates(kw_preconditioner *made, const kwm_ordering *ordering)
{
    const int slice = made->matrix->slice, lead = GATE_LEAD;
    const int32_t slices = ordering->places / slice, *bounds = ordering->bounds;
    KWM_FREED int32_t *gates = calloc(2 * (size_t)slices, sizeof *gates);
    if (!gates)
        return kwm_out_of_memory();
    for (int32_t level = 0; level < ordering->levels; level++)
        for (int32_t at = bounds[level] / slice; at < bounds[level + 1] / slice; at++) {
            gates[at] = level >= lead ? bounds[level - lead] : -1;
            gates[slices + at] = level + lead < ordering->levels ? bounds[level + lead] : -1;
        }
    return kwm_kit_array(&made->kit, "gates", KW_I32, 2 * (int64_t)slices, gates, NULL);
}

/* Both triangles' vectors start as unknown, which is all ones. */
static kw_status make_work(kw_preconditioner *made)
{
    kwm_kit *kit = &made->kit;
    const int64_t length =
        made->params.kind == KW_JACOBI ? 0 : 2 * (int64_t)made->places * made->matrix->block;
    if (made->info.schedule != KW_SCHEDULE_WAITS)
        return kwm_kit_array(kit, "work", kit->type, length, NULL, NULL);
    const size_t bytes = (size_t)length * kw_type_size(kit->type);
    KWM_FREED void *unknown = malloc(bytes + 1);
    if (!unknown)
        return kwm_out_of_memory();
    KWM_TRY(kwm_kit_array(kit, "work", kit->type, length, memset(unknown, -1, bytes), NULL));
    KWM_TRY(kwm_kit_array(kit, "done", KW_I32, made->places, NULL, NULL));
    return kwm_kit_array(kit, "counter", KW_I32, 1, NULL, NULL);
}

static kw_status make_arrays(kw_preconditioner *made, const kwm_ordering *ordering)
{
    kwm_kit *kit = &made->kit;
    const kw_matrix *matrix = made->matrix;
    __attribute__((cleanup(kwm_triangles_free))) kwm_triangles triangles = {0};
    KWM_TRY(kwm_split_triangles(&matrix->pattern, ordering, matrix->slice,
                                made->params.kind == KW_JACOBI, &triangles));
    const int64_t blocks = (int64_t)triangles.slots * matrix->slice;
    const int sets = made->params.kind == KW_CHOW_PATEL ? 2 : 1;
    made->factor_length = blocks * matrix->block * matrix->block;
    KWM_TRY(kwm_kit_array(kit, "factors", kit->type, sets * made->factor_length, NULL, NULL));
    KWM_TRY(kwm_kit_array(kit, "rows", KW_I32, ordering->places, ordering->rows, NULL));
    KWM_TRY(kwm_kit_array(kit, "bounds", KW_I32, ordering->levels + 3, ordering->bounds, NULL));
    KWM_TRY(kwm_kit_array(kit, "starts", KW_I32, 2 * (int64_t)triangles.slices + 1,
                          triangles.starts, NULL));
    KWM_TRY(kwm_kit_array(kit, "columns", KW_I32, blocks, triangles.columns, NULL));
    KWM_TRY(kwm_kit_array(kit, "origins", KW_I32, blocks, triangles.origins, NULL));
    KWM_TRY(kwm_kit_array(kit, "failures", KW_I32, FAILURE_KINDS, NULL, NULL));
    KWM_TRY(make_gates(made, ordering));
    return make_work(made);
}

static kw_status analyse(kw_preconditioner *made)
{
    const kwm_pattern *pattern = &made->matrix->pattern;
    __attribute__((cleanup(kwm_ordering_free))) kwm_ordering ordering = {0};
    KWM_FREED int32_t *levels = calloc((size_t)pattern->rows, sizeof *levels);
    int32_t count = 0;
    int alignment = 1;
    KWM_TRY(levels ? kwm_find_levels(pattern, made->params.kind, levels, &count)
                   : kwm_out_of_memory());
    made->info = (kw_preconditioner_info){.levels = count, .failed_row = -1};
    KWM_TRY(choose_schedule(made, &alignment));
    KWM_TRY(
        kwm_order_rows(pattern->rows, levels, count, alignment, made->matrix->slice, &ordering));
    made->places = ordering.places;
    KWM_TRY(plan_stages(made, &ordering));
    return make_arrays(made, &ordering);
}

/* A CPU runs a chunk best as one work item's loop. */
static int group_items(const kw_preconditioner *made)
{
    const kw_device_info *device = kw_context_device(made->kit.context);
    const uint64_t most = property_or_zero(device, "DEVICE_MAX_WORK_GROUP_SIZE");
    const uint64_t chunk = (uint64_t)CHUNK;
    return device->type == KW_DEVICE_CPU ? 1 : (int)(most && most < chunk ? most : chunk);
}

/* `numbers` ends with NULL. Their values come with each launch. */
static kw_status make_native(kw_preconditioner *made, const char *name, const char *const *arrays,
                             const char *const *numbers, const char *groups, kw_native **native)
{
    const kw_matrix *matrix = made->matrix;
    KWM_TRY(kwm_kit_native(&made->kit, &kwm_sparse_kernels_ilu, name, arrays, native));
    KWM_TRY(kw_native_define(*native, "BLOCK", kwm_digits_of(matrix->block).text));
    KWM_TRY(kw_native_define(*native, "SLICE", kwm_digits_of(matrix->slice).text));
    KWM_TRY(kw_native_define(*native, "CHUNK", kwm_digits_of(CHUNK).text));
    KWM_TRY(kw_native_define(*native, "ITEMS", kwm_digits_of(group_items(made)).text));
    KWM_TRY(kw_native_set_integer(*native, "slices", made->places / matrix->slice));
    for (; *numbers; numbers++)
        KWM_TRY(kw_native_set_integer(*native, *numbers, 0));
    KWM_TRY(kw_native_set_size(*native, made->places, 1, 1));
    return kw_native_set_geometry(*native, &(kw_geometry){.group = {"ITEMS"}, .groups = {groups}});
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PATTERN "rows", "starts", "columns", "factors"

static const char group_for_each_chunk[] = "(size_x + CHUNK - 1) / CHUNK";

/* Groups that wait stay until the work is done, so there need be no more than can run at once. */
static const char *resident_groups(const kw_preconditioner *made)
{
    return kw_context_device(made->kit.context)->type == KW_DEVICE_CPU
               ? "min((size_x + CHUNK - 1) / CHUNK, compute_units)"
               : "min((size_x + CHUNK - 1) / CHUNK, 4 * compute_units)";
}

static kw_status make_factor(kw_preconditioner *made)
{
    if (made->info.schedule == KW_SCHEDULE_WAITS && made->params.kind != KW_CHOW_PATEL)
        KWM_TRY(make_native(made, "factor_by_waits",
                            NAMES(PATTERN, "origins", "failures", "counter", "done"),
                            NAMES("stamp"), resident_groups(made), &made->factor));
    else
        KWM_TRY(make_native(made, "factor_by_levels",
                            NAMES(PATTERN, "origins", "failures", "bounds"),
                            NAMES("source", "target", "pass", "first", "count"),
                            group_for_each_chunk, &made->factor));
    KWM_TRY(kw_native_bind(made->factor, "given", made->matrix->given));
    return kw_native_prepare(made->factor);
}

static kw_status make_substitute(kw_preconditioner *made)
{
    if (made->info.schedule == KW_SCHEDULE_WAITS)
        KWM_TRY(make_native(made, "substitute_by_waits", NAMES(PATTERN, "work", "gates", "counter"),
                            NAMES("phase"), resident_groups(made), &made->substitute));
    else
        KWM_TRY(make_native(made, "substitute_by_levels", NAMES(PATTERN, "work", "gates", "bounds"),
                            NAMES("phase", "first", "count"), group_for_each_chunk,
                            &made->substitute));
    KWM_TRY(kw_native_set(made->substitute, "relaxation", made->params.relaxation));
    /* Any array of the right type will do for the build. */
    KWM_TRY(kw_native_bind(made->substitute, "input", kwm_kit_find(&made->kit, "work")));
    KWM_TRY(kw_native_bind(made->substitute, "output", kwm_kit_find(&made->kit, "work")));
    return kw_native_prepare(made->substitute);
}

static kw_status set_up(kw_preconditioner *made, kw_matrix *matrix,
                        const kw_preconditioner_params *params)
{
    kwm_kit_hold(&made->kit, made->matrix = matrix);
    KWM_TRY(take_params(made, params ? params : &(kw_preconditioner_params){0}));
    KWM_TRY(analyse(made));
    KWM_TRY(make_factor(made));
    return make_substitute(made);
}

kw_status kw_preconditioner_create(kw_matrix *matrix, const kw_preconditioner_params *params,
                                   kw_preconditioner **preconditioner)
{
    KWM_REQUIRE(preconditioner);
    *preconditioner = NULL;
    KWM_REQUIRE(matrix);
    kw_preconditioner *made = kwm_kit_create(matrix->kit.context, matrix->kit.type, sizeof *made);
    const kw_status status = made ? set_up(made, matrix, params) : kwm_out_of_memory();
    if (status)
        kw_preconditioner_destroy(made);
    else
        *preconditioner = made;
    return status;
}

void kw_preconditioner_destroy(kw_preconditioner *preconditioner)
{
    kwm_kit_destroy(preconditioner);
}

const kw_preconditioner_info *kw_preconditioner_describe(const kw_preconditioner *preconditioner)
{
    return preconditioner ? &preconditioner->info : NULL;
}
