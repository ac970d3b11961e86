/* kernwise lbm run, as a user calls it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "io/npy.h"
#include "lbm/helpers.h"
#include "support/arrays.h"

#define PLANE "lattice: D2Q9\nsize: [12, 10]\nsteps: 10\n"
#define FLUID PLANE "viscosity: 0.1\n"
#define CHANNEL "faces: {y-: wall, y+: {wall: [0.1, 0]}}\n"

static void save_tensor(const char *path, kwi_tensor tensor)
{
    KWI_OUTPUT(output);
    check_ok(kwi_output_open(&output, path));
    check_ok(kwi_npy_frame(output.stream, &tensor, &(int64_t){0}));
    fwrite(tensor.values, kw_type_size(tensor.type), kwi_tensor_count(&tensor), output.stream);
    check_ok(kwi_output_commit(&output));
}

TEST(a_case_stops_when_steady_and_leaves_its_files)
{
    const outcome result = run_flow("lattice: D2Q9\nsize: [12, 10]\nreynolds: 5\n" CHANNEL
                                    "steps: 9000\nsteady: {tolerance: 1e-4, every: 200}\n"
                                    "probes: [[3, 7.9]]\nlog: {every: 200}\n"
                                    "output: {every: 400, formats: [vti, png]}\n",
                                    0);
    const int steps = (int)number_at(result.json, "steps");
    check(json_is_true(json_at(result.json, "steady")) && steps >= 600 && steps < 2000, "%d",
          steps);
    check(number_at(result.json, "mlups") > 0, "no rate");
    check_near(number_at(result.json, "tau"), 0.5 + 3 * 0.1 * 10 / 5, 1e-12);
    check_contains(result.errors, "tau 1.1", "Mach number 0.173");
    const double *u = read_npy("out/velocity.npy", "(10, 12, 2)"),
                 *density = read_npy("out/density.npy", "(10, 12)");
    for (size_t cell = 0, row; (row = cell / 12) < 10; cell++) {
        check_near(u[2 * cell], 0.01 * ((double)row + 0.5), 1e-6);
        check_near(density[cell], 1, 1e-6);
    }
    const char *row = strstr(read_file("out/probes.csv"), text_of("\n%d,1,", steps));
    check(row, "the probe's last row is missing");
    check_near(strtod(strchr(row + strlen(text_of("\n%d,1,", steps)), ',') + 1, NULL), 0.075, 1e-6);
    check_contains(read_file("out/totals.csv"), "step,mass,energy", "\n0,120,0,0,0,0\n");
    check_contains(read_file("out/flow.pvd"), "timestep=\"0\"", "file=\"flow_000400.vti\"");
    check_contains(read_file("out/flow_000400.vti"), "\"0 11 0 9 0 0\"", "Origin=\"0.5 0.5 0\"",
                   "Name=\"velocity\" NumberOfComponents=\"3\"");
    check(file_exists("out/velocity_000400.png") && !file_exists("out/velocity_000400.npy"),
          "the series has other formats");
}

TEST(every_key_of_a_case_reaches_the_solver)
{
    enum { X = 12, Y = 10, CELLS = X * Y };
    double density[CELLS], u[2 * CELLS];
    uint8_t part[CELLS] = {[40] = 1}, all[CELLS] = {[40] = 1, [77] = 1, [78] = 1, [20] = 1};
    for (int i = 0; i < 2 * CELLS; i++) {
        density[i / 2] = 1 + 0.01 * cos(i - i % 2);
        u[i] = 0.03 * sin(i);
    }
    check_ok(kwi_folder_create("my case", false));
    save_tensor("my case/d\xc3\xa9"
                "but.npy",
                (kwi_tensor){KW_F64, 2, {Y, X}, density});
    save_tensor("my case/u.NPY", (kwi_tensor){KW_F64, 3, {Y, X, 2}, u});
    save_tensor("my case/mask.npy", (kwi_tensor){KW_U8, 2, {Y, X}, part});
    write_file(
        "my case/wedge.stl",
        "solid\nfacet normal 0 0 0 outer loop vertex 0 0 -9 vertex 0 0 9 vertex 0 1 0 endloop "
        "endfacet\nfacet normal 0 0 0 outer loop vertex .5 0 9 vertex .5 0 -9 vertex .5 1 0 "
        "endloop endfacet\nendsolid\n");
    write_file("my case/case.yaml",
               "\xef\xbb\xbfLattice: d2q9\r\nsize: [12, 10]\r\ntau: 7.1E-1\r\ncollision: TRT\r\n"
               "magic: 0.25\r\nprecision: F64\r\nforce: [1e-3, 0]\r\nramp: 4\r\nsteps: 9\r\n"
               "faces: {X-: {inlet: [0.05, 0], profile: Parabolic}, x+: {outlet: 1.01},\r\n"
               "        y-: wall, y+: wall}\r\n"
               "initial: {density: d\xc3\xa9"
               "but.npy, velocity: u.NPY}\r\n"
               "obstacles:\r\n- {mask: mask.npy, name: '=a, \"b\"'}\r\n"
               "- cylinder: {center: [6, 6.5], radius: 0.6}\r\n  staircase: yes\r\n"
               "- {stl: wedge.stl, scale: 2, offset: [8, 0.2], staircase: yes}\r\n- box: {from: "
               "[8, 0], to: [9, 1]}\r\n"
               "reference: {length: 2, velocity: 0.5}\r\nlog: {every: 9}\r\n");
    all[8] = 1;
    share_builds_with_commands(NULL);
    const outcome result =
        check_status(run_kernwise("lbm", "run", "my case/case.yaml", "--json"), 0);
    const flow expected = solve_by_textbook(
        &(kw_lbm_params){"D2Q9",
                         {X, Y},
                         0.07,
                         .collision = KW_LBM_TRT,
                         .magic = 0.25,
                         .force = {1e-3},
                         .faces = {{KW_LBM_INLET, {0.05}, .is_parabolic = true},
                                   {KW_LBM_OUTLET, .density = 1.01},
                                   {KW_LBM_WALL},
                                   {KW_LBM_WALL}},
                         .ramp = 4,
                         .obstacles = &(kw_lbm_obstacle){KW_LBM_MASK, .mask = all},
                         .obstacle_count = 1,
                         .densities = density,
                         .velocities = u},
        9);
    const flow found = {CELLS, 2, read_npy("out/density.npy", "(10, 12)"),
                        read_npy("out/velocity.npy", "(10, 12, 2)")};
    check_near(largest_difference(found, expected), 0, 1e-14);
    double drag = 0;
    for (int i = 0; i < 4; i++)
        drag += number_at(result.json, text_of("forces.%d.coefficients.0", i));
    check_near(drag, 2 * expected.force[0] / (0.5 * 0.5 * 2), 1e-13);
    check_contains(read_file("out/forces.csv"), "step,obstacle,f_x,f_y,c_x,c_y\n",
                   "\n9,\"'=a, \"\"b\"\"\",", "\n9,4,");
}

TEST(a_run_that_blows_up_says_when_and_where_and_keeps_its_checkpoint)
{
    const char *wild = "lattice: D2Q9\nsize: [64, 48]\nsteps: 4000\ncheckpoint: {every: 5}\n"
                       "collision: bgk\n"
                       "faces: {x-: wall, x+: wall, y-: wall, y+: {wall: [0.45, 0]}}\n";
    const outcome result = run_flow(text_of("%sviscosity: 1e-4\n", wild), 1);
    check_contains(result.errors, "warning: the Mach number 0.78", "warning: tau 0.5003",
                   "blown up by step", "around the cell (", "too fast", "out/checkpoint holds");
    /* It starts at the lid. */
    const char *row = strchr(strstr(result.errors, "the cell ("), ',') + 1;
    check(strtol(row, NULL, 10) > 42, "%s", result.errors);
    check(!file_exists("out/velocity.npy"), "it wrote a result");

    check_contains(run_flow(text_of("%sviscosity: 0.5\n", wild), 2).errors, "--fresh", "--resume");
    const outcome mended = check_status(
        run_kernwise("lbm", "run", "case.yaml", "--resume", "--checkpoint", "9999", "--json"), 0);
    check(number_at(mended.json, "first_step") >= 5, "it started over");
    check_contains(check_status(run_kernwise("lbm", "run", "case.yaml", "--steps", "3"), 2).errors,
                   "at step 4000");
    check_status(run_kernwise("lbm", "run", "case.yaml", "--steps", "0", "--fresh"), 0);
    check(!file_exists("out/checkpoint"), "the old checkpoint is still there");
}

