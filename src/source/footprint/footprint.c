/* Starts the interpreter on a cell function, with what is known of its cell and its arguments. */
#include "source/footprint/footprint.h"

#include <stdlib.h>

#include "source/footprint/expression.h"
#include "source/footprint/statement.h"

enum { FUEL = 1 << 22 };

static void free_machine(kwi_machine *machine)
{
    free(machine->slots);
    free(machine->stamps);
    free(machine->trail);
    free(machine->slot_of);
    free(machine->written_slots);
}

static kwi_abstract coordinate(const kwi_launch_facts *facts, int axis)
{
    kwi_abstract value = kwi_abstract_number(facts->cells[axis]);
    if (kwi_is_exact(value.range))
        return value;
    value.coordinate = (uint8_t)axis;
    value.scale = 1;
    value.rest = kwi_exactly(0);
    value.is_uniform = true;
    return value;
}

static void pass_cell(kwi_machine *machine, size_t slot)
{
    kwi_slot_store(machine, slot, (kwi_abstract){KWI_FORM_OFFSET});
    for (int axis = 0; axis < KWI_COORDINATE_COUNT; axis++)
        kwi_slot_store(machine, slot + 1 + (size_t)axis, coordinate(machine->facts, axis));
}

static void pass_argument(kwi_machine *machine, size_t index, const kwi_datatype *type, size_t slot)
{
    const kwi_argument_facts *facts = &machine->facts->arguments[index];
    kwi_abstract value = kwi_abstract_number(kwi_exactly(facts->is_pointer ? 0 : facts->value));
    if (type->kind == KWI_TYPE_POINTER) {
        value.target = facts->is_pointer ? KWI_TO_ARGUMENTS : KWI_TO_UNTRACKED;
        value.arguments = UINT64_C(1) << index % 64;
        value.argument = (int64_t)index;
    } else if (!facts->is_constant) {
        value = kwi_abstract_unknown(type);
        value.is_uniform = true;
    }
    for (size_t axis = 0; axis < kwi_slot_count(type); axis++) {
        if (type->kind == KWI_TYPE_STRUCT) {
            value = kwi_abstract_number(kwi_exactly(facts->size[axis]));
            value.grid = (int)index + 1;
        }
        kwi_slot_store(machine, slot + axis, value);
    }
}

static void start(kwi_machine *machine, const kwi_syntax *syntax, const kwi_node *cell)
{
    const kwi_launch_facts *facts = machine->facts;
    kwi_slots_take(machine, cell, KWI_COORDINATE_COUNT);
    for (size_t axis = 0; axis < KWI_COORDINATE_COUNT; axis++)
        kwi_slot_store(machine, axis, kwi_abstract_number(facts->cells[axis]));
    for (size_t i = 0; i < facts->count; i++) {
        const size_t count = (size_t)facts->arguments[i].components;
        machine->written_slots[i] = kwi_slots_take(machine, cell, count);
        for (size_t q = 0; q < count; q++)
            kwi_slot_store(machine, machine->written_slots[i] + q,
                           kwi_abstract_number(kwi_exactly(0)));
    }
    for (size_t i = 0; i < syntax->item_count; i++)
        if (syntax->items[i]->kind == KWI_NODE_DECLARATION)
            kwi_run_statement(machine, syntax->items[i]);
    for (size_t i = 0; i <= facts->count; i++) {
        const kwi_node *parameter = cell->children[i];
        const size_t slot = machine->slot_of[parameter->number] =
            kwi_slots_take(machine, parameter, kwi_slot_count(parameter->type));
        if (i == 0)
            pass_cell(machine, slot);
        else
            pass_argument(machine, i - 1, parameter->type, slot);
    }
}

kw_status kwi_footprints_find(const kwi_syntax *syntax, const kwi_node *cell,
                              const kwi_launch_facts *facts, kwi_footprint *footprints,
                              kwi_overrun *overrun, kwi_trouble *trouble)
{
    KWI_SCOPED(free_machine)
    kwi_machine machine = {facts,        footprints,      overrun,
                           .fuel = FUEL, .is_live = true, .run_body = kwi_run_body};
    machine.slot_of = calloc((size_t)syntax->variable_count + 1, sizeof *machine.slot_of);
    machine.written_slots = calloc(facts->count + 1, sizeof *machine.written_slots);
    if (!machine.slot_of || !machine.written_slots)
        return kwi_out_of_memory();
    if ((size_t)cell->count != facts->count + 2 || cell->has_goto) {
        kwi_machine_give_up(&machine, cell,
                            cell->has_goto ? "it has a goto" : "a macro changes its parameters");
    } else {
        start(&machine, syntax, cell);
        kwi_run_body(&machine, cell, 0);
    }
    for (size_t i = 0; i < facts->count && !machine.trouble.reason; i++)
        for (int q = 0; q < facts->arguments[i].components; q++)
            footprints[i].may_skip_writes |=
                !machine.slots[machine.written_slots[i] + (size_t)q].range.least;
    if (machine.trouble.reason)
        *trouble = (kwi_trouble){machine.trouble.at ? machine.trouble.at : cell->at,
                                 machine.trouble.reason};
    return machine.is_out_of_memory ? kwi_out_of_memory() : KW_OK;
}

void kwi_footprint_free(kwi_footprint *footprint)
{
    free(footprint->accesses);
    *footprint = (kwi_footprint){0};
}
