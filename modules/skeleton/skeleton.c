/* Making a skeleton, and giving it its arguments. */
#include "skeleton/skeleton.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "skeleton/stage.h"

enum { MAX_RADIUS = 1 << 20 };

static kw_status copy_text(kw_skeleton *skeleton, kwm_text which, const char **text, size_t size)
{
    if (!*text)
        return KW_OK;
    *text = skeleton->texts[which] = size ? strndup(*text, size) : strdup(*text);
    return *text ? KW_OK : kwi_out_of_memory();
}

static kw_status copy_params(kw_skeleton *skeleton)
{
    kw_skeleton_params *params = &skeleton->params;
    const char **const texts[] = {&params->arguments, &params->type,  &params->map,
                                  &params->combine,   &params->start, &params->padding};
    for (kwm_text which = KWM_ARGUMENTS; which <= KWM_PADDING; which++)
        KWI_TRY(copy_text(skeleton, which, texts[which], 0));
    if (!params->source)
        return KW_OK;
    KWI_TRY(kwi_source_check_includable(params->source));
    kw_source *source = &skeleton->source;
    *source = *params->source;
    params->source = source;
    source->path = source->path ? source->path : "the source";
    KWI_TRY(copy_text(skeleton, KWM_SOURCE_PATH, &source->path, 0));
    KWI_TRY(copy_text(skeleton, KWM_SOURCE_TEXT, &source->text, source->size));
    source->size = 0;
    return KW_OK;
}

static kw_status check_overlap(const kw_skeleton_params *params)
{
    for (int axis = 0; axis < 3; axis++)
        if (params->radius[axis] < 0 || params->radius[axis] > MAX_RADIUS)
            return kwi_fail(KW_ERROR_INPUT, "a radius lies from 0 to %d, and cannot be %d",
                            MAX_RADIUS, params->radius[axis]);
    const kw_edge edge = params->edge;
    if (edge && edge != KW_EDGE_PERIODIC && edge != KW_EDGE_CLAMP && edge != KW_EDGE_ZERO &&
        edge != KW_EDGE_KEEP)
        return kwi_fail(KW_ERROR_INPUT,
                        "a skeleton's edge is periodic, clamp, zero or keep; for another, "
                        "set it on a field, and leave the skeleton's at its default");
    if (params->padding && edge && edge != KW_EDGE_ZERO)
        return kwi_fail(KW_ERROR_INPUT, "only the edge zero has a padding: drop one");
    if (params->is_red_black && (params->is_separable || !kwm_has_radius(params->radius)))
        return kwi_fail(KW_ERROR_INPUT, "a red-black overlap needs a radius, and is not separable");
    return KW_OK;
}

static kw_status make_holder(kw_skeleton *skeleton)
{
    char text[32 * KW_MAX_SKELETON_ARGUMENTS + 64] = "KW_CELL void skeleton(kw_cell c";
    for (size_t i = 0, used = strlen(text); i <= skeleton->count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used,
                                 i < skeleton->count ? ", KW_IN int *kw_argument_%zu" : ") {}", i);
    return kw_kernel_create(skeleton->context, &(kw_source){"skeleton", text}, "skeleton",
                            &skeleton->holder);
}

static void destroy_attached(void *skeleton)
{
    kw_skeleton_destroy(skeleton);
}

kw_status kw_skeleton_create(kw_context *context, const kw_skeleton_params *params,
                             kw_skeleton **skeleton)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(skeleton);
    *skeleton = NULL;
    params = params ? params : &(kw_skeleton_params){0};
    KWI_CHECK_RESERVED(params, "kw_skeleton_params");
    KWI_TRY(check_overlap(params));
    __attribute__((cleanup(kwm_skeleton_drop))) kw_skeleton *made = calloc(1, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    made->context = context;
    made->params = *params;
    KWI_TRY(copy_params(made));
    KWI_TRY(kwm_skeleton_declare(made));
    KWI_TRY(make_holder(made));
    KWI_TRY(kw_context_attach(context, made, destroy_attached));
    *skeleton = made;
    made = NULL;
    return KW_OK;
}

void kw_skeleton_destroy(kw_skeleton *skeleton)
{
    if (!skeleton)
        return;
    kw_context_detach(skeleton->context, skeleton);
    if (skeleton->on_host)
        kw_context_destroy(skeleton->on_host->context);
    kwm_stages_destroy(skeleton->stages);
    kw_kernel_destroy(skeleton->holder);
    for (size_t i = 0; i < KWM_SCRATCH_COUNT; i++)
        kw_field_disown(skeleton->scratch[i]);
    for (size_t i = 0; i < KWM_TEXT_COUNT; i++)
        free(skeleton->texts[i]);
    free(skeleton);
}

void kwm_skeleton_drop(kw_skeleton **skeleton)
{
    kw_skeleton_destroy(*skeleton);
}

