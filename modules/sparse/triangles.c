/* The pattern of L and U in the order of levels, cut into slices. */
#include <stdlib.h>
#include <string.h>

#include "sparse/ordering.h"

typedef struct entry {
    int32_t place, origin;
} entry;

typedef struct splitting {
    const kwm_pattern *pattern;
    const kwm_ordering *ordering;
    int slice;
    bool is_diagonal;
    kwm_triangles *triangles;
    entry *entries; /* of one row */
} splitting;

/* Gathers a row's entries, with a diagonal whether it has one or not. Gives how many there are, and
 * how many of them belong to L. */
static int32_t gather_row(const splitting *work, int32_t row, int32_t *lower)
{
    const int32_t own = work->ordering->place_of[row];
    int32_t count = 1;
    work->entries[0] = (entry){own, -1};
    *lower = 0;
    for (int32_t at = work->pattern->starts[row]; at < work->pattern->starts[row + 1]; at++) {
        if (work->pattern->columns[at] >= work->pattern->rows)
            continue;
        const int32_t place = work->ordering->place_of[work->pattern->columns[at]];
        if (place != own && work->is_diagonal)
            continue;
        work->entries[place == own ? 0 : count++] = (entry){place, at};
        *lower += place < own;
    }
    return count;
}

static void widen(int32_t *width, int32_t least)
{
    *width = *width > least ? *width : least;
}

static kw_status count_slots(const splitting *work)
{
    kwm_triangles *made = work->triangles;
    for (int32_t row = 0; row < work->pattern->rows; row++) {
        int32_t lower = 0, *widths = made->starts + 1 + work->ordering->place_of[row] / work->slice;
        const int32_t count = gather_row(work, row, &lower);
        widen(widths, lower);
        widen(widths + made->slices, count - lower);
    }
    for (int64_t i = 0; i < 2 * (int64_t)made->slices; i++) {
        KWI_TRY(kwm_check_slots((int64_t)made->starts[i] + made->starts[i + 1], work->slice));
        made->slots = made->starts[i + 1] += made->starts[i];
    }
    return KW_OK;
}

static int compare_places(const void *a, const void *b)
{
    return ((const entry *)a)->place - ((const entry *)b)->place;
}

/* How many slots after the first the row of U has that column, or 0. */
static int32_t find_offset(const int32_t *columns, int32_t slots, int slice, int32_t column)
{
    for (int32_t low = 1, high = slots; low < high;) {
        const int32_t middle = low + (high - low) / 2, found = columns[(size_t)middle * slice];
        if (found == column)
            return middle;
        if (found > column)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

/* Finds what the pivot's row of U has in common with the row at `own`, whose `count` entries are
 * gathered and sorted. It walks the shorter of the two. */
static void link_block(const splitting *work, int32_t own, int32_t count, int32_t at)
{
    const kwm_triangles *made = work->triangles;
    const int slice = work->slice;
    const int32_t pivot = made->columns[at], *starts = made->starts + made->slices + pivot / slice;
    const int32_t slots = starts[1] - starts[0], first = starts[0] * slice + pivot % slice;
    const int32_t *columns = made->columns + first;
    bool has_fill = false;
    for (int32_t i = 0; i < count && i < slots && !has_fill; i++) {
        const entry key = {count < slots ? work->entries[i].place : columns[(size_t)i * slice]};
        has_fill = key.place > pivot && key.place != own &&
                   (count < slots ? find_offset(columns, slots, slice, key.place) > 0
                                  : bsearch(&key, work->entries, (size_t)count, sizeof key,
                                            compare_places) != NULL);
    }
    made->links[2 * (size_t)at] = first;
    made->links[2 * (size_t)at + 1] = 2 * find_offset(columns, slots, slice, own) + has_fill;
}

/* Rows at earlier places must have been filled. */
static void fill_row(const splitting *work, int32_t row)
{
    kwm_triangles *made = work->triangles;
    const int32_t own = work->ordering->place_of[row], *starts = made->starts + own / work->slice;
    int32_t lower = 0;
    const int32_t count = gather_row(work, row, &lower);
    qsort(work->entries, (size_t)count, sizeof *work->entries, compare_places);
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot =
            i < lower ? starts[0] + i : starts[made->slices] + (i == lower ? 0 : count - i);
        made->columns[slot * work->slice + own % work->slice] = work->entries[i].place;
        made->origins[slot * work->slice + own % work->slice] = work->entries[i].origin;
    }
    for (int32_t i = 0; i < lower; i++)
        link_block(work, own, count, (starts[0] + i) * work->slice + own % work->slice);
}

kw_status kwm_split_triangles(const kwm_pattern *pattern, const kwm_ordering *ordering, int slice,
                              bool is_diagonal, kwm_triangles *triangles)
{
    KWI_FREED entry *entries = calloc((size_t)pattern->rows, sizeof *entries);

    const splitting work = {pattern, ordering, slice, is_diagonal, triangles, entries};
    *triangles = (kwm_triangles){.slices = ordering->places / slice};
    triangles->starts = calloc(2 * (size_t)triangles->slices + 1, sizeof *triangles->starts);
    KWI_TRY(entries && triangles->starts ? count_slots(&work) : kwi_out_of_memory());
    const size_t bytes = (size_t)triangles->slots * (size_t)slice * sizeof(int32_t);
    const size_t link_bytes =
        2 * (size_t)triangles->starts[triangles->slices] * (size_t)slice * sizeof(int32_t);
    triangles->links = malloc(link_bytes + 1);
    triangles->columns = malloc(bytes + 1);
    triangles->origins = malloc(bytes + 1);
    if (!triangles->links || !triangles->columns || !triangles->origins)
        return kwi_out_of_memory();
    memset(triangles->columns, -1, bytes);
    memset(triangles->origins, -1, bytes);
    memset(triangles->links, -1, link_bytes);
    for (int32_t place = 0; place < ordering->places; place++)
        if (ordering->rows[place] >= 0)
            fill_row(&work, ordering->rows[place]);
    return KW_OK;
}

void kwm_triangles_free(kwm_triangles *triangles)
{
    free(triangles->starts);
    free(triangles->columns);
    free(triangles->origins);
    free(triangles->links);
}
