/* The benchmarks of whole steps, edges and sources included, by the wall clock.
 *
 * Each workload runs in three ways, which take turns since a machine's speed drifts: as a recorded
 * step, as the plain loop of launches, and as its kernels alone. Every timed run starts from the
 * same noise, so that none works on values that have decayed. */
#include <math.h>

#include "base/statistics.h"
#include "base/system.h"
#include "bench/steps/answers.h"

enum { IN_F64 = 1 << 8, TURNS = 7, LEAST_SIDE = 20 };

/* The steps of a timed run. The usual numbers of steps in a pass divide them. */
enum { GPU_STEPS = 240, CPU_STEPS = 48 };

/* On a CPU, the fields take ten times the last cache. */
static int64_t side_for_cpu(const bench_trial *trial, const workload *work, kw_type type)
{
    const kw_property *cache =
        kw_device_property(kw_context_device(trial->context), "DEVICE_GLOBAL_MEM_CACHE_SIZE");
    double cell_bytes = 0;
    for (const workload_field *field = work->fields; field->name; field++)
        cell_bytes += (double)kw_type_size(type) * field->levels;
    const double cells = 10 * fmax(cache ? (double)cache->numbers[0] : 0, 32e6) / cell_bytes;
    return 16 * (int64_t)ceil((work->size[2] ? cbrt(cells) : sqrt(cells)) / 16);
}

static kw_status make_grid(bench_trial *trial, const workload *work, kw_type type, kw_grid **grid)
{
    kw_grid_params params = {.ghost = work->ghost, .edge = work->edge};
    if (trial->size && trial->size < LEAST_SIDE)
        return kwi_fail(KW_ERROR_INPUT, "the step benchmarks need a --size of at least %d",
                        LEAST_SIDE);
    const int64_t side = trial->size                           ? trial->size
                         : trial->is_cpu && !work->small_steps ? side_for_cpu(trial, work, type)
                                                               : 0;
    json_t *size = json_array();
    json_object_set_new(trial->details, "size", size);
    for (int axis = 0; axis < 3 && work->size[axis]; axis++) {
        params.size[axis] = side ? side : work->size[axis];
        json_array_append_new(size, json_integer(params.size[axis]));
    }
    return kw_grid_create(trial->context, &params, grid);
}

/* Gives each way's median seconds a step. Single launches gain nothing from a longer run, so on a
 * CPU theirs is shorter. */
static kw_status time_in_turns(const bench_trial *trial, simulation *runs, int steps,
                               double *medians)
{
    double seconds[WAY_COUNT][TURNS];
    for (int turn = 0; turn < TURNS; turn++)
        for (int way = 0; way < WAY_COUNT; way++) {
            const int count = way != AS_STEP && trial->is_cpu ? steps / 2 : steps;
            KWI_TRY(simulation_reset(&runs[way]));
            const double start = kwi_now();
            KWI_TRY(simulation_run(&runs[way], count));
            seconds[way][turn] = (kwi_now() - start) / count;
        }
    for (int way = 0; way < WAY_COUNT; way++)
        medians[way] = kwi_median(seconds[way], TURNS);
    return KW_OK;
}

