/* A declaration is some specifiers, which give a base type, and then declarators, each of which
 * wraps that type and names the result. A mark belongs to the base type, as an address space does
 * in OpenCL, so it ends up on the innermost pointer. */
#include "source/syntax/declaration.h"

#include "source/syntax/expression.h"
#include "source/syntax/initialiser.h"

static const char qualifiers[] =
    " const volatile restrict __restrict __restrict__ KW_RESTRICT register static inline extern"
    " typedef KW_OWN KW_TRUSTED KW_CONST KW_TABLE KW_FUNC KW_CELL KW_COLUMN_X KW_COLUMN_Y"
    " KW_COLUMN_Z __attribute__ ";
static const char integer_words[] = " char short int long signed unsigned ";

typedef struct specifiers {
    const kwi_datatype *type;
    bool is_typedef, is_const, is_table, is_cell, is_static;
    int column_axis;
} specifiers;

typedef struct declarator {
    const kwi_datatype *type;
    const kwi_token *name; /* NULL in a cast */
    bool is_function;
    kwi_node_list parameters;
} declarator;

static specifiers read_specifiers(kwi_parser *parser);
static declarator read_declarator(kwi_parser *parser, const kwi_datatype *type);

static kwi_mark mark_of(const kwi_token *word)
{
    static const char *const marks[] = {
        [KWI_MARK_RESULT] = " KW_SUM KW_MIN KW_MAX ",
        [KWI_MARK_IN] = " KW_IN ",
        [KWI_MARK_OUT] = " KW_OUT ",
        [KWI_MARK_INOUT] = " KW_INOUT ",
        [KWI_MARK_SCATTER] = " KW_SCATTER ",
        [KWI_MARK_ADD] = " KW_ADD ",
        [KWI_MARK_GLOBAL] = " KW_GLOBAL ",
    };
    for (kwi_mark mark = KWI_MARK_RESULT; *word->text == 'K' && mark <= KWI_MARK_GLOBAL; mark++)
        if (kwi_token_among(word, marks[mark]))
            return mark;
    return KWI_MARK_NONE;
}

bool kwi_is_at_declaration(const kwi_parser *parser)
{
    const kwi_token *word = parser->next;
    const kwi_node *known = kwi_look_up(parser, KWI_ORDINARY, word);
    if (word->kind != KWI_TOKEN_WORD || (known && known->kind != KWI_NODE_UNFOLLOWED))
        return known && known->kind == KWI_NODE_TYPEDEF;
    return mark_of(word) || kwi_token_among(word, qualifiers) ||
           kwi_token_among(word, integer_words) || kwi_token_among(word, " struct union enum ");
}

static kwi_node *node_of(kwi_parser *parser, kwi_node_kind kind, const kwi_token *first,
                         declarator read, kwi_node_list children)
{
    kwi_node *node =
        kwi_node_make(parser, kind, first, read.name ? read.name : parser->next - 1, children);
    node->type = read.type;
    if (kind == KWI_NODE_VARIABLE || kind == KWI_NODE_PARAMETER)
        node->number = parser->variable_count++;
    return node;
}

static void read_enumerators(kwi_parser *parser)
{
    kwi_node last = {.is_constant = true, .value = -1};
    while (!kwi_accept(parser, "}")) {
        const declarator read = {kwi_integer_type(4, true), kwi_expect_word(parser)};
        if (kwi_accept(parser, "="))
            last = *kwi_read_assignment(parser);
        else
            last.value = (int64_t)((uint64_t)last.value + 1);
        kwi_node *node = node_of(parser, KWI_NODE_ENUMERATOR, read.name, read, KWI_NO_CHILDREN);
        node->is_constant = last.is_constant && last.value == kwi_wrap(read.type, last.value);
        node->value = node->is_constant ? last.value : 0;
        kwi_declare(parser, KWI_ORDINARY, read.name, node);
        if (!kwi_token_is(parser->next, "}"))
            kwi_expect(parser, ",");
    }
}

static void read_members(kwi_parser *parser, kwi_aggregate *record)
{
    kwi_node_list members = {0};
    while (!kwi_accept(parser, "}")) {
        const specifiers base = read_specifiers(parser);
        do {
            const kwi_token *first = parser->next;
            const declarator read = read_declarator(parser, base.type);
            if (!read.name || read.is_function)
                kwi_give_up(parser, first, "a member needs a name");
            kwi_node *member = node_of(parser, KWI_NODE_FIELD, first, read, KWI_NO_CHILDREN);
            member->number = (int)members.count;
            kwi_nodes_add(parser, &members, member);
        } while (kwi_accept(parser, ","));
        kwi_expect(parser, ";");
    }
    record->members = members.nodes;
    record->count = members.count;
}

