/* From the texts of the arguments and the type to what they declare. */
#include <stdio.h>
#include <string.h>

#include "skeleton/text.h"
#include "skeleton/value.h"

static kw_status check_name(const kw_skeleton *skeleton, const char *name)
{
    if (!strcmp(name, "i") || !strcmp(name, "ix") || !strcmp(name, "iy") || !strcmp(name, "iz") ||
        !strncmp(name, "kw_", 3))
        return kwi_fail(KW_ERROR_INPUT,
                        "an argument cannot be called '%s': i, ix, iy and iz are the element's "
                        "place, and names that start with kw_ are ours",
                        name);
    if (!strcmp(name, "c") && kwm_skeleton_draws(skeleton))
        return kwi_fail(KW_ERROR_INPUT, "in a map that draws random numbers, 'c' is the element's "
                                        "cell: give the argument another name");
    for (size_t i = 0; i < skeleton->count; i++)
        if (strcmp(skeleton->arguments[i].name, name) == 0)
            return kwi_fail(KW_ERROR_INPUT, "two arguments are called '%s'", name);
    return KW_OK;
}

bool kwm_skeleton_draws(const kw_skeleton *skeleton)
{
    const char *map = skeleton->params.map;
    return map && (kwm_has_word(map, "kw_uniform") || kwm_has_word(map, "kw_normal"));
}

/* Steps over the mark, if the text starts with one. */
static kwm_mark read_mark(const char **text)
{
    static const char *const marks[] = {"KW_HORIZONTAL", "KW_VERTICAL", "KW_OUT"};
    const char *word = *text + strspn(*text, " \t\r\n");
    const size_t length = strcspn(word, " \t\r\n");
    kwm_mark mark = 0;
    while (mark < KWM_UNMARKED &&
           (strlen(marks[mark]) != length || strncmp(word, marks[mark], length) != 0))
        mark++;
    *text = mark < KWM_UNMARKED ? word + length : *text;
    return mark;
}

static kw_status read_arguments(kw_skeleton *skeleton, const char *text)
{
    if (!text[strspn(text, " \t\r\n")])
        return KW_OK;
    for (size_t length = 0; text; text = text[length] ? text + length + 1 : NULL) {
        if (skeleton->count == KW_MAX_SKELETON_ARGUMENTS)
            return kwi_fail(KW_ERROR_INPUT, "a skeleton has at most %d arguments",
                            KW_MAX_SKELETON_ARGUMENTS);
        kwm_argument *argument = &skeleton->arguments[skeleton->count];
        argument->mark = read_mark(&text);
        length = strcspn(text, ",");
        KWI_TRY(kwm_element_read(text, length, &argument->element, argument->name,
                                 &argument->is_whole));
        KWI_TRY(check_name(skeleton, argument->name));
        if (argument->mark != KWM_UNMARKED && argument->is_whole != (argument->mark == KWM_OUTPUT))
            return kwi_fail(KW_ERROR_INPUT,
                            "'%s' cannot have its mark: write 'KW_OUT float *s' as a "
                            "pointer, and 'KW_VERTICAL float v' as none",
                            argument->name);
        skeleton->count++;
    }
    return KW_OK;
}

typedef struct probe {
    kwm_page page;
    kw_native *native;
    kw_field *sizes;
} probe;

static void free_probe(probe *state)
{
    kwm_page_free(&state->page);
    kw_native_destroy(state->native);
    kw_field_destroy(state->sizes);
}

static kwm_element *element_at(kw_skeleton *skeleton, size_t index)
{
    return index < skeleton->count ? &skeleton->arguments[index].element : &skeleton->type;
}

/* There is no compiler here, so the device's own tells the size of each struct. */
static kw_status ask_device(kw_skeleton *skeleton, int32_t *sizes)
{
    __attribute__((cleanup(free_probe))) probe state = {0};
    KWI_TRY(kwm_page_start(&state.page, skeleton));
    FILE *out = state.page.out;
    fputs("KW_KERNEL void skeleton_sizes(KW_OUT int32_t *kw_sizes)\n{\n", out);
    for (size_t i = 0; i <= skeleton->count; i++)
        if (element_at(skeleton, i)->is_struct)
            fprintf(out, "#line 1 \"%s\"\nkw_sizes[%zu] = sizeof(%s);\n",
                    i < skeleton->count && skeleton->params.arguments ? "the arguments"
                                                                      : "the type",
                    i, element_at(skeleton, i)->spelling);
    fputs("}\n", out);
    KWI_TRY(kwm_page_finish(&state.page, skeleton, NULL));
    KWI_TRY(kw_native_create(skeleton->context, &state.page.source, "skeleton_sizes", NULL,
                             &state.native));
    const kw_array_params shape = {KW_I32, (int64_t)skeleton->count + 1};
    KWI_TRY(kw_array_create(skeleton->context, &shape, &state.sizes));
    KWI_TRY(kw_native_set_geometry(state.native, &(kw_native_geometry){.group = {"1"}}));
    KWI_TRY(kw_native_bind(state.native, "kw_sizes", state.sizes));
    KWI_TRY(kw_native_run(state.native));
    return kw_field_read(state.sizes, sizes);
}

static kw_status measure_structs(kw_skeleton *skeleton)
{
    int32_t sizes[KW_MAX_SKELETON_ARGUMENTS + 1] = {0};
    for (size_t i = 0; i <= skeleton->count; i++) {
        kwm_element *element = element_at(skeleton, i);
        if (!element->is_struct)
            continue;
        if (!skeleton->params.source)
            return kwi_fail(KW_ERROR_INPUT,
                            "unknown type '%s': use a number's type such as float or int64_t, or "
                            "define it in the skeleton's source",
                            element->spelling);
        KWI_TRY(sizes[i] ? KW_OK : ask_device(skeleton, sizes));
        if (sizes[i] < 1 || sizes[i] > KW_MAX_ELEMENT_BYTES)
            return kwi_fail(KW_ERROR_INPUT, "'%s' has %d bytes, and an element may have 1 to %d",
                            element->spelling, sizes[i], KW_MAX_ELEMENT_BYTES);
        element->size = (size_t)sizes[i];
        element->type = sizes[i] % 4 ? KW_U8 : KW_U32;
    }
    return KW_OK;
}

kw_status kwm_skeleton_declare(kw_skeleton *skeleton)
{
    const kw_skeleton_params *params = &skeleton->params;
    if (params->type)
        KWI_TRY(kwm_element_read(params->type, strlen(params->type), &skeleton->type, NULL, NULL));
    KWI_TRY(read_arguments(skeleton, params->arguments ? params->arguments : "real x"));
    if (!params->arguments && params->type)
        skeleton->arguments[0].element = skeleton->type;
    if (!params->map && (!skeleton->count || skeleton->arguments[0].is_whole))
        return kwi_fail(KW_ERROR_INPUT,
                        "with no map, the first argument is the element, so it cannot be %s",
                        skeleton->count ? "a pointer" : "missing");
    KWI_TRY(kwm_find_natural_type(skeleton));
    return measure_structs(skeleton);
}
