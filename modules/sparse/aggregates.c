/* Aggregation after Vanek, Mandel and Brezina (1996). A row whose strong neighbours are all free
 * makes an aggregate with them, and the rows that are left join one beside them.
 *
 * An entry is strong if it is large beside the largest entries of both its row and its column's
 * row. So aggregates follow anisotropy, and do not cross a jump in the coefficients. Nor do they
 * cross to another rank, whose columns count as weak. */
#include "sparse/aggregates.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "sparse/kernels/codes.h"

static const double strong_share = 0.25;
/* The smoother alone solves a row whose diagonal is this many times the rest. */
static const double dominance = 5;

enum { LEAST_ROWS_FOR_THREADS = 10000 };
enum { FREE = -2 }; /* beside TARGET_NONE, and the numbers of aggregates */

typedef struct graph {
    const kwm_pattern *pattern;
    const double *values;
    double *largest; /* magnitude off each row's diagonal */
    bool *is_strong; /* for each entry */
    int32_t *aggregate_of;
} graph;

#define EACH_ENTRY(at, pattern, row)                                                               \
    for (int32_t at = (pattern)->starts[row]; (at) < (pattern)->starts[(row) + 1]; (at)++)

static int32_t aggregate_at(const graph *of, int32_t at)
{
    const int32_t column = of->pattern->columns[at];
    return column < of->pattern->rows ? of->aggregate_of[column] : TARGET_NONE;
}

static void judge_row(const graph *of, int32_t row)
{
    EACH_ENTRY(at, of->pattern, row)
    {
        const int32_t column = of->pattern->columns[at];
        const double size = fabs(of->values[at]) / strong_share;
        of->is_strong[at] = column != row && aggregate_at(of, at) != TARGET_NONE &&
                            (size / of->largest[row]) * (size / of->largest[column]) >= 1;
    }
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
        if (!of->is_strong[at])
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
    if (of->is_strong[at] && of->aggregate_of[of->pattern->columns[at]] == FREE)
        of->aggregate_of[of->pattern->columns[at]] = number;
}

/* The aggregate that the row depends on most, if it does so enough; or FREE. */
static int32_t nearest_aggregate(const graph *of, int32_t row)
{
    int32_t nearest = FREE;
    double most = strong_share * of->largest[row];
    EACH_ENTRY(at, of->pattern, row)
    if (aggregate_at(of, at) >= 0 && fabs(of->values[at]) > most) {
        most = fabs(of->values[at]);
        nearest = aggregate_at(of, at);
    }
    return nearest;
}

/* `joined` is scratch: rows join all at once, so that no aggregate grows along a chain. */
static int32_t group_rows(const graph *of, int32_t *joined)
{
    const int32_t rows = of->pattern->rows;
    int32_t count = 0, *aggregate_of = of->aggregate_of;
#pragma omp parallel for if (rows > LEAST_ROWS_FOR_THREADS)
    for (int32_t row = 0; row < rows; row++)
        weigh_row(of, row);
#pragma omp parallel for if (rows > LEAST_ROWS_FOR_THREADS)
    for (int32_t row = 0; row < rows; row++)
        judge_row(of, row);
    for (int32_t row = 0; row < rows; row++)
        if (aggregate_of[row] == FREE && is_root(of, row))
            found(of, row, count++);
#pragma omp parallel for if (rows > LEAST_ROWS_FOR_THREADS)
    for (int32_t row = 0; row < rows; row++)
        joined[row] = aggregate_of[row] == FREE ? nearest_aggregate(of, row) : aggregate_of[row];
    for (int32_t row = 0; row < rows; row++)
        aggregate_of[row] = joined[row];
    for (int32_t row = 0; row < rows; row++)
        if (aggregate_of[row] == FREE && (aggregate_of[row] = nearest_aggregate(of, row)) == FREE)
            found(of, row, count++);
    return count;
}

/* A row takes values from the aggregates of all neighbours that are large within that row. */
static int32_t target_of(const graph *of, int32_t row, int32_t at)
{
    const int32_t column = of->pattern->columns[at];
    return column == row || column >= of->pattern->rows ||
                   fabs(of->values[at]) < strong_share * of->largest[row]
               ? TARGET_DIAGONAL
               : of->aggregate_of[column];
}

