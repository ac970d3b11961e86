#include "source/footprint/abstract.h"

#include <stdlib.h>
#include <string.h>

static const kwi_range everything = {-KWI_UNBOUNDED, KWI_UNBOUNDED};

static int64_t clamp(int64_t value)
{
    return KWI_MAX(KWI_MIN(value, KWI_UNBOUNDED), -KWI_UNBOUNDED);
}

kwi_range kwi_range_sum(kwi_range a, kwi_range b)
{
    const bool is_open_below = KWI_MIN(a.least, b.least) <= -KWI_UNBOUNDED,
               is_open_above = KWI_MAX(a.most, b.most) >= KWI_UNBOUNDED;
    return (kwi_range){is_open_below || a.least == KWI_UNBOUNDED ? -KWI_UNBOUNDED
                                                                 : clamp(a.least + b.least),
                       is_open_above ? KWI_UNBOUNDED : clamp(a.most + b.most)};
}

static int64_t multiply(int64_t a, int64_t b)
{
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product)
               ? ((a < 0) != (b < 0) ? -KWI_UNBOUNDED : KWI_UNBOUNDED)
               : clamp(product);
}

kwi_range kwi_range_product(kwi_range a, kwi_range b)
{
    return kwi_hull(
        kwi_hull(kwi_exactly(multiply(a.least, b.least)), kwi_exactly(multiply(a.least, b.most))),
        kwi_hull(kwi_exactly(multiply(a.most, b.least)), kwi_exactly(multiply(a.most, b.most))));
}

kwi_abstract kwi_abstract_number(kwi_range range)
{
    range = range.least <= -KWI_UNBOUNDED && range.most <= -KWI_UNBOUNDED ? everything
            : range.least >= KWI_UNBOUNDED                                ? everything
                                                                          : range;
    return (kwi_abstract){KWI_FORM_NUMBER, .is_uniform = kwi_is_exact(range), .range = range,
                          .rest = range};
}

/* A 64-bit unsigned value may look negative here, so its range says nothing. */
static kwi_range range_of_type(const kwi_datatype *type)
{
    if (type->kind != KWI_TYPE_INTEGER || type->bytes == 8)
        return everything;
    const int64_t values = type->is_bool ? 2 : INT64_C(1) << 8 * type->bytes;
    return type->is_signed ? (kwi_range){-values / 2, values / 2 - 1} : (kwi_range){0, values - 1};
}

kwi_abstract kwi_abstract_unknown(const kwi_datatype *type)
{
    kwi_abstract value = kwi_abstract_number(range_of_type(type));
    value.is_from_data = true;
    value.target = type->kind == KWI_TYPE_POINTER ? KWI_TO_ANYTHING : KWI_NO_POINTER;
    return value;
}

/* A number in that range, which has the origin of `a` and `b`. */
static kwi_abstract derive(kwi_range range, const kwi_abstract *a, const kwi_abstract *b)
{
    kwi_abstract value = kwi_abstract_number(range);
    const bool are_numbers = a->form == KWI_FORM_NUMBER && b->form == KWI_FORM_NUMBER;
    value.is_uniform |= are_numbers && a->is_uniform && !a->scale && b->is_uniform && !b->scale;
    value.is_from_data =
        !kwi_is_exact(value.range) && (a->is_from_data || b->is_from_data || !are_numbers);
    return value;
}

static kwi_range truth_of(kwi_range range)
{
    return (kwi_range){range.least > 0 || range.most < 0, !kwi_is_zero(range)};
}

kwi_abstract kwi_abstract_convert(kwi_abstract value, const kwi_datatype *type)
{
    if (type->kind == KWI_TYPE_POINTER && value.target)
        return value;
    if (type->kind == KWI_TYPE_POINTER && value.form == KWI_FORM_NUMBER && kwi_is_zero(value.range))
        return (kwi_abstract){0}; /* A null pointer leads nowhere. */
    if (type->kind != KWI_TYPE_INTEGER || value.target || value.form == KWI_FORM_UNSET ||
        (value.form != KWI_FORM_NUMBER && type->bytes < 4))
        return kwi_abstract_unknown(type);
    if (value.form != KWI_FORM_NUMBER)
        return value;
    const kwi_range room = range_of_type(type);
    if (type->is_bool)
        return derive(truth_of(value.range), &value, &value);
    if (kwi_is_within(value.range, room))
        return value;
    return derive(kwi_is_exact(value.range) ? kwi_exactly(kwi_wrap(type, value.range.least)) : room,
                  &value, &value);
}

static kwi_abstract with_target_of(kwi_abstract value, const kwi_abstract *pointer)
{
    value.target = pointer->target;
    value.arguments = pointer->arguments;
    value.argument = pointer->argument;
    value.object = pointer->object;
    return value;
}

