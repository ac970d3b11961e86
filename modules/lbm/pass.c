/* Two steps in one pass over memory: whether a case gains by that, and the kernel that does it.
 *
 * A GPU sweeps tiles from one array into another (kernels/tiles.kw), and the host sweeps in place
 * (kernels/sweep.kw). Either kernel knows only bounce-back. The few cells at other faces and at
 * curved walls take their first step early, so that the usual kernels can amend it:
 *
 *     first step of the early cells, amendments, the pass, amendments */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "lbm/solver.h"
#include "setting.h"

/* What a group of a GPU owns. */
typedef struct tile {
    int x, y;
    int groups;     /* that share a compute unit */
    double gain;    /* its rate over that of single steps */
    int64_t length; /* in planes */
} tile;

/* Over more planes, neighbouring tiles drift apart, and no longer find their rims in the cache. */
enum { MOST_LENGTH = 44, MOST_GROUPS = 65535 };

/* Below this many bytes a flow is in a GPU's cache anyway, or has too few tiles to fill it. */
static const double least_bytes_for_tiles = 1e8, least_bytes_for_sweep = 1.6e7;

/* An early cell costs several others, since its neighbours in memory come along. */
static const double most_early_share = 0.06;

/* The rows that a sweep has in flight should stay in the cache of one core. */
static const double strip_bytes = 6e5;

static const kw_device_info *device_of(const kw_lbm *lbm)
{
    return kw_context_device(lbm->context);
}

static int64_t property_of(const kw_lbm *lbm, const char *name)
{
    const kw_property *property = kw_device_property(device_of(lbm), name);
    return property ? (int64_t)property->numbers[0] : 0;
}

static double bytes_of_cell(const kw_lbm *lbm)
{
    return lbm->info.directions * (double)kw_type_size(lbm->params.precision);
}

/* ---- The shape of a pass ---- */

static int64_t threads_of(const kw_lbm *lbm, tile shape)
{
    return (int64_t)(shape.x + 2) * (lbm->info.axes > 2 ? shape.y + 2 : 1);
}

static tile fit_device(const kw_lbm *lbm, tile shape)
{
    const int64_t room = (lbm->info.directions - 3) * (int64_t)kw_type_size(lbm->real);
    const int64_t most = KWI_MIN(property_of(lbm, "DEVICE_MAX_WORK_GROUP_SIZE"),
                                 property_of(lbm, "DEVICE_LOCAL_MEM_SIZE") / room);
    shape.x = (int)KWI_MIN(shape.x, kwi_round_up(lbm->params.size[0], 32));
    while (threads_of(lbm, shape) > most && shape.x > 1)
        *(shape.y > 1 ? &shape.y : &shape.x) -= 1;
    return shape;
}

/* Cuts the planes so that the last wave of groups is nearly full, and takes what is then lost off
 * the rate. Each sweep has about two turns that store nothing. */
static tile fit_grid(const kw_lbm *lbm, tile shape)
{
    const int64_t *size = lbm->params.size, planes = size[lbm->info.axes - 1];
    const int64_t tiles = kwi_divide_up(size[0], shape.x) *
                          (lbm->info.axes > 2 ? kwi_divide_up(size[1], shape.y) : 1);
    const int64_t at_once = (int64_t)device_of(lbm)->compute_units * shape.groups;
    int64_t least = INT64_MAX;
    const int64_t shortest = kwi_divide_up(planes, MOST_GROUPS);
    for (int64_t length = shortest; length <= KWI_MAX(shortest, MOST_LENGTH); length++) {
        const int64_t turns =
            kwi_divide_up(tiles * kwi_divide_up(planes, length), at_once) * (length + 2);
        shape.length = turns < least ? length : shape.length;
        least = KWI_MIN(least, turns);
    }
    shape.gain *= (double)lbm->info.cells / ((double)least * (double)at_once * shape.x * shape.y);
    return shape;
}

/* The best that 64 K registers and 48 KiB of local memory allow, as measured on an H100. */
static tile choose_tile(const kw_lbm *lbm)
{
    static const struct {
        int directions;
        tile shape;
    } known[] = {{9, {256, 1, 4, 2.2}},
                 {19, {64, 7, 1, 1.7}},
                 {19, {32, 13, 1, 1.5}},
                 {27, {64, 4, 1, 1.6}},
                 {27, {32, 8, 1, 1.45}}};
    tile best = {0};
    for (size_t i = 0; i < KWI_COUNT(known); i++) {
        if (known[i].directions != lbm->info.directions)
            continue;
        const tile shape = fit_grid(lbm, fit_device(lbm, known[i].shape));
        best = shape.gain > best.gain ? shape : best;
    }
    return best;
}

/* ---- Choosing ---- */

