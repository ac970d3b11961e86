/* BiCGStab against a serial one, its callbacks, and each way in which it can end. */
#include <math.h>
#include <string.h>

#include "context/context.h"
#include "systems.h"

typedef struct trial {
    kwi_block_matrix a;
    double *b;
    kw_matrix *matrix;
    kw_solver *solver;
    kw_field *device_b, *x;
    const kw_solver_result *result;
} trial;

static trial make_trial(kw_context *context, kwi_block_matrix a, shape of)
{
    trial made = {a, draw_vector(1, &a), make_matrix(context, &a, of)};
    made.device_b = make_vector(made.matrix, made.b);
    made.x = make_vector(made.matrix, draw_vector(2, &a));
    return made;
}

static kw_status solve_again(trial *on)
{
    return kw_solver_solve(on->solver, on->device_b, on->x, &on->result);
}

static kw_status solve(trial *on, kw_solver_params params)
{
    check_ok(kw_solver_create(on->matrix, &params, &on->solver));
    return solve_again(on);
}

static kw_preconditioner *ilu0_of(const trial *on)
{
    return make_factored(on->matrix, (kw_preconditioner_params){KW_ILU0});
}

static double true_residual(const trial *on)
{
    double *image = draw_vector(0, &on->a);
    serial_multiply(&on->a, read_values(on->x), image);
    return serial_distance(image, on->b, sparse_unknowns(&on->a));
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Van der Vorst's method with ILU0 relaxed by 0.9: the residual before each half step. */
static void serial_history(const kwi_block_matrix *a, const double *b, int steps, double *history)
{
    const size_t n = sparse_unknowns(a);
    double *factors = temporary(sparse_value_count(a), sizeof(double));
    double *r = temporary(5 * n, sizeof(double)), *p = r + n, *v = p + n, *t = v + n, *z = t + n;
    double rho = 1, alpha = 1, omega = 1;
    serial_factor(a, factors);
    memcpy(r, b, n * sizeof *r);
    for (int step = 0; step < steps; step++) {
        history[step] = sqrt(dot(r, r, n) / dot(b, b, n));
        if (step % 2 == 0) {
            const double beta = dot(b, r, n) / rho * alpha / omega;
            rho = dot(b, r, n);
            for (size_t i = 0; i < n; i++)
                p[i] = r[i] + beta * (p[i] - omega * v[i]);
        }
        serial_apply(a, factors, 0.9, step % 2 ? r : p, z);
        serial_multiply(a, z, step % 2 ? t : v);
        if (step % 2)
            omega = dot(t, r, n) / dot(t, t, n);
        else
            alpha = rho / dot(b, v, n);
        for (size_t i = 0; i < n; i++)
            r[i] -= step % 2 ? omega * t[i] : alpha * v[i];
    }
}

DEVICE_TEST(the_history_is_that_of_a_serial_bicgstab_with_the_defaults_of_opm)
{
    trial on = make_trial(context, model_reservoir(is_simulated() ? 3 : 7), usual_shape);
    /* Later on, the method magnifies rounding until no two runs agree. */
    double expected[9];
    serial_history(&on.a, on.b, KWI_COUNT(expected), expected);
    check_ok(solve(&on, (kw_solver_params){.preconditioner = ilu0_of(&on)}));
    const int steps = on.result->half_steps;
    assert_true(steps > 3);
    for (int step = 0; step <= steps; step++) {
        assert_true((on.result->history[step] < 1e-2) == (step == steps));
        if (step < (int)KWI_COUNT(expected))
            check_near(on.result->history[step] / expected[step], 1, 1e-8);
    }
    check_near(on.result->residual / true_residual(&on), 1, 1e-8);
}

HARDWARE_TEST(each_preconditioner_solves_a_reservoir)
{
    trial on = make_trial(context, model_reservoir(is_on_gpu(context) ? 30 : 10), usual_shape);
    int steps[KW_JACOBI + 1];
    for (int kind = KW_ILU0; kind <= KW_JACOBI; kind++) {
        kw_preconditioner *made = make_factored(on.matrix, (kw_preconditioner_params){kind});
        check_ok(solve(&on, (kw_solver_params){1e-9, 3000, made}));
        check_near(true_residual(&on), 0, 1.01e-9);
        steps[kind] = on.result->half_steps;
    }
    assert_true(steps[KW_ILU0] < steps[KW_JACOBI] && steps[KW_CHOW_PATEL] < steps[KW_JACOBI]);
}

HARDWARE_TEST(newton_steps_neither_build_nor_allocate)
{
    trial on = make_trial(context, draw_matrix(1, 500, 3, 30), usual_shape);
    kw_preconditioner *made = NULL;
    check_ok(kw_preconditioner_create(on.matrix, NULL, &made));
    check_ok(kw_solver_create(on.matrix, &(kw_solver_params){1e-10, 0, made}, &on.solver));
    check_fails(solve_again(&on), KW_ERROR_INPUT, "no factors");
    steer(context, "veryverbose=yes");
    const uint64_t held = context->bytes_allocated;
    for (int step = 0; step < 4; step++) {
        for (size_t i = 0; i < sparse_value_count(&on.a); i++)
            on.a.values[i] *= 1 + 0.2 * sin((double)i + step);
        check_ok(sparse_set_values(on.matrix, on.a.values));
        check_ok(kw_preconditioner_factor(made));
        check_ok(solve_again(&on));
        check_near(true_residual(&on), 0, 1e-10);
    }
    check(!strstr(logged(), "build ") && !strstr(logged(), "from the cache"), "%s", logged());
    assert_int_equal(context->bytes_allocated, held);
}

/* A well that couples the first and the last unknown, on the host. */
static kw_status add_well(void *user, kw_field *in, kw_field *out)
{
    const size_t last = sparse_unknowns(&((trial *)user)->a) - 1;
    double *x = read_values(in), *y = read_values(out);
    y[0] -= 0.5 * (x[0] + x[last]);
    y[last] -= 0.25 * (x[0] + x[last]);
    return kw_field_write(out, y);
}

static kw_status apply_serial_ilu0(void *user, kw_field *in, kw_field *out)
{
    const kwi_block_matrix *a = &((trial *)user)->a;
    double *factors = temporary(sparse_value_count(a), sizeof(double)), *z = draw_vector(0, a);
    serial_factor(a, factors);
    serial_apply(a, factors, 1, read_values(in), z);
    return kw_field_write(out, z);
}

static kw_status give_up(void *user, kw_field *in, kw_field *out)
{
    return user || in == out ? KW_OK : kw_set_error(KW_ERROR_CHECK, "the wells gave up");
}

HARDWARE_TEST(the_caller_can_add_an_operator_and_bring_a_preconditioner)
{
    trial on = make_trial(context, draw_matrix(1, 60, 3, 8), usual_shape);
    check_ok(solve(&on, (kw_solver_params){1e-12, .precondition = apply_serial_ilu0,
                                           .add_extra = add_well, .user = &on}));
    assert_true(on.result->half_steps < 20);
    kw_field *image = make_vector(on.matrix, NULL);
    check_ok(kw_matrix_multiply(on.matrix, on.x, image));
    check_ok(add_well(&on, on.x, image));
    check_close(read_values(image), on.b, sparse_unknowns(&on.a), 1e-12);
    assert_true(true_residual(&on) > 1e-4);
    check_fails(solve(&on, (kw_solver_params){.add_extra = give_up}), KW_ERROR_CHECK, "gave up");
    assert_null(on.result);
}

static void set_b(trial *on, double scale)
{
    sparse_draw(1, on->b, sparse_unknowns(&on->a));
    for (size_t i = 0; i < sparse_unknowns(&on->a); i++)
        on->b[i] *= scale;
    check_ok(sparse_write(on->device_b, on->b));
}

HARDWARE_TEST(the_scale_of_b_does_not_matter_and_zero_gives_zero)
{
    for (size_t i = 0; i < (is_on(context, "opencl") && !is_on_gpu(context) ? 1 : 2); i++) {
        const shape of = *shape_at(context, i);
        const double far = of.type == KW_F32 ? 1e28 : 1e250, tolerance = 20 * rounding_of(of);
        trial on = make_trial(context, draw_matrix(1, 200, of.block, 8), of);
        check_ok(solve(&on, (kw_solver_params){tolerance, 0, ilu0_of(&on)}));
        for (int power = -1; power <= 1; power++) {
            set_b(&on, pow(far, power));
            check_ok(solve_again(&on));
            check_near(true_residual(&on), 0, 1.1 * tolerance);
        }
        set_b(&on, 0);
        check_ok(solve_again(&on));
        assert_true(on.result->half_steps == 0 && on.result->residual == 0);
        check_close(read_values(on.x), on.b, sparse_unknowns(&on.a), 0);
    }
}

HARDWARE_TEST(falling_short_is_reported_with_the_true_residual)
{
    trial on = make_trial(context, model_reservoir(6), usual_shape);
    check_fails(solve(&on, (kw_solver_params){1e-8, 3, ilu0_of(&on)}), KW_ERROR_CHECK,
                "did not converge in 3 iterations", "limit");
    assert_true(on.result->outcome == KW_SOLVER_EXHAUSTED && on.result->half_steps == 6);
    check_near(on.result->residual / true_residual(&on), 1, 1e-8);

    check_fails(solve(&on, (kw_solver_params){1e-20, 2000, ilu0_of(&on)}), KW_ERROR_CHECK,
                "stagnated");
    assert_true(on.result->outcome == KW_SOLVER_STAGNATED && on.result->restarts > 0);
    assert_true(on.result->history[on.result->half_steps] < 1e-20 && on.result->residual > 1e-18);
}

DEVICE_TEST(a_breakdown_and_a_nan_are_reported_as_such)
{
    /* A rotation turns the first direction to a right angle with the residual. */
    const kwi_block_matrix rotation = {1, 3, (int32_t[]){0, 1}, (int32_t[]){0},
                                       (double[]){0, 1, 0, -1, 0, 0, 0, 0, 1}};
    trial on = make_trial(context, rotation, usual_shape);
    check_ok(sparse_write(on.device_b, (double[]){1, 0, 0}));
    check_fails(solve(&on, (kw_solver_params){0}), KW_ERROR_CHECK, "breakdown");
    assert_true(on.result->outcome == KW_SOLVER_BREAKDOWN && on.result->residual == 1);

    const double spoiled[][3] = {{1, NAN, 0}, {NAN, NAN, NAN}, {0, 0, INFINITY}, {1, 1, 1}, {0}};
    for (size_t i = 0; i < KWI_COUNT(spoiled); i++) {
        rotation.values[4] = i < 3 ? 1 : NAN;
        check_ok(sparse_set_values(on.matrix, rotation.values));
        check_ok(sparse_write(on.device_b, spoiled[i]));
        check_fails(solve_again(&on), KW_ERROR_CHECK, "NaN");
        assert_int_equal(on.result->outcome, KW_SOLVER_NOT_FINITE);
    }
}

HARDWARE_TEST(a_solver_keeps_its_matrix_and_preconditioner_alive)
{
    trial on = make_trial(context, draw_matrix(1, 50, 3, 4), usual_shape);
    kw_preconditioner *made = ilu0_of(&on);
    check_ok(kw_solver_create(on.matrix, &(kw_solver_params){0, 0, made}, &on.solver));
    kw_matrix_destroy(on.matrix);
    kw_preconditioner_destroy(made);
    check_ok(kw_solver_set_tolerance(on.solver, 1e-11));
    check_ok(solve_again(&on));
    check_near(true_residual(&on), 0, 1e-11);
    check_fails(kw_solver_solve(on.solver, on.x, on.x, NULL), KW_ERROR_INPUT, "overwrite");
}

HARDWARE_TEST(a_step_records_products_and_refuses_all_that_waits_or_creates)
{
    trial on = make_trial(context, draw_matrix(1, 50, 3, 4), usual_shape);
    kw_preconditioner *made = ilu0_of(&on), *other = NULL;
    kw_field *z = make_vector(on.matrix, NULL), *vector = NULL;
    kw_matrix *matrix = NULL;
    kw_solver *solver = NULL;
    kw_step *step = NULL;
    check_ok(kw_solver_create(on.matrix, &(kw_solver_params){0, 0, made}, &on.solver));
    check_ok(kw_step_begin(context));
#define check_refused(call, ...) check_fails(call(__VA_ARGS__), KW_ERROR_INPUT, #call)
    check_refused(kw_matrix_create, context,
                  &(kw_matrix_params){KW_F64, 3, on.a.rows, on.a.row_starts, on.a.columns},
                  &matrix);
    check_refused(kw_matrix_set_values, on.matrix, on.a.values);
    check_refused(kw_matrix_create_vector, on.matrix, &vector);
    check_refused(kw_preconditioner_create, on.matrix, NULL, &other);
    check_refused(kw_preconditioner_factor, made);
    check_refused(kw_preconditioner_read, made, on.a.values);
    check_refused(kw_solver_create, on.matrix, NULL, &solver);
    check_refused(kw_solver_solve, on.solver, on.device_b, on.x, NULL);
    check_ok(kw_preconditioner_apply(made, on.device_b, z));
    check_ok(kw_matrix_multiply(on.matrix, z, on.x));
    check_ok(kw_step_end(context, &step));
    check_ok(kw_step_run(step, 1));

    double *factors = temporary(sparse_value_count(&on.a), sizeof(double));
    double *solved = draw_vector(0, &on.a), *image = draw_vector(0, &on.a);
    serial_factor(&on.a, factors);
    serial_apply(&on.a, factors, 0.9, on.b, solved);
    serial_multiply(&on.a, solved, image);
    check_close(read_values(on.x), image, sparse_unknowns(&on.a), 1e-13);
}
