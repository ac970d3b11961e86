#include "support/random_steps.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/ghost_model.h"

/* Each is a contraction, so values stay finite, and each is lopsided, so a ghost from the wrong
 * side shows. R is the ghost width. */
static const char kernels[] =
    "#define EACH for (int q = 0; q < Q; q++)\n"
    "#define AT(dx, dy, dz) kw_component(kw_at(c, dx, dy, dz), q, Q)\n"
    "KW_CELL void advance(kw_cell c, KW_OUT real *u, KW_IN real *v, KW_IN real *w, real a) {\n"
    "  EACH u[AT(0, 0, 0)] = a * v[AT(0, 0, 0)] + 0.2 * v[AT(-R, 0, 0)] - 0.1 * v[AT(1, 0, 0)]\n"
    "    + 0.15 * v[AT(0, R, 0)] + 0.05 * v[AT(0, -1, 0)] - 0.1 * v[AT(0, 0, -R)] + 0.1 * v[AT(0, "
    "0, 1)]\n"
    "    + 0.1 * w[AT(CORNER, -CORNER, CORNER)] + 0.01 * (c.i % 3 - c.j % 2 + c.k % 5); }\n"
    "KW_CELL void relax(kw_cell c, KW_INOUT KW_OWN real *u, KW_IN real *v, real a) {\n"
    "  EACH u[AT(0, 0, 0)] = 0.5 * u[AT(0, 0, 0)] + a * (v[AT(R, 0, 0)] - v[AT(0, -R, 0)]) + 0.1 * "
    "v[AT(0, 0, R)]; }\n"
    "KW_CELL void drive(kw_cell c, KW_INOUT KW_OWN real *u, int step, real a) {\n"
    "  EACH u[AT(0, 0, 0)] += a * (step % 7 - 3) / (1 + c.n % 4); }\n"
    "KW_CELL void listen(kw_cell c, KW_IN KW_OWN real *u, KW_OUT real *trace, int step) {\n"
    "  trace[step % 16 * 4 + c.n] = u[kw_component(c.id, 0, Q)]; }\n"
    "KW_CELL void measure(kw_cell c, KW_IN real *u, KW_SUM real *mean) {\n"
    "  EACH *mean += 0.1 * fmin(fabs(u[AT(1, 0, 0)]), 1) / (KW_NX * KW_NY * KW_NZ * Q); }\n";

enum { FIELDS = 4, MOST_ENTRIES = 12, LISTED = 4 };
typedef enum kind { ADVANCE, RELAX, DRIVE, LISTEN, MEASURE, COPY, COMBINE, FILL, CYCLE } kind;

/* A level of a field. */
typedef struct place {
    int field, level;
} place;

typedef struct entry {
    kind kind;
    place target, sources[2];
    int64_t period;
    bool has_box, takes_mean, sets_own_scalar;
    kw_box box;
} entry;

typedef struct loop {
    kw_grid_params grid;
    kw_field_params fields[FIELDS];
    int64_t listed[LISTED][3];
    bool has_corners;
    entry entries[MOST_ENTRIES];
    size_t count;
} loop;

/* One of the two copies on which the loop runs. */
typedef struct world {
    kw_field *fields[FIELDS], *trace, *mean, *history;
    kw_kernel *kernels[MOST_ENTRIES];
} world;

static int below(kwi_random *random, int64_t bound)
{
    return (int)kwi_random_below(random, (uint64_t)bound);
}