kwi_abstract kwi_abstract_add(kwi_abstract a, kwi_abstract b)
{
    const bool are_numbers = a.form == KWI_FORM_NUMBER && b.form == KWI_FORM_NUMBER;
    if (!are_numbers && a.form != KWI_FORM_NUMBER && b.form != KWI_FORM_NUMBER)
        return with_target_of(derive(everything, &a, &b), &a);
    kwi_abstract sum = a.form != KWI_FORM_NUMBER ? a : b;
    if (!are_numbers) {
        sum.range = kwi_range_sum(a.range, b.range);
        return with_target_of(sum, &a);
    }
    sum = derive(kwi_range_sum(a.range, b.range), &a, &b);
    if (!a.scale != !b.scale) {
        sum.coordinate = a.scale ? a.coordinate : b.coordinate;
        sum.scale = a.scale + b.scale;
        sum.rest = kwi_range_sum(a.rest, b.rest);
        sum.is_uniform = a.is_uniform && b.is_uniform;
    }
    return with_target_of(sum, &a);
}

static kwi_abstract product_of(kwi_abstract a, kwi_abstract b)
{
    kwi_abstract product = derive(kwi_range_product(a.range, b.range), &a, &b);
    const kwi_abstract *moving = a.scale ? &a : &b, *factor = a.scale ? &b : &a;
    if (moving->scale && !factor->scale && kwi_is_exact(factor->range) && factor->range.least &&
        llabs(multiply(moving->scale, factor->range.least)) < INT32_MAX) {
        product.coordinate = moving->coordinate;
        product.scale = moving->scale * factor->range.least;
        product.rest = kwi_range_product(moving->rest, factor->range);
        product.is_uniform = moving->is_uniform;
    }
    return product;
}

static kwi_range compare(kwi_operator op, kwi_range a, kwi_range b)
{
    const bool is_open = a.least <= -KWI_UNBOUNDED || a.most >= KWI_UNBOUNDED;
    const kwi_range less = {a.most < b.least, a.least < b.most || (is_open && !kwi_is_exact(b))},
                    greater = {a.least > b.most, a.most > b.least || (is_open && !kwi_is_exact(b))};
    const kwi_range unequal = {less.least || greater.least, less.most || greater.most};
    const kwi_range answer = op == KWI_OP_LESS || op == KWI_OP_GREATER_EQUAL   ? less
                             : op == KWI_OP_GREATER || op == KWI_OP_LESS_EQUAL ? greater
                                                                               : unequal;
    const bool is_negated =
        op == KWI_OP_GREATER_EQUAL || op == KWI_OP_LESS_EQUAL || op == KWI_OP_EQUAL;
    return is_negated ? (kwi_range){!answer.most, !answer.least} : answer;
}

static kwi_range divide(kwi_range a, kwi_range b)
{
    if (b.least <= 0 || b.most <= 0)
        return b.least < 0 && b.most < 0
                   ? kwi_range_product(divide(a, (kwi_range){-b.most, -b.least}), kwi_exactly(-1))
                   : everything;
    const kwi_range quotient = {a.least / (a.least < 0 ? b.least : b.most),
                                a.most / (a.most < 0 ? b.most : b.least)};
    return (kwi_range){a.least <= -KWI_UNBOUNDED ? a.least : quotient.least,
                       a.most >= KWI_UNBOUNDED ? a.most : quotient.most};
}

static kwi_range remainder_of(kwi_range a, kwi_range b)
{
    if (kwi_is_exact(a) && kwi_is_exact(b) && b.least)
        return kwi_exactly(a.least % b.least);
    const int64_t most = KWI_MAX(KWI_MAX(-b.least, b.most) - 1, 0);
    return (kwi_range){KWI_MIN(KWI_MAX(a.least, -most), 0), KWI_MAX(KWI_MIN(a.most, most), 0)};
}

static kwi_range combine_bits(kwi_operator op, kwi_range a, kwi_range b)
{
    if (kwi_is_exact(a) && kwi_is_exact(b))
        return kwi_exactly(op == KWI_OP_BIT_AND  ? a.least & b.least
                           : op == KWI_OP_BIT_OR ? a.least | b.least
                                                 : a.least ^ b.least);
    if (op == KWI_OP_BIT_AND && (a.least >= 0 || b.least >= 0))
        return (kwi_range){0, KWI_MIN(a.least >= 0 ? a.most : KWI_UNBOUNDED,
                                      b.least >= 0 ? b.most : KWI_UNBOUNDED)};
    if (a.least < 0 || b.least < 0 || KWI_MAX(a.most, b.most) >= KWI_UNBOUNDED)
        return everything;
    return (kwi_range){op == KWI_OP_BIT_OR ? KWI_MAX(a.least, b.least) : 0,
                       kwi_power_of_two_above(KWI_MAX(a.most, b.most) + 1) - 1};
}

static kwi_range shift(kwi_operator op, kwi_range a, kwi_range b)
{
    if (b.least < 0 || b.most > 61)
        return everything;
    if (op == KWI_OP_SHIFT_LEFT)
        return kwi_range_product(a, (kwi_range){INT64_C(1) << b.least, INT64_C(1) << b.most});
    if (a.least <= -KWI_UNBOUNDED || a.most >= KWI_UNBOUNDED)
        return a.least >= 0 ? (kwi_range){0, KWI_UNBOUNDED} : everything;
    return (kwi_range){a.least >> (a.least < 0 ? b.least : b.most),
                       a.most >> (a.most < 0 ? b.most : b.least)};
}