static kw_status find_argument(kw_skeleton *skeleton, const char *name, kwm_argument **argument)
{
    KWI_REQUIRE(skeleton);
    KWI_REQUIRE(name);
    for (*argument = skeleton->arguments; *argument < skeleton->arguments + skeleton->count;
         ++*argument)
        if (strcmp((*argument)->name, name) == 0)
            return KW_OK;
    return kwi_fail(KW_ERROR_INPUT, "the skeleton has no argument '%s', only: %s", name,
                    skeleton->params.arguments ? skeleton->params.arguments : "x");
}

static kw_status hold(kw_skeleton *skeleton, kwm_argument *argument, kw_field *field)
{
    if (field && kw_field_describe(field)->context != skeleton->context)
        return kwi_fail(KW_ERROR_INPUT, "'%s' was given an array of another context",
                        argument->name);
    KWI_TRY(kw_kernel_bind(skeleton->holder, kwm_argument_name(argument - skeleton->arguments).text,
                           field));
    argument->field = field;
    argument->has_value = false;
    return KW_OK;
}

kw_status kw_skeleton_bind(kw_skeleton *skeleton, const char *name, kw_field *field)
{
    kwm_argument *argument = NULL;
    KWI_TRY(find_argument(skeleton, name, &argument));
    return hold(skeleton, argument, field);
}

static kw_status set_number(kw_skeleton *skeleton, const char *name, bool is_integer, double real,
                            int64_t integer)
{
    kwm_argument *argument = NULL;
    KWI_TRY(find_argument(skeleton, name, &argument));
    const kwm_element *element = &argument->element;
    if (argument->mark <= KWM_VERTICAL)
        return kwi_fail(KW_ERROR_INPUT, "'%s' is marked to run along an axis: bind an array to it",
                        name);
    if (argument->is_whole || element->is_struct)
        return kwi_fail(KW_ERROR_INPUT, "'%s' is no number, but %s%s: bind an array to it", name,
                        argument->is_whole ? "a pointer to " : "", element->spelling);
    int64_t room = 0;
    if (!element->is_real &&
        kw_type_convert(is_integer ? KW_I64 : KW_F64, is_integer ? (void *)&integer : (void *)&real,
                        element->type, &room, 1))
        return kwi_fail(KW_ERROR_INPUT, "'%s' is %s, and %s", name, element->spelling,
                        kw_last_error());
    KWI_TRY(argument->field ? hold(skeleton, argument, NULL) : KW_OK);
    argument->has_value = true;
    argument->is_integer = is_integer;
    argument->real = real;
    argument->integer = integer;
    argument->set_in = kw_context_recording(skeleton->context);
    return kwm_stages_pass_scalar(skeleton, (size_t)(argument - skeleton->arguments));
}

kw_status kw_skeleton_set(kw_skeleton *skeleton, const char *name, double value)
{
    return set_number(skeleton, name, false, value, 0);
}

kw_status kw_skeleton_set_integer(kw_skeleton *skeleton, const char *name, int64_t value)
{
    return set_number(skeleton, name, true, 0, value);
}

kw_status kw_skeleton_set_stride(kw_skeleton *skeleton, const char *name, int64_t stride,
                                 int64_t first)
{
    KWI_REQUIRE(skeleton);
    kwm_argument *argument = NULL;
    KWI_TRY(name ? find_argument(skeleton, name, &argument) : KW_OK);
    if (argument && argument->is_whole)
        return kwi_fail(KW_ERROR_INPUT, "'%s' is a pointer, so it can have no stride", name);
    if (!stride || stride < -INT32_MAX || stride > INT32_MAX || first < 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "a stride is not 0 and is at most %d in size, and its first "
                        "element is numbered from 0",
                        INT32_MAX);
    *(argument ? &argument->taken : &skeleton->written) =
        stride == 1 && !first ? (kwm_stride){0} : (kwm_stride){stride, first};
    return KW_OK;
}

kw_status kw_skeleton_set_shape(kw_skeleton *skeleton, int64_t x, int64_t y, int64_t z)
{
    KWI_REQUIRE(skeleton);
    const double most = 0x1p50;
    if (x < 0 || y < 0 || z < 0 || ((double)x + 1) * ((double)y + 1) * ((double)z + 1) > 8 * most)
        return kwi_fail(KW_ERROR_INPUT, "a shape is three lengths from 0 up, with 1 for an unused "
                                        "axis, and has at most 2^50 elements");
    memcpy(skeleton->shape, (const int64_t[]){x, y, z}, sizeof skeleton->shape);
    skeleton->has_shape = true;
    return KW_OK;
}

void kw_skeleton_set_tuning(kw_skeleton *skeleton, bool tuning)
{
    if (skeleton)
        skeleton->is_untuned = !tuning;
}
