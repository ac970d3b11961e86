#include "source/footprint/expression.h"

#include <stdlib.h>

#include "base/list.h"
#include "source/footprint/builtins.h"

static kwi_abstract constant(int64_t value)
{
    return kwi_abstract_number(kwi_exactly(value));
}

static bool is_pointer(const kwi_datatype *type)
{
    return type->kind == KWI_TYPE_POINTER || type->kind == KWI_TYPE_ARRAY;
}

static kwi_abstract new_place(kwi_machine *machine, const kwi_node *at, const kwi_datatype *type)
{
    return kwi_place_at(kwi_slots_take(machine, at, kwi_slot_count(type)), type);
}

/* Only an address may lie past the end of an array. */
static kwi_abstract place_of(kwi_machine *machine, const kwi_node *node, bool is_touched)
{
    const kwi_node *const *child = (const kwi_node *const *)node->children;
    if (node->kind == KWI_NODE_NAME && node->declaration &&
        (node->declaration->kind == KWI_NODE_VARIABLE ||
         node->declaration->kind == KWI_NODE_PARAMETER))
        return kwi_place_at(machine->slot_of[node->declaration->number], node->declaration->type);
    if (node->kind == KWI_NODE_DEREFERENCE)
        return kwi_evaluate(machine, child[0]);
    if (node->kind == KWI_NODE_INDEX) {
        const int which = !is_pointer(child[0]->type);
        const kwi_abstract pointer = kwi_evaluate(machine, child[which]);
        const kwi_abstract index = kwi_evaluate(machine, child[!which]);
        if (is_touched)
            kwi_check_overrun(machine, child[which], index);
        return kwi_place_advance(pointer, index, node->type);
    }
    if (node->kind == KWI_NODE_MEMBER && node->declaration)
        return kwi_place_of_member(kwi_evaluate(machine, child[0]),
                                   node->is_arrow ? child[0]->type->target : child[0]->type,
                                   node->declaration->number);
    if (node->kind == KWI_NODE_NEIGHBOUR) {
        const kwi_abstract pointer = kwi_evaluate(machine, child[0]);
        kwi_abstract numbers[4];
        for (int i = 0; i < 4; i++)
            numbers[i] = i + 1 < node->count && child[i + 1] ? kwi_evaluate(machine, child[i + 1])
                                                             : constant(0);
        return kwi_neighbour_place(machine, pointer, numbers);
    }
    kwi_machine_give_up(machine, node, "it uses a name that only the device's compiler knows");
    return kwi_place_at(0, &kwi_void_type);
}

static kwi_abstract apply(kwi_operator op, const kwi_node *left, kwi_abstract a,
                          const kwi_datatype *right, kwi_abstract b)
{
    const bool moves = op == KWI_OP_ADD || op == KWI_OP_SUBTRACT;
    if (moves && is_pointer(left->type) != is_pointer(right)) {
        const kwi_abstract count = kwi_abstract_apply(op, constant(0), is_pointer(right) ? a : b,
                                                      kwi_integer_type(8, true));
        return kwi_place_advance(is_pointer(right) ? b : a, count,
                                 (is_pointer(right) ? right : left->type)->target);
    }
    if (is_pointer(left->type) || is_pointer(right))
        return kwi_abstract_unknown(moves ? kwi_integer_type(8, true) : &kwi_bool_type);
    const bool is_shift = op == KWI_OP_SHIFT_LEFT || op == KWI_OP_SHIFT_RIGHT;
    return kwi_abstract_apply(op, a, b, kwi_common_type(left->type, is_shift ? left->type : right));
}