/* What follows `struct`, `union` or `enum`. */
static const kwi_datatype *read_tagged(kwi_parser *parser, const kwi_token *keyword)
{
    const kwi_token *tag = parser->next->kind == KWI_TOKEN_WORD ? parser->next++ : NULL;
    const bool has_body = kwi_accept(parser, "{");
    if (kwi_token_is(keyword, "enum")) {
        if (has_body)
            read_enumerators(parser);
        return kwi_integer_type(4, true);
    }
    kwi_node *known = tag ? kwi_look_up(parser, KWI_TAG, tag) : NULL;
    if (known && known->kind == KWI_NODE_UNFOLLOWED)
        kwi_give_up(parser, known->trouble.at, known->trouble.reason);
    if (!known || (has_body && known->type->record->count)) {
        kwi_aggregate *record = kwi_parser_take(parser, sizeof *record);
        record->is_union = kwi_token_is(keyword, "union");
        known = kwi_node_make(parser, KWI_NODE_TYPEDEF, keyword, keyword, KWI_NO_CHILDREN);
        known->type = kwi_type_make(parser, (kwi_datatype){KWI_TYPE_STRUCT, .record = record});
        if (tag)
            kwi_declare(parser, KWI_TAG, tag, known);
    }
    if (has_body)
        read_members(parser, known->type->record);
    return known->type;
}

static void note_qualifier(kwi_parser *parser, specifiers *read, const kwi_token *word)
{
    read->is_typedef |= kwi_token_is(word, "typedef");
    read->is_static |= kwi_token_among(word, " static extern ");
    read->is_table |= kwi_token_is(word, "KW_TABLE");
    read->is_const |= read->is_table || kwi_token_is(word, "const");
    read->is_cell |= kwi_token_is(word, "KW_CELL");
    if (kwi_starts_with(word->text, "KW_COLUMN_"))
        read->column_axis = word->text[word->length - 1] - 'X';
    if (kwi_token_is(word, "__attribute__"))
        kwi_skip_brackets(parser);
}

static specifiers read_specifiers(kwi_parser *parser)
{
    specifiers read = {.column_axis = -1};
    kwi_mark mark = KWI_MARK_NONE;
    int bytes = 0;
    bool is_signed = true;
    kwi_descend(parser);
    while (parser->next->kind == KWI_TOKEN_WORD) {
        const kwi_token *word = parser->next++;
        const kwi_node *known = kwi_look_up(parser, KWI_ORDINARY, word);
        if (mark_of(word)) {
            mark = mark_of(word);
        } else if (kwi_token_among(word, qualifiers)) {
            note_qualifier(parser, &read, word);
        } else if (kwi_token_among(word, integer_words)) {
            is_signed &= !kwi_token_is(word, "unsigned");
            bytes = kwi_token_is(word, "char")    ? 1
                    : kwi_token_is(word, "short") ? 2
                    : kwi_token_is(word, "long")  ? 8
                    : bytes                       ? bytes
                                                  : 4;
        } else if (kwi_token_among(word, " struct union enum ")) {
            read.type = read_tagged(parser, word);
        } else if (known && known->kind == KWI_NODE_TYPEDEF && !read.type &&
                   (!bytes || known->type == &kwi_double_type)) {
            read.type = known->type;
        } else {
            parser->next--;
            if (known && known->kind == KWI_NODE_UNFOLLOWED && !read.type && !bytes)
                kwi_give_up(parser, known->trouble.at, known->trouble.reason);
            break;
        }
    }
    if (!read.type && !bytes)
        kwi_give_up(parser, parser->next, "a type is expected here");
    read.type =
        kwi_type_within(parser, read.type ? read.type : kwi_integer_type(bytes, is_signed), mark);
    kwi_ascend(parser);
    return read;
}

/* What follows the opening parenthesis. */
static kwi_node_list read_parameters(kwi_parser *parser)
{
    kwi_node_list parameters = {0};
    if (kwi_token_is(parser->next, "void") && kwi_token_is(parser->next + 1, ")"))
        parser->next++;
    if (kwi_accept(parser, ")"))
        return parameters;
    do {
        const kwi_token *first = parser->next;
        const specifiers base = read_specifiers(parser);
        declarator read = read_declarator(parser, base.type);
        if (read.is_function)
            kwi_give_up(parser, first, "a parameter is a function");
        read.type = kwi_decayed(parser, read.type);
        kwi_node *node = node_of(parser, KWI_NODE_PARAMETER, first, read, KWI_NO_CHILDREN);
        node->is_const = base.is_const && read.type == base.type;
        node->declaration = read.name ? node : NULL;
        kwi_nodes_add(parser, &parameters, node);
    } while (kwi_accept(parser, ","));
    kwi_expect(parser, ")");
    return parameters;
}

