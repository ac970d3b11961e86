/* The public calls on points. They put the matrix of weights.c on the device in both orders, and
 * launch the ordinary cell functions of points.kw, so a step records them as any others. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/text.h"
#include "base/type.h"
#include "points/weights.h"

extern const kw_source kwm_points_points;

enum { INJECT, SAMPLE, DIRECTIONS };
enum { STARTS, COLUMNS, WEIGHTS, PARTS };

struct kw_points {
    kw_context *context;
    kw_type type;  /* of the values */
    int64_t width; /* of a row of values */
    int every, components;
    kw_cells *cells; /* those that have a weight, in order */
    kw_grid *line;   /* a cell for each point */
    kw_field *matrices[DIRECTIONS][PARTS], *collected;
    kw_kernel *collect;
    /* A recorded launch counts steps only while its kernel's `step` is unset, and any other launch
     * needs that set. So there is a kernel for each, by whether it is recorded. */
    kw_kernel *kernels[DIRECTIONS][2];
};

static void destroy(void *object)
{
    kw_points *points = object;
    kw_context_detach(points->context, points);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        kw_kernel_destroy(points->kernels[direction][false]);
        kw_kernel_destroy(points->kernels[direction][true]);
        for (int part = 0; part < PARTS; part++)
            kw_field_disown(points->matrices[direction][part]);
    }
    kw_kernel_destroy(points->collect);
    kw_field_disown(points->collected);
    kw_cells_destroy(points->cells);
    kw_grid_destroy(points->line);
    free(points);
}

void kw_points_destroy(kw_points *points)
{
    if (points)
        destroy(points);
}

/* ---- The matrix ---- */

static int compare_by_cell(const void *first, const void *second)
{
    const kwm_weight *a = first, *b = second;
    return a->cell != b->cell ? (a->cell > b->cell) - (a->cell < b->cell) : a->order - b->order;
}

static kw_status upload(const kw_points *points, kw_type type, size_t length, const void *values,
                        kw_field **array)
{
    KWI_TRY(kw_array_create(points->context,
                            &(kw_array_params){type, (int64_t)length, "weights of points"}, array));
    return values ? kw_field_write(*array, values) : KW_OK;
}

/* `list` is sorted by cell, and each `cell` has become a place among the cells that have a weight.
 */
static kw_status upload_matrix(kw_points *points, int direction, const kwm_weight *list,
                               size_t count, size_t rows)
{
    const size_t size = kw_type_size(points->type);
    KWI_FREED int32_t *starts = calloc(rows + 1, sizeof *starts);
    KWI_FREED int32_t *columns = calloc(count + 1, sizeof *columns);
    KWI_FREED char *weights = calloc(count + 1, size);
    if (!starts || !columns || !weights)
        return kwi_out_of_memory();
    for (size_t i = 0; i < count; i++) {
        const size_t at = direction == INJECT ? i : (size_t)list[i].order;
        starts[1 + (direction == INJECT ? list[i].cell : list[i].point)]++;
        columns[at] = direction == INJECT ? list[i].point : (int32_t)list[i].cell;
        KWI_TRY(kw_type_convert(KW_F64, &list[i].weight, points->type, weights + at * size, 1));
    }
    for (size_t row = 0; row < rows; row++)
        starts[row + 1] += starts[row];
    KWI_TRY(upload(points, KW_I32, rows + 1, starts, &points->matrices[direction][STARTS]));
    KWI_TRY(upload(points, KW_I32, count, columns, &points->matrices[direction][COLUMNS]));
    return upload(points, points->type, count, weights, &points->matrices[direction][WEIGHTS]);
}

static kw_status make_matrices(kw_points *points, kw_field *field, const kw_points_params *params)
{
    kw_grid *grid = kw_field_describe(field)->grid;
    const kw_layout *layout = kw_grid_layout(grid);
    KWI_FREED kwm_weight *list = NULL;
    size_t count = 0, cells = 0;
    KWI_TRY(kwm_find_weights(field, params, &list, &count));
    qsort(list, count, sizeof *list, compare_by_cell);
    KWI_FREED int64_t *coordinates = calloc(count + 1, 3 * sizeof *coordinates);
    if (!coordinates)
        return kwi_out_of_memory();
    int64_t *next = coordinates, latest = -1;
    for (size_t i = 0; i < count; i++) {
        int64_t rest = list[i].cell;
        const bool is_new = rest != latest;
        latest = rest;
        for (int axis = 0; is_new && axis < layout->axes; rest /= layout->size[axis++])
            *next++ = rest % layout->size[axis];
        cells += is_new;
        list[i].cell = (int64_t)cells - 1;
    }
    KWI_TRY(kw_cells_create(grid, coordinates, cells, &points->cells));
    KWI_TRY(
        upload(points, points->type, cells * (size_t)points->components, NULL, &points->collected));
    KWI_TRY(upload_matrix(points, INJECT, list, count, cells));
    return upload_matrix(points, SAMPLE, list, count, params->count);
}

/* ---- The kernels ---- */

/* With a `field` it runs on that field's cells, and else on the points. */
static kw_status make_kernel(const kw_points *points, const char *name, kw_field *field,
                             kw_field *factor, kw_kernel **kernel)
{
    char whole_name[32];
    kwi_format(whole_name, sizeof whole_name, "points_%s%s", name, factor ? "_scaled" : "");
    KWI_TRY(kw_kernel_create(points->context, &kwm_points_points, whole_name, kernel));
    kw_kernel_set_tuning(*kernel, false);
    KWI_TRY(kw_kernel_set_precision(*kernel, points->type));
    KWI_TRY(kw_kernel_set_integer(*kernel, "n", points->components));
    if (factor)
        KWI_TRY(kw_kernel_bind_level(*kernel, "factor", factor, 0));
    KWI_TRY(field ? kw_kernel_bind_level(*kernel, "u", field, 0)
                  : kw_kernel_bind(*kernel, "collected", points->collected));
    return field ? kw_kernel_set_cells(*kernel, points->cells)
                 : kw_kernel_set_grid(*kernel, points->line);
}