/* An assignment of any kind, or an increment. */
static kwi_abstract change(kwi_machine *machine, const kwi_node *node)
{
    const kwi_node *target = node->children[0],
                   *source = node->kind == KWI_NODE_ASSIGN ? node->children[1] : NULL;
    kwi_abstract value = source ? kwi_evaluate(machine, source) : constant(1), old = value;
    const kwi_abstract place = place_of(machine, target, true);
    if (target->type->home == KWI_MARK_ADD) {
        kwi_machine_access(machine, target, place, KWI_ADDS);
        return kwi_abstract_unknown(node->type);
    }
    if (node->op != KWI_OP_NONE) {
        old = kwi_place_load(machine, target, place, target->type);
        value =
            apply(node->op, target, old, source ? source->type : kwi_integer_type(4, true), value);
    }
    /* Cells that do not get here keep another value. */
    value.is_uniform &= !machine->doubts || kwi_is_exact(value.rest);
    kwi_place_store(machine, target, place, target->type, value);
    return node->is_postfix                 ? old
           : kwi_is_aggregate(target->type) ? place
                                            : kwi_abstract_convert(value, target->type);
}

kwi_range kwi_test(kwi_machine *machine, const kwi_node *condition)
{
    return kwi_abstract_convert(kwi_evaluate(machine, condition), &kwi_bool_type).range;
}

/* One side of a ?:, && or ||, whose value goes to `result`. */
static void take_side(kwi_machine *machine, const kwi_node *node, bool outcome, kwi_abstract result,
                      const kwi_datatype *type)
{
    kwi_abstract value;
    if (node->kind == KWI_NODE_CHOICE)
        value = kwi_evaluate(machine, node->children[outcome ? 1 : 2]);
    else if (outcome == (node->op == KWI_OP_AND))
        value = kwi_abstract_convert(kwi_evaluate(machine, node->children[1]), &kwi_bool_type);
    else
        value = constant(outcome);
    kwi_place_store(machine, node, result, type, value);
}

static kwi_abstract choose(kwi_machine *machine, const kwi_node *node)
{
    static const kwi_datatype any_pointer = {KWI_TYPE_POINTER};
    const kwi_datatype *type = node->type->kind == KWI_TYPE_ARRAY ? &any_pointer : node->type;
    const kwi_abstract result = new_place(machine, node, type);
    const kwi_range holds = kwi_test(machine, node->children[0]);
    if (kwi_is_exact(holds)) {
        take_side(machine, node, holds.least, result, type);
        return kwi_place_load(machine, node, result, type);
    }
    kwi_branch branch = kwi_branch_open(machine);
    for (int outcome = 1; outcome >= 0; outcome--) {
        kwi_assume(machine, node->children[0], outcome);
        take_side(machine, node, outcome, result, type);
        (outcome ? kwi_branch_turn : kwi_branch_close)(machine, &branch);
    }
    return kwi_place_load(machine, node, result, type);
}

static bool holds_pointer(const kwi_datatype *type)
{
    for (size_t i = 0; type->kind == KWI_TYPE_STRUCT && i < type->record->count; i++)
        if (holds_pointer(type->record->members[i]->type))
            return true;
    return type->kind == KWI_TYPE_POINTER ||
           (type->kind == KWI_TYPE_ARRAY && holds_pointer(type->target));
}

/* A function can reach a field, or change what is followed, only through its parameters. */
static bool matters(const kwi_node *function)
{
    bool does = kwi_slot_count(function->type);
    for (int i = 0; i + 1 < function->count; i++) {
        const kwi_datatype *type = function->children[i]->type;
        does |= is_pointer(type)
                    ? kwi_is_marked_pointer(type) || type->target->kind != KWI_TYPE_FLOATING
                    : holds_pointer(type);
    }
    return does;
}

