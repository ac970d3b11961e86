/* Operations on a grid that is split among ranks, where they are no cell function.
 *
 * In the elements' order the ranks take turns, and `combine` need not commute. So each rank cuts
 * its lines into pieces, and reduces each. All ranks gather those totals, which form a smaller grid
 * in the right order, and run the operation on that. A scan then goes through each piece again,
 * from what lies before it.
 *
 *      rank 0         rank 1
 *    | a a a b b |  c c c d d |         a b c d
 *    | e e e f f |  g g g h h |   ->    e f g h
 *
 * Under deterministic=yes a piece is one cell, so that the bits are those of one process. */
#include <stdlib.h>
#include <string.h>

#include "setting.h"
#include "skeleton/stage.h"

extern const kw_source kwm_skeleton_kernels_pieces;

/* Enough pieces to occupy a GPU, and few enough to send to all ranks. */
enum { WANTED_PIECES = 1 << 15, SHORTEST_PIECE = 32 };

static kw_status set_up(kw_native *native, const kwm_job *job)
{
    (void)job;
    return kw_native_set_geometry(native, &(kw_native_geometry){.items = {"kw_lines"}});
}

static const kwm_recipe in_pieces = {&kwm_skeleton_kernels_pieces, "skeleton_pieces",
                                     .set_up = set_up};

static int64_t product(const int64_t size[3])
{
    return size[0] * size[1] * size[2];
}

static kw_part cut(const int64_t first[3], const int64_t count[3], int axis, int64_t length)
{
    kw_part part = {.axis = axis, .length = length};
    for (int along = 0; along < 3; along++) {
        part.first[along] = first[along];
        part.count[along] = count[along];
        part.pieces[along] = kwi_divide_up(count[along], along == axis ? length : 1);
    }
    return part;
}

static kw_status launch(const kwm_job *job, kw_part part, int task, kw_field *scanned,
                        kw_field *out)
{
    kw_native *native = NULL;
    kw_pass pass = job->pass;
    pass.lines = product(part.pieces);
    pass.is_exclusive = job->operation == KW_SCAN_EXCLUSIVE;
    part.task = task;
    KWI_TRY(kwm_stage_find(job, &in_pieces, &native));
    KWI_TRY(kwm_stage_aim(job, native, pass, scanned, out));
    KWI_TRY(kw_native_set_bytes(native, "part", &part, sizeof part));
    return kwm_stage_run(job, native);
}

/* The pieces of a line of the whole grid that lie before the coordinate `end`. */
static int64_t pieces_before(const kw_part *parts, int ranks, int64_t end)
{
    int64_t count = 0;
    for (const kw_part *part = parts; part < parts + ranks; part++)
        if (part->first[part->axis] < end && !part->first[1 - part->axis] && !part->first[2])
            count += part->pieces[part->axis];
    return count;
}

/* Gives each part its place in the grid of all pieces, and that grid's size. */
static void number_pieces(kw_part *parts, int ranks, int64_t size[3])
{
    const int64_t axis = parts->axis;
    size[axis] = pieces_before(parts, ranks, INT64_MAX);
    for (kw_part *part = parts; part < parts + ranks; part++) {
        int64_t first[3] = {part->first[0], part->first[1], part->first[2]};
        first[axis] = pieces_before(parts, ranks, first[axis]);
        part->stride_y = size[0];
        part->stride_z = size[0] * size[1];
        part->origin = first[0] + first[1] * part->stride_y + first[2] * part->stride_z;
    }
}