static const char *what_prevents(const kw_lbm *lbm, bool fits_twice)
{
    const kw_lbm_params *params = &lbm->params;
    const bool is_in_place = device_of(lbm)->runs_in_caller;
    if (kwm_lbm_is_advected(params) || params->heat)
        return "it carries heat or a concentration";
    if (kwm_lbm_faces_of(params, KW_LBM_FORCED_VELOCITY) |
        kwm_lbm_faces_of(params, KW_LBM_FORCED_DENSITY))
        return "it has a forced face";
    if (params->order != KW_SOA || params->uses_list)
        return "that needs the layout SoA and the dispatch box";
    if (params->streaming == (is_in_place ? KW_LBM_AB : KW_LBM_AA))
        return is_in_place ? "on host that needs streaming AA" : "that needs streaming AB";
    if (!is_in_place && !fits_twice)
        return "a second array does not fit the device";
    if (kw_context_rank_count(lbm->context) > 1)
        return "it is split over ranks";
    return kwm_is_set(lbm->context, "debug") ? "debug=yes looks at each step alone" : NULL;
}

/* Tiles have been measured on NVIDIA's GPUs alone, most of which are slow at f64. */
static bool gains(const kw_lbm *lbm, const kwm_domain *domain)
{
    const double cells = (double)lbm->info.cells, bytes = cells * bytes_of_cell(lbm);
    const kw_property *vendor = kw_device_property(device_of(lbm), "DEVICE_VENDOR");
    if (kwm_lbm_count_early(lbm, domain) > most_early_share * cells)
        return false;
    if (device_of(lbm)->runs_in_caller)
        return bytes > least_bytes_for_sweep;
    return vendor && kwi_contains_word(vendor->text, "NVIDIA") && lbm->real == KW_F32 &&
           bytes > least_bytes_for_tiles && choose_tile(lbm).gain > 1.15;
}

kw_status kwm_lbm_choose_pass(kw_lbm *lbm, const kwm_domain *domain, bool fits_twice)
{
    const char *fuse = kwm_setting(lbm->context, "fuse"),
               *obstacle = what_prevents(lbm, fits_twice);
    int64_t pinned = 0;
    if (kwi_parse_integer(fuse, &pinned) && pinned > 1 && (obstacle || pinned > 2))
        return kwi_fail(KW_ERROR_INPUT, "the flow cannot have fuse=%s: %s", fuse,
                        pinned > 2 ? "its passes have two steps" : obstacle);
    const bool has_pass =
        pinned == 2 || (!obstacle && strcmp(fuse, "auto") == 0 && gains(lbm, domain));
    lbm->info.steps_per_pass = has_pass ? 2 : 1;
    if (lbm->params.streaming == KW_LBM_FASTEST)
        lbm->params.streaming = has_pass && !device_of(lbm)->runs_in_caller ? KW_LBM_AB : KW_LBM_AA;
    lbm->info.streaming = lbm->params.streaming;
    return KW_OK;
}

/* ---- Making the kernel ---- */

static kw_status define(kw_lbm *lbm, const char *name, int64_t value)
{
    return kw_native_define(lbm->pass, name, kwi_integer_label(value).text);
}

static kw_status define_layout(kw_lbm *lbm, int64_t vector)
{
    static const char *const sizes[] = {"LBM_NX", "LBM_NY", "LBM_NZ"};
    const kw_layout *layout = kw_grid_layout(lbm->info.grid);
    for (int axis = 0; axis < 3; axis++)
        KWI_TRY(define(lbm, sizes[axis], layout->size[axis]));
    KWI_TRY(define(lbm, "LBM_STRIDE_Y", layout->stride[1]));
    KWI_TRY(define(lbm, "LBM_STRIDE_Z", layout->stride[2]));
    KWI_TRY(define(lbm, "LBM_ORIGIN", layout->origin));
    KWI_TRY(define(lbm, "LBM_EXTENT", layout->extent));
    KWI_TRY(define(lbm, "LBM_VECTOR", vector));
    KWI_TRY(define(lbm, "LBM_WALLS", kwm_lbm_walls(lbm, false)));
    const bool is_narrow = vector == 1 && layout->extent < INT32_MAX / lbm->info.directions;
    return kw_native_define(lbm->pass, "LBM_INDEX", is_narrow ? "int" : "int64_t");
}