static kwi_abstract call_function(kwi_machine *machine, const kwi_node *node)
{
    const kwi_node *function = node->declaration;
    if (function->kind != KWI_NODE_FUNCTION || !kwi_function_body(function) || function->has_goto ||
        function->count != node->count + 1) {
        kwi_machine_give_up(machine, node,
                            function->has_goto ? "it has a goto"
                                               : "it calls a function that is not followed");
        return kwi_abstract_unknown(node->type);
    }
    const kwi_abstract result = new_place(machine, node, function->type);
    const size_t first = machine->top;
    for (int i = 0; i < node->count; i++)
        new_place(machine, node, function->children[i]->type);
    size_t slot = first;
    for (int i = 0; i < node->count; slot += kwi_slot_count(function->children[i++]->type)) {
        const kwi_datatype *type = function->children[i]->type;
        kwi_place_store(machine, node, kwi_place_at(slot, type), type,
                        kwi_evaluate(machine, node->children[i]));
    }
    /* Only now, since an argument may have called the same function. */
    slot = first;
    for (int i = 0; i < node->count; slot += kwi_slot_count(function->children[i++]->type))
        machine->slot_of[function->children[i]->number] = slot;
    if (matters(function))
        machine->run_body(machine, function, (size_t)result.range.least);
    else
        machine->overrun->is_possible |= function->indexes_locals;
    machine->top = first;
    return kwi_place_load(machine, node, result, function->type);
}

static kwi_abstract call_builtin(kwi_machine *machine, const kwi_node *node)
{
    kwi_abstract arguments[KWI_MOST_BUILTIN_ARGUMENTS] = {0};
    for (int i = 0; i < node->count; i++) {
        arguments[KWI_MIN(i, KWI_MOST_BUILTIN_ARGUMENTS - 1)] =
            kwi_evaluate(machine, node->children[i]);
        const kwi_datatype *type = node->children[i]->type;
        if ((!node->builtin || node->builtin == KWI_BUILTIN_MATHS) && is_pointer(type))
            kwi_machine_give_up(machine, node,
                                "it hands a pointer to a function that is not followed");
    }
    return kwi_builtin_value(machine, node, arguments);
}

static kwi_abstract cast(kwi_machine *machine, const kwi_node *node)
{
    const kwi_datatype *from = node->children[0]->type, *to = node->type;
    kwi_abstract value = kwi_evaluate(machine, node->children[0]);
    if (!is_pointer(from) || to->kind != KWI_TYPE_POINTER)
        return kwi_is_aggregate(to) ? value : kwi_abstract_convert(value, to);
    const kwi_datatype *a = from->target, *b = to->target;
    if (a->kind == b->kind && a->bytes == b->bytes && a->is_stored == b->is_stored &&
        a->is_loose == b->is_loose && a->record == b->record && a->kind != KWI_TYPE_ARRAY)
        return value;
    if (value.target != KWI_TO_UNTRACKED)
        kwi_machine_give_up(machine, node, "it casts a pointer to another type");
    return value;
}

static kwi_abstract apply_unary(const kwi_node *node, kwi_abstract value)
{
    if (node->op == KWI_OP_NOT)
        return kwi_abstract_apply(KWI_OP_EQUAL, kwi_abstract_convert(value, &kwi_bool_type),
                                  constant(0), node->type);
    return node->op == KWI_OP_PLUS
               ? value
               : kwi_abstract_apply(KWI_OP_SUBTRACT, constant(node->op == KWI_OP_NEGATE ? 0 : -1),
                                    value, node->type);
}

kwi_abstract kwi_evaluate(kwi_machine *machine, const kwi_node *node)
{
    if (machine->fuel-- <= 0)
        kwi_machine_give_up(machine, node, "it is too long to follow");
    if (node->is_constant)
        return constant(node->value);
    if (machine->trouble.reason || !machine->is_live)
        return kwi_abstract_unknown(node->type);
    switch (node->kind) {
    case KWI_NODE_NAME:
        if (node->builtin || !node->declaration)
            return call_builtin(machine, node);
        /* fall through */
    case KWI_NODE_DEREFERENCE:
    case KWI_NODE_INDEX:
    case KWI_NODE_MEMBER:
    case KWI_NODE_NEIGHBOUR:
        return kwi_place_load(machine, node, place_of(machine, node, true), node->type);
    case KWI_NODE_ADDRESS:
        return place_of(machine, node->children[0], false);
    case KWI_NODE_UNARY:
        return apply_unary(node, kwi_evaluate(machine, node->children[0]));
    case KWI_NODE_INCREMENT:
    case KWI_NODE_ASSIGN:
        return change(machine, node);
    case KWI_NODE_CAST:
        return cast(machine, node);
    case KWI_NODE_CALL:
        return node->declaration ? call_function(machine, node) : call_builtin(machine, node);
    case KWI_NODE_CHOICE:
        return choose(machine, node);
    case KWI_NODE_BINARY: {
        if (node->op == KWI_OP_AND || node->op == KWI_OP_OR)
            return choose(machine, node);
        const kwi_abstract a = kwi_evaluate(machine, node->children[0]),
                           b = kwi_evaluate(machine, node->children[1]);
        return node->op == KWI_OP_COMMA
                   ? b
                   : apply(node->op, node->children[0], a, node->children[1]->type, b);
    }
    default:
        return kwi_abstract_unknown(node->type);
    }
}