static void draw_grid(kwi_random *random, int64_t most_cells, loop *drawn)
{
    const int axes = 1 + below(random, 5) / 2 + (below(random, 4) == 0),
              components = below(random, 4) ? 1 : 2;
    const kw_type type = below(random, 4) ? KW_F32 : KW_F64;
    drawn->grid = (kw_grid_params){.ghost = 1 + (below(random, 3) == 0), .order = below(random, 2)};
    drawn->has_corners = below(random, 2);
    for (size_t axis = 0; axis < (size_t)KWI_MIN(axes, 3); axis++) {
        drawn->grid.size[axis] =
            7 + below(random, (axis || axes == 3 ? most_cells : 4 * most_cells) - 6);
        draw_edges(random, &drawn->grid.edges[2 * axis]);
    }
    for (int i = 0; i < FIELDS; i++) {
        drawn->fields[i] = (kw_field_params){type, i < 2 ? 2 + below(random, 2) : 1, components};
        if (below(random, 4) == 0)
            draw_any_edges(random,
                           &drawn->fields[i].edges[2 * (size_t)below(random, KWI_MIN(axes, 3))]);
    }
    for (int n = 0; n < LISTED; n++)
        for (int axis = 0; axis < 3; axis++) {
            const int64_t size = drawn->grid.size[axis];
            drawn->listed[n][axis] = axis ? (below(random, 2) ? below(random, size) : size - 1)
                                          : n * (size - 1) / (LISTED - 1);
        }
}

/* Level 0 of a field with a past is read only once `is_whole` says that the step has written it. */
static place draw_source(kwi_random *random, const loop *drawn, const bool *is_whole, place target)
{
    for (;;) {
        const int field = below(random, FIELDS), level = below(random, drawn->fields[field].levels);
        if ((level || is_whole[field]) && (field != target.field || level != target.level))
            return (place){field, level};
    }
}

static void draw_entry(kwi_random *random, loop *drawn, bool *is_whole, kind wanted, int field)
{
    entry *made = &drawn->entries[drawn->count++];
    *made = (entry){wanted,
                    {field},
                    .period = below(random, 5) ? 1 : 2 + below(random, 9),
                    .has_box = wanted <= RELAX && below(random, 4) == 0,
                    .takes_mean = below(random, 8) == 0,
                    .sets_own_scalar = below(random, 3) == 0};
    for (int i = 0; i < 2; i++)
        made->sources[i] = draw_source(random, drawn, is_whole, made->target);
    for (int axis = 0; axis < 3; axis++) {
        made->box.first[axis] = below(random, 3);
        made->box.count[axis] = drawn->grid.size[axis] - made->box.first[axis] - below(random, 3);
    }
    is_whole[field] |= wanted == ADVANCE && made->period == 1 && !made->has_box;
}

static loop draw_loop(kwi_random *random, int64_t most_cells)
{
    static const kind others[] = {ADVANCE, RELAX,   RELAX,   RELAX, DRIVE,   DRIVE, LISTEN,
                                  LISTEN,  MEASURE, MEASURE, COPY,  COMBINE, FILL};
    loop drawn = {0};
    bool is_whole[FIELDS] = {false, false, true, true};
    draw_grid(random, most_cells, &drawn);
    const int cycled = below(random, 3);
    for (int field = 0; field < 2; field++) {
        is_whole[field] = field >= cycled;
        if (field < cycled)
            drawn.entries[drawn.count++] = (entry){CYCLE, {field}, .period = 1};
    }
    for (int field = 0; field < cycled; field++)
        draw_entry(random, &drawn, is_whole, ADVANCE, field);
    for (int left = below(random, 4) + !cycled; left > 0; left--) {
        int field = below(random, FIELDS);
        while (!is_whole[field])
            field++;
        draw_entry(random, &drawn, is_whole, others[below(random, KWI_COUNT(others))], field);
    }
    return drawn;
}

