/* Tables of the language's own names. The prelude and cell.kw hold their definitions. */
#include "source/syntax/builtins.h"

#include <string.h>

#include "source/names.h"

static const kwi_datatype int_type = {KWI_TYPE_INTEGER, 4, true};
static const kwi_datatype unsigned_type = {KWI_TYPE_INTEGER, 4};
static const kwi_datatype long_type = {KWI_TYPE_INTEGER, 8, true};

static const struct {
    const char *names;
    int arguments; /* -1 for what is no function */
    kwi_builtin builtin;
    const kwi_datatype *type; /* NULL if it follows the arguments */
    int64_t value;
} builtins[] = {
    {" kw_at ", 4, KWI_BUILTIN_AT, &kwi_index_type},
    {" kw_component ", 3, KWI_BUILTIN_COMPONENT, &kwi_index_type},
    {" kw_index_in ", 4, KWI_BUILTIN_INDEX_IN, &kwi_index_type},
    {" kw_component_in ", 4, KWI_BUILTIN_COMPONENT_IN, &kwi_index_type},
    {" kw_load ", 2, KWI_BUILTIN_LOAD, &kwi_real_type},
    {" kw_store ", 3, KWI_BUILTIN_STORE, &kwi_void_type},
    {" kw_length ", 1, KWI_BUILTIN_LENGTH, &long_type},
    {" KW_DOUBLE ", 1, KWI_BUILTIN_DOUBLE},
    {" min ", 2, KWI_BUILTIN_MIN},
    {" max ", 2, KWI_BUILTIN_MAX},
    {" abs ", 1, KWI_BUILTIN_ABS},
    {" isfinite isinf isnan signbit ", 1, KWI_BUILTIN_MATHS, &int_type},
    {" kw_uniform kw_normal ", 4, KWI_BUILTIN_MATHS, &kwi_real_type},
    {" kw_philox ", 7, KWI_BUILTIN_MATHS, &unsigned_type},
    {" KW_NX ", -1, KWI_BUILTIN_NX, &int_type},
    {" KW_NY ", -1, KWI_BUILTIN_NY, &int_type},
    {" KW_NZ ", -1, KWI_BUILTIN_NZ, &int_type},
    {" M_PI M_E M_SQRT2 M_LN2 ", -1, KWI_BUILTIN_MATHS, &kwi_real_type},
    {" INFINITY NAN KW_INFINITY KW_NAN FLT_MAX FLT_MIN FLT_EPSILON ", -1, KWI_BUILTIN_MATHS,
     &kwi_float_type},
    {" DBL_MAX DBL_MIN DBL_EPSILON ", -1, KWI_BUILTIN_MATHS, &kwi_double_type},
    {" false ", -1, KWI_BUILTIN_MATHS, &int_type, 0},
    {" true ", -1, KWI_BUILTIN_MATHS, &int_type, 1},
    {" INT_MAX ", -1, KWI_BUILTIN_MATHS, &int_type, INT32_MAX},
    {" INT_MIN ", -1, KWI_BUILTIN_MATHS, &int_type, INT32_MIN},
    {" UINT_MAX ", -1, KWI_BUILTIN_MATHS, &unsigned_type, UINT32_MAX},
};

bool kwi_is_builtin_name(const kwi_token *word)
{
    for (size_t i = 0; i < KWI_COUNT(builtins); i++)
        if (kwi_token_among(word, builtins[i].names))
            return true;
    return kwi_name_of_maths(word);
}

static const kwi_datatype *type_of_arguments(const kwi_node *call)
{
    const kwi_datatype *type = &int_type;
    for (int i = 0; i < call->count; i++)
        type = kwi_common_type(type, call->children[i]->type);
    if (call->builtin == KWI_BUILTIN_DOUBLE && type->kind == KWI_TYPE_FLOATING)
        return &kwi_double_type;
    return call->builtin == KWI_BUILTIN_MATHS && type->kind == KWI_TYPE_INTEGER ? &kwi_real_type
                                                                                : type;
}

