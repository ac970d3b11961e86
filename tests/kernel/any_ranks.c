/* Staggered fields, KW_ADD, columns, random numbers and many components, against plain C. These
 * tests also run on several ranks, as a part of kernwise-rank-tests. */
#include <math.h>
#include <string.h>

#include "support/test.h"

static void bind_all(kw_kernel *kernel, kw_field *const *fields)
{
    for (size_t i = 0; fields[i]; i++)
        check_ok(kw_kernel_bind(kernel, kw_kernel_argument(kernel, i)->name, fields[i]));
}

/* Runs the cell function `k`, whose first arguments get the fields. */
#define RUN(context, text, ...) run_with(context, text, (kw_field *const[]){__VA_ARGS__, NULL})

static kw_kernel *run_with(kw_context *context, const char *text, kw_field *const *fields)
{
    kw_kernel *kernel = make_kernel(context, "k", text);
    bind_all(kernel, fields);
    check_ok(kw_kernel_run(kernel));
    return kernel;
}

static double *fill(kw_field *field)
{
    const kw_field_info *info = kw_field_describe(field);
    double *values = temporary((size_t)(info->cells * info->components), sizeof *values);
    for (int64_t n = 0; n < info->cells * info->components; n++)
        values[n] = (double)(n * n % 37);
    write_values(field, values);
    return values;
}

DEVICE_TEST(one_launch_reads_and_writes_staggered_fields)
{
    enum { NX = 10, NY = 10 };
    kw_grid_params params = {
        .size = {NX + 1, NY}, .ghost = 2, .edge = KW_EDGE_ZERO, .order = KW_AOS};
    kw_field *u = make_field(make_grid(context, &params), &(kw_field_params){.components = 2});
    params = (kw_grid_params){.size = {NX, NY + 1}, .ghost = 1, .pitch = {19}};
    kw_field *w = make_field(make_grid(context, &params), NULL);
    params = (kw_grid_params){.size = {NX, NY}, .ghost = 1, .edge = KW_EDGE_CLAMP};
    kw_field *p = make_field(make_grid(context, &params), NULL);
    const double(*across)[NX + 1][2] = (void *)fill(u), (*up)[NX] = (void *)fill(w);

    /* On the cells, and then on the faces, since those are what it writes. */
    RUN(context,
        "KW_CELL void k(kw_cell c, KW_IN real *u, KW_IN real *w, KW_OUT real *p)\n"
        "{ p(0, 0) = u(1, 0, 0, 1) - u(0, -2) + w(0, 1) - w(0, 0); }",
        u, w, p);
    RUN(context,
        "KW_CELL void k(kw_cell c, KW_IN real *p, KW_INOUT real *w, KW_INOUT real *u)\n"
        "{ w(0, 0) += p(0, 0) - p(0, -1); if (c.j < KW_NY - 1) u(0, 0) = c.j; }",
        p, w, u);
    double expected[NY][NX];
    const double(*found)[NX] = (void *)read_values(w),
          (*marked)[NX + 1][2] = (void *)read_values(u);
    for (int j = 0; j <= NY; j++)
        for (int i = 0; i < NX; i++) {
            if (j < NY) {
                expected[j][i] = across[j][i + 1][1] - (j > 1 ? across[j - 2][i][0] : 0) +
                                 up[j + 1][i] - up[j][i];
                check_near(marked[j][i][0], j, 0);
                check_near(marked[j][NX][0], across[j][NX][0], 0);
            }
            check_near(found[j][i], up[j][i] + (j % NY ? expected[j][i] - expected[j - 1][i] : 0),
                       0);
        }
    assert_memory_equal(read_values(p), expected, sizeof expected);
}