static kw_kernel *make_entry_kernel(kw_context *context, const loop *drawn, const entry *item,
                                    const world *copy, kw_cells *cells)
{
    static const char *const names[] = {"advance", "relax", "drive", "listen", "measure"};
    kw_kernel *kernel = make_kernel(context, names[item->kind], kernels);
    check_ok(kw_kernel_define(kernel, "Q", text_of("%d", drawn->fields[0].components)));
    check_ok(kw_kernel_define(kernel, "R", text_of("%d", drawn->grid.ghost)));
    check_ok(kw_kernel_define(kernel, "CORNER", drawn->has_corners ? "1" : "0"));
    check_ok(kw_kernel_bind_level(kernel, "u", copy->fields[item->target.field], 0));
    for (int i = 0; i < (item->kind == ADVANCE ? 2 : item->kind == RELAX); i++)
        check_ok(kw_kernel_bind_level(kernel, i ? "w" : "v", copy->fields[item->sources[i].field],
                                      item->sources[i].level));
    if (item->kind <= DRIVE && item->takes_mean)
        check_ok(kw_kernel_bind(kernel, "a", copy->mean));
    if (item->has_box)
        check_ok(kw_kernel_set_box(kernel, &item->box));
    if (item->kind == DRIVE || item->kind == LISTEN)
        check_ok(kw_kernel_set_cells(kernel, cells));
    if (item->kind >= LISTEN)
        check_ok(item->kind == LISTEN ? kw_kernel_bind(kernel, "trace", copy->trace)
                                      : kw_kernel_bind(kernel, "mean", copy->mean));
    return kernel;
}

static world make_world(kw_context *context, const loop *drawn, kw_grid *grid, kw_cells *cells)
{
    const kw_type type = drawn->fields[0].type;
    world copy = {.trace = make_array(context, type, 64, NULL),
                  .mean = make_array(context, type, 1, NULL),
                  .history = make_array(context, type, 11, NULL)};
    for (int i = 0; i < FIELDS; i++) {
        const kw_field_info *info =
            kw_field_describe(copy.fields[i] = make_field(grid, &drawn->fields[i]));
        const size_t count = (size_t)(info->cells * info->components);
        double *numbers = draw_values((uint64_t)i, KW_FACE_COUNT * (size_t)info->components);
        for (int n = 0; n < KW_FACE_COUNT * info->components; n++)
            numbers[n] *= info->edges[n / info->components] >= KW_EDGE_VALUE;
        check_ok(kw_field_set_edge_values(copy.fields[i], numbers));
        void *values = temporary(count, sizeof(double));
        for (int level = 0; level < info->levels; level++) {
            check_ok(kw_type_convert(KW_F64, draw_values((uint64_t)(8 * i + level), count), type,
                                     values, count));
            check_ok(kw_field_write_box(copy.fields[i], level, NULL, values));
        }
    }
    for (size_t i = 0; i < drawn->count; i++)
        if (drawn->entries[i].kind <= MEASURE)
            copy.kernels[i] = make_entry_kernel(context, drawn, &drawn->entries[i], &copy, cells);
    return copy;
}

/* `step` is -1 while recording. */
static void make_calls(kw_context *context, const loop *drawn, const world *copy, int64_t step)
{
    for (size_t i = 0; i < drawn->count; i++) {
        const entry *item = &drawn->entries[i];
        kw_field *target = copy->fields[item->target.field],
                 *source = copy->fields[item->sources[0].field];
        if (step < 0)
            check_ok(kw_step_every(context, item->period));
        else if (step % item->period)
            continue;
        if (item->kind <= DRIVE && item->sets_own_scalar && !item->takes_mean)
            check_ok(kw_kernel_set(copy->kernels[i], "a", 0.125));
        if ((item->kind == DRIVE || item->kind == LISTEN) && step >= 0)
            check_ok(kw_kernel_set_integer(copy->kernels[i], "step", step));
        if (item->kind == CYCLE)
            kw_field_cycle(target);
        else
            check_ok(item->kind == COPY   ? kw_field_copy(target, 0, source, item->sources[0].level)
                     : item->kind == FILL ? kw_field_fill_ghosts(target, 0)
                     : item->kind == COMBINE
                         ? kw_field_combine(
                               target,
                               (kw_term[]){{0.5, target}, {0.25, source, item->sources[0].level}},
                               2)
                         : kw_kernel_run(copy->kernels[i]));
        if (item->kind == MEASURE)
            check_ok(step < 0 ? kw_step_log(copy->history, copy->mean)
                              : kw_array_copy(copy->history, step / item->period % 11, copy->mean,
                                              0, 1));
    }
}

