#include "source/footprint/place.h"

#include "base/text.h"

kwi_abstract kwi_place_at(size_t first, const kwi_datatype *type)
{
    const size_t count = kwi_slot_count(type);
    kwi_abstract place = kwi_abstract_number(kwi_exactly((int64_t)first));
    place.target = count ? KWI_TO_SLOTS : KWI_TO_UNTRACKED;
    place.object = (kwi_range){(int64_t)first, (int64_t)(first + count) - 1};
    return place;
}

static kwi_abstract anywhere_in(kwi_abstract place)
{
    return kwi_abstract_add(place, kwi_abstract_unknown(kwi_integer_type(8, true)));
}

kwi_abstract kwi_place_advance(kwi_abstract place, kwi_abstract count, const kwi_datatype *type)
{
    const kwi_datatype *wide = kwi_integer_type(8, true);
    count = kwi_abstract_convert(count, wide);
    if (place.target == KWI_TO_ARGUMENTS)
        return kwi_is_aggregate(type) ? anywhere_in(place) : kwi_abstract_add(place, count);
    if (place.target != KWI_TO_SLOTS)
        return place;
    const kwi_abstract each = kwi_abstract_number(kwi_exactly((int64_t)kwi_slot_count(type)));
    return kwi_abstract_add(place, kwi_abstract_apply(KWI_OP_MULTIPLY, count, each, wide));
}

kwi_abstract kwi_place_of_member(kwi_abstract place, const kwi_datatype *owner, int number)
{
    if (place.target != KWI_TO_SLOTS)
        return place.target == KWI_TO_ARGUMENTS ? anywhere_in(place) : place;
    int64_t before = 0;
    for (int i = 0; i < number; i++)
        before += (int64_t)kwi_slot_count(owner->record->members[i]->type);
    place.target = kwi_slot_count(owner->record->members[number]->type) && !owner->record->is_union
                       ? KWI_TO_SLOTS
                       : KWI_TO_UNTRACKED;
    return kwi_abstract_add(place, kwi_abstract_number(kwi_exactly(before)));
}

kwi_abstract kwi_on_this_path(const kwi_machine *machine, kwi_abstract value)
{
    if (value.form != KWI_FORM_NUMBER || !value.scale || machine->trouble.reason)
        return value;
    const kwi_range possible = kwi_overlap(
        value.range,
        kwi_range_sum(value.rest, kwi_range_product(kwi_exactly(value.scale),
                                                    machine->slots[value.coordinate].range)));
    value.range = possible.least <= possible.most ? possible : value.range;
    return value;
}

void kwi_check_overrun(kwi_machine *machine, const kwi_node *array, kwi_abstract index)
{
    const bool is_result = array->kind == KWI_NODE_NAME && array->type->mark == KWI_MARK_RESULT;
    const int64_t length = array->type->kind == KWI_TYPE_ARRAY ? array->type->length : is_result;
    const bool is_sure = machine->is_live && !machine->doubts && !machine->trouble.reason &&
                         index.form == KWI_FORM_NUMBER && kwi_is_exact(index.rest);
    if (machine->is_live && !is_result && length > 0 &&
        (index.form != KWI_FORM_NUMBER ||
         !kwi_is_within(kwi_on_this_path(machine, index).range, (kwi_range){0, length - 1})))
        machine->overrun->is_possible = true;
    if (!is_sure || length <= 0 || machine->overrun->file ||
        kwi_is_within(index.range, (kwi_range){0, length - 1}))
        return;
    while (array->kind == KWI_NODE_INDEX)
        array = array->children[0];
    *machine->overrun =
        (kwi_overrun){array->at->file,
                      array->at->line,
                      .index = index.range.least < 0 ? index.range.least : index.range.most,
                      length,
                      is_result,
                      machine->overrun->is_possible};
    kwi_format(machine->overrun->name, sizeof machine->overrun->name, "%.*s",
               KWI_TOKEN_TEXT(array->at));
}

