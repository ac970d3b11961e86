/* A refused allocation in each call of the three modules. */
#include <stdlib.h>
#include <string.h>

#include "allocator.h"
#include "sweep.h"

static void use_skeletons(kw_context *context)
{
    kw_skeleton *skeleton = NULL;
    kw_field *x = NULL;
    int values[] = {1, 2, 3, 4}, sum = 0;
    MUST(kw_array_create(context, &(kw_array_params){KW_I32, 4}, &x));
    MUST(kw_field_write(x, values));
    MUST(kw_skeleton_create(context, &(kw_skeleton_params){"int x, int k", "int", "k * x", "a + b"},
                            &skeleton));
    MUST(kw_skeleton_bind(skeleton, "x", x));
    MUST(kw_skeleton_set(skeleton, "k", 3));
    MUST(kw_skeleton_reduce(skeleton, &sum, sizeof sum));
    MUST(kw_skeleton_run(skeleton, KW_SCAN, x));
    MUST(kw_field_read(x, values));
    assert_int_equal(sum, 30);
    assert_memory_equal(values, ((int[]){3, 9, 18, 30}), sizeof values);
}

TEST(skeletons_survive_a_refused_allocation)
{
    sweep(SETTINGS("device", "host"), use_skeletons, NULL);
}

/* The solution is 1, 2, 3. */
static void solve_a_system(kw_context *context)
{
    static const int32_t starts[] = {0, 2, 5, 7}, columns[] = {1, 0, 0, 1, 2, 1, 2};
    static const double values[] = {-1, 4, -2, 4, -1, -2, 4}, right[] = {2, 3, 8};
    kw_matrix *matrix = NULL;
    kw_preconditioner *factors = NULL;
    kw_solver *solver = NULL;
    kw_field *x = NULL, *b = NULL;
    double found[3];
    MUST(kw_matrix_create(context, &(kw_matrix_params){KW_F64, 1, 3, starts, columns}, &matrix));
    MUST(kw_matrix_set_values(matrix, values));
    MUST(kw_matrix_create_vector(matrix, &x));
    MUST(kw_matrix_create_vector(matrix, &b));
    MUST(kw_field_write(b, right));
    MUST(kw_preconditioner_create(matrix, &(kw_preconditioner_params){KW_ILU0_COLOUR}, &factors));
    MUST(kw_preconditioner_factor(factors));
    MUST(kw_solver_create(matrix, &(kw_solver_params){1e-10, .preconditioner = factors}, &solver));
    MUST(kw_solver_solve(solver, b, x, NULL));
    MUST(kw_field_read(x, found));
    for (int i = 0; i < 3; i++)
        check_near(found[i], i + 1, 1e-8);
}

TEST(the_sparse_solver_survives_a_refused_allocation)
{
    sweep(SETTINGS("device", "host"), solve_a_system, NULL);
}

enum { STEPS = 2 };

static const kw_lbm_params cavity = {
    "D2Q9",
    {8, 6},
    0.1,
    .faces = {[KW_Y_LOW] = {KW_LBM_WALL}, [KW_Y_HIGH] = {KW_LBM_WALL, {0.1}}},
    .obstacles = &(kw_lbm_obstacle){KW_LBM_SPHERE, .centre = {4, 2}, .radius = 1},
    .obstacle_count = 1};

/* Of the first run, which is undisturbed. */
static double energy;

static void run_a_flow(kw_context *context)
{
    kw_lbm *lbm = NULL;
    kw_lbm_totals totals = {0};
    MUST(kw_lbm_create(context, &cavity, &lbm));
    MUST(kw_lbm_step(lbm, STEPS - kw_lbm_describe(lbm)->step));
    MUST(kw_lbm_save(lbm, "checkpoint"));
    MUST(kw_lbm_load(lbm, "checkpoint", false));
    MUST(kw_lbm_measure(lbm, NULL, &totals));
    energy = energy > 0 ? energy : totals.energy;
    check(energy > 0, "nothing flows");
    check_near(totals.energy, energy, 0);
}

static void generate(kw_context *context)
{
    static size_t length;
    char *text = NULL;
    (void)context;
    MUST(kw_lbm_generate(&(kw_lbm_source_params){"cl", "D2Q9", {8, 8}, 0.6}, &text));
    length = length ? length : strlen(text);
    assert_int_equal(strlen(text), length);
    free(text);
}

TEST(generated_source_is_whole_after_a_refused_allocation)
{
    sweep(SETTINGS("device", "host"), generate, NULL);
}

TEST(a_flow_and_its_checkpoint_survive_a_refused_allocation)
{
    sweep(SETTINGS("device", "host"), run_a_flow, NULL);
}

/* A profile allocates as it meets each kernel, so also in the middle of a step. */
TEST(a_step_that_fails_halfway_is_not_gone_on_from)
{
    kw_lbm *lbm = NULL;
    kw_lbm_totals whole = {0}, found = {0};
    context = open_context("");
    check_ok(kw_lbm_create(context, &cavity, &lbm));
    check_ok(kw_lbm_save(lbm, "start"));
    check_ok(kw_lbm_step(lbm, STEPS));
    check_ok(kw_lbm_measure(lbm, NULL, &whole));
    for (size_t refused = 0;; refused++) {
        context = open_context("");
        check_ok(kw_lbm_create(context, &cavity, &lbm));
        /* The first call weighs the fluid, with thousands of allocations that come before any step.
         */
        check_ok(kw_lbm_step(lbm, STEPS));
        steer(context, "profile=yes");
        check_ok(kw_lbm_prepare(lbm));
        allocator_refuse(refused, refused);
        const kw_status status = kw_lbm_step(lbm, STEPS);
        check(allocator_relent() > refused, "no step failed halfway");
        if (status && kw_lbm_step(lbm, 0))
            break;
        close_context(context);
    }
    check_fails(kw_lbm_step(lbm, 1), KW_ERROR_CHECK, "halfway");
    check_fails(kw_lbm_save(lbm, "start"), KW_ERROR_CHECK, "halfway");
    check_ok(kw_lbm_load(lbm, "start", false));
    check_ok(kw_lbm_step(lbm, STEPS));
    check_ok(kw_lbm_measure(lbm, NULL, &found));
    check_near(found.energy, whole.energy, 0);
}
