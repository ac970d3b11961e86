/* A workload on the device: its fields and kernels, and one of three ways to run its steps. */
#ifndef CLI_SIMULATION_H
#define CLI_SIMULATION_H

#include "bench/steps/workload.h"

typedef enum simulation_way {
    AS_STEP,       /* recorded once, and run by kw_step_run */
    AS_LAUNCHES,   /* the plain loop of cycles and single launches */
    KERNELS_ALONE, /* that loop with only the launches over the grid, and no ghost ever filled */
    WAY_COUNT
} simulation_way;

/* All that it points to belongs to the context. */
typedef struct simulation {
    const workload *work;
    simulation_way way;
    kw_context *context;
    kw_field *fields[MOST_FIELDS], *array;
    kw_kernel *noise, *kernels[MOST_LAUNCHES];
    bool takes_step[MOST_LAUNCHES]; /* the kernel has an argument of that name */
    kw_step *step;
} simulation;

/* `steps` is the most that one run will take. */
kw_status simulation_make(simulation *made, const workload *work, simulation_way way,
                          kw_context *context, kw_grid *grid, kw_type type, int steps);

/* Gives all fields their first values. */
kw_status simulation_reset(simulation *run);

/* Runs the steps from number 0 on, and waits for them. */
kw_status simulation_run(simulation *run, int steps);

#endif