DEVICE_TEST(additions_cross_edges_and_meet_in_one_value)
{
    static const char text[] =
        "KW_FUNC void give(KW_ADD real *to, int dx, int dy, real term) { to(dx, dy, 0, 1) += term; "
        "}\n"
        "KW_CELL void k(kw_cell c, KW_ADD real *u, KW_ADD real *bins, KW_ADD int *n, KW_ADD "
        "int64_t *all) {\n"
        "    for (int dy = -2; dy <= 2; dy++)\n"
        "        for (int dx = -1; dx <= 1; dx++)\n"
        "            give(u, dx, dy, c.i + 0.25 * c.j + dx);\n"
        "    u[kw_component(kw_at(c, 1, 1, 0), 0, 2)] -= 1;\n"
        "    bins[c.i % kw_length(bins)] += c.j; n(0, -1)++; *all -= (int64_t)1 << 33; }";
    enum { NX = 9, NY = 8, RUNS = 2 };
    for (int variant = 0; variant < 4; variant++) {
        const bool wraps = variant != 1;
        const kw_type type = variant == 1 || variant == 2 ? KW_F64 : KW_F32;
        steer(context, variant < 2 ? "deterministic=no" : "deterministic=yes");
        const kw_edge edge = wraps ? KW_EDGE_PERIODIC : KW_EDGE_CLAMP;
        kw_grid *grid = make_grid(
            context, &(kw_grid_params){.size = {NX, NY},
                                       .ghost = 2,
                                       .edges = {KW_EDGE_PERIODIC, KW_EDGE_PERIODIC, edge, edge},
                                       .order = variant % 2 ? KW_AOS : KW_SOA});
        kw_field *u = make_field(grid, &(kw_field_params){type, .components = 2});
        kw_field *bins = make_array(context, type, 4, NULL),
                 *all = make_array(context, KW_I64, 1, &(int64_t){5});
        kw_field *n = make_field(grid, &(kw_field_params){KW_I32});
        double(*expected)[NX][2] = (void *)fill(u), *binned = fill(bins);
        check_ok(kw_field_fill_ghosts(u, 0));
        check_ok(kw_kernel_run(RUN(context, text, u, bins, n, all)));
        const double *counts = read_values(n);
        for (int cell = 0; cell < NX * NY; cell++) {
            const int i = cell % NX, j = cell / NX;
            for (int near = 0; near < 15; near++) {
                const int dx = near % 3 - 1, y = j + near / 3 - 2;
                if (wraps || (y >= 0 && y < NY))
                    expected[(y + NY) % NY][(i + dx + NX) % NX][1] += RUNS * (i + 0.25 * j + dx);
            }
            expected[(j + 1) % NY][(i + 1) % NX][0] -= RUNS * (wraps || j + 1 < NY);
            binned[i % 4] += RUNS * j;
            check_near(counts[cell], RUNS * (wraps || j + 1 < NY), 0);
        }
        assert_memory_equal(read_values(u), expected, NY * sizeof *expected);
        assert_memory_equal(read_values(bins), binned, 4 * sizeof *binned);
        check_near(read_values(all)[0], 5 - RUNS * NX * NY * 0x1p33, 0);
    }
}

DEVICE_TEST(deterministic_additions_are_exact_in_any_order)
{
    static const char text[] =
        "KW_CELL void k(kw_cell c, KW_ADD real *sums, KW_IN real *terms, KW_OUT real *u) {\n"
        "    sums[0] += terms[c.i]; sums[1] += terms[KW_NX - 1 - c.i]; sums[2] -= terms[c.i * 7 % "
        "KW_NX];\n"
        "    sums[3] += c.i ? terms[c.i] : -INFINITY; sums[4] += c.i % 2 ? INFINITY : -INFINITY; "
        "u(0) = 0; }";
    enum { COUNT = 300 };
    steer(context, "deterministic=yes");
    kw_field *u = NULL;
    for (kw_type type = KW_F32; type <= KW_F64; type++) {
        /* Large terms that cancel hide the small ones from any running sum. */
        double terms[COUNT], exact = 0;
        for (int n = 0; n < COUNT; n++) {
            const int pair = n % 100;
            terms[n] = n / 100 == 1 ? ldexp(n * 37 % 101 - 40, -(n % 9))
                                    : ldexp(n < 100 ? 1001 + pair : -1001 - pair, 30 + pair % 20);
            exact += n / 100 == 1 ? terms[n] : 0;
        }
        kw_field *sums = make_array(context, type, 5, NULL),
                 *given = make_array(context, type, COUNT, NULL);
        write_values(given, terms);
        u = make_field(make_grid(context, &(kw_grid_params){.size = {COUNT}}),
                       &(kw_field_params){type});
        RUN(context, text, sums, given, u);
        const double *found = read_values(sums);
        assert_memory_equal(found, ((double[]){exact, exact, -exact, -INFINITY}),
                            4 * sizeof *found);
        assert_true(isnan(found[4]));
    }
}

