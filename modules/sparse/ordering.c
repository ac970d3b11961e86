/* Ordering the rows of a matrix into sets whose rows can be worked on at once. */
#include "sparse/ordering.h"

#include <stdlib.h>
#include <string.h>

/* A row comes after each earlier row that it is coupled to, either way. That makes the same levels,
 * read backwards, serve U. */
static void follow_dependencies(const kwm_pattern *pattern, int32_t *levels)
{
    for (int32_t row = 0; row < pattern->rows; row++) {
        const int32_t *first = pattern->columns + pattern->starts[row],
                      *end = pattern->columns + pattern->starts[row + 1];
        for (const int32_t *column = first; column < end; column++)
            if (*column < row && levels[row] <= levels[*column])
                levels[row] = levels[*column] + 1;
        for (const int32_t *column = first; column < end; column++)
            if (*column > row && *column < pattern->rows && levels[*column] <= levels[row])
                levels[*column] = levels[row] + 1;
    }
}

/* Each row takes the first colour that no earlier neighbour has. Earlier rows that name it leave
 * their colour in its list, which `heads` and `links` chain through their own entries. */
static kw_status colour_greedily(const kwm_pattern *pattern, int32_t *colours)
{
    const size_t rows = (size_t)pattern->rows;
    KWI_FREED struct {
        int32_t next, colour;
    } *links = calloc((size_t)pattern->starts[rows] + 1, sizeof *links);
    KWI_FREED int32_t *heads = calloc(rows, sizeof *heads);
    KWI_FREED int32_t *taken_for = calloc(rows + 1, sizeof *taken_for);
    if (!links || !heads || !taken_for)
        return kwi_out_of_memory();
    for (int32_t row = 0; row < pattern->rows; row++) {
        for (int32_t link = heads[row]; link; link = links[link].next)
            taken_for[links[link].colour] = row + 1;
        for (int32_t at = pattern->starts[row]; at < pattern->starts[row + 1]; at++)
            if (pattern->columns[at] < row)
                taken_for[colours[pattern->columns[at]]] = row + 1;
        while (taken_for[colours[row]] == row + 1)
            colours[row]++;
        for (int32_t at = pattern->starts[row]; at < pattern->starts[row + 1]; at++) {
            if (pattern->columns[at] >= pattern->rows)
                continue;
            links[at + 1].next = heads[pattern->columns[at]];
            links[at + 1].colour = colours[row];
            heads[pattern->columns[at]] = at + 1;
        }
    }
    return KW_OK;
}

kw_status kwm_find_levels(const kwm_pattern *pattern, kw_preconditioner_kind kind, int32_t *levels,
                          int32_t *count)
{
    if (kind == KW_ILU0_COLOUR)
        KWI_TRY(colour_greedily(pattern, levels));
    else if (kind != KW_JACOBI)
        follow_dependencies(pattern, levels);
    *count = 0;
    for (int32_t row = 0; row < pattern->rows; row++)
        *count = levels[row] < *count ? *count : levels[row] + 1;
    return KW_OK;
}

static int64_t round_up(int64_t value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

kw_status kwm_order_rows(int32_t rows, const int32_t *levels, int32_t count, int alignment,
                         int slice, kwm_ordering *ordering)
{
    *ordering = (kwm_ordering){.levels = count};
    int32_t *bounds = ordering->bounds = calloc((size_t)count + 3, sizeof *bounds);
    KWI_FREED int32_t *filled = calloc((size_t)count, sizeof *filled);
    if (!bounds || !filled)
        return kwi_out_of_memory();
    for (int32_t row = 0; row < rows; row++)
        bounds[levels[row] + 1]++;
    for (int32_t level = 0; level < count; level++) {
        const int64_t end = round_up((int64_t)bounds[level] + bounds[level + 1], alignment);
        KWI_TRY(kwm_check_slots(end / slice + 1, slice));
        bounds[level + 1] = (int32_t)end;
    }
    bounds[count + 2] = ordering->places = (int32_t)round_up(bounds[count], slice);
    ordering->rows = malloc((size_t)ordering->places * sizeof *ordering->rows);
    ordering->place_of = malloc((size_t)rows * sizeof *ordering->place_of);
    if (!ordering->rows || !ordering->place_of)
        return kwi_out_of_memory();
    memset(ordering->rows, -1, (size_t)ordering->places * sizeof *ordering->rows);
    for (int32_t row = 0; row < rows; row++) {
        ordering->place_of[row] = bounds[levels[row]] + filled[levels[row]]++;
        ordering->rows[ordering->place_of[row]] = row;
    }
    return KW_OK;
}

void kwm_ordering_free(kwm_ordering *ordering)
{
    free(ordering->bounds);
    free(ordering->rows);
    free(ordering->place_of);
}
