/* Obstacles and STL files. No kernel is built: cells are counted, and fingerprints compared. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "lbm/helpers.h"
#include "support/runner.h"

enum { SIDE = 12, CELLS = SIDE * SIDE * SIDE, FACETS = 8, NUMBERS = 9 * FACETS };

static kw_status create(kw_lbm_obstacle obstacle, kw_lbm **solver)
{
    return kw_lbm_create(
        open_context(""),
        &(kw_lbm_params){
            "D3Q19", {SIDE, SIDE, SIDE}, 0.1, .obstacles = &obstacle, .obstacle_count = 1},
        solver);
}

/* The obstacle covers just the cells whose centres pass the test. */
static void check_covers(kw_lbm_obstacle obstacle, bool (*is_inside)(double x, double y, double z))
{
    uint8_t mask[CELLS], *next = mask;
    int64_t solids = 0;
    for (int k = 0; k < SIDE; k++)
        for (int j = 0; j < SIDE; j++)
            for (int i = 0; i < SIDE; i++)
                solids += *next++ = is_inside(i + 0.5, j + 0.5, k + 0.5);
    kw_lbm *shaped = NULL, *masked = NULL;
    check_ok(create(obstacle, &shaped));
    check_ok(create((kw_lbm_obstacle){KW_LBM_MASK, .mask = mask}, &masked));
    check_near((double)kw_lbm_describe(shaped)->fluid_cells, (double)(CELLS - solids), 0);
    check(kw_lbm_describe(shaped)->fingerprint == kw_lbm_describe(masked)->fingerprint,
          "as many cells, but others");
}

static bool in_box(double x, double y, double z)
{
    return x < 3.2 && y > 2 && y < 5 && z > 10.4;
}

static bool in_sphere(double x, double y, double z)
{
    return hypot(hypot(fmin(fabs(x - 2), fabs(x - 2 - SIDE)), y - 6.3), z - 7) < 3.7;
}

static bool around_sphere(double x, double y, double z)
{
    return !in_sphere(x, y, z);
}

static bool in_cylinder(double x, double y, double z)
{
    return hypot(x - 5, z - 4) < 2.9 && fabs(y - 6) < 2;
}

TEST(shapes_cover_the_cells_whose_centres_they_hold)
{
    check_covers((kw_lbm_obstacle){KW_LBM_BOX, {-4, 2, 10.4}, {3.2, 5, 99}, .is_clipped = true},
                 in_box);
    check_covers((kw_lbm_obstacle){KW_LBM_SPHERE, .centre = {2, 6.3, 7}, .radius = 3.7}, in_sphere);
    check_covers(
        (kw_lbm_obstacle){KW_LBM_SPHERE, .centre = {2, 6.3, 7}, .radius = 3.7, .is_inverted = true},
        around_sphere);
    check_covers((kw_lbm_obstacle){KW_LBM_CYLINDER, .centre = {5, 6, 4}, .radius = 2.9,
                                   .axis = KW_Y_LOW, .length = 4},
                 in_cylinder);
}

/* Rows of cell centres run right through two of its corners and along four of its edges. */
static double *octahedron(double x, double *numbers)
{
    const double centre[3] = {x, 5.5, 6.5};
    for (int i = 0; i < NUMBERS; i++) {
        const int facet = i / 9, axis = i % 3, is_mirrored = __builtin_parity((unsigned)facet);
        const int corner = is_mirrored ? 2 - i / 3 % 3 : i / 3 % 3;
        numbers[i] = centre[axis] + (corner != axis ? 0 : facet >> axis & 1 ? -4 : 4);
    }
    return numbers;
}

static bool in_octahedron(double x, double y, double z)
{
    return fabs(x - 5.25) + fabs(y - 5.5) + fabs(z - 6.5) < 4;
}

static bool in_either(double x, double y, double z)
{
    return in_octahedron(x, y, z) || in_octahedron(x - 4, y, z) ||
           in_octahedron(x - 4 + SIDE, y, z);
}

TEST(a_mesh_is_filled_even_where_rays_meet_its_edges_or_its_bodies_overlap)
{
    double numbers[2 * NUMBERS];
    kw_lbm_obstacle mesh = {KW_LBM_MESH, .triangles = octahedron(5.25, numbers),
                            .triangle_count = 2 * (size_t)FACETS};
    octahedron(9.25, numbers + NUMBERS);
    check_covers(mesh, in_either);
    mesh.triangle_count = FACETS;
    check_covers(mesh, in_octahedron);
    /* One facet the wrong way round. */
    for (int i = 0; i < 3; i++) {
        const double first = numbers[i];
        numbers[i] = numbers[3 + i];
        numbers[3 + i] = first;
    }
    check_covers(mesh, in_octahedron);
}