/* Evaluating it once more changes nothing. */
static bool is_pure(const kwi_node *node)
{
    if (node->is_constant)
        return true;
    if (node->kind == KWI_NODE_ASSIGN || node->kind == KWI_NODE_INCREMENT ||
        (node->kind == KWI_NODE_CALL && node->declaration))
        return false;
    for (int i = 0; i < node->count; i++)
        if (node->children[i] && !is_pure(node->children[i]))
            return false;
    return true;
}

static bool is_simple(const kwi_node *node)
{
    if (node->is_constant || node->kind == KWI_NODE_NAME || node->builtin == KWI_BUILTIN_LENGTH)
        return true;
    if (node->kind == KWI_NODE_BINARY)
        return node->op <= KWI_OP_SUBTRACT && is_simple(node->children[0]) &&
               is_simple(node->children[1]);
    return (node->kind == KWI_NODE_UNARY || (node->kind == KWI_NODE_MEMBER && !node->is_arrow)) &&
           is_simple(node->children[0]);
}

static void narrow(kwi_machine *machine, size_t slot, kwi_range allowed)
{
    kwi_abstract value = machine->slots[slot];
    if (value.form != KWI_FORM_NUMBER)
        return;
    value.range = kwi_overlap(value.range, allowed);
    value.rest = value.scale ? value.rest : value.range;
    machine->is_live &= value.range.least <= value.range.most;
    if (machine->is_live)
        kwi_slot_store(machine, slot, value);
}

/* `side OP other` holds. */
static void assume_relation(kwi_machine *machine, const kwi_node *side, kwi_abstract value,
                            kwi_operator op, kwi_range other)
{
    kwi_range allowed = value.range;
    if (op == KWI_OP_NOT_EQUAL && kwi_is_exact(other))
        allowed = (kwi_range){allowed.least + (allowed.least == other.least),
                              allowed.most - (allowed.most == other.least)};
    if ((op == KWI_OP_LESS || op == KWI_OP_LESS_EQUAL || op == KWI_OP_EQUAL) &&
        other.most < KWI_UNBOUNDED)
        allowed.most = KWI_MIN(allowed.most, other.most - (op == KWI_OP_LESS));
    if ((op == KWI_OP_GREATER || op == KWI_OP_GREATER_EQUAL || op == KWI_OP_EQUAL) &&
        other.least > -KWI_UNBOUNDED)
        allowed.least = KWI_MAX(allowed.least, other.least + (op == KWI_OP_GREATER));
    if (value.scale == 1)
        narrow(machine, value.coordinate,
               kwi_range_sum(allowed, kwi_range_product(value.rest, kwi_exactly(-1))));
    if (side->kind == KWI_NODE_NAME && side->declaration && !side->is_constant &&
        machine->slot_of[side->declaration->number] < machine->top)
        narrow(machine, machine->slot_of[side->declaration->number], allowed);
}

