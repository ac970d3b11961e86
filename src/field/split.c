#include "field/split.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"

/* The cells that one rank exchanges, or INFINITY if the parts would be thinner than their ghosts.
 * A cut across x is dear, since its cells lie apart in memory. */
static double cost_of(const kw_layout *whole, const int parts[3], const int wanted[3])
{
    static const double weights[3] = {4, 1.1, 1};
    double cost = 0;
    for (int axis = 0; axis < 3; axis++) {
        if ((wanted[axis] && parts[axis] != wanted[axis]) ||
            (parts[axis] > 1 && whole->size[axis] / parts[axis] < KWI_MAX(whole->ghost[axis], 1)))
            return INFINITY;
        cost += parts[axis] > 1 ? weights[axis] * parts[axis] / (double)whole->size[axis] : 0;
    }
    return cost;
}

static kw_status refuse(const kw_layout *whole, const int wanted[3], int ranks)
{
    if (wanted[0] || wanted[1] || wanted[2])
        return kwi_fail(
            KW_ERROR_INPUT,
            "the grid cannot be split as [%d, %d, %d] among %d ranks: the numbers must multiply to "
            "that, and leave each rank at least a ghost width of cells",
            wanted[0], wanted[1], wanted[2], ranks);
    return kwi_fail(
        KW_ERROR_INPUT,
        "a grid of %" PRId64 " x %" PRId64 " x %" PRId64 " cells cannot be split among %d ranks, "
        "since each needs at least a ghost width of cells along each axis: use fewer ranks",
        whole->size[0], whole->size[1], whole->size[2], ranks);
}

kw_status kwi_split_choose(kwi_split *split, const kw_layout *whole, const int wanted[3], int rank,
                           int ranks)
{
    int asked[3];
    for (int axis = 0; axis < 3; axis++)
        asked[axis] = wanted[axis] ? wanted[axis] : axis >= whole->axes && wanted[0];
    *split =
        (kwi_split){.parts = {1, 1, 1}, .basis = {whole->size[0], whole->size[1], whole->size[2]}};
    if (ranks == 1 || (asked[0] == 1 && asked[1] == 1 && asked[2] == 1))
        return KW_OK;

    double least = INFINITY;
    for (int x = 1; x <= ranks; x++)
        for (int y = 1; ranks % x == 0 && y <= ranks / x; y++) {
            const int parts[3] = {x, y, ranks / x / y};
            const double cost = x * y * parts[2] == ranks ? cost_of(whole, parts, asked) : INFINITY;
            if (cost < least)
                *split = (kwi_split){{x, y, parts[2]},
                                     {rank % x, rank / x % y, rank / x / y},
                                     {x > 1, y > 1, parts[2] > 1},
                                     {whole->size[0], whole->size[1], whole->size[2]}};
            least = fmin(least, cost);
        }
    return isfinite(least) ? KW_OK : refuse(whole, wanted, ranks);
}

kw_box kwi_split_own(const kwi_split *split, const int64_t size[3])
{
    kw_box own;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t basis = split->basis[axis];
        const int64_t each = basis / split->parts[axis], odd = basis % split->parts[axis];
        own.first[axis] = each * split->place[axis] + KWI_MIN(split->place[axis], odd);
        own.count[axis] = split->place[axis] + 1 == split->parts[axis]
                              ? size[axis] - own.first[axis]
                              : each + (split->place[axis] < odd);
    }
    return own;
}

void kwi_split_extremes(const kwi_split *split, int axis, int64_t size, int64_t *most,
                        int64_t *fewest)
{
    const int64_t basis = split->basis[axis], parts = split->parts[axis];
    const int64_t last = basis / parts + size - basis;
    *most = parts > 1 ? KWI_MAX(kwi_divide_up(basis, parts), last) : size;
    *fewest = parts > 1 ? KWI_MIN(basis / parts, last) : size;
}

bool kwi_split_suits(const kwi_split *split, const kw_layout *whole)
{
    for (int axis = 0; axis < 3; axis++) {
        int64_t most = 0, fewest = 0;
        kwi_split_extremes(split, axis, whole->size[axis], &most, &fewest);
        if (split->parts[axis] > 1 && (fewest < KWI_MAX(whole->ghost[axis], 1) ||
                                       llabs(whole->size[axis] - split->basis[axis]) > 2))
            return false;
    }
    return true;
}

int kwi_split_neighbour(const kwi_split *split, const int direction[3], const bool wraps[3])
{
    int rank = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const int parts = split->parts[axis], there = split->place[axis] + direction[axis];
        if (direction[axis] &&
            (!split->talks[axis] || (!wraps[axis] && (there < 0 || there >= parts))))
            return -1;
        rank = rank * parts + (there + parts) % parts;
    }
    return rank;
}

kw_box kwi_split_clip(const kw_layout *whole, const kw_box *box)
{
    kw_box part;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t corner = whole->own.first[axis], past = corner + whole->own.count[axis];
        const int64_t box_end = box->first[axis] + box->count[axis];
        const int64_t first = corner ? KWI_MAX(box->first[axis], corner) : box->first[axis];
        const int64_t end = past < whole->size[axis] ? KWI_MIN(box_end, past) : box_end;
        part.first[axis] = end > first ? first - corner : 0;
        part.count[axis] = KWI_MAX(end - first, 0);
    }
    return part;
}