DEVICE_TEST(a_column_owns_its_line_and_has_arrays_of_its_length)
{
    static const char text[] =
        "KW_CELL KW_COLUMN_%c void k(kw_cell c, KW_INOUT real *u, KW_IN real *v, KW_SUM int "
        "*columns) {\n"
        "    real below[KW_LENGTH];\n"
        "    for (int n = 0; n < KW_LENGTH; n++) below[n] = (n ? below[n - 1] : 0) + v(%s);\n"
        "    for (int n = 0; n < KW_LENGTH; n++) u(%s) += below[KW_LENGTH - 1 - n];\n"
        "    *columns += 1; }";
    static const char *const offsets[] = {"n, 0, 0", "0, n, 0", "0, 0, n"};
    static const int size[3] = {7, 6, 9}, stride[3] = {1, 7, 42};
    for (int axis = 0; axis < 3; axis++) {
        kw_grid_params params = {.size = {7, 6, 9}, .ghost = 1, .edge = KW_EDGE_PERIODIC};
        params.split[axis] = 1;
        kw_grid *grid = make_grid(context, &params);
        kw_field *u = make_field(grid, NULL), *v = make_field(grid, NULL);
        double *expected = fill(u), columns = 0;
        const double *given = fill(v);
        steer(context, axis == 1 ? "debug=yes" : "debug=no");
        kw_kernel *kernel =
            RUN(context, text_of(text, "XYZ"[axis], offsets[axis], offsets[axis]), u, v);
        check_ok(kw_kernel_get(kernel, "columns", &columns));
        check_near(columns, 378.0 / size[axis], 0);
        /* A box shortens the columns. */
        kw_box box = {{0}, {7, 6, 9}};
        box.first[axis] = 2;
        box.count[axis] -= 2;
        check_ok(kw_kernel_set_box(kernel, &box));
        check_ok(kw_kernel_run(kernel));
        for (int cell = 0; cell < 378; cell++)
            for (int first = 0, at = cell / stride[axis] % size[axis]; first <= KWI_MIN(at, 2);
                 first += 2)
                for (int n = first; n < size[axis] - (at - first); n++)
                    expected[cell] += given[cell + (n - at) * stride[axis]];
        assert_memory_equal(read_values(u), expected, 378 * sizeof *expected);
    }
    if (kw_context_rank_count(context) == 1)
        return;
    kw_kernel *cut = make_kernel(context, "k", "KW_COLUMN_X KW_CELL void k(kw_cell c) {}");
    check_ok(kw_kernel_set_grid(cut, make_grid(context, &(kw_grid_params){.size = {64}})));
    check_fails(kw_kernel_run(cut), KW_ERROR_INPUT, "whole columns", "[1, 0, 0]");
}

/* Philox4x32-10, as the paper gives it. */
static void philox(uint32_t x[4], uint32_t key, uint32_t other_key)
{
    for (int turn = 0; turn < 10; turn++, key += 0x9E3779B9, other_key += 0xBB67AE85) {
        const uint64_t a = x[0] * UINT64_C(0xD2511F53), b = x[2] * UINT64_C(0xCD9E8D57);
        memcpy(x,
               (uint32_t[]){(uint32_t)(b >> 32) ^ x[1] ^ key, (uint32_t)b,
                            (uint32_t)(a >> 32) ^ x[3] ^ other_key, (uint32_t)a},
               4 * sizeof *x);
    }
}