/* The place of `column` among `*count` ascending ones, which gain it if need be. */
static int32_t place_of(int32_t *columns, int32_t *count, int32_t column)
{
    int32_t place = 0;
    while (place < *count && columns[place] < column)
        place++;
    if (place < *count && columns[place] == column)
        return place;
    for (int32_t later = (*count)++; later > place; later--)
        columns[later] = columns[later - 1];
    columns[place] = column;
    return place;
}

/* Lists the columns of a row of P, and gives how many there are. */
static int32_t list_columns(const graph *of, int32_t row, int32_t *columns, int32_t *targets)
{
    int32_t count = 0;
    if (of->aggregate_of[row] == TARGET_NONE)
        return 0;
    place_of(columns, &count, of->aggregate_of[row]);
    EACH_ENTRY(at, of->pattern, row)
    if ((targets[at] = target_of(of, row, at)) >= 0)
        place_of(columns, &count, targets[at]);
    return count;
}

/* Puts a row's list in its place in P, and turns its targets from aggregates into entries. */
static void link_row(const graph *of, int32_t row, const int32_t *list, int32_t *columns,
                     kwm_aggregates *made)
{
    const int32_t first = made->prolongation.starts[row];
    int32_t count = made->prolongation.starts[row + 1] - first;
    made->own[row] = TARGET_NONE;
    if (!count)
        return;
    memcpy(columns + first, list, (size_t)count * sizeof *list);
    made->own[row] = first + place_of(columns + first, &count, of->aggregate_of[row]);
    EACH_ENTRY(at, of->pattern, row)
    if (made->targets[at] >= 0)
        made->targets[at] = first + place_of(columns + first, &count, made->targets[at]);
}

kw_status kwm_aggregate(const kwm_pattern *pattern, const double *values,
                        kwm_aggregates *aggregates)
{
    const size_t rows = (size_t)pattern->rows, entries = (size_t)pattern->starts[rows];
    KWI_FREED double *largest = kwi_calloc_huge(rows + 1, sizeof *largest);
    KWI_FREED bool *is_strong = kwi_calloc_huge(entries + 1, sizeof *is_strong);
    KWI_FREED int32_t *aggregate_of = kwi_calloc_huge(rows + 1, sizeof *aggregate_of);
    /* A row's list has room for one more than its entries. */
    KWI_FREED int32_t *lists = kwi_calloc_huge(rows + entries + 1, sizeof *lists);
    int32_t *starts = kwi_calloc_huge(rows + 1, sizeof *starts);
    int32_t *columns = kwi_calloc_huge(rows + entries + 1, sizeof *columns);
    *aggregates = (kwm_aggregates){.prolongation = {pattern->rows, starts, columns},
                                   .own = kwi_calloc_huge(rows + 1, sizeof(int32_t)),
                                   .targets = kwi_calloc_huge(entries + 1, sizeof(int32_t))};
    if (!largest || !is_strong || !aggregate_of || !lists || !starts || !columns ||
        !aggregates->own || !aggregates->targets)
        return kwi_out_of_memory();
    const graph of = {pattern, values, largest, is_strong, aggregate_of};
    aggregates->count = group_rows(&of, aggregates->own);
#pragma omp parallel for if (rows > LEAST_ROWS_FOR_THREADS)
    for (int32_t row = 0; row < pattern->rows; row++)
        starts[row + 1] =
            list_columns(&of, row, lists + row + pattern->starts[row], aggregates->targets);
    for (size_t row = 0; row < rows; row++)
        starts[row + 1] += starts[row];
#pragma omp parallel for if (rows > LEAST_ROWS_FOR_THREADS)
    for (int32_t row = 0; row < pattern->rows; row++)
        link_row(&of, row, lists + row + pattern->starts[row], columns, aggregates);
    return KW_OK;
}

void kwm_aggregates_free(kwm_aggregates *aggregates)
{
    kwm_pattern_free(&aggregates->prolongation);
    free(aggregates->own);
    free(aggregates->targets);
}