TEST(a_case_that_contradicts_itself_is_refused_by_name_and_line)
{
    static const char *const cases[][3] = {
        {PLANE "tau: 0.5\n", ":4:", "above 0.5"},
        {PLANE "viscosity: -0.1\n", ":4:", "tau 0.2"},
        {PLANE "viscosity: 1e-12\n", ":4:", "single precision"},
        {PLANE "viscosity: 0,1\n", ":4:", "'0,1'"},
        {PLANE "viscosity: .inf\n", ":4:", "finite"},
        {PLANE, "viscosity", "missing"},
        {PLANE "reynolds: 100\n", ":4:", "reference"},
        {FLUID "reynolds: 100\n", ":5:", "both given"},
        {FLUID "viscosty: 1\n", ":5:", "did you mean 'viscosity'"},
        {FLUID "faces:\n  y-: wall\n  y+: periodic\n", ":6: face y- is not periodic", "y+"},
        {FLUID "faces: {x+: outlet}\n", "face x+ is not periodic", "left out"},
        {FLUID "faces: {z-: wall, z+: wall}\n", "face z-", "two-dimensional"},
        {FLUID "faces: {y-: wall, y+: {wall: [0, 0.1]}}\n", "face y+", "inlet"},
        {FLUID "faces: {y-: wall, y+: {wall: [1, 0]}}\n", "face y+", "speed of sound"},
        {FLUID "faces: {y-: wall, y+: {wall: [0.1, 0, 0]}}\n", ":5:", "2 numbers"},
        {FLUID "faces: {x-: inlet, x+: outlet}\n", ":5:", "needs its velocity"},
        {FLUID "faces: {x-: {inlet: [0.1, 0], profile: parabolic}, x+: outlet}\n", "x-", "walls"},
        {FLUID "faces: {x-: {concentration: 1}, x+: outlet}\n", "x-", "this is a flow"},
        {FLUID "streaming: SSS\n", ":5:", "generated source"},
        {FLUID "magic: 0.25\n", ":5:", "TRT"},
        {FLUID "probes: [[12, 3]]\n", ":5:", "outside"},
        {FLUID "initial: {velocity: fast.npy}\n", ":5:", "x = 1, y = 0"},
        {FLUID "obstacles:\n- mask: turned.npy\n", ":6: mask: turned.npy",
         "(12, 10), not (10, 12)"},
        {FLUID "obstacles:\n- stl: cut.stl\n", ":6: cannot read cut.stl", "cut short"},
        {FLUID "obstacles:\n- box: {from: [3, 3], to: [2, 5]}\n", ":6: obstacle 1", "along x"},
        {FLUID "obstacles:\n- sphere: {centre: [0.1, 0.1], radius: 0.1}\n", "obstacle 1",
         "no cell"},
        {"lattice: D3Q7\nsize: [4, 4, 4]\nviscosity: 0.1\n", ":1: D3Q7", "advection-diffusion"},
        {"lattice: D3Q19\nsize: [4, 4]\nviscosity: 0.1\n", ":2:", "3 numbers"},
        {"lattice: D3Q19\nsize: [2e4, 2e4, 2e4]\ntau: 1\nsteps: 1\n", "MiB", "f16"},
        {"lattice: D2Q9\nsize: [4, 4]\nviscosity: 0.1\n", "'steps'", "missing"},
    };
    double values[240] = {[2] = 3};
    save_tensor("turned.npy", (kwi_tensor){KW_F64, 2, {12, 10}, values});
    save_tensor("fast.npy", (kwi_tensor){KW_F64, 3, {10, 12, 2}, values});
    write_file("cut.stl", "solid part\nfacet normal 0 0 1\nouter loop\nvertex 1 ");
    for (size_t i = 0; i < KWI_COUNT(cases); i++)
        check_contains(run_flow(cases[i][0], 2).errors, "case.yaml", cases[i][1], cases[i][2]);
    check(!file_exists("out"), "something was written");
}

TEST(the_examples_are_sound_cases)
{
    static const char *const names[] = {"cavity", "cylinder"};
    share_builds_with_commands(NULL);
    for (size_t i = 0; i < KWI_COUNT(names); i++) {
        const char *path = source_path(text_of("examples/lbm/%s.yaml", names[i]));
        const outcome result = check_status(
            run_kernwise("lbm", "run", path, "--steps", "20", "--out", names[i], "--json"), 0);
        check_near(number_at(result.json, "reynolds"), 100, 1e-9);
    }
}

TEST(the_benchmark_checks_its_own_answer)
{
    share_builds_with_commands(NULL);
    const outcome result =
        check_status(run_kernwise("bench", "lbm-f32", "--size", "16", "--json"), 0);
    check(number_at(result.json, "results.0.items_per_second") > 0, "no rate");
}