static kwi_abstract apply_to_numbers(kwi_operator op, kwi_abstract a, kwi_abstract b,
                                     const kwi_datatype *type)
{
    if (op == KWI_OP_ADD || op == KWI_OP_SUBTRACT)
        return kwi_abstract_add(
            a, op == KWI_OP_ADD ? b : product_of(b, kwi_abstract_number(kwi_exactly(-1))));
    if (op == KWI_OP_MULTIPLY)
        return product_of(a, b);
    const bool is_bitwise = op >= KWI_OP_BIT_AND && op <= KWI_OP_BIT_OR;
    if (!type->is_signed && (a.range.least < 0 || b.range.least < 0) && !is_bitwise)
        return derive(op >= KWI_OP_LESS ? (kwi_range){0, 1}
                      : op == KWI_OP_REMAINDER && b.range.least > 0
                          ? (kwi_range){0, b.range.most - 1}
                          : everything,
                      &a, &b);
    return derive(op >= KWI_OP_LESS        ? compare(op, a.range, b.range)
                  : is_bitwise             ? combine_bits(op, a.range, b.range)
                  : op == KWI_OP_DIVIDE    ? divide(a.range, b.range)
                  : op == KWI_OP_REMAINDER ? remainder_of(a.range, b.range)
                                           : shift(op, a.range, b.range),
                  &a, &b);
}

kwi_abstract kwi_abstract_apply(kwi_operator op, kwi_abstract a, kwi_abstract b,
                                const kwi_datatype *type)
{
    const bool is_comparison = op >= KWI_OP_LESS;
    const kwi_abstract unknown = kwi_abstract_unknown(is_comparison ? &kwi_bool_type : type);
    if (type->kind != KWI_TYPE_INTEGER)
        return unknown;
    const bool is_shift = op == KWI_OP_SHIFT_LEFT || op == KWI_OP_SHIFT_RIGHT;
    a = kwi_abstract_convert(a, type);
    b = kwi_abstract_convert(b, is_shift ? kwi_integer_type(8, true) : type);
    if (a.form != KWI_FORM_NUMBER || b.form != KWI_FORM_NUMBER)
        return op == KWI_OP_ADD || (op == KWI_OP_SUBTRACT && b.form == KWI_FORM_NUMBER)
                   ? apply_to_numbers(op, a, b, type)
                   : unknown;
    kwi_abstract result = apply_to_numbers(op, a, b, type);
    /* A signed sum may not overflow, so a counter that has lost one bound keeps the other. */
    const kwi_range kept = kwi_overlap(result.range, range_of_type(type));
    if (type->is_signed && (op == KWI_OP_ADD || op == KWI_OP_SUBTRACT) && kept.least < kept.most)
        result.range = kept;
    return is_comparison ? result : kwi_abstract_convert(result, type);
}

static kwi_abstract join_integers(kwi_abstract a, const kwi_abstract *b)
{
    if (a.form != b->form || a.count != b->count ||
        (a.form != KWI_FORM_NUMBER && a.grid != b->grid))
        return kwi_abstract_unknown(kwi_integer_type(8, true));
    const bool is_alike = a.scale == b->scale && a.coordinate == b->coordinate;
    a.range = kwi_hull(a.range, b->range);
    a.rest = is_alike ? kwi_hull(a.rest, b->rest) : a.range;
    a.scale = is_alike ? a.scale : 0;
    a.coordinate = is_alike ? a.coordinate : 0;
    a.grid = a.grid == b->grid ? a.grid : 0;
    a.is_uniform = a.form == KWI_FORM_NUMBER && kwi_is_exact(a.rest);
    a.is_from_data |= b->is_from_data;
    a.component = kwi_hull(a.component, b->component);
    for (int axis = 0; axis < 3; axis++)
        a.offsets[axis] = kwi_hull(a.offsets[axis], b->offsets[axis]);
    return a;
}

kwi_abstract kwi_abstract_join(kwi_abstract a, kwi_abstract b)
{
    if (a.form == KWI_FORM_UNSET || b.form == KWI_FORM_UNSET)
        return a.form == KWI_FORM_UNSET ? b : a;
    kwi_abstract joined = with_target_of(join_integers(a, &b), &a);
    joined.target = a.target == b.target ? a.target : KWI_TO_ANYTHING;
    joined.arguments |= b.arguments;
    joined.argument = a.argument == b.argument ? a.argument : -1;
    joined.object = kwi_hull(a.object, b.object);
    return joined;
}

static void widen(kwi_range before, kwi_range *after)
{
    after->least = after->least < before.least ? -KWI_UNBOUNDED : after->least;
    after->most = after->most > before.most ? KWI_UNBOUNDED : after->most;
}

kwi_abstract kwi_abstract_widen(kwi_abstract before, kwi_abstract after)
{
    after = kwi_abstract_join(before, after);
    if (before.form != after.form)
        return after;
    widen(before.range, &after.range);
    widen(before.rest, &after.rest);
    widen(before.component, &after.component);
    for (int axis = 0; axis < 3; axis++)
        widen(before.offsets[axis], &after.offsets[axis]);
    return after;
}