static void set_scalars(const loop *drawn, const world *copy, double value)
{
    for (size_t i = 0; i < drawn->count; i++)
        if (drawn->entries[i].kind <= DRIVE && !drawn->entries[i].takes_mean)
            check_ok(kw_kernel_set(copy->kernels[i], "a", value));
}

/* With its ghosts, once they are filled: those that a launch has stored must equal a fill's. */
static void compare(kw_field *plain, kw_field *recorded, bool with_ghosts, const char *what)
{
    const kw_field_info *info = kw_field_describe(plain);
    kw_box box = {{0}, {info->cells, 1, 1}};
    for (int axis = 0; info->grid && axis < 3; axis++) {
        const kw_layout *layout = kw_grid_layout(info->grid);
        box.first[axis] = with_ghosts ? -layout->ghost[axis] : 0;
        box.count[axis] = layout->size[axis] - 2 * box.first[axis];
    }
    const size_t size = kw_type_size(info->type),
                 count = (size_t)(box.count[0] * box.count[1] * box.count[2] * info->components);
    char *values[2] = {temporary(count, size), temporary(count, size)};
    for (int level = 0; level < info->levels; level++) {
        for (int side = 0; side < 2; side++) {
            check_ok(with_ghosts ? kw_field_fill_ghosts(side ? recorded : plain, level) : KW_OK);
            check_ok(kw_field_read_box(side ? recorded : plain, level, &box, values[side]));
        }
        for (size_t at = 0; at < count; at++)
            check(memcmp(values[0] + at * size, values[1] + at * size, size) == 0,
                  "%s differs in level %d at value %zu of %" PRId64 " x %" PRId64 " x %" PRId64,
                  what, level, at, box.count[0], box.count[1], box.count[2]);
    }
}

/* Changes the loop so that most of it can be fused, and pins a depth and a shape. */
static void draw_fusion(kw_context *context, kwi_random *random, loop *drawn)
{
    const int axes = drawn->grid.size[2]   ? 3
                     : drawn->grid.size[1] ? 2
                                           : 1,
              depth = 1 + below(random, is_simulated() ? 2 : 4);
    size_t cycles = 0;
    for (entry *item = drawn->entries; item < drawn->entries + drawn->count; item++) {
        cycles += item->kind == CYCLE;
        if (item->kind > MEASURE && item->kind != CYCLE && below(random, 4))
            item->period = 5 + below(random, 9);
        else if (below(random, 4) || (size_t)(item - drawn->entries) < 2 * cycles)
            item->period = 1;
    }
    /* The same loop, begun after its cycles. */
    for (size_t turn = below(random, 4) ? 0 : cycles; turn > 0; turn--) {
        drawn->entries[drawn->count] = drawn->entries[0];
        memmove(drawn->entries, drawn->entries + 1, drawn->count * sizeof(entry));
    }
    /* Ranks cut the grid along any axes, and each part is as large as the grid that was drawn. */
    drawn->grid.size[0] += 1;
    for (int axis = 0; axis < axes; axis++)
        drawn->grid.split[axis] = 1;
    for (int ranks = kw_context_rank_count(context); ranks > 1;) {
        const int axis = below(random, axes), parts = ranks % 2 ? ranks : 2;
        drawn->grid.split[axis] *= parts;
        drawn->grid.size[axis] = drawn->grid.size[axis] * parts + below(random, parts);
        ranks /= parts;
    }
    for (int n = 0; n < LISTED; n++)
        for (int axis = 0; axis < axes; axis++)
            drawn->listed[n][axis] *= drawn->grid.split[axis];
    const int along = 1 << below(random, 3), across = axes == 3 ? 1 + below(random, 3) : 1;
    const int threads =
        is_on_gpu(context) && below(random, 2) ? 32 : 2 * (12 / along + 2 + below(random, 4));
    const int rows = axes == 3 ? (8 + below(random, 12)) / across + 1 : 1;
    check_ok(kw_context_set(context, "fuse", text_of("%d", depth)));
    check_ok(kw_context_set(
        context, "fuse_shape",
        text_of("cells_x=%d cells_y=%d threads_x=%d threads_y=%d side_x=%d side_y=%d length=%d",
                along, across, threads, rows, 4 + below(random, 40), 1 + below(random, 20),
                1 + below(random, 20))));
}

