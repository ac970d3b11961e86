#include "source/footprint/statement.h"

#include "source/footprint/expression.h"

/* A loop is run turn by turn for this long. Then it is summed up: its body is run until the state
 * at its head covers all later turns. */
enum { MOST_TURNS = 1024, MOST_DOUBTFUL_TURNS = 4, SPARE_FUEL = 1 << 19 };

static void run_if(kwi_machine *machine, const kwi_node *node)
{
    const kwi_range holds = kwi_test(machine, node->children[0]);
    if (kwi_is_exact(holds)) {
        kwi_run_statement(machine, node->children[holds.least ? 1 : 2]);
        return;
    }
    kwi_branch branch = kwi_branch_open(machine);
    for (int outcome = 1; outcome >= 0; outcome--) {
        kwi_assume(machine, node->children[0], outcome);
        kwi_run_statement(machine, node->children[outcome ? 1 : 2]);
        (outcome ? kwi_branch_turn : kwi_branch_close)(machine, &branch);
    }
}

/* Lets the cells go for which the loop's condition fails. True if that is undecided. */
static bool test_loop(kwi_machine *machine, const kwi_node *condition)
{
    const size_t top = machine->top;
    const kwi_range holds =
        condition && machine->is_live ? kwi_test(machine, condition) : kwi_exactly(1);
    machine->top = top;
    if (kwi_is_exact(holds)) {
        if (!holds.least)
            kwi_scope_leave(machine, machine->on_break);
        return false;
    }
    kwi_branch branch = kwi_branch_open(machine);
    kwi_assume(machine, condition, false);
    kwi_scope_leave(machine, machine->on_break);
    kwi_branch_turn(machine, &branch);
    kwi_assume(machine, condition, true);
    kwi_branch_close(machine, &branch);
    return true;
}

static bool run_turn(kwi_machine *machine, const kwi_node *loop)
{
    const bool is_do = loop->kind == KWI_NODE_DO;
    const bool is_doubtful = !is_do && test_loop(machine, loop->children[1]);
    kwi_scope turn = kwi_scope_open(machine), *outer = machine->on_continue;
    machine->on_continue = &turn;
    kwi_run_statement(machine, loop->children[is_do ? 0 : 3]);
    machine->on_continue = outer;
    kwi_scope_close(machine, &turn);
    if (is_do)
        return test_loop(machine, loop->children[1]);
    kwi_run_statement(machine, loop->children[2]);
    return is_doubtful || !loop->children[1];
}

static void run_loop(kwi_machine *machine, const kwi_node *loop)
{
    if (loop->kind == KWI_NODE_FOR)
        kwi_run_statement(machine, loop->children[0]);
    kwi_scope whole = kwi_scope_open(machine), *outer = machine->on_break;
    machine->on_break = &whole;
    for (int turns = 0, doubtful = 0; machine->is_live && turns < MOST_TURNS &&
                                      doubtful < MOST_DOUBTFUL_TURNS && machine->fuel > SPARE_FUEL;
         turns++)
        doubtful += run_turn(machine, loop);
    for (bool is_settled = !machine->is_live; !is_settled && !machine->trouble.reason;) {
        kwi_branch branch = kwi_branch_open(machine);
        run_turn(machine, loop);
        is_settled = kwi_branch_settle(machine, &branch);
    }
    /* Each way out has been noted as an exit. */
    machine->is_live = false;
    machine->on_break = outer;
    kwi_scope_close(machine, &whole);
}

/* Whether the value may match one of the labels that stand before this statement. */
static bool may_enter(const kwi_node *node, kwi_range value, bool takes_default)
{
    for (; node->kind == KWI_NODE_CASE; node = node->children[1])
        if (node->children[0] ? !node->children[0]->is_constant ||
                                    kwi_is_within(kwi_exactly(node->children[0]->value), value)
                              : takes_default)
            return true;
    return false;
}

static void run_cases_from(kwi_machine *machine, const kwi_node *body, int first)
{
    const size_t top = machine->top;
    for (int i = 0; i < body->count; i++) {
        const kwi_node *node = body->children[i];
        while (node->kind == KWI_NODE_CASE)
            node = node->children[1];
        /* A jump may pass a declaration, whose variable then exists unset. */
        for (int at = 0; i < first && node->kind == KWI_NODE_DECLARATION && at < node->count; at++)
            if (node->children[at]->kind == KWI_NODE_VARIABLE)
                machine->slot_of[node->children[at]->number] =
                    kwi_slots_take(machine, node, kwi_slot_count(node->children[at]->type));
        if (i >= first)
            kwi_run_statement(machine, node);
    }
    machine->top = top;
    kwi_scope_leave(machine, machine->on_break);
}

static bool has_nested_label(const kwi_node *node, bool is_nested)
{
    if (!node || node->kind < KWI_NODE_BLOCK || node->kind == KWI_NODE_SWITCH)
        return false;
    bool has = is_nested && node->kind == KWI_NODE_CASE;
    for (int i = 0; i < node->count; i++)
        has |= has_nested_label(node->children[i], is_nested || node->kind != KWI_NODE_CASE);
    return has;
}

