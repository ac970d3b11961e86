/* The workloads of the step benchmarks. bench/steps holds the same for other tools. */
#include <stdlib.h>
#include <string.h>

#include "bench/steps/workload.h"

extern const kw_source cli_bench_steps_kernels, cli_bench_steps_gray_scott, cli_bench_steps_fdtd,
    cli_bench_steps_shallow_water;

// clang-format off
#define ODD_IN_X {KW_EDGE_MIRROR_ODD, KW_EDGE_MIRROR_ODD}
#define ODD_IN_Y {[KW_Y_LOW] = KW_EDGE_MIRROR_ODD, KW_EDGE_MIRROR_ODD}
#define OLD " old_h=h_p old_p=p_p old_q=q_p "
#define REACTION(side, ...) {&cli_bench_steps_gray_scott, {side, side}, 1, KW_EDGE_PERIODIC, 4, \
    {{"u", 2, 0.6, 0.6}, {"v", 2, 0.2, 0.4}}, {{"react"}, {"weigh", .every = 100}}, \
    " feed=0.037 kill=0.06 ", .coarseness = 3, .flushes_denormals = true, __VA_ARGS__}

const workload bench_workloads[WORKLOAD_COUNT] = {
    [HEAT2D] = {&cli_bench_steps_kernels, {8192, 8192}, 1, KW_EDGE_PERIODIC, 2,
        {{"u", 2, 1, 1}}, {{"heat2d"}}, " a=0.2 "},
    [GRAY_SCOTT] = REACTION(8192, .small_steps = 0),
    [HEAT3D] = {&cli_bench_steps_kernels, {512, 512, 512}, 1, KW_EDGE_PERIODIC, 2,
        {{"u", 2, 1, 1}}, {{"heat3d"}}, " a=0.1 "},
    [WAVE7] = {&cli_bench_steps_kernels, {512, 512, 512}, 1, KW_EDGE_PERIODIC, 3,
        {{"u", 3, 1, 1}}, {{"wave7"}}, " k2=0.1 "},
    [ACOUSTIC] = {&cli_bench_steps_kernels, {512, 512, 512}, 1, KW_EDGE_ZERO, 4,
        {{"u", 3, 0, 1}, {"speed", 1, 1, 0.5}},
        {{"acoustic"}, {"shoot", AT_SOURCE}, {"receive", AT_RECEIVERS}},
        " dt=0.4 receivers=200 ", "gather", RECEIVERS},
    [FDTD3D] = {&cli_bench_steps_kernels, {400, 400, 400}, 1, KW_EDGE_PERIODIC, 12,
        {{"ex", 1, 0, 1}, {"ey", 1, 0, 1}, {"ez", 1, 0, 1},
         {"hx", 1, 0, 1}, {"hy", 1, 0, 1}, {"hz", 1, 0, 1}},
        {{"update_h"}, {"update_e"}}, " dt=0.5 "},
    [SHALLOW_WATER] = {&cli_bench_steps_shallow_water, {4096, 4096}, 1, KW_EDGE_MIRROR, 6,
        {{"h", 2, 1.5, 1}, {"p", 2, 0, 0.2, ODD_IN_X}, {"q", 2, 0, 0.2, ODD_IN_Y},
         {"h1", 1, 1.5, 1}, {"p1", 1, 0, 0.2, ODD_IN_X}, {"q1", 1, 0, 0.2, ODD_IN_Y}},
        {{"survey"},
         {"stage", .with = " new_h=h1 new_p=p1 new_q=q1 h=h_p p=p_p q=q_p blend=0" OLD},
         {"stage", .with = " new_h=h new_p=p new_q=q h=h1 p=p1 q=q1 blend=0.5" OLD}},
        " courant=0.4 ", "fastest", .coarseness = 3},
    [ELASTIC] = {&cli_bench_steps_kernels, {384, 384, 384}, 2, KW_EDGE_PERIODIC, 21,
        {{"vx", 1, 0, 1}, {"vy", 1, 0, 1}, {"vz", 1, 0, 1},
         {"sxx", 1, 0, 1}, {"syy", 1, 0, 1}, {"szz", 1, 0, 1},
         {"sxy", 1, 0, 1}, {"sxz", 1, 0, 1}, {"syz", 1, 0, 1},
         {"buoyancy", 1, 1, 0.5}, {"lambda", 1, 1, 0.5}, {"mu", 1, 1, 0.5}},
        {{"velocity"}, {"stress"}}, " dt=0.15 "},
    [WAVE25] = {&cli_bench_steps_kernels, {512, 512, 512}, 4, KW_EDGE_PERIODIC, 3,
        {{"u", 3, 1, 1}}, {{"wave25"}}, " k2=0.1 "},
    [GRAY_SCOTT_SMALL] = REACTION(512, .small_steps = 1000),
    [FDTD_SMALL] = {&cli_bench_steps_fdtd, {120, 80}, 1, KW_EDGE_ZERO, 8,
        {{"ez", 1, 0, 1}, {"ezx", 1, 0, 1}, {"hx", 1, 0, 1}, {"hy", 1, 0, 1}},
        {{"magnetic"}, {"electric", INSIDE_WALLS}, {"drive", AT_SOURCE}, {"listen", AT_PROBE},
         {"measure", .every = 100}},
        " layer=10 dt=0.5 samples=600 ", "trace", 1, .small_steps = 600},
};
// clang-format on

const char *workload_word(const char *list, const char *name, kwi_label *word)
{
    kwi_format(word->text, sizeof word->text, " %s=", name);
    const char *found = list ? strstr(list, word->text) : NULL;
    if (!found)
        return NULL;
    found += strlen(word->text);
    kwi_format(word->text, sizeof word->text, "%.*s", (int)strcspn(found, " "), found);
    return word->text;
}

bool workload_number(const char *list, const char *name, double *value)
{
    kwi_label word;
    return workload_word(list, name, &word) && kwi_parse_real(word.text, value);
}

/* The receivers lie in 10 lines of 20 near the first face along z, as on the ground. */
size_t workload_cells(workload_place place, const int64_t size[3], int64_t cells[RECEIVERS][3])
{
    for (int n = 0; n < RECEIVERS; n++) {
        cells[n][0] = n % 20 * size[0] / 20;
        cells[n][1] = n / 20 * size[1] / 10;
        cells[n][2] = 2;
    }
    if (place == AT_RECEIVERS)
        return RECEIVERS;
    cells[0][0] = place == AT_SOURCE ? size[0] / 3 : size[0] * 3 / 4;
    cells[0][1] = place == AT_SOURCE ? size[1] * 3 / 8 : size[1] * 11 / 16;
    cells[0][2] = size[2] / 2;
    return 1;
}