static void assume_comparison(kwi_machine *machine, const kwi_node *node, bool outcome)
{
    /* From KWI_OP_LESS on: what holds if it does not, and what holds with the sides swapped. */
    static const kwi_operator negated[] = {KWI_OP_GREATER_EQUAL, KWI_OP_LESS_EQUAL, KWI_OP_GREATER,
                                           KWI_OP_LESS,          KWI_OP_NOT_EQUAL,  KWI_OP_EQUAL};
    static const kwi_operator swapped[] = {KWI_OP_GREATER,    KWI_OP_LESS,  KWI_OP_GREATER_EQUAL,
                                           KWI_OP_LESS_EQUAL, KWI_OP_EQUAL, KWI_OP_NOT_EQUAL};
    const kwi_node *left = node->children[0], *right = node->children[1];
    if (left->type->kind != KWI_TYPE_INTEGER || right->type->kind != KWI_TYPE_INTEGER ||
        !is_simple(left) || !is_simple(right))
        return;
    const kwi_abstract a = kwi_evaluate(machine, left), b = kwi_evaluate(machine, right);
    if (a.form != KWI_FORM_NUMBER || b.form != KWI_FORM_NUMBER || machine->trouble.reason ||
        (!kwi_common_type(left->type, right->type)->is_signed &&
         KWI_MIN(a.range.least, b.range.least) < 0))
        return;
    const kwi_operator op = outcome ? node->op : negated[node->op - KWI_OP_LESS];
    assume_relation(machine, left, a, op, b.range);
    assume_relation(machine, right, b, swapped[op - KWI_OP_LESS], a.range);
}

static bool is_comparison(const kwi_node *node)
{
    return node->kind == KWI_NODE_BINARY && node->op >= KWI_OP_LESS && node->op <= KWI_OP_NOT_EQUAL;
}

static void assume(kwi_machine *machine, const kwi_node *node, bool outcome)
{
    if (is_comparison(node))
        assume_comparison(machine, node, outcome);
    else if (node->kind == KWI_NODE_UNARY && node->op == KWI_OP_NOT)
        assume(machine, node->children[0], !outcome);
    else if (node->kind == KWI_NODE_BINARY &&
             (outcome ? node->op == KWI_OP_AND || node->op == KWI_OP_BIT_AND
                      : node->op == KWI_OP_OR || node->op == KWI_OP_BIT_OR))
        for (int i = 0; i < 2; i++)
            assume(machine, node->children[i], outcome);
}

void kwi_assume(kwi_machine *machine, const kwi_node *condition, bool outcome)
{
    if (!machine->trouble.reason && is_pure(condition))
        assume(machine, condition, outcome);
}

static void initialise(kwi_machine *machine, kwi_abstract place, const kwi_datatype *type,
                       const kwi_node *node)
{
    if (node->kind != KWI_NODE_LIST) {
        kwi_place_store(machine, node, place, type, kwi_evaluate(machine, node));
        return;
    }
    for (int i = 0; i < node->count; i++) {
        const kwi_node *item = node->children[i];
        if (type->kind == KWI_TYPE_ARRAY)
            initialise(machine, kwi_place_advance(place, constant(item->place), type->target),
                       type->target, item);
        else if (type->kind == KWI_TYPE_STRUCT)
            initialise(machine, kwi_place_of_member(place, type, item->place),
                       type->record->members[item->place]->type, item);
        else
            initialise(machine, place, type, item);
    }
}

void kwi_declare_variable(kwi_machine *machine, const kwi_node *variable)
{
    const size_t count = kwi_slot_count(variable->type),
                 first = kwi_slots_take(machine, variable, count);
    const kwi_node *initialiser = variable->count ? variable->children[0] : NULL;
    machine->slot_of[variable->number] = first;
    if (!initialiser || machine->trouble.reason || (variable->is_table && !count))
        return;
    /* What a list leaves out is zero. */
    for (size_t slot = first; initialiser->kind == KWI_NODE_LIST && slot < first + count; slot++)
        machine->slots[slot] = constant(0);
    initialise(machine, kwi_place_at(first, variable->type), variable->type, initialiser);
}
