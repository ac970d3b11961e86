/* What the interpreter knows of an integer or a pointer, without knowing the cell or the data.
 *
 * An integer is a number within a range, or an index: the cell's own plus offsets, or one made from
 * coordinates on another grid. A pointer is a target, plus such an integer. Floating values say
 * nothing about where a kernel looks, so they are not followed. */
#ifndef KWI_ABSTRACT_H
#define KWI_ABSTRACT_H

#include "source/syntax/syntax.h"

/* An end of a range that is this far out stands for any further value too. */
#define KWI_UNBOUNDED (INT64_C(1) << 62)

/* Both ends count. */
typedef struct kwi_range {
    int64_t least, most;
} kwi_range;

typedef enum kwi_form {
    KWI_FORM_UNSET,
    KWI_FORM_NUMBER,
    KWI_FORM_OFFSET,      /* c.id, kw_at, or the short spelling */
    KWI_FORM_COORDINATES, /* kw_index_in */
} kwi_form;

typedef enum kwi_target {
    KWI_NO_POINTER,
    KWI_TO_ARGUMENTS,
    KWI_TO_SLOTS,     /* the interpreter's own memory; `range` is that of the slots */
    KWI_TO_UNTRACKED, /* local memory whose values are not followed */
    KWI_TO_ANYTHING,
} kwi_target;

/* What a number may follow: c.i, c.j, c.k, then c.n. */
enum { KWI_COORDINATE_N = 3, KWI_COORDINATE_COUNT };
/* The `count` of an index in the short spelling, which suits any field. */
enum { KWI_ANY_COUNT = -1 };

/* It has no padding, so two are compared by memcmp. */
typedef struct kwi_abstract {
    uint8_t form, target;
    uint8_t coordinate;
    bool is_uniform;  /* `rest` is the same in all cells of a launch */
    int is_from_data; /* it depends on a value in memory, or on a scalar */
    int count;        /* of components, as kw_component was told; 0 for a bare index */
    int grid;         /* the kw_grid argument that it belongs to, counted from 1 */
    /* A number lies in `range`, and is also scale * coordinate + rest. Of an index, `range` is what
     * was added to it by hand. */
    kwi_range range, rest;
    int64_t scale;
    kwi_range offsets[3], component; /* of an index; coordinates in place of offsets */
    uint64_t arguments; /* that a pointer may lead into: the bit `number % 64` of each */
    int64_t argument;   /* the only one, or -1 */
    kwi_range object;   /* the slots of the variable that a pointer leads into */
} kwi_abstract;

static inline kwi_range kwi_exactly(int64_t value)
{
    return (kwi_range){value, value};
}

static inline bool kwi_is_exact(kwi_range range)
{
    return range.least == range.most;
}

static inline bool kwi_is_zero(kwi_range range)
{
    return !range.least && !range.most;
}

static inline bool kwi_is_within(kwi_range inner, kwi_range outer)
{
    return inner.least >= outer.least && inner.most <= outer.most;
}

static inline kwi_range kwi_hull(kwi_range a, kwi_range b)
{
    return (kwi_range){KWI_MIN(a.least, b.least), KWI_MAX(a.most, b.most)};
}

/* Its ends cross if the two have nothing in common. */
static inline kwi_range kwi_overlap(kwi_range a, kwi_range b)
{
    return (kwi_range){KWI_MAX(a.least, b.least), KWI_MIN(a.most, b.most)};
}

kwi_range kwi_range_sum(kwi_range a, kwi_range b);
kwi_range kwi_range_product(kwi_range a, kwi_range b);

/* A number that follows from the text alone; and any value of the type. */
kwi_abstract kwi_abstract_number(kwi_range range);
kwi_abstract kwi_abstract_unknown(const kwi_datatype *type);

kwi_abstract kwi_abstract_convert(kwi_abstract value, const kwi_datatype *type);
/* `type` is that in which the operator works. Comparisons give 0, 1, or both. */
kwi_abstract kwi_abstract_apply(kwi_operator op, kwi_abstract a, kwi_abstract b,
                                const kwi_datatype *type);
/* Adds an integer to an integer, or to a pointer into an argument. */
kwi_abstract kwi_abstract_add(kwi_abstract a, kwi_abstract b);

/* What holds for a value that is either of the two. */
kwi_abstract kwi_abstract_join(kwi_abstract a, kwi_abstract b);
/* The same, but a range that has grown since `before` loses that bound, so that loops settle. */
kwi_abstract kwi_abstract_widen(kwi_abstract before, kwi_abstract after);

#endif