/* What both kernels take. Only half storage needs the number of the step. */
static kw_status supply(kw_lbm *lbm)
{
    const kw_box *near = &lbm->near;
    const struct {
        const char *name;
        double value;
    } scalars[] = {
        {"even_rate", lbm->even_rate},
        {"odd_rate", lbm->odd_rate},
        {"smagorinsky", lbm->params.smagorinsky},
        {"force_x", lbm->params.force[0]},
        {"force_y", lbm->params.force[1]},
        {"force_z", lbm->params.force[2]},
        {"first_j", (double)near->first[1]},
        {"last_j", (double)(near->first[1] + near->count[1] - 1)},
        {"first_k", (double)near->first[2]},
        {"last_k", (double)(near->first[2] + near->count[2] - 1)},
        {"hidden", 0},
        {"step", 0},
    };
    for (size_t i = 0; i < KWI_COUNT(scalars) - (lbm->params.precision == KW_F16); i++)
        KWI_TRY(kw_native_set(lbm->pass, scalars[i].name, scalars[i].value));
    KWI_TRY(kw_native_bind(lbm->pass, "marks", lbm->marks));
    return kw_native_bind(lbm->pass, "populations", lbm->populations);
}

/* Tiles round otherwise at the faces of x, so for the same bits they leave those to the usual
 * kernel. */
static kw_status share_amendments(kw_lbm *lbm, const kwm_domain *domain)
{
    KWI_TEXT(rows);
    KWI_TRY(kwm_lbm_describe_ends(lbm, domain, &rows, &lbm->open_ends));
    if (kwm_is_set(lbm->context, "deterministic") || lbm->params.size[0] < 2)
        lbm->open_ends = 0;
    KWI_TRY(kw_native_define(lbm->pass, "LBM_ENDS", rows.data));
    KWI_TRY(define(lbm, "LBM_OPEN_ENDS", lbm->open_ends));
    KWI_TRY(define(lbm, "LBM_AMENDED_FACES", kwm_lbm_amended_faces(lbm) & ~lbm->open_ends));
    KWI_TRY(define(lbm, "LBM_CURVED", lbm->rows > 0));
    KWI_TRY(kw_native_set(lbm->pass, "first_ramp", 1));
    KWI_TRY(kw_native_set(lbm->pass, "settling", lbm->settling));
    return kw_native_bind(lbm->pass, "settled", lbm->settled ? lbm->settled : lbm->unused);
}

static kw_status make_tiles(kw_lbm *lbm, const kwm_domain *domain)
{
    const tile shape = choose_tile(lbm);
    const int64_t *size = lbm->params.size;
    KWI_TRY(kwm_lbm_read_pass(lbm, "tiles.kw"));
    KWI_TRY(define_layout(lbm, 1));
    KWI_TRY(define(lbm, "LBM_TILE_X", shape.x));
    KWI_TRY(define(lbm, "LBM_TILE_Y", shape.y));
    KWI_TRY(define(lbm, "LBM_GROUP", threads_of(lbm, shape)));
    KWI_TRY(define(lbm, "LBM_GROUPS", shape.groups));
    KWI_TRY(share_amendments(lbm, domain));
    KWI_TRY(kw_native_set_integer(lbm->pass, "length", shape.length));
    KWI_TRY(kw_native_set_size(lbm->pass, size[0], lbm->info.axes > 2 ? size[1] : 1,
                               size[lbm->info.axes - 1]));
    KWI_TRY(kw_native_set_geometry(lbm->pass,
                                   &(kw_native_geometry){{"LBM_GROUP"},
                                                         {"(size_x + LBM_TILE_X - 1) / LBM_TILE_X",
                                                          "(size_y + LBM_TILE_Y - 1) / LBM_TILE_Y",
                                                          "(size_z + length - 1) / length"},
                                                         .is_bounded = true,
                                                         .min_groups = "LBM_GROUPS"}));
    KWI_TRY(kw_native_bind_level(lbm->pass, "populations_p", lbm->populations, 1));
    return kwm_lbm_list_early(lbm, domain);
}

static kw_status make_sweep(kw_lbm *lbm, const kwm_domain *domain)
{
    const int64_t *size = lbm->params.size;
    const int64_t vector = KWI_MAX(property_of(lbm, "DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT") * 4 /
                                       (int64_t)kw_type_size(lbm->real),
                                   2);
    KWI_TRY(kwm_lbm_make_early_array(lbm, domain, vector));
    KWI_TRY(kwm_lbm_read_pass(lbm, "sweep.kw"));
    KWI_TRY(define_layout(lbm, vector));
    KWI_TRY(kw_native_bind(lbm->pass, "early", lbm->early));
    KWI_TRY(kw_native_set_geometry(lbm->pass, &(kw_native_geometry){{"1"}, {"1", "1", "1"}}));
    const double rows = strip_bytes / (2 * (double)size[0] * bytes_of_cell(lbm));
    return kw_native_set(lbm->pass, "strip", fmax(4, floor(rows)));
}

kw_status kwm_lbm_make_pass(kw_lbm *lbm, const kwm_domain *domain)
{
    if (lbm->info.steps_per_pass == 1)
        return KW_OK;
    KWI_TRY(device_of(lbm)->runs_in_caller ? make_sweep(lbm, domain) : make_tiles(lbm, domain));
    return supply(lbm);
}