/* Leaves the totals of all ranks' pieces in `small`, which has their count and their array. */
static kw_status gather(const kwm_job *small, const kw_part *parts, int ranks)
{
    kw_field *own = small->skeleton->scratch[KWM_OWN_PIECES];
    kw_context *context = small->skeleton->context;
    const size_t size = small->value.size,
                 share = (size_t)kw_field_describe(own)->cells * kw_type_size(small->value.type);
    KWI_FREED char *sent = malloc(share);
    KWI_FREED char *received = malloc(share * (size_t)ranks);
    KWI_FREED char *ordered = malloc(size * (size_t)small->length);
    KWI_TRY(kw_context_agree(context, sent && received && ordered ? KW_OK : kwi_out_of_memory()));
    if (!sent || !received || !ordered)
        return KW_ERROR_MEMORY;
    KWI_TRY(kw_field_read(own, sent));
    KWI_TRY(kw_context_gather(context, sent, share, received));
    for (int rank = 0; rank < ranks; rank++) {
        const kw_part *part = &parts[rank];
        const size_t row_bytes = size * (size_t)part->pieces[0];
        for (int64_t row = 0; row < part->pieces[1] * part->pieces[2]; row++) {
            const int64_t number = part->origin + row % part->pieces[1] * part->stride_y +
                                   row / part->pieces[1] * part->stride_z;
            memcpy(ordered + size * (size_t)number,
                   received + share * (size_t)rank + row_bytes * (size_t)row, row_bytes);
        }
    }
    return kw_field_write(small->partials, ordered);
}

static kw_status combine(const kwm_job *job, const kw_box *own)
{
    kw_skeleton *skeleton = job->skeleton;
    kw_context *context = skeleton->context;
    const int ranks = kw_context_rank_count(context), axis = job->operation == KW_REDUCE_COLUMNS;
    const int64_t *largest = kw_grid_largest_part(job->grid);
    const int64_t length = kwm_is_set(context, "deterministic")
                               ? 1
                               : KWI_MAX(product(largest) / WANTED_PIECES, SHORTEST_PIECE);
    const kw_part part = cut(own->first, own->count, axis, length);
    const kw_part most = cut(own->first, largest, axis, length);
    KWI_FREED kw_part *parts = calloc((size_t)ranks, sizeof *parts);
    KWI_TRY(kw_context_agree(context, parts ? KW_OK : kwi_out_of_memory()));
    if (!parts)
        return KW_ERROR_MEMORY;
    KWI_TRY(kw_context_gather(context, &part, sizeof part, parts));

    kwm_job small = *job;
    number_pieces(parts, ranks, small.pass.size);
    small.length = small.pass.count = product(small.pass.size);
    KWI_TRY(kwm_skeleton_scratch(skeleton, KWM_OWN_PIECES, job->value.type,
                                 kwm_job_words(job, product(most.pieces)), true));
    KWI_TRY(kwm_skeleton_scratch(skeleton, KWM_ALL_PIECES, job->value.type,
                                 kwm_job_words(job, small.length), true));
    small.partials = skeleton->scratch[KWM_ALL_PIECES];
    KWI_TRY(launch(job, part, KW_REDUCE_PIECES, NULL, skeleton->scratch[KWM_OWN_PIECES]));
    KWI_TRY(gather(&small, parts, ranks));
    if (job->operation < KW_SCAN)
        return kwm_reduce(&small);
    small.operation = length == 1 ? job->operation : KW_SCAN;
    KWI_TRY(kwm_scan(&small));
    return launch(job, parts[kw_context_rank(context)], KW_SCAN_PIECES, small.partials,
                  job->output);
}

static kw_status check_split(const kwm_job *job)
{
    bool writes_array =
        (job->operation == KW_MAP || job->operation >= KW_SCAN) && !kwm_is_on_grid(job->output);
    for (size_t i = 0; i < job->skeleton->count; i++)
        writes_array |= kwm_is_further_output(job, i) && !kwm_is_on_grid(job->fields[i]);
    if (writes_array)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "on a grid that is split among ranks, a map or a scan "
                        "writes to fields of that grid, not to arrays");
    if (kwm_has_radius(job->radius) && job->edge_rule != KW_BY_GHOSTS)
        return kwi_fail(
            KW_ERROR_UNSUPPORTED,
            "on a grid that is split among ranks, this overlap must read ghosts: give the "
            "fields its edge, and ghosts as wide as its radius");
    return KW_OK;
}

kw_status kwm_run_in_pieces(const kwm_job *job)
{
    const kw_box *own = &kw_grid_layout(job->grid)->own;
    KWI_TRY(check_split(job));
    if (job->operation == KW_MAP)
        return launch(job, cut(own->first, own->count, 0, 1), KW_MAP_PIECES, NULL, job->output);
    KWI_TRY(kw_context_refuse_recording(
        job->skeleton->context,
        "a reduction or scan over ranks, but for a sum, minimum or maximum,"));
    return combine(job, own);
}