static void run_switch(kwi_machine *machine, const kwi_node *node)
{
    const kwi_node *body = node->children[1];
    const kwi_datatype *wide = kwi_integer_type(8, true);
    kwi_abstract chosen = kwi_abstract_convert(kwi_evaluate(machine, node->children[0]), wide);
    const kwi_range value = (chosen.form == KWI_FORM_NUMBER &&
                                     (chosen.range.least >= 0 || node->children[0]->type->is_signed)
                                 ? chosen
                                 : kwi_abstract_unknown(wide))
                                .range;
    bool is_matched = false, is_plain = body->kind == KWI_NODE_BLOCK;
    for (int i = 0; is_plain && i < body->count; i++) {
        is_plain &= !has_nested_label(body->children[i], false);
        is_matched |= kwi_is_exact(value) && may_enter(body->children[i], value, false);
    }
    if (!is_plain)
        kwi_machine_give_up(machine, node, "a case lies inside another statement of its switch");
    kwi_scope whole = kwi_scope_open(machine), *outer = machine->on_break;
    machine->on_break = &whole;
    bool is_covered = false;
    for (int i = 0; is_plain && i < body->count && machine->is_live; i++) {
        if (!may_enter(body->children[i], value, !is_matched))
            continue;
        is_covered |= may_enter(body->children[i], (kwi_range){1, 0}, true);
        if (kwi_is_exact(value)) {
            run_cases_from(machine, body, i);
            continue;
        }
        kwi_branch branch = kwi_branch_open(machine);
        run_cases_from(machine, body, i);
        kwi_branch_turn(machine, &branch);
        kwi_branch_close(machine, &branch);
    }
    machine->is_live &= !is_covered;
    machine->on_break = outer;
    kwi_scope_close(machine, &whole);
}

/* KW_CASE may end the function early, but only to run it again. */
static void run_rare_case(kwi_machine *machine, const kwi_node *node)
{
    kwi_evaluate(machine, node->children[2]);
    const size_t slot = machine->slot_of[node->children[1]->number] =
        kwi_slots_take(machine, node, 1);
    kwi_slot_store(machine, slot, kwi_abstract_number((kwi_range){0, 2}));
}

static void run_return(kwi_machine *machine, const kwi_node *node)
{
    if (node->count && node->children[0]) {
        kwi_abstract value = kwi_evaluate(machine, node->children[0]);
        value.is_uniform &= !machine->doubts || kwi_is_exact(value.rest);
        kwi_place_store(machine, node, kwi_place_at(machine->result, machine->result_type),
                        machine->result_type, value);
    }
    kwi_scope_leave(machine, machine->on_return);
}

void kwi_run_statement(kwi_machine *machine, const kwi_node *node)
{
    if (!node || !machine->is_live || machine->trouble.reason)
        return;
    if (machine->fuel-- <= 0)
        kwi_machine_give_up(machine, node, "it is too long to follow");
    const size_t top = machine->top;
    switch (node->kind) {
    case KWI_NODE_DECLARATION:
        for (int i = 0; i < node->count; i++)
            if (node->children[i]->kind == KWI_NODE_VARIABLE)
                kwi_declare_variable(machine, node->children[i]);
        return;
    case KWI_NODE_RARE_CASE:
        run_rare_case(machine, node);
        return;
    case KWI_NODE_BLOCK:
    case KWI_NODE_LABEL:
        for (int i = 0; i < node->count; i++)
            kwi_run_statement(machine, node->children[i]);
        break;
    case KWI_NODE_IF:
        run_if(machine, node);
        break;
    case KWI_NODE_FOR:
    case KWI_NODE_DO:
        run_loop(machine, node);
        break;
    case KWI_NODE_SWITCH:
        run_switch(machine, node);
        break;
    case KWI_NODE_BREAK:
    case KWI_NODE_CONTINUE:
        kwi_scope_leave(machine,
                        node->kind == KWI_NODE_BREAK ? machine->on_break : machine->on_continue);
        break;
    case KWI_NODE_RETURN:
        run_return(machine, node);
        break;
    default:
        if (node->kind < KWI_NODE_BLOCK)
            kwi_evaluate(machine, node);
        else
            kwi_machine_give_up(machine, node,
                                "it has a goto, or a statement that is not followed");
    }
    machine->top = KWI_MIN(top, machine->top);
}

void kwi_run_body(kwi_machine *machine, const kwi_node *function, size_t result)
{
    const kwi_machine caller = *machine;
    kwi_scope whole = kwi_scope_open(machine);
    machine->on_return = &whole;
    machine->on_break = machine->on_continue = NULL;
    machine->result = result;
    machine->result_type = function->type;
    if ((machine->height += function->height) > KWI_MAX_TREE_HEIGHT)
        kwi_machine_give_up(machine, function, "its calls are nested too deeply");
    kwi_run_statement(machine, kwi_function_body(function));
    kwi_scope_close(machine, &whole);
    machine->height = caller.height;
    machine->on_return = caller.on_return;
    machine->on_break = caller.on_break;
    machine->on_continue = caller.on_continue;
    machine->result = caller.result;
    machine->result_type = caller.result_type;
}