DEVICE_TEST(random_numbers_follow_the_published_vectors_and_the_cells_coordinates)
{
    /* Random123's known answers: a counter, a key, and the four words. */
    static const uint32_t vectors[3][10] = {
        {0, 0, 0, 0, 0, 0, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
        {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
        {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0xd16cfe09,
         0x94fdcceb, 0x5001e420, 0x24126ea1}};
    static const char text[] =
        "KW_CELL void k(kw_cell c, KW_OUT uint32_t *words, KW_IN uint32_t *vectors, KW_OUT real "
        "*u, KW_OUT real *g) {\n"
        "    KW_IN uint32_t *v = vectors + c.j % 3 * 10;\n"
        "    words[c.id] = kw_philox(v[0], v[1], v[2], v[3], v[4], v[5], c.i % 4);\n"
        "    u[c.id] = kw_uniform(c, 42, 7, 1); g[c.id] = kw_normal(c, 42, 7, 1); }";
    enum { NX = 20, NY = 12, NZ = 5, COUNT = NX * NY * NZ };
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {NX, NY, NZ}});
    for (kw_type type = KW_F32; type <= KW_F64; type++) {
        kw_field *words = make_field(grid, &(kw_field_params){KW_U32});
        kw_field *u = make_field(grid, &(kw_field_params){type}),
                 *g = make_field(grid, &(kw_field_params){type});
        RUN(context, text, words, make_array(context, KW_U32, 30, vectors), u, g);
        const double *known = read_values(words), *uniform = read_values(u),
                     *normal = read_values(g);
        const int digits = type == KW_F32 ? 23 : 52;
        double squares = 0;
        for (uint32_t n = 0; n < COUNT; n++) {
            uint32_t x[4] = {n % NX, n / NX % NY, n / NX / NY, 7};
            check_near(known[n], vectors[x[1] % 3][6 + x[0] % 4], 0);
            philox(x, 42, 1);
            const double first =
                ldexp((double)(((uint64_t)x[0] << 32 | x[1]) >> (64 - digits)) + 0.5, -digits);
            const double second =
                ldexp((double)(((uint64_t)x[2] << 32 | x[3]) >> (64 - digits)) + 0.5, -digits);
            check_near(uniform[n], first, 0);
            check_near(normal[n], sqrt(-2 * log(first)) * cos(2 * M_PI * second),
                       ldexp(64, -digits));
            squares += normal[n] * normal[n];
        }
        check_near(squares / COUNT, 1, 4 * sqrt(2.0 / COUNT));
    }
}

DEVICE_TEST(hundreds_of_components_get_their_ghosts)
{
    enum { NX = 4, NY = 6, Q = 200 };
    int directions[Q][3] = {{0}};
    for (int q = 0; q < Q; q++)
        directions[q][q % 64 % 2] = q % 64 % 3 ? 1 : -1;
    directions[130][0] = -directions[130][0];
    for (kw_order order = KW_SOA; order <= KW_AOS; order++) {
        kw_grid *grid = make_grid(
            context, &(kw_grid_params){
                         .size = {NX, NY}, .ghost = 1, .edge = KW_EDGE_PERIODIC, .order = order});
        kw_field *u = make_field(grid, &(kw_field_params){.components = Q});
        kw_field *v = make_field(
            grid, &(kw_field_params){.components = Q, .directions = order ? directions[0] : NULL});
        const double(*given)[NX][Q] = (void *)fill(v);
        RUN(context,
            "KW_CELL void k(kw_cell c, KW_OUT real *u, KW_IN real *v, KW_IN int *way)\n"
            "{ for (int q = 0; q < 200; q++) u(0, 0, 0, q) = v(way[3 * q], way[3 * q + 1], 0, q); "
            "}",
            u, v, make_array(context, KW_I32, INT64_C(3) * Q, directions));
        const double *found = read_values(u);
        for (int n = 0; n < NX * NY * Q; n++) {
            const int q = n % Q, i = n / Q % NX + directions[q][0],
                      j = n / Q / NX + directions[q][1];
            check_near(found[n], given[(j + NY) % NY][(i + NX) % NX][q], 0);
        }
    }
}