void kwi_type_builtin(kwi_parser *parser, kwi_node *node)
{
    const bool is_call = node->kind == KWI_NODE_CALL;
    node->type = &kwi_unknown_type;
    for (size_t i = 0; i < KWI_COUNT(builtins); i++) {
        if (!kwi_token_among(node->at, builtins[i].names))
            continue;
        if (builtins[i].arguments != (is_call ? node->count : -1))
            kwi_give_up(parser, node->at, "the number of arguments is wrong");
        node->builtin = builtins[i].builtin;
        node->type = builtins[i].type ? builtins[i].type : type_of_arguments(node);
        node->is_constant =
            !is_call && node->builtin == KWI_BUILTIN_MATHS && node->type->kind == KWI_TYPE_INTEGER;
        node->value = builtins[i].value;
        return;
    }
    if (is_call && kwi_name_of_maths(node->at)) {
        node->builtin = KWI_BUILTIN_MATHS;
        node->type = type_of_arguments(node);
    }
}

static kwi_node *declaration_of(kwi_parser *parser, kwi_node_kind kind, const char *name,
                                const kwi_datatype *type)
{
    kwi_token *token = kwi_parser_take(parser, sizeof *token);
    *token = (kwi_token){KWI_TOKEN_WORD, name, (int)strlen(name), .file = "the prelude"};
    kwi_node *node = kwi_node_make(parser, kind, NULL, token, KWI_NO_CHILDREN);
    node->type = type;
    return node;
}

/* Of the members, `id` and `n` are indices, and the others ints. */
static const kwi_datatype *struct_of(kwi_parser *parser, const char *const *names, bool is_cell)
{
    kwi_node_list members = {0};
    for (; *names; names++) {
        const bool is_index = strcmp(*names, "id") == 0 || strcmp(*names, "n") == 0;
        kwi_node *member =
            declaration_of(parser, KWI_NODE_FIELD, *names, is_index ? &kwi_index_type : &int_type);
        member->number = (int)members.count;
        kwi_nodes_add(parser, &members, member);
    }
    kwi_aggregate *record = kwi_parser_take(parser, sizeof *record);
    *record =
        (kwi_aggregate){members.nodes, members.count, .is_cell = is_cell, .is_grid = !is_cell};
    return kwi_type_make(parser, (kwi_datatype){KWI_TYPE_STRUCT, .record = record});
}

void kwi_declare_builtin_types(kwi_parser *parser)
{
    const struct {
        const char *name;
        const kwi_datatype *type;
    } types[] = {
        {"void", &kwi_void_type},
        {"bool", &kwi_bool_type},
        {"_Bool", &kwi_bool_type},
        {"float", &kwi_float_type},
        {"double", &kwi_double_type},
        {"real", &kwi_real_type},
        {"kw_stored", &kwi_stored_type},
        {"kw_index", &kwi_index_type},
        {"kw_half", kwi_integer_type(2, false)},
        {"int8_t", kwi_integer_type(1, true)},
        {"uint8_t", kwi_integer_type(1, false)},
        {"int16_t", kwi_integer_type(2, true)},
        {"uint16_t", kwi_integer_type(2, false)},
        {"int32_t", &int_type},
        {"uint32_t", &unsigned_type},
        {"int64_t", &long_type},
        {"uint64_t", kwi_integer_type(8, false)},
        {"size_t", kwi_integer_type(8, false)},
        {"ptrdiff_t", &long_type},
        {"kw_cell", struct_of(parser, (const char *[]){"id", "i", "j", "k", "n", NULL}, true)},
        {"kw_grid", struct_of(parser, (const char *[]){"nx", "ny", "nz", NULL}, false)},
    };
    for (size_t i = 0; i < KWI_COUNT(types); i++) {
        kwi_node *node = declaration_of(parser, KWI_NODE_TYPEDEF, types[i].name, types[i].type);
        kwi_declare(parser, KWI_ORDINARY, node->at, node);
    }
}
