/* Aggregation after Vanek, Mandel and Brezina (1996). A row whose strong neighbours are all free
 * makes an aggregate with them, and the rows that are left join one beside them.
 *
 * An entry is strong if it is large beside the largest entries of both its row and its column's
 * row. So aggregates follow anisotropy, and do not cross a jump in the coefficients. */
#include "sparse/aggregates.h"

#include <math.h>
#include <stdlib.h>

#include "sparse/kernels/codes.h"

static const double strong_share = 0.25;
/* The smoother alone solves a row whose diagonal is this many times the rest. */
static const double dominance = 5;

enum { FREE = -2 }; /* beside TARGET_NONE, and the numbers of aggregates */

typedef struct graph {
    const kwm_pattern *pattern;
    const double *values;
    double *largest; /* magnitude off each row's diagonal */
    int32_t *aggregate_of;
} graph;

#define EACH_ENTRY(at, pattern, row)                                                               \
    for (int32_t at = (pattern)->starts[row]; (at) < (pattern)->starts[(row) + 1]; (at)++)

static bool is_strong(const graph *of, int32_t row, int32_t at)
{
    const int32_t column = of->pattern->columns[at];
    const double size = fabs(of->values[at]) / strong_share;
    return column != row && of->aggregate_of[column] != TARGET_NONE &&
           (size / of->largest[row]) * (size / of->largest[column]) >= 1;
}

static void weigh_row(const graph *of, int32_t row)
{
    double diagonal = 0, rest = 0;
    EACH_ENTRY(at, of->pattern, row)
    {
        const double size = fabs(of->values[at]);
        const bool is_diagonal = of->pattern->columns[at] == row;
        *(is_diagonal ? &diagonal : &rest) += size;
        if (!is_diagonal && size > of->largest[row])
            of->largest[row] = size;
    }
    of->aggregate_of[row] = diagonal >= dominance * rest ? TARGET_NONE : FREE;
}

static bool is_root(const graph *of, int32_t row)
{
    bool has_strong = false;
    EACH_ENTRY(at, of->pattern, row)
    {
        if (!is_strong(of, row, at))
            continue;
        if (of->aggregate_of[of->pattern->columns[at]] != FREE)
            return false;
        has_strong = true;
    }
    return has_strong;
}

static void found(const graph *of, int32_t row, int32_t number)
{
    of->aggregate_of[row] = number;
    EACH_ENTRY(at, of->pattern, row)
    if (is_strong(of, row, at) && of->aggregate_of[of->pattern->columns[at]] == FREE)
        of->aggregate_of[of->pattern->columns[at]] = number;
}

/* The aggregate that the row depends on most, if it does so enough; or FREE. */
static int32_t nearest_aggregate(const graph *of, int32_t row)
{
    int32_t nearest = FREE;
    double most = strong_share * of->largest[row];
    EACH_ENTRY(at, of->pattern, row)
    if (of->aggregate_of[of->pattern->columns[at]] >= 0 && fabs(of->values[at]) > most) {
        most = fabs(of->values[at]);
        nearest = of->aggregate_of[of->pattern->columns[at]];
    }
    return nearest;
}

/* `joined` is scratch: rows join all at once, so that no aggregate grows along a chain. */
static int32_t group_rows(const graph *of, int32_t *joined)
{
    const int32_t rows = of->pattern->rows;
    int32_t count = 0, *aggregate_of = of->aggregate_of;
    for (int32_t row = 0; row < rows; row++)
        weigh_row(of, row);
    for (int32_t row = 0; row < rows; row++)
        if (aggregate_of[row] == FREE && is_root(of, row))
            found(of, row, count++);
    for (int32_t row = 0; row < rows; row++)
        joined[row] = aggregate_of[row] == FREE ? nearest_aggregate(of, row) : aggregate_of[row];
    for (int32_t row = 0; row < rows; row++)
        aggregate_of[row] = joined[row];
    for (int32_t row = 0; row < rows; row++)
        if (aggregate_of[row] == FREE && (aggregate_of[row] = nearest_aggregate(of, row)) == FREE)
            found(of, row, count++);
    return count;
}

/* The place of `column` in the row that runs from `first` to `*end`, which gains it if need be. */
static int32_t place_of(int32_t *columns, int32_t first, int32_t *end, int32_t column)
{
    while (first < *end && columns[first] != column)
        first++;
    if (first == *end)
        columns[(*end)++] = column;
    return first;
}

/* A row takes values from the aggregates of all neighbours that are large within that row. */
static void link_row(const graph *of, int32_t row, int32_t *starts, int32_t *columns,
                     kwm_aggregates *made)
{
    int32_t *end = &starts[row + 1];
    *end = starts[row];
    made->own[row] = TARGET_NONE;
    if (of->aggregate_of[row] == TARGET_NONE)
        return;
    made->own[row] = place_of(columns, starts[row], end, of->aggregate_of[row]);
    EACH_ENTRY(at, of->pattern, row)
    {
        const int32_t column = of->pattern->columns[at], theirs = of->aggregate_of[column];
        if (column == row || fabs(of->values[at]) < strong_share * of->largest[row])
            made->targets[at] = TARGET_DIAGONAL;
        else
            made->targets[at] =
                theirs < 0 ? TARGET_NONE : place_of(columns, starts[row], end, theirs);
    }
}

kw_status kwm_aggregate(const kwm_pattern *pattern, const double *values,
                        kwm_aggregates *aggregates)
{
    const size_t rows = (size_t)pattern->rows, entries = (size_t)pattern->starts[rows];
    KWI_FREED double *largest = calloc(rows, sizeof *largest);
    KWI_FREED int32_t *aggregate_of = calloc(rows, sizeof *aggregate_of);
    int32_t *starts = calloc(rows + 1, sizeof *starts);
    int32_t *columns = calloc(rows + entries, sizeof *columns);
    *aggregates = (kwm_aggregates){.prolongation = {pattern->rows, starts, columns},
                                   .own = calloc(rows, sizeof(int32_t)),
                                   .targets = calloc(entries + 1, sizeof(int32_t))};
    if (!largest || !aggregate_of || !starts || !columns || !aggregates->own ||
        !aggregates->targets)
        return kwi_out_of_memory();
    const graph of = {pattern, values, largest, aggregate_of};
    aggregates->count = group_rows(&of, aggregates->own);
    for (int32_t row = 0; row < pattern->rows; row++)
        link_row(&of, row, starts, columns, aggregates);
    return KW_OK;
}

void kwm_aggregates_free(kwm_aggregates *aggregates)
{
    kwm_pattern_free(&aggregates->prolongation);
    free(aggregates->own);
    free(aggregates->targets);
}
