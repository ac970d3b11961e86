#include "cell/access/window.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "cell/access/judge.h"
#include "cell/access/reach.h"

/* A smaller array travels whole in less time than its kernel is analysed in. */
enum { LEAST_BYTES = 1 << 17 };

static kwi_window window_over(kwi_range range)
{
    const int64_t width = KWI_MAX(range.most - range.least + 1, 0);
    return (kwi_window){width ? range.least : 0, width, 1, width};
}

static kwi_window window_of_writes(const kw_kernel *kernel, const kwi_footprint *footprint,
                                   kwi_range array)
{
    const kwi_range none = {KWI_UNBOUNDED, -KWI_UNBOUNDED};
    kwi_range all = none, rows = none, rest = none;
    int64_t pitch = 0;
    bool has_rows = true; /* each index is pitch * a coordinate + rest */
    for (const kwi_access *access = footprint->accesses;
         access < footprint->accesses + footprint->count; access++) {
        if (access->how == KWI_READS)
            continue;
        const kwi_abstract index = kwi_index_in_array(kernel, access);
        all = kwi_hull(all, index.range);
        has_rows &= index.scale > 1 && index.coordinate < KWI_COORDINATE_COUNT &&
                    (!pitch || pitch == index.scale);
        if (!has_rows)
            continue;
        pitch = index.scale;
        rows = kwi_hull(rows, access->cells[index.coordinate]);
        rest = kwi_hull(rest, index.rest);
    }
    if (all.least > all.most)
        return window_over(kwi_overlap(array, kwi_exactly(-1)));
    if (has_rows &&
        kwi_is_within(kwi_range_sum(kwi_range_product(rows, kwi_exactly(pitch)), rest), array)) {
        const kwi_window strided = {rows.least * pitch + rest.least, rest.most - rest.least + 1,
                                    rows.most - rows.least + 1, pitch};
        if (strided.width < pitch && strided.rows * pitch <= array.most + 1)
            return strided;
    }
    return window_over(kwi_overlap(all, array));
}

kw_status kwi_window_find(kw_kernel *kernel, size_t argument, kwi_window *window)
{
    kwi_team *team = &kernel->object.context->team;
    const kw_field *field = kernel->bindings[argument].field;
    const kwi_range array = {0, field->info.cells - 1};
    *window = window_over(array);
    if (field->bytes < LEAST_BYTES)
        return KW_OK;
    KWI_SCOPED(kwi_analyses_free) kwi_analyses analyses = {0};
    const kwi_analysis *analysis = NULL;
    KWI_TRY(kwi_kernel_analysis_of_launch(kernel, &analyses, &analysis));
    const kwi_window own = analysis->reason
                               ? *window
                               : window_of_writes(kernel, &analysis->footprints[argument], array);
    /* Ranks may have been given different scalars. */
    KWI_FREED kwi_window *windows = calloc((size_t)team->size, sizeof own);
    KWI_TRY(windows ? kwi_team_gather(team, &own, sizeof own, windows) : kwi_out_of_memory());
    for (int rank = 0; rank < team->size; rank++)
        if (memcmp(&windows[rank], &own, sizeof own) != 0)
            return KW_OK;
    *window = own;
    return KW_OK;
}