bool check_random_step(kw_context *context, uint64_t seed, int64_t most_cells, bool fuses)
{
    kwi_random random = {seed};
    loop drawn = draw_loop(&random, most_cells);
    if (fuses)
        draw_fusion(context, &random, &drawn);
    /* A search must leave the fields alone, and accept the pass, since that is right. */
    const bool tunes = fuses && !is_simulated() && seed % 3 == 0;
    steer(context, tunes ? "tune=quick tune_evaluations=1" : "tune=off");
    kw_grid *grid = make_grid(context, &drawn.grid);
    const int axes = kw_grid_layout(grid)->axes;
    int64_t coordinates[LISTED * 3];
    for (int i = 0; i < LISTED * axes; i++)
        coordinates[i] = drawn.listed[i / axes][i % axes];
    kw_cells *cells = NULL;
    check_ok(kw_cells_create(grid, coordinates, LISTED, &cells));
    const world plain = make_world(context, &drawn, grid, cells),
                recorded = make_world(context, &drawn, grid, cells);

    kw_step *step = NULL;
    const kw_step_info *info = NULL;
    check_ok(kw_step_begin(context));
    make_calls(context, &drawn, &recorded, -1);
    check_ok(kw_step_end(context, &step));
    set_scalars(&drawn, &recorded, 0);
    const kw_status status = kw_step_prepare(step, 0);
    if (fuses && status) {
        check_fails(status, KW_ERROR_INPUT, "cannot have fuse=");
        if (getenv("KERNWISE_TEST_SEEDS"))
            print_message("seed %" PRIu64 ": %s\n", seed, kw_last_error());
        kw_step_destroy(step);
        return false;
    }
    for (int64_t run = 0, done = 0; run < 3; run++) {
        const int64_t count = below(&random, is_simulated()       ? 5
                                             : run == 1 && !fuses ? 200
                                                                  : 12) +
                              (fuses ? 3 : 0);
        set_scalars(&drawn, &plain, 0.25 - 0.0625 * (double)run);
        set_scalars(&drawn, &recorded, 0.25 - 0.0625 * (double)run);
        check_ok(kw_step_run(step, count));
        for (const int64_t end = done + count; done < end; done++)
            make_calls(context, &drawn, &plain, done);
        check_ok(kw_step_describe(step, &info));
        const char *when =
            text_of("seed %" PRIu64 ", after %" PRId64 " steps of\n%s", seed, done, info->plan);
        check(!tunes || strstr(info->plan, "by tuning"), "%swas not tuned", when);
        for (int i = 0; i < FIELDS; i++)
            compare(plain.fields[i], recorded.fields[i], run == 2, text_of("%sfield %d", when, i));
        compare(plain.trace, recorded.trace, false, text_of("%sthe trace", when));
        compare(plain.mean, recorded.mean, false, text_of("%sthe mean", when));
        compare(plain.history, recorded.history, false, text_of("%sthe history", when));
    }
    kw_step_destroy(step);
    return true;
}

void choose_seeds(uint64_t usual, uint64_t *first, uint64_t *last)
{
    const char *range = getenv("KERNWISE_TEST_SEEDS");
    char *end = NULL;
    *first = range ? strtoull(range, &end, 10) : 1;
    *last = !range ? usual : *end ? strtoull(end + 1, NULL, 10) : *first;
}
