#include "source/footprint/machine.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"

enum { MOST_SLOTS = 1 << 17, LONGEST_TRAIL = 1 << 19, MOST_ACCESSES = 1024 };

void kwi_machine_give_up(kwi_machine *machine, const kwi_node *at, const char *reason)
{
    if (!machine->trouble.reason)
        machine->trouble = (kwi_trouble){at ? at->at : NULL, reason};
    machine->fuel = 0;
}

static void run_out_of_memory(kwi_machine *machine)
{
    machine->is_out_of_memory = true;
    kwi_machine_give_up(machine, NULL, "there is no memory");
}

size_t kwi_slot_count(const kwi_datatype *type)
{
    size_t count = type->kind == KWI_TYPE_INTEGER || type->kind == KWI_TYPE_POINTER;
    if (type->kind == KWI_TYPE_ARRAY)
        count = kwi_slot_count(type->target) *
                (size_t)(type->length < 0 ? MOST_SLOTS : KWI_MIN(type->length, MOST_SLOTS));
    for (size_t i = 0; type->kind == KWI_TYPE_STRUCT && !type->record->is_union &&
                       i < type->record->count && count < MOST_SLOTS;
         i++)
        count += kwi_slot_count(type->record->members[i]->type);
    return KWI_MIN(count, MOST_SLOTS);
}

size_t kwi_slots_take(kwi_machine *machine, const kwi_node *at, size_t count)
{
    const size_t first = machine->top;
    if (first + count >= MOST_SLOTS)
        kwi_machine_give_up(machine, at, "its tables and arrays are too large");
    if (first + count >= machine->room && !machine->trouble.reason) {
        const size_t room = 2 * (first + count) + 64;
        kwi_abstract *slots = realloc(machine->slots, room * sizeof *slots);
        machine->slots = slots ? slots : machine->slots;
        uint64_t *stamps = realloc(machine->stamps, room * sizeof *stamps);
        machine->stamps = stamps ? stamps : machine->stamps;
        if (slots && stamps)
            machine->room = room;
        else
            run_out_of_memory(machine);
    }
    if (machine->trouble.reason)
        return first;
    memset(machine->slots + first, 0, count * sizeof *machine->slots);
    memset(machine->stamps + first, 0, count * sizeof *machine->stamps);
    machine->top += count;
    machine->fuel -= (int64_t)count / 4;
    return first;
}

void kwi_slot_store(kwi_machine *machine, size_t slot, kwi_abstract value)
{
    if (slot >= machine->top || memcmp(&machine->slots[slot], &value, sizeof value) == 0)
        return;
    if (machine->watchers) {
        if (machine->trail_count == LONGEST_TRAIL) {
            kwi_machine_give_up(machine, NULL, "it is too long to follow");
            return;
        }
        kwi_change *change = KWI_APPEND(machine->trail, machine->trail_count);
        if (!change) {
            run_out_of_memory(machine);
            return;
        }
        *change = (kwi_change){slot, machine->slots[slot]};
    }
    machine->slots[slot] = value;
}

/* Whether the trail's entry is the first of its slot since `stamp` was raised, and so holds the
 * value that the slot had where the walk began. */
static bool is_first_change(kwi_machine *machine, size_t at, size_t top)
{
    const size_t slot = machine->trail[at].slot;
    if (slot >= KWI_MIN(top, machine->top) || machine->stamps[slot] == machine->stamp)
        return false;
    machine->stamps[slot] = machine->stamp;
    return true;
}

static void stop_watching(kwi_machine *machine)
{
    if (--machine->watchers == 0) {
        free(machine->trail);
        machine->trail = NULL;
        machine->trail_count = 0;
    }
}

kwi_branch kwi_branch_open(kwi_machine *machine)
{
    machine->watchers++;
    machine->doubts++;
    return (kwi_branch){machine->top, machine->trail_count};
}

void kwi_branch_turn(kwi_machine *machine, kwi_branch *branch)
{
    branch->is_first_live = machine->is_live;
    machine->is_live = true;
    machine->stamp++;
    for (size_t at = branch->start, end = machine->trail_count; at < end; at++) {
        if (!is_first_change(machine, at, branch->top))
            continue;
        const kwi_change before = machine->trail[at];
        kwi_change *left = KWI_APPEND(branch->first_side, branch->change_count);
        if (left)
            *left = (kwi_change){before.slot, machine->slots[before.slot]};
        else
            run_out_of_memory(machine);
        kwi_slot_store(machine, before.slot, before.value);
    }
    machine->fuel -= (int64_t)(machine->trail_count - branch->start) / 8;
    branch->start = machine->trail_count;
}

/* Makes a slot cover `value` too, or take it if no cell is on the present path. */
static void merge(kwi_machine *machine, kwi_change other, bool is_alone)
{
    kwi_slot_store(machine, other.slot,
                   is_alone ? other.value
                            : kwi_abstract_join(machine->slots[other.slot], other.value));
}

void kwi_branch_close(kwi_machine *machine, kwi_branch *branch)
{
    const size_t end = machine->trail_count;
    machine->stamp++;
    for (size_t i = 0; branch->is_first_live && i < branch->change_count; i++) {
        machine->stamps[branch->first_side[i].slot] = machine->stamp;
        merge(machine, branch->first_side[i], !machine->is_live);
    }
    for (size_t at = branch->start; branch->is_first_live && at < end; at++)
        if (is_first_change(machine, at, branch->top))
            merge(machine, machine->trail[at], !machine->is_live);
    machine->is_live |= branch->is_first_live;
    machine->doubts--;
    free(branch->first_side);
    stop_watching(machine);
}

