#include "source/footprint/builtins.h"

static kwi_abstract unknown_index(void)
{
    return kwi_abstract_unknown(&kwi_index_type);
}

static kwi_range as_int(kwi_abstract value)
{
    const kwi_datatype *type = kwi_integer_type(4, true);
    value = kwi_abstract_convert(value, type);
    return (value.form == KWI_FORM_NUMBER ? value : kwi_abstract_unknown(type)).range;
}

/* An offset along an axis that the grid lacks counts as 0. */
static kwi_abstract move(const kwi_machine *machine, kwi_abstract index,
                         const kwi_abstract *offsets)
{
    for (int axis = 0; axis < (index.form == KWI_FORM_OFFSET ? machine->facts->axes : 3); axis++)
        index.offsets[axis] = kwi_range_sum(index.offsets[axis], as_int(offsets[axis]));
    return index;
}

static kwi_abstract component_of(kwi_abstract index, kwi_form form, const kwi_abstract *q_and_count)
{
    const kwi_range count = as_int(q_and_count[1]);
    if (index.form != form || index.count || !kwi_is_exact(count) || count.least < 1)
        return unknown_index();
    index.component = as_int(q_and_count[0]);
    index.count = (int)count.least;
    return index;
}

/* The cell's `id`, or the `nx` of a kw_grid, which says whose it is. */
static kwi_abstract first_member(kwi_machine *machine, const kwi_node *node, kwi_abstract place)
{
    return kwi_place_load(machine, node, place, &kwi_index_type);
}

static kwi_abstract extreme(const kwi_node *node, kwi_abstract a, kwi_abstract b)
{
    a = kwi_abstract_convert(a, node->type);
    b = kwi_abstract_convert(b, node->type);
    if (node->type->kind != KWI_TYPE_INTEGER || a.form != KWI_FORM_NUMBER ||
        b.form != KWI_FORM_NUMBER ||
        (!node->type->is_signed && KWI_MIN(a.range.least, b.range.least) < 0))
        return kwi_abstract_unknown(node->type);
    kwi_range range = node->builtin == KWI_BUILTIN_MIN
                          ? (kwi_range){KWI_MIN(a.range.least, b.range.least),
                                        KWI_MIN(a.range.most, b.range.most)}
                          : (kwi_range){KWI_MAX(a.range.least, b.range.least),
                                        KWI_MAX(a.range.most, b.range.most)};
    range.least = node->builtin == KWI_BUILTIN_ABS ? KWI_MAX(range.least, 0) : range.least;
    kwi_abstract value = kwi_abstract_number(range);
    value.is_from_data = a.is_from_data || b.is_from_data;
    return value;
}

kwi_abstract kwi_builtin_value(kwi_machine *machine, const kwi_node *node,
                               const kwi_abstract *arguments)
{
    kwi_abstract value;
    switch (node->builtin) {
    case KWI_BUILTIN_AT:
        value = first_member(machine, node, arguments[0]);
        return value.form == KWI_FORM_OFFSET && !value.count ? move(machine, value, arguments + 1)
                                                             : unknown_index();
    case KWI_BUILTIN_COMPONENT:
        return component_of(arguments[0], KWI_FORM_OFFSET, arguments + 1);
    case KWI_BUILTIN_INDEX_IN:
        value = (kwi_abstract){KWI_FORM_COORDINATES,
                               .grid = first_member(machine, node, arguments[0]).grid};
        return value.grid ? move(machine, value, arguments + 1) : unknown_index();
    case KWI_BUILTIN_COMPONENT_IN:
        return component_of(arguments[1], KWI_FORM_COORDINATES, arguments + 2);
    case KWI_BUILTIN_LOAD:
    case KWI_BUILTIN_STORE:
        value = kwi_place_advance(arguments[0], arguments[1], &kwi_stored_type);
        if (value.target == KWI_TO_ARGUMENTS || value.target == KWI_TO_ANYTHING)
            kwi_machine_access(machine, node, value,
                               node->builtin == KWI_BUILTIN_LOAD ? KWI_READS : KWI_WRITES);
        break;
    case KWI_BUILTIN_LENGTH:
        if (arguments[0].target == KWI_TO_ARGUMENTS && arguments[0].argument >= 0)
            return kwi_abstract_number(
                kwi_exactly(machine->facts->arguments[arguments[0].argument].value));
        break;
    case KWI_BUILTIN_MIN:
    case KWI_BUILTIN_MAX:
        return extreme(node, arguments[0], arguments[1]);
    case KWI_BUILTIN_ABS:
        return extreme(node, arguments[0],
                       kwi_abstract_apply(KWI_OP_SUBTRACT, kwi_abstract_number(kwi_exactly(0)),
                                          arguments[0], node->type));
    case KWI_BUILTIN_NX:
    case KWI_BUILTIN_NY:
    case KWI_BUILTIN_NZ:
        return kwi_abstract_number(
            kwi_exactly(machine->facts->size[node->builtin - KWI_BUILTIN_NX]));
    default:
        break;
    }
    return kwi_abstract_unknown(node->type);
}

kwi_abstract kwi_neighbour_place(const kwi_machine *machine, kwi_abstract pointer,
                                 const kwi_abstract *numbers)
{
    kwi_abstract index =
        move(machine, (kwi_abstract){KWI_FORM_OFFSET, .count = KWI_ANY_COUNT}, numbers);
    index.component = as_int(numbers[3]);
    return kwi_place_advance(pointer, index, &kwi_real_type);
}
