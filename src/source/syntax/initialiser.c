/* Initialisers. C lets the braces of inner arrays and structs be left out. They are put back here,
 * so that every list has the shape of its type, and a table can be read by walking down it. */
#include "source/syntax/initialiser.h"

#include "source/syntax/expression.h"

static bool is_aggregate(const kwi_datatype *type)
{
    return type->kind == KWI_TYPE_ARRAY || type->record;
}

/* The type of an element or member, or NULL if there is no room for it. */
static const kwi_datatype *type_at(const kwi_datatype *type, int64_t place)
{
    if (type->kind == KWI_TYPE_ARRAY)
        return place < (type->length < 0 ? INT32_MAX : type->length) ? type->target : NULL;
    if (type->record)
        return place < (int64_t)type->record->count ? type->record->members[place]->type : NULL;
    return type->kind == KWI_TYPE_UNKNOWN || place == 0 ? type : NULL;
}

static bool is_at_designator(const kwi_token *token)
{
    return kwi_token_is(token, ".") || kwi_token_is(token, "[");
}

/* Reads ".member =" or "[index] =". */
static int64_t read_designator(kwi_parser *parser, const kwi_datatype *type)
{
    int64_t place = -1;
    if (kwi_accept(parser, "[")) {
        const kwi_node *index = kwi_read_assignment(parser);
        place = index->is_constant ? index->value : -1;
        kwi_expect(parser, "]");
    } else {
        parser->next++;
        const kwi_token *name = kwi_expect_word(parser);
        for (size_t i = 0; type->record && i < type->record->count; i++)
            place = kwi_token_same(type->record->members[i]->at, name) ? (int64_t)i : place;
    }
    if (place < 0)
        kwi_give_up(parser, parser->next, "it is not known what this initialiser sets");
    kwi_expect(parser, "=");
    return place;
}

static kwi_node *read_item(kwi_parser *parser, const kwi_datatype *type, kwi_node *value);

/* Reads up to the closing brace. Where the braces are left out, `value` is the first expression,
 * which has been read already, and the list ends when it is full. */
static kwi_node *read_items(kwi_parser *parser, const kwi_datatype *type, kwi_node *value)
{
    const kwi_token *open = value ? NULL : parser->next++, *at = value ? value->at : open;
    kwi_node_list items = {0};
    int64_t length = 0;
    for (int64_t place = 0; value || !kwi_token_is(parser->next, "}"); place++, value = NULL) {
        if (!value && is_at_designator(parser->next))
            place = read_designator(parser, type);
        if (!type_at(type, place))
            kwi_give_up(parser, parser->next, "the initialiser has too many values");
        kwi_node *item = read_item(parser, type_at(type, place), value);
        item->place = (int)place;
        kwi_nodes_add(parser, &items, item);
        length = KWI_MAX(length, place + 1);
        const bool is_full = !type_at(type, place + 1) || (type->record && type->record->is_union);
        if (!kwi_token_is(parser->next, ",") ||
            (!open && (is_full || is_at_designator(parser->next + 1))))
            break;
        parser->next++;
    }
    if (open)
        kwi_expect(parser, "}");
    kwi_node *list = kwi_node_make(parser, KWI_NODE_LIST, open, at, items);
    kwi_datatype whole = *type;
    whole.length = length;
    list->type =
        type->kind == KWI_TYPE_ARRAY && type->length < 0 ? kwi_type_make(parser, whole) : type;
    return list;
}

static kwi_node *read_item(kwi_parser *parser, const kwi_datatype *type, kwi_node *value)
{
    kwi_descend(parser);
    if (!value && !kwi_token_is(parser->next, "{"))
        value = kwi_read_assignment(parser);
    if (!value || (is_aggregate(type) && !(type->record && type->record == value->type->record)))
        value = read_items(parser, type, value);
    kwi_ascend(parser);
    return value;
}

kwi_node *kwi_read_initialiser(kwi_parser *parser, const kwi_datatype *type)
{
    return kwi_token_is(parser->next, "{") ? read_item(parser, type, NULL)
                                           : kwi_read_assignment(parser);
}
