/* Every check of a skeleton's arguments against each other. */
#include "skeleton/job.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static kw_status check_functions(const kw_skeleton *skeleton, kw_operation operation)
{
    if ((unsigned)operation >= KWM_OPERATION_COUNT)
        return kwi_fail(KW_ERROR_INPUT, "%d is no kw_operation", (int)operation);
    if (operation != KW_MAP && !skeleton->params.combine)
        return kwi_fail(KW_ERROR_INPUT,
                        "to reduce or scan, a skeleton needs a `combine`, such as \"a + b\"");
    if (operation != KW_MAP && kwm_has_radius(skeleton->params.radius))
        return kwi_fail(KW_ERROR_INPUT, "a skeleton with a radius can only map: reduce or scan its "
                                        "output with another");
    for (const kwm_argument *argument = skeleton->arguments;
         argument < skeleton->arguments + skeleton->count; argument++)
        if (!argument->field && !argument->has_value)
            return kwi_fail(KW_ERROR_INPUT, "the skeleton's argument '%s' has nothing bound or set",
                            argument->name);
        else if (argument->mark == KWM_OUTPUT && operation != KW_MAP)
            return kwi_fail(KW_ERROR_INPUT,
                            "only a map can set the output '%s': to reduce or scan "
                            "several values, make them a struct",
                            argument->name);
    if (skeleton->written.stride &&
        (operation != KW_MAP || kwm_has_radius(skeleton->params.radius)))
        return kwi_fail(KW_ERROR_INPUT,
                        "only the output of a map with no radius can have a stride");
    return KW_OK;
}

/* `real` follows its arrays. Where none has it, literals are double if anything else is. */
static kw_type choose_precision(const kwm_job *job)
{
    const kw_skeleton *skeleton = job->skeleton;
    const kw_type output = job->output ? kw_field_describe(job->output)->type : KW_F32;
    bool has_double = output == KW_F64;
    for (size_t i = 0; i < skeleton->count; i++) {
        const kw_type type = job->fields[i] ? kw_field_describe(job->fields[i])->type : KW_I32;
        if (skeleton->arguments[i].element.is_real && type <= KW_F64)
            return type;
        has_double |= type == KW_F64;
    }
    if (job->output && skeleton->type.is_real)
        return output == KW_F64 ? KW_F64 : KW_F32;
    for (size_t i = 0; i < KWM_TEXT_COUNT; i++)
        has_double |=
            i != KWM_SOURCE_PATH && skeleton->texts[i] && strstr(skeleton->texts[i], "double");
    return has_double ? KW_F64 : KW_F32;
}

static kwm_element choose_value(const kwm_job *job)
{
    const kw_skeleton *skeleton = job->skeleton;
    if (*skeleton->type.spelling)
        return kwm_element_resolve(skeleton->type, job->precision);
    if (job->operation == KW_MAP)
        return kwm_element_of(kw_field_describe(job->output)->type);
    if (*skeleton->natural.spelling)
        return kwm_element_resolve(skeleton->natural, job->precision);
    return skeleton->count ? kwm_element_resolve(skeleton->arguments[0].element, job->precision)
                           : kwm_element_of(job->precision);
}

/* `what` names it in messages. */
static kw_status count_elements(const kw_field *field, kwm_element element, const char *what,
                                int64_t *count)
{
    const kw_field_info *info = kw_field_describe(field);
    const int64_t bytes = info->cells * (int64_t)kw_type_size(info->type);
    if (info->type == KW_F16 && !element.is_struct)
        return kwi_fail(KW_ERROR_INPUT, "%s holds f16, which only cell functions can load", what);
    if (!element.is_struct && info->type != element.type)
        return kwi_fail(KW_ERROR_INPUT, "%s is declared %s, but its array holds %s", what,
                        element.spelling, kw_type_name(info->type));
    if (info->components > 1 || (info->grid && element.size != kw_type_size(info->type)))
        return kwi_fail(KW_ERROR_INPUT,
                        "%s is a field of a grid, which must hold one number a cell: keep structs "
                        "in an array",
                        what);
    if (bytes % (int64_t)element.size)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s has %" PRId64 " bytes, which is no whole number of %s, of %zu each",
                        what, bytes, element.spelling, element.size);
    *count = bytes / (int64_t)element.size;
    return KW_OK;
}

/* Who has given the job its length. */
typedef struct origin {
    char text[KWM_MAX_NAME + 2];
} origin;

