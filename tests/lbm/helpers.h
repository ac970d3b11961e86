/* What the lattice Boltzmann tests share. */
#ifndef TEST_LBM_HELPERS_H
#define TEST_LBM_HELPERS_H

#include <kernwise/lbm.h>

#include "support/test.h"

/* For host and GPUs. Under OpenCL on a CPU, and under the sanitizer, its builds or its many
 * launches take too long. */
#define DEAR_TEST(name)                                                                            \
    static void name##_body(kw_context *context);                                                  \
    HARDWARE_TEST(name)                                                                            \
    {                                                                                              \
        if (repeats_host(context) || is_sanitized())                                               \
            skip();                                                                                \
        name##_body(context);                                                                      \
    }                                                                                              \
    static void name##_body(kw_context *context)

#define WALLS_ALONG_X [KW_Y_LOW] = {KW_LBM_WALL}, [KW_Y_HIGH] = {KW_LBM_WALL}

/* Density and velocity, packed as kw_field_read gives them. */
typedef struct flow {
    int64_t cells;
    int axes;
    double *density, *velocity;
    double force[3]; /* on the mask, from the textbook method alone */
} flow;

/* Settings under which one build serves any size. On a CPU it is one group, so that thousands of
 * small steps wait for no thread. */
const char *shared_builds(const kw_context *context);

/* The same for the commands that a test runs, until it ends. */
void share_builds_with_commands(const kw_context *context);

kw_lbm *make_solver(kw_context *context, const kw_lbm_params *params);
kw_lbm_totals totals_of(kw_lbm *solver);
flow read_flow(kw_lbm *solver);
flow solve(kw_context *context, const kw_lbm_params *params, int64_t steps);

/* The method as textbooks give it, in double and with none of the solver's code. Its only obstacle
 * is a mask. */
flow solve_by_textbook(const kw_lbm_params *params, int64_t steps);

/* Runs the text as case.yaml, with --json, and checks the status. */
outcome run_flow(const char *text, int status);

double largest_difference(flow a, flow b);
bool are_same_files(const char *a, const char *b);

/* A cavity around a box, with sizes that nothing divides; and flags for the same bits anywhere. */
extern const char odd_cavity[];
#define EXACT "--set", "deterministic=yes", "--set", "vector_size_x=1"

#endif