static kw_status make_kernels(kw_points *points, kw_field *field, kw_field *factor)
{
    static const char *const parts[] = {"starts", "columns", "weights"};
    for (int is_recorded = 0; is_recorded < 2; is_recorded++) {
        KWI_TRY(
            make_kernel(points, "inject", field, factor, &points->kernels[INJECT][is_recorded]));
        KWI_TRY(make_kernel(points, "sample", NULL, NULL, &points->kernels[SAMPLE][is_recorded]));
        for (int direction = 0; direction < DIRECTIONS; direction++)
            for (int part = 0; part < PARTS; part++)
                KWI_TRY(kw_kernel_bind(points->kernels[direction][is_recorded], parts[part],
                                       points->matrices[direction][part]));
    }
    KWI_TRY(make_kernel(points, "collect", field, factor, &points->collect));
    return kw_kernel_bind(points->collect, "collected", points->collected);
}

static kw_status check_params(const kw_field_info *info, const kw_points_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_points_params");
    KWI_TRY(kw_context_refuse_recording(info->context, "kw_points_create"));
    if (!info->grid || !kwi_type_is_floating(info->type))
        return kwi_fail(KW_ERROR_INPUT, "points need a field of a floating type, which '%s' is not",
                        info->name);
    if (!params->coordinates || !params->count || params->count > INT32_MAX)
        return kwi_fail(KW_ERROR_INPUT, "there must be from 1 to %d points", INT32_MAX);
    if ((unsigned)params->interpolation > KW_SINC || params->every < 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "kw_points_params has no kw_interpolation, or a negative every");
    const kw_field_info *factor = params->factor ? kw_field_describe(params->factor) : NULL;
    if (factor && (factor == info || factor->grid != info->grid || factor->components != 1))
        return kwi_fail(
            KW_ERROR_INPUT,
            "the factor '%s' must be another field on the grid of '%s', with one component",
            factor->name, info->name);
    return KW_OK;
}

static kw_status set_up(kw_points *points, kw_field *field, const kw_points_params *params)
{
    KWI_TRY(kw_context_attach(points->context, points, destroy));
    KWI_TRY(make_matrices(points, field, params));
    KWI_TRY(kw_grid_create(points->context,
                           &(kw_grid_params){{(int64_t)params->count}, .split = {1, 1, 1}},
                           &points->line));
    return make_kernels(points, field, params->factor);
}

kw_status kw_points_create(kw_field *field, const kw_points_params *params, kw_points **points)
{
    KWI_REQUIRE(points);
    *points = NULL;
    KWI_REQUIRE(field);
    KWI_REQUIRE(params);
    const kw_field_info *info = kw_field_describe(field);
    KWI_TRY(check_params(info, params));
    kw_points *made = malloc(sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    *made = (kw_points){info->context, info->type == KW_F64 ? KW_F64 : KW_F32,
                        (int64_t)params->count * info->components, KWI_MAX(params->every, 1),
                        info->components};
    const kw_status status = kw_context_agree(info->context, set_up(made, field, params));
    if (status)
        destroy(made);
    *points = status ? NULL : made;
    return status;
}

/* ---- Running ---- */

static kw_status run(kw_points *points, int direction, kw_field *values, int row)
{
    KWI_REQUIRE(points);
    KWI_REQUIRE(values);
    const kw_field_info *info = kw_field_describe(values);
    const bool is_recorded = kw_context_recording(points->context);
    const int64_t rows = KWI_MIN(info->cells / points->width, INT32_MAX);
    if (info->grid || info->type != points->type || info->cells % points->width)
        return kwi_fail(KW_ERROR_INPUT,
                        "'%s' must be an array of %s, with rows of %" PRId64 " values", info->name,
                        kw_type_name(points->type), points->width);
    if (row == KW_ROW_OF_STEP && !is_recorded)
        return kwi_fail(KW_ERROR_INPUT,
                        "KW_ROW_OF_STEP belongs between kw_step_begin and kw_step_end");
    if (row < KW_ROW_OF_STEP || row >= rows)
        return kwi_fail(KW_ERROR_INPUT, "'%s' has %" PRId64 " rows, and so no row %d", info->name,
                        rows, row);
    kw_kernel *kernel = points->kernels[direction][is_recorded];
    KWI_TRY(kw_kernel_bind(kernel, "values", values));
    KWI_TRY(is_recorded ? KW_OK : kw_kernel_set_integer(kernel, "step", 0));
    KWI_TRY(kw_kernel_set_integer(kernel, "every", points->every));
    KWI_TRY(kw_kernel_set_integer(kernel, "row", row));
    KWI_TRY(kw_kernel_set_integer(kernel, "rows", rows));
    KWI_TRY(kw_kernel_set_integer(kernel, "width", points->width));
    if (direction == SAMPLE)
        KWI_TRY(kw_kernel_run(points->collect));
    return kw_kernel_run(kernel);
}

kw_status kw_points_inject(kw_points *points, kw_field *values, int row)
{
    return run(points, INJECT, values, row);
}

kw_status kw_points_sample(kw_points *points, kw_field *values, int row)
{
    return run(points, SAMPLE, values, row);
}
