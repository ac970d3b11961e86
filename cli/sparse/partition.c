/* Dealing the rows of a matrix out to ranks. ILU0 drops what couples two ranks, and plain runs of
 * rows would cut a reservoir between its layers, where it is coupled most strongly. So each part
 * grows from its first row, by the free row that it holds most firmly. */
#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "sparse/system.h"

enum { FREE = -1 };

/* The free rows beside the growing part, as a binary heap with the most firmly held on top. */
typedef struct frontier {
    double *holds;   /* for each row */
    int32_t *places; /* of each row in the heap, from 1; or 0 */
    int32_t *heap;
    int32_t count;
} frontier;

static bool comes_before(const frontier *of, int32_t row, int32_t other)
{
    return of->holds[row] != of->holds[other] ? of->holds[row] > of->holds[other] : row < other;
}

static void put(const frontier *of, int32_t place, int32_t row)
{
    of->heap[place] = row;
    of->places[row] = place;
}

static void strengthen(frontier *of, int32_t row, double hold)
{
    int32_t place = of->places[row] ? of->places[row] : ++of->count;
    of->holds[row] += hold;
    for (; place > 1 && comes_before(of, row, of->heap[place / 2]); place /= 2)
        put(of, place, of->heap[place / 2]);
    put(of, place, row);
}

static int32_t take_firmest(frontier *of)
{
    const int32_t top = of->heap[1], last = of->heap[of->count--];
    int32_t place = 1;
    for (int32_t child = 2; child <= of->count; place = child, child *= 2) {
        child += child < of->count && comes_before(of, of->heap[child + 1], of->heap[child]);
        if (!comes_before(of, of->heap[child], last))
            break;
        put(of, place, of->heap[child]);
    }
    put(of, place, last);
    return top;
}

/* The values of a block have different units. So each counts by its share among those that have the
 * same place in the row's other blocks. */
static void hold_neighbours(const kwi_block_matrix *a, int32_t row, const int32_t *parts,
                            frontier *beside)
{
    const int64_t area = (int64_t)a->block * a->block;
    double totals[KW_MAX_BLOCK * KW_MAX_BLOCK] = {0};
    for (int32_t at = a->row_starts[row]; at < a->row_starts[row + 1]; at++)
        for (int e = 0; e < area && a->columns[at] != row; e++)
            totals[e] += fabs(a->values[at * area + e]);
    for (int32_t at = a->row_starts[row]; at < a->row_starts[row + 1]; at++) {
        double hold = 0;
        for (int e = 0; e < area; e++)
            hold += totals[e] > 0 ? fabs(a->values[at * area + e]) / totals[e] : 0;
        if (parts[a->columns[at]] == FREE)
            strengthen(beside, a->columns[at], hold);
    }
}

kw_status sparse_partition(const kwi_block_matrix *a, int count, int32_t *numbers)
{
    const size_t rows = (size_t)a->rows;
    KWI_FREED double *holds = calloc(rows, sizeof *holds);
    KWI_FREED int32_t *lists = calloc(2 * rows + 1 + (size_t)count, sizeof *lists);
    if (!holds || !lists)
        return kwi_out_of_memory();
    frontier beside = {holds, lists, lists + rows};
    int32_t *parts = numbers, *next = lists + 2 * rows + 1, first_free = 0;
    for (size_t row = 0; row < rows; row++)
        parts[row] = count > 1 ? FREE : 0;
    for (int part = 0; part < count && count > 1; part++) {
        next[part] = (int32_t)sparse_first_row(a, part, count);
        for (int64_t n = next[part]; n < sparse_first_row(a, part + 1, count); n++) {
            while (parts[first_free] != FREE)
                first_free++;
            const int32_t row = beside.count ? take_firmest(&beside) : first_free;
            parts[row] = part;
            hold_neighbours(a, row, parts, &beside);
        }
        for (; beside.count; beside.count--) {
            holds[beside.heap[beside.count]] = 0;
            beside.places[beside.heap[beside.count]] = 0;
        }
    }
    for (size_t row = 0; row < rows; row++)
        numbers[row] = next[parts[row]]++;
    return KW_OK;
}