bool kwi_branch_settle(kwi_machine *machine, kwi_branch *branch)
{
    kwi_branch_turn(machine, branch);
    bool is_settled = true;
    for (size_t i = 0; branch->is_first_live && i < branch->change_count; i++) {
        const size_t slot = branch->first_side[i].slot;
        const kwi_abstract before = machine->slots[slot];
        const kwi_abstract after = kwi_abstract_widen(before, branch->first_side[i].value);
        is_settled &= memcmp(&before, &after, sizeof after) == 0;
        kwi_slot_store(machine, slot, after);
    }
    branch->is_first_live = false;
    kwi_branch_close(machine, branch);
    return is_settled;
}

kwi_scope kwi_scope_open(const kwi_machine *machine)
{
    return (kwi_scope){machine->top};
}

void kwi_scope_leave(kwi_machine *machine, kwi_scope *scope)
{
    if (!machine->is_live || !scope)
        return;
    machine->is_live = false;
    size_t *exit = KWI_APPEND(scope->exits, scope->exit_count);
    if (!exit) {
        run_out_of_memory(machine);
        return;
    }
    *exit = machine->trail_count;
    machine->watchers += scope->exit_count == 1;
    machine->doubts++;
    scope->doubts++;
}

void kwi_scope_close(kwi_machine *machine, kwi_scope *scope)
{
    const size_t end = machine->trail_count;
    bool is_alone = !machine->is_live;
    /* From the last exit back, so that one alone can replace the state of a dead path. */
    for (size_t i = scope->exit_count; i-- > 0; is_alone = false) {
        machine->stamp++;
        for (size_t at = scope->exits[i];
             at < (i + 1 < scope->exit_count ? scope->exits[i + 1] : end); at++)
            if (is_first_change(machine, at, scope->top))
                merge(machine, machine->trail[at], is_alone);
    }
    machine->is_live |= scope->exit_count > 0;
    machine->doubts -= scope->doubts;
    if (scope->exit_count)
        stop_watching(machine);
    free(scope->exits);
}

static void add_access(kwi_machine *machine, kwi_footprint *footprint, const kwi_access *access)
{
    for (size_t i = footprint->count; i-- > 0;) {
        kwi_access *known = &footprint->accesses[i];
        const bool is_alike = memcmp(&known->index, &access->index, sizeof access->index) == 0;
        if (known->how != access->how || !(is_alike || footprint->count >= MOST_ACCESSES))
            continue;
        if (is_alike && access->is_sure && !known->is_sure) {
            known->file = access->file;
            known->line = access->line;
        }
        known->is_sure = is_alike && (known->is_sure || access->is_sure);
        known->is_repeated = true;
        known->index = is_alike ? known->index : kwi_abstract_join(known->index, access->index);
        for (int axis = 0; axis < KWI_COORDINATE_COUNT; axis++)
            known->cells[axis] = kwi_hull(known->cells[axis], access->cells[axis]);
        return;
    }
    kwi_access *added = KWI_APPEND(footprint->accesses, footprint->count);
    if (added)
        *added = *access;
    else
        run_out_of_memory(machine);
}

/* The slot that says whether the cell has written that value of its own, or 0 if it is no such. */
static size_t written_slot(const kwi_machine *machine, size_t argument, const kwi_abstract *index)
{
    const bool is_own =
        index->form == KWI_FORM_OFFSET && kwi_is_zero(index->range) &&
        kwi_is_zero(index->offsets[0]) && kwi_is_zero(index->offsets[1]) &&
        kwi_is_zero(index->offsets[2]) && kwi_is_exact(index->component) &&
        kwi_is_within(index->component,
                      (kwi_range){0, machine->facts->arguments[argument].components - 1});
    return is_own ? machine->written_slots[argument] + (size_t)index->component.least : 0;
}

void kwi_machine_access(kwi_machine *machine, const kwi_node *at, kwi_abstract pointer,
                        unsigned how)
{
    if (!machine->is_live || machine->trouble.reason)
        return;
    const bool is_single = pointer.target == KWI_TO_ARGUMENTS && pointer.argument >= 0;
    kwi_access access = {how,     is_single && !machine->doubts, false,
                         pointer, .file = at->at->file,          .line = at->at->line};
    access.index.arguments = 0;
    access.index.argument = 0;
    access.index.target = KWI_NO_POINTER;
    for (int axis = 0; axis < KWI_COORDINATE_COUNT; axis++)
        access.cells[axis] = machine->slots[axis].range;
    for (size_t i = is_single ? (size_t)pointer.argument : 0;
         i < (is_single ? (size_t)pointer.argument + 1 : machine->facts->count); i++) {
        if (!machine->facts->arguments[i].is_pointer ||
            (pointer.target == KWI_TO_ARGUMENTS && !(pointer.arguments >> i % 64 & 1)))
            continue;
        const size_t written = written_slot(machine, i, &pointer);
        if (how != KWI_WRITES && !(written && machine->slots[written].range.least))
            machine->footprints[i].reads_old_values = true;
        if (how & KWI_WRITES && written && is_single)
            kwi_slot_store(machine, written, kwi_abstract_number(kwi_exactly(1)));
        add_access(machine, &machine->footprints[i], &access);
    }
}