static kw_status take_length(kwm_job *job, kw_grid *grid, int64_t count, const char *what,
                             origin *first)
{
    if (*first->text && count != job->length)
        return kwi_fail(KW_ERROR_INPUT, "%s has %" PRId64 " elements, but %s has %" PRId64, what,
                        count, first->text, job->length);
    if (grid && job->grid && grid != job->grid)
        return kwi_fail(KW_ERROR_INPUT, "%s lies on another grid than the other fields", what);
    if (!*first->text)
        snprintf(first->text, sizeof first->text, "%s", what);
    job->length = count;
    job->grid = grid ? grid : job->grid;
    return KW_OK;
}

/* Makes `count` the number of elements that the stride takes, and gives the stride its slot. */
static kw_status take_stride(kwm_job *job, kwm_stride taken, const kw_field *field,
                             const char *what, int slot, int64_t *count)
{
    if (!taken.stride)
        return KW_OK;
    if (kwm_is_on_grid(field))
        return kwi_fail(KW_ERROR_INPUT, "%s has a stride, so it takes a flat array", what);
    if (slot == KW_STRIDE_SLOTS)
        return kwi_fail(KW_ERROR_INPUT, "at most %d arguments can have a stride",
                        KW_STRIDE_SLOTS - 1);
    const int64_t apart = llabs(taken.stride);
    *count = *count > taken.first ? kwi_divide_up(*count - taken.first, apart) : 0;
    job->pass.firsts[slot] = taken.first + (taken.stride < 0 ? (*count - 1) * apart : 0);
    job->pass.strides[slot] = taken.stride;
    return KW_OK;
}

static kw_status check_sharing(const kwm_job *job, size_t index, const char *what)
{
    const kw_skeleton *skeleton = job->skeleton;
    const kwm_argument *argument = &skeleton->arguments[index];
    const bool reads_own_element =
        argument->mark == KWM_UNMARKED && !argument->is_whole &&
        (!kwm_has_radius(job->radius) || (skeleton->params.is_red_black && !index)) &&
        memcmp(&argument->taken, &skeleton->written, sizeof argument->taken) == 0;
    bool is_written =
        argument->field == job->output &&
        !(reads_own_element && (job->operation == KW_MAP || job->operation >= KW_SCAN));
    for (size_t i = 0; i < skeleton->count; i++)
        is_written |=
            i != index && kwm_is_further_output(job, i) && job->fields[i] == argument->field;
    return is_written ? kwi_fail(KW_ERROR_INPUT,
                                 "%s is also the output, so its elements would change while others "
                                 "read them: use another array",
                                 what)
                      : KW_OK;
}

/* What the arguments have told so far. */
typedef struct lengths {
    origin first;
    int strides;
    int64_t along[2]; /* of those that are marked so, or -1 */
} lengths;

static kw_status take_argument(kwm_job *job, size_t index, lengths *seen)
{
    const kwm_argument *argument = &job->skeleton->arguments[index];
    origin what;
    int64_t count = 0;
    snprintf(what.text, sizeof what.text, "'%s'", argument->name);
    KWI_TRY(count_elements(argument->field, kwm_element_resolve(argument->element, job->precision),
                           what.text, &count));
    KWI_TRY(check_sharing(job, index, what.text));
    seen->strides += argument->taken.stride != 0;
    KWI_TRY(take_stride(job, argument->taken, argument->field, what.text, seen->strides, &count));
    job->is_plain &= argument->mark == KWM_UNMARKED && !argument->taken.stride;
    kw_grid *grid = kw_field_describe(argument->field)->grid;
    if (argument->mark == KWM_OUTPUT || (argument->mark == KWM_UNMARKED && !argument->is_whole)) {
        job->is_all_on_grid &= grid != NULL;
        return take_length(job, grid, count, what.text, &seen->first);
    }
    if (grid)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s is %s, so it takes a flat array, and no field of a grid", what.text,
                        argument->is_whole ? "a pointer" : "marked to run along an axis");
    if (argument->is_whole)
        return KW_OK;
    int64_t *along = &seen->along[argument->mark];
    if (*along >= 0 && *along != count)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s has %" PRId64 " elements, but another with its mark has %" PRId64,
                        what.text, count, *along);
    *along = count;
    return KW_OK;
}