static kw_status bench_step(bench_trial *trial)
{
    const workload_kind kind = (workload_kind)(trial->variant & ~IN_F64);
    const workload *work = &bench_workloads[kind];
    const kw_type type = trial->variant & IN_F64 ? KW_F64 : KW_F32;
    const int steps = work->small_steps ? work->small_steps : trial->is_cpu ? CPU_STEPS : GPU_STEPS;
    if (work->flushes_denormals)
        KWI_TRY(kw_context_set(trial->context, "flush_denormals", "yes"));
    kw_grid *grid = NULL;
    KWI_TRY(make_grid(trial, work, type, &grid));

    /* The first run of each way builds, tunes and warms up, and gives the answers to compare. */
    simulation runs[WAY_COUNT];
    const kw_step_info *info = NULL;
    double tuning = 0, variance = 0, seconds[WAY_COUNT];
    for (int way = 0; way < WAY_COUNT; way++) {
        KWI_TRY(simulation_make(&runs[way], work, way, trial->context, grid, type, steps));
        const double start = kwi_now();
        KWI_TRY(way == AS_STEP ? kw_step_prepare(runs[way].step, 0) : KW_OK);
        tuning += kwi_now() - start;
        KWI_TRY(simulation_run(&runs[way], way == KERNELS_ALONE ? 2 : steps));
    }
    KWI_TRY(answers_compare(&runs[AS_STEP], &runs[AS_LAUNCHES], &variance));
    KWI_TRY(time_in_turns(trial, runs, steps, seconds));
    KWI_TRY(kw_step_describe(runs[AS_STEP].step, &info));

    trial->is_step = true;
    trial->seconds = seconds[AS_STEP];
    trial->items = (double)kw_field_describe(runs[AS_STEP].fields[0])->cells;
    trial->bytes = trial->items * work->values_moved * (double)kw_type_size(type) /
                   kw_context_rank_count(trial->context);
    json_object_set_new(trial->details, "steps_per_pass", json_integer(info->steps_per_pass));
    bench_note(trial, "microseconds", 1e6 * seconds[AS_STEP]);
    bench_note(trial, "loop_microseconds", 1e6 * seconds[AS_LAUNCHES]);
    bench_note(trial, "kernel_microseconds", 1e6 * seconds[KERNELS_ALONE]);
    bench_note(trial, "step_rate_over_loop_rate", seconds[AS_LAUNCHES] / seconds[AS_STEP]);
    bench_note(trial, "step_rate_over_kernel_rate", seconds[KERNELS_ALONE] / seconds[AS_STEP]);
    bench_note(trial, "tuning_seconds", tuning);
    json_object_set_new(trial->details, "plan", kwi_json_text(info->plan ? info->plan : ""));
    json_object_set_new(trial->details, "answer",
                        json_pack("{s:i, s:f}", "steps", steps, "variance", variance));

    KWI_TRY(kw_context_set(trial->context, "tune", "off"));
    return answers_check_small(trial->context, kind, type);
}

#define IN_BOTH_TYPES(name, summary, kind)                                                         \
    {name, summary, bench_step, kind},                                                             \
    {                                                                                              \
        name "-f64", "the same in f64", bench_step, (kind) | IN_F64                                \
    }

const bench_row bench_steps[] = {
    IN_BOTH_TYPES("step-heat2d", "whole steps of 5-point heat, in f32", HEAT2D),
    IN_BOTH_TYPES("step-gray-scott", "the Gray-Scott example on a large grid", GRAY_SCOTT),
    IN_BOTH_TYPES("step-heat3d", "7-point heat", HEAT3D),
    IN_BOTH_TYPES("step-wave7", "a 7-point wave", WAVE7),
    IN_BOTH_TYPES("step-acoustic",
                  "a wave with a speed field, zero edges, a source and 200 receivers", ACOUSTIC),
    IN_BOTH_TYPES("step-fdtd3d", "Maxwell's equations on Yee's grid: two kernels in place", FDTD3D),
    IN_BOTH_TYPES("step-shallow-water",
                  "the shallow-water example, whose time step is a reduced result", SHALLOW_WATER),
    IN_BOTH_TYPES("step-elastic", "elastic waves: staggered, fourth order, 12 fields", ELASTIC),
    IN_BOTH_TYPES("step-wave25", "a 25-point wave", WAVE25),
    {"step-gray-scott-small", "the Gray-Scott example on its own 512 x 512 cells", bench_step,
     GRAY_SCOTT_SMALL},
    {"step-fdtd-small", "the FDTD example on its own 120 x 80 cells, in f64", bench_step,
     FDTD_SMALL | IN_F64},
    {NULL},
};
