/* Turns a workload into calls of the public API, as a user's program would make them. */
#include "bench/steps/simulation.h"

#include <string.h>

extern const kw_source cli_bench_steps_kernels;

static kw_status make_field(simulation *made, size_t index, kw_grid *grid, kw_type type)
{
    const workload_field *field = &made->work->fields[index];
    kw_field_params params = {.type = type, .levels = field->levels, .name = field->name};
    if (made->way == KERNELS_ALONE)
        params.edge = KW_EDGE_KEEP;
    else
        memcpy(params.edges, field->edges, sizeof params.edges);
    return kw_field_create(grid, &params, &made->fields[index]);
}

static kw_status bind(simulation *made, size_t index, const char *argument)
{
    const workload *work = made->work;
    const char *with = work->launches[index].with;
    kw_kernel *kernel = made->kernels[index];
    double value = 0;
    if (workload_number(with, argument, &value) ||
        workload_number(work->constants, argument, &value))
        return kw_kernel_set(kernel, argument, value);
    if (work->array && strcmp(argument, work->array) == 0)
        return kw_kernel_bind(kernel, argument, made->array);
    made->takes_step[index] |= strcmp(argument, "step") == 0;
    kwi_label word;
    const char *name = workload_word(with, argument, &word) ? word.text : argument;
    /* Each "_p" after a field's name is one level into the past. */
    const size_t length = strcspn(name, "_");
    for (size_t i = 0; work->fields[i].name; i++)
        if (strlen(work->fields[i].name) == length &&
            strncmp(work->fields[i].name, name, length) == 0)
            return kw_kernel_bind_level(kernel, argument, made->fields[i],
                                        (int)strlen(name + length) / 2);
    return KW_OK;
}

static kw_status set_place(kw_kernel *kernel, workload_place place, kw_grid *grid)
{
    const kw_layout *layout = kw_grid_layout(grid);
    if (place == EVERYWHERE)
        return KW_OK;
    if (place == INSIDE_WALLS)
        return kw_kernel_set_box(kernel,
                                 &(kw_box){{1, 1}, {layout->size[0] - 1, layout->size[1] - 1, 1}});
    /* A list of one cell is the same with two numbers a cell as with three. */
    int64_t coordinates[RECEIVERS][3];
    const size_t count = workload_cells(place, layout->size, coordinates);
    kw_cells *cells = NULL;
    KWI_TRY(kw_cells_create(grid, (const int64_t *)coordinates, count, &cells));
    return kw_kernel_set_cells(kernel, cells);
}

static kw_status make_kernel(simulation *made, size_t index, kw_grid *grid)
{
    const workload_launch *launch = &made->work->launches[index];
    if (made->way == KERNELS_ALONE && (launch->every || launch->place > INSIDE_WALLS))
        return KW_OK;
    KWI_TRY(
        kw_kernel_create(made->context, made->work->source, launch->kernel, &made->kernels[index]));
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(made->kernels[index], i)); i++)
        KWI_TRY(bind(made, index, argument->name));
    return set_place(made->kernels[index], launch->place, grid);
}

/* The calls of one step. While they are recorded, the library counts the steps. */
static kw_status take_step(const simulation *run, int number)
{
    const workload *work = run->work;
    for (size_t i = 0; work->fields[i].name; i++)
        if (work->fields[i].levels > 1)
            kw_field_cycle(run->fields[i]);
    for (size_t i = 0; work->launches[i].kernel; i++) {
        const int every = KWI_MAX(work->launches[i].every, 1);
        if (!run->kernels[i] || number % every)
            continue;
        if (run->way == AS_STEP)
            KWI_TRY(kw_step_every(run->context, every));
        else if (run->takes_step[i])
            KWI_TRY(kw_kernel_set_integer(run->kernels[i], "step", number));
        KWI_TRY(kw_kernel_run(run->kernels[i]));
    }
    return KW_OK;
}

static kw_status record(simulation *made)
{
    KWI_TRY(kw_step_begin(made->context));
    const kw_status status = take_step(made, 0);
    const kw_status ended = kw_step_end(made->context, status ? NULL : &made->step);
    return status ? status : ended;
}

kw_status simulation_make(simulation *made, const workload *work, simulation_way way,
                          kw_context *context, kw_grid *grid, kw_type type, int steps)
{
    *made = (simulation){work, way, context};
    for (size_t i = 0; work->fields[i].name; i++)
        KWI_TRY(make_field(made, i, grid, type));
    const kw_array_params array = {type, KWI_MAX((int64_t)work->array_row * steps, 1), work->array};
    if (work->array)
        KWI_TRY(kw_array_create(context, &array, &made->array));
    for (size_t i = 0; work->launches[i].kernel; i++)
        KWI_TRY(make_kernel(made, i, grid));

    KWI_TRY(kw_kernel_create(context, &cli_bench_steps_kernels, "noise", &made->noise));
    kw_kernel_set_tuning(made->noise, false);
    KWI_TRY(kw_kernel_set(made->noise, "coarseness", work->coarseness));
    /* Ghosts that nothing fills need values too: a depth of 0 would give NaN. */
    const kw_layout *layout = kw_grid_layout(grid);
    kw_box all;
    for (int axis = 0; axis < 3; axis++) {
        all.first[axis] = -layout->ghost[axis];
        all.count[axis] = layout->size[axis] + 2 * layout->ghost[axis];
    }
    KWI_TRY(kw_kernel_set_box(made->noise, way == KERNELS_ALONE ? &all : NULL));
    KWI_TRY(simulation_reset(made));
    return way == AS_STEP ? record(made) : KW_OK;
}

kw_status simulation_reset(simulation *run)
{
    for (size_t i = 0; run->work->fields[i].name; i++) {
        const workload_field *field = &run->work->fields[i];
        KWI_TRY(kw_kernel_set(run->noise, "seed", (double)i + 1));
        KWI_TRY(kw_kernel_set(run->noise, "mean", field->mean));
        KWI_TRY(kw_kernel_set(run->noise, "spread", field->spread));
        for (int level = 0; level < field->levels; level++) {
            KWI_TRY(kw_kernel_bind_level(run->noise, "u", run->fields[i], level));
            KWI_TRY(kw_kernel_run(run->noise));
        }
    }
    return kw_context_wait(run->context);
}

kw_status simulation_run(simulation *run, int steps)
{
    if (run->step) {
        KWI_TRY(kw_step_set_number(run->step, 0));
        KWI_TRY(kw_step_run(run->step, steps));
    }
    for (int number = 0; !run->step && number < steps; number++)
        KWI_TRY(take_step(run, number));
    return kw_context_wait(run->context);
}