static kw_status take_shape(kwm_job *job, const int64_t along[2])
{
    const kw_skeleton *skeleton = job->skeleton;
    const kw_layout *layout = job->grid ? kw_grid_layout(job->grid) : NULL;
    const bool has_pairs = along[0] >= 0 && along[1] >= 0;
    const int64_t natural[] = {has_pairs ? along[0] : job->length, has_pairs ? along[1] : 1, 1};
    const int64_t *size = layout ? layout->size : skeleton->has_shape ? skeleton->shape : natural;
    if (skeleton->has_shape && memcmp(size, skeleton->shape, sizeof natural) != 0)
        return kwi_fail(KW_ERROR_INPUT, "the skeleton's shape is not that of its fields' grid");
    for (int axis = 0; axis < 2; axis++)
        if (along[axis] >= 0 && along[axis] != size[axis])
            return kwi_fail(KW_ERROR_INPUT,
                            "the elements have %" PRId64
                            " %s, but the arguments marked %s have %" PRId64 " values",
                            size[axis], axis ? "rows" : "columns",
                            axis ? "KW_VERTICAL" : "KW_HORIZONTAL", along[axis]);
    memcpy(job->pass.size, size, sizeof natural);
    job->pass.count = job->length;
    job->pass.lines = job->pass.step = 1;
    if (layout) {
        job->is_split = memcmp(layout->own.count, size, sizeof natural) != 0;
        job->pass.origin = layout->origin;
        job->pass.stride_y = layout->stride[1];
        job->pass.stride_z = layout->stride[2];
    }
    job->results = job->operation == KW_REDUCE           ? 1
                   : job->operation == KW_REDUCE_ROWS    ? size[1] * size[2]
                   : job->operation == KW_REDUCE_COLUMNS ? size[0]
                                                         : job->length;
    return KW_OK;
}

static kw_status take_lengths(kwm_job *job)
{
    const kw_skeleton *skeleton = job->skeleton;
    const int64_t *shape = skeleton->shape;
    lengths seen = {.along = {-1, -1}};
    if (skeleton->has_shape)
        KWI_TRY(take_length(job, NULL, shape[0] * shape[1] * shape[2], "the shape", &seen.first));
    for (size_t i = 0; i < skeleton->count; i++)
        KWI_TRY(job->fields[i] ? take_argument(job, i, &seen) : KW_OK);
    if (seen.along[0] >= 0 && seen.along[1] >= 0 && !skeleton->has_shape && !job->grid)
        KWI_TRY(take_length(job, NULL, seen.along[0] * seen.along[1], "the table of pairs",
                            &seen.first));
    int64_t room = 1;
    KWI_TRY(job->output ? count_elements(job->output, job->value, "the output", &room) : KW_OK);
    KWI_TRY(take_stride(job, skeleton->written, job->output, "the output", 0, &room));
    const bool reduces = job->operation >= KW_REDUCE && job->operation <= KW_REDUCE_COLUMNS;
    if (!reduces)
        KWI_TRY(take_length(job, kw_field_describe(job->output)->grid, room, "the output",
                            &seen.first));
    if (!*seen.first.text)
        return kwi_fail(KW_ERROR_INPUT, "no argument is element-wise, so there is no length: give "
                                        "one by kw_skeleton_set_shape");
    KWI_TRY(take_shape(job, seen.along));
    if (reduces && (room != job->results || kwm_is_on_grid(job->output)))
        return kwi_fail(KW_ERROR_INPUT,
                        "the output must be a flat array of %" PRId64 " %s, but it has %" PRId64,
                        job->results, job->value.spelling, room);
    return KW_OK;
}

/* Reducing by columns keeps a sixteenth of the elements in memory, and all pairs may be too many.
 */
static void transpose_pairs(kwm_job *job)
{
    bool is_possible =
        job->operation == KW_REDUCE_COLUMNS && !job->is_plain && job->pass.size[2] == 1;
    for (size_t i = 0; i < job->skeleton->count; i++)
        is_possible &= !kwm_is_element_wise(job, i);
    if (!is_possible)
        return;
    job->pass.size[0] = job->pass.size[1];
    job->pass.size[1] = job->results;
    job->operation = KW_REDUCE_ROWS;
    job->is_transposed = true;
}

kw_status kwm_job_make(kwm_job *job, kw_skeleton *skeleton, kw_operation operation,
                       kw_field *output)
{
    KWI_REQUIRE(skeleton);
    KWI_TRY(check_functions(skeleton, operation));
    if (output && kw_field_describe(output)->context != skeleton->context)
        return kwi_fail(KW_ERROR_INPUT, "the output belongs to another context than the skeleton");
    *job =
        (kwm_job){skeleton, operation, .output = output, .is_all_on_grid = true,
                  .is_plain = !skeleton->written.stride && skeleton->params.edge != KW_EDGE_KEEP};
    memcpy(job->radius, skeleton->params.radius, sizeof job->radius);
    for (size_t i = 0; i < skeleton->count; i++)
        job->fields[i] = skeleton->arguments[i].field;
    job->precision = choose_precision(job);
    job->value = choose_value(job);
    KWI_TRY(take_lengths(job));
    job->is_all_on_grid &= job->grid != NULL;
    transpose_pairs(job);
    return KW_OK;
}

kw_status kwm_job_enqueue(const kwm_job *job)
{
    if (!job->results)
        return KW_OK;
    return (job->operation == KW_MAP    ? kwm_map
            : job->operation >= KW_SCAN ? kwm_scan
                                        : kwm_reduce)(job);
}
