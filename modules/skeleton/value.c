/* Writes the map as a function, and asks the kernel language's parser for the type of its value. */
#include "skeleton/value.h"

#include "skeleton/text.h"
#include "source/syntax/syntax.h"

typedef struct probe {
    kwm_page page;
    kwi_unit unit;
    kwi_syntax syntax;
} probe;

static void free_probe(probe *state)
{
    kwi_syntax_free(&state->syntax);
    kwi_unit_free(&state->unit);
    kwm_page_free(&state->page);
}

/* `type` widened by the value of each `return`. It is NULL before the first. */
static const kwi_datatype *widen(const kwi_datatype *type, const kwi_node *node)
{
    if (node->kind == KWI_NODE_RETURN && node->children[0]) {
        const kwi_datatype *value = node->children[0]->type;
        return !type || type == value ? value : kwi_common_type(type, value);
    }
    for (int i = 0; i < node->count; i++)
        type = node->children[i] ? widen(type, node->children[i]) : type;
    return type;
}

static kwm_element element_of(const kwi_datatype *type)
{
    static const kw_type integers[2][9] = {{[1] = KW_U8, [2] = KW_U16, [4] = KW_U32, [8] = KW_U64},
                                           {[1] = KW_I8, [2] = KW_I16, [4] = KW_I32, [8] = KW_I64}};
    if (type->kind == KWI_TYPE_INTEGER)
        return kwm_element_of(type->is_bool ? KW_I32 : integers[type->is_signed][type->bytes]);
    if (type->kind != KWI_TYPE_FLOATING)
        return (kwm_element){""};
    return type->is_loose ? (kwm_element){"real", .is_real = true}
                          : kwm_element_of(type->bytes == 4 ? KW_F32 : KW_F64);
}

kw_status kwm_find_natural_type(kw_skeleton *skeleton)
{
    const char *map = skeleton->params.map;
    if (!map || !skeleton->count || skeleton->params.type || !skeleton->params.combine)
        return KW_OK;
    KWI_SCOPED(free_probe) probe state = {0};
    KWI_TRY(kwm_page_start(&state.page, skeleton));
    FILE *out = state.page.out;
    fputs("KW_FUNC void kw_map(", out);
    for (const kwm_argument *argument = skeleton->arguments;
         argument < skeleton->arguments + skeleton->count; argument++)
        fprintf(out, "%s %s%s, ", argument->element.spelling, argument->is_whole ? "*" : "",
                argument->name);
    fputs(kwm_skeleton_draws(skeleton) ? "kw_cell c, " : "", out);
    fprintf(out, "int64_t i, int64_t ix, int64_t iy, int64_t iz)\n{%s\n%s\n;}\n",
            kwm_has_word(map, "return") ? "" : "return", map);
    KWI_TRY(kwm_page_finish(&state.page, skeleton, NULL));
    /* Text that cannot be read is reported when it is built. */
    const kw_status status = kwi_unit_read(&state.unit, &state.page.source);
    if (status)
        return status == KW_ERROR_MEMORY ? status : KW_OK;
    KWI_TRY(kwi_syntax_read(&state.syntax, &state.unit, NULL));
    kwi_trouble trouble;
    const kwi_node *function = kwi_syntax_function(&state.syntax, "kw_map", &trouble);
    if (!function)
        return KW_OK;
    const kwi_datatype *first = function->children[0]->type;
    first = first->target ? first->target : first;
    const kwi_datatype *type = widen(first->bytes ? first : NULL, function);
    skeleton->natural = element_of(type ? type : &kwi_unknown_type);
    return KW_OK;
}