static const kwi_datatype *read_lengths(kwi_parser *parser, const kwi_datatype *type)
{
    if (!kwi_accept(parser, "["))
        return type;
    const kwi_node *length = kwi_token_is(parser->next, "]") ? NULL : kwi_read_assignment(parser);
    kwi_expect(parser, "]");
    kwi_descend(parser);
    const kwi_datatype *target = read_lengths(parser, type);
    kwi_ascend(parser);
    const bool is_known = length && length->is_constant && length->value >= 0;
    return kwi_type_make(parser,
                         (kwi_datatype){KWI_TYPE_ARRAY, .home = target->home, .target = target,
                                        .length = is_known ? length->value : -1});
}

static declarator read_declarator(kwi_parser *parser, const kwi_datatype *type)
{
    kwi_descend(parser);
    while (kwi_accept(parser, "*"))
        for (type = kwi_pointer_to(parser, type); kwi_token_among(parser->next, qualifiers);)
            parser->next++;
    declarator read = {0};
    if (kwi_token_is(parser->next, "(")) {
        /* In (*rows)[3], what follows the parentheses applies first. */
        const kwi_token *inner = parser->next + 1;
        kwi_skip_brackets(parser);
        type = read_lengths(parser, type);
        const kwi_token *after = parser->next;
        parser->next = inner;
        read = read_declarator(parser, type);
        kwi_expect(parser, ")");
        parser->next = after;
    } else {
        read.name = parser->next->kind == KWI_TOKEN_WORD ? parser->next++ : NULL;
        if ((read.is_function = read.name && kwi_accept(parser, "(")))
            read.parameters = read_parameters(parser);
        read.type = read_lengths(parser, type);
    }
    while (kwi_accept(parser, "__attribute__"))
        kwi_skip_brackets(parser);
    kwi_ascend(parser);
    return read;
}

const kwi_datatype *kwi_read_type(kwi_parser *parser)
{
    return kwi_is_at_declaration(parser)
               ? read_declarator(parser, read_specifiers(parser).type).type
               : NULL;
}

/* A prototype leads on to its definition, by which syntax.c mends the calls between the two. */
static kwi_node *declare_function(kwi_parser *parser, const kwi_token *first, specifiers base,
                                  declarator read)
{
    kwi_nodes_add(parser, &read.parameters, NULL);
    kwi_node *node = node_of(parser, KWI_NODE_FUNCTION, first, read, read.parameters);
    kwi_node *earlier = kwi_look_up(parser, KWI_ORDINARY, read.name);
    node->is_cell = base.is_cell;
    node->column_axis = base.column_axis;
    node->trouble = (kwi_trouble){read.name, "the function is declared, but never defined"};
    if (earlier && earlier->kind == KWI_NODE_FUNCTION && earlier->count == node->count) {
        if (!kwi_token_is(parser->next, "{")) {
            node->declaration = earlier;
            return node;
        }
        earlier->declaration = kwi_function_body(earlier) ? NULL : node;
    }
    kwi_declare(parser, KWI_ORDINARY, read.name, node);
    return node;
}

static kwi_node *declare_object(kwi_parser *parser, const kwi_token *first, specifiers base,
                                declarator read)
{
    kwi_node *node = node_of(parser, base.is_typedef ? KWI_NODE_TYPEDEF : KWI_NODE_VARIABLE, first,
                             read, KWI_CHILDREN(NULL));
    if (base.is_static && parser->function)
        kwi_give_up(parser, read.name, "a function holds static data");
    node->is_table = base.is_table;
    node->is_const = base.is_const && read.type->kind != KWI_TYPE_POINTER;
    kwi_declare(parser, KWI_ORDINARY, read.name, node);
    if (!kwi_accept(parser, "="))
        return node;
    const kwi_node *value = node->children[0] = kwi_read_initialiser(parser, read.type);
    node->last = parser->next - 1;
    node->height = value->height + 1;
    node->type = value->kind == KWI_NODE_LIST ? value->type : read.type;
    node->is_constant = node->is_const && value->is_constant && read.type->kind == KWI_TYPE_INTEGER;
    node->value = node->is_constant ? kwi_wrap(read.type, value->value) : 0;
    return node;
}

kwi_node *kwi_read_declaration(kwi_parser *parser)
{
    const kwi_token *start = parser->next;
    const specifiers base = read_specifiers(parser);
    kwi_node_list declared = {0};
    for (bool more = !kwi_token_is(parser->next, ";"); more; more = kwi_accept(parser, ",")) {
        const kwi_token *first = parser->next;
        const declarator read = read_declarator(parser, base.type);
        if (!read.name || (read.is_function && (base.is_typedef || parser->function)))
            kwi_give_up(parser, first, "the name of a variable is expected here");
        const bool has_body =
            read.is_function && !declared.count && kwi_token_is(parser->next, "{");
        kwi_node *node = read.is_function
                             ? declare_function(parser, has_body ? start : first, base, read)
                             : declare_object(parser, first, base, read);
        if (has_body)
            return node;
        kwi_nodes_add(parser, &declared, node);
    }
    kwi_expect(parser, ";");
    return kwi_node_make(parser, KWI_NODE_DECLARATION, start, start, declared);
}