/* The slots that a place may mean. An index that may leave its variable is taken to stay inside. */
static kwi_range slots_of(kwi_machine *machine, const kwi_abstract *place)
{
    const kwi_range slots = kwi_overlap(kwi_overlap(place->range, place->object),
                                        (kwi_range){0, (int64_t)machine->top - 1});
    machine->fuel -= KWI_MAX(slots.most - slots.least, 0) / 4;
    return slots;
}

kwi_abstract kwi_place_load(kwi_machine *machine, const kwi_node *at, kwi_abstract place,
                            const kwi_datatype *type)
{
    const bool is_outside = place.target == KWI_TO_ARGUMENTS ||
                            (place.target == KWI_TO_ANYTHING && type->kind != KWI_TYPE_ARRAY);
    if (is_outside && type->kind != KWI_TYPE_ARRAY)
        kwi_machine_access(machine, at, kwi_is_aggregate(type) ? anywhere_in(place) : place,
                           KWI_READS);
    if (kwi_is_aggregate(type))
        return place;
    kwi_abstract value = {0};
    if (place.target == KWI_TO_SLOTS && kwi_slot_count(type)) {
        const kwi_range slots = slots_of(machine, &place);
        for (int64_t slot = slots.least; slot <= slots.most; slot++)
            value = kwi_abstract_join(value, machine->slots[slot]);
    }
    return value.form == KWI_FORM_UNSET ? kwi_abstract_unknown(type)
                                        : kwi_on_this_path(machine, value);
}

/* Each followed part of an aggregate, one by one. */
static void copy_parts(kwi_machine *machine, const kwi_node *at, kwi_abstract to,
                       const kwi_datatype *type, kwi_abstract from)
{
    const bool is_array = type->kind == KWI_TYPE_ARRAY;
    const int64_t count = !kwi_slot_count(type) ? 0
                          : is_array            ? type->length
                                                : (int64_t)type->record->count;
    from.target = from.target == KWI_TO_SLOTS ? KWI_TO_SLOTS : KWI_TO_UNTRACKED;
    for (int64_t i = 0; i < count && machine->fuel-- > 0; i++) {
        const kwi_datatype *part = is_array ? type->target : type->record->members[i]->type;
        const kwi_abstract step = kwi_abstract_number(kwi_exactly(i));
        const kwi_abstract source = is_array ? kwi_place_advance(from, step, part)
                                             : kwi_place_of_member(from, type, (int)i);
        const kwi_abstract target =
            is_array ? kwi_place_advance(to, step, part) : kwi_place_of_member(to, type, (int)i);
        /* A member that was never set stays so: copying it is no use of it. */
        const bool is_plain = source.target == KWI_TO_SLOTS && target.target == KWI_TO_SLOTS &&
                              !kwi_is_aggregate(part) && kwi_is_exact(source.range) &&
                              kwi_is_exact(target.range) &&
                              kwi_is_within(source.range, slots_of(machine, &source));
        if (is_plain)
            kwi_slot_store(machine, (size_t)target.range.least, machine->slots[source.range.least]);
        else
            kwi_place_store(machine, at, target, part, kwi_place_load(machine, at, source, part));
    }
}

void kwi_place_store(kwi_machine *machine, const kwi_node *at, kwi_abstract place,
                     const kwi_datatype *type, kwi_abstract value)
{
    if (place.target == KWI_TO_ANYTHING && kwi_slot_count(type) && type->home < KWI_MARK_RESULT)
        kwi_machine_give_up(machine, at,
                            "it writes through a pointer that may lead to any variable");
    if (place.target == KWI_TO_ARGUMENTS || place.target == KWI_TO_ANYTHING)
        kwi_machine_access(machine, at, kwi_is_aggregate(type) ? anywhere_in(place) : place,
                           KWI_WRITES);
    if (place.target != KWI_TO_SLOTS || !kwi_slot_count(type))
        return;
    if (kwi_is_aggregate(type)) {
        copy_parts(machine, at, place, type, value);
        return;
    }
    value = kwi_abstract_convert(value, type);
    const kwi_range slots = slots_of(machine, &place);
    for (int64_t slot = slots.least; slot <= slots.most; slot++)
        kwi_slot_store(machine, (size_t)slot,
                       kwi_is_exact(place.range) ? value
                                                 : kwi_abstract_join(machine->slots[slot], value));
}