TEST(obstacles_that_cannot_be_meant_are_refused)
{
    double numbers[NUMBERS];
    kw_lbm *solver = NULL;
    check_fails(create((kw_lbm_obstacle){KW_LBM_MESH, .triangles = octahedron(5.25, numbers),
                                         .triangle_count = FACETS - 1},
                       &solver),
                KW_ERROR_INPUT, "obstacle 1", "not closed");
    check_fails(create((kw_lbm_obstacle){KW_LBM_SPHERE, .centre = {30}, .radius = 3}, &solver),
                KW_ERROR_INPUT, "covers no cell");
    check_fails(create((kw_lbm_obstacle){KW_LBM_SPHERE, .radius = 1e300}, &solver), KW_ERROR_INPUT,
                "no fluid cell");
    check_fails(create((kw_lbm_obstacle){KW_LBM_SPHERE, .centre = {NAN}, .radius = 3}, &solver),
                KW_ERROR_INPUT, "coordinate");
    check(!solver, "a solver was left");
}

TEST(d3q19_takes_80_bytes_a_cell_and_42_in_half_between_outputs)
{
    kw_context *device = open_context("memory_limit=1e8");
    for (int is_half = 0; is_half < 2; is_half++) {
        kw_lbm *solver = NULL;
        const uint64_t before = kw_context_free_memory(device);
        check_ok(kw_lbm_create(
            device,
            &(kw_lbm_params){"D3Q19", {32, 32, 32}, 0.1, .precision = is_half ? KW_F16 : KW_F32},
            &solver));
        const kw_lbm_info *info = kw_lbm_describe(solver);
        const double taken = (double)(before - kw_context_free_memory(device));
        check_near(info->bytes_per_cell, is_half ? 42 : 80, 0);
        check_near(taken / (double)kw_grid_layout(info->grid)->extent, info->bytes_per_cell, 0.2);
    }
}

static char *as_ascii(const double *numbers, const char *end_of_line)
{
    char *text = text_of("solid the caf\xc3\xa9 facet%s", end_of_line);
    for (int i = 0; i < NUMBERS; i += 3)
        text = text_of("%s%s\tVertex %s %E +%g%s%s", text,
                       i % 9 ? "" : "FACET normal nan -1.#IND 0 outer  loop",
                       text_of("%.3f", numbers[i]), numbers[i + 1], numbers[i + 2], end_of_line,
                       i % 9 == 6 ? "endloop endfacet " : "");
    return text_of("%sendsolid", text);
}

static size_t write_binary(const double *numbers, char *bytes)
{
    strcpy(bytes, "solid, as some programs start a binary file");
    bytes[80] = FACETS;
    for (size_t i = 0; i < NUMBERS; i++)
        memcpy(bytes + 84 + i / 9 * 50 + 12 + i % 9 * 4, &(float){(float)numbers[i]},
               sizeof(float));
    bytes[5] = ' ';
    return 84 + 50 * FACETS;
}

static void check_reads(const char *bytes, size_t size, const double *expected)
{
    double *found = NULL;
    size_t count = 0;
    check_ok(kwi_file_write("a part.stl", bytes, size));
    check_ok(kw_lbm_read_stl("a part.stl", &found, &count));
    release_later(found, free);
    check(count == FACETS, "%zu triangles", count);
    for (int i = 0; i < NUMBERS; i++)
        check_near(found[i], expected[i], 0);
}

TEST(stl_files_read_alike_in_binary_and_in_any_dress_of_ascii)
{
    double numbers[NUMBERS];
    char bytes[600] = "";
    check_reads(bytes, write_binary(octahedron(5.25, numbers), bytes), numbers);
    const char *texts[] = {
        as_ascii(numbers, "\n"), as_ascii(numbers, "\r"),
        text_of("\xef\xbb\xbf%s x\r\nsolid\nendsolid\n", as_ascii(numbers, "\r\n"))};
    for (size_t i = 0; i < KWI_COUNT(texts); i++)
        check_reads(texts[i], strlen(texts[i]), numbers);
}

TEST(an_stl_file_that_is_cut_anywhere_is_refused_by_name)
{
    double numbers[NUMBERS], *found = NULL;
    char bytes[600] = "";
    const char *text = as_ascii(octahedron(5.25, numbers), "\n");
    const size_t sizes[] = {write_binary(numbers, bytes), strlen(text)};
    for (size_t kind = 0, count; kind < 2; kind++)
        for (size_t size = 0; size < sizes[kind]; size += 1 + size % 3) {
            check_ok(kwi_file_write("cut.stl", kind ? text : bytes, size));
            check_fails(kw_lbm_read_stl("cut.stl", &found, &count), KW_ERROR_INPUT, "cut.stl",
                        "cut short");
        }
    write_file("comma.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 1,5 0 0\n");
    check_fails(kw_lbm_read_stl("comma.stl", &found, &(size_t){0}), KW_ERROR_INPUT, "line 4",
                "'1,5'");
}
