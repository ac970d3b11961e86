/* Kernwise beside cuSPARSE and cuBLAS on the model reservoir, in one run, each answer checked.
 *
 *     sparse-cusparse [SIDE [DEVICE...]]       by default 100 and cuda
 *
 * A solve is the factoring and the iteration. The pattern's analysis and the upload are left out
 * on both sides. cuSPARSE gets the better of its two policies for each figure. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/statistics.h"
#include "base/system.h"
#include "yardstick.h"

enum { PRODUCT, APPLY, FACTOR, SOLVE, OPERATIONS };
enum { MOST_RUNS = 9, MAX_ITERATIONS = 2000 };
static const double relaxation = 0.9, tolerance = 1e-8;

static const struct {
    const char *name;
    int runs, repeats;
    double most_error;
} operations[OPERATIONS] = {{"spmv", MOST_RUNS, 20, 1e-14},
                            {"ilu0-apply", MOST_RUNS, 10, 1e-10},
                            {"ilu0-factor", MOST_RUNS, 1, 1e-10},
                            {"solve", 3, 1, 1.01e-8}};

typedef struct figure {
    double seconds;
    int half_steps;
} figure;

typedef struct comparison {
    kwi_block_matrix a;
    double *b, *product, *applied, *found, *image;
    figure theirs[OPERATIONS];
} comparison;

/* One side: cuSPARSE's if `peer` is set. */
typedef struct side {
    yardstick *peer;
    kw_context *context;
    kw_matrix *matrix;
    kw_preconditioner *preconditioner;
    kw_solver *solver;
    kw_field *b, *x;
    int half_steps;
} side;

static void must(kw_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", kw_last_error());
        exit(1);
    }
}

static void run_theirs(side *on, int operation)
{
    if (operation == PRODUCT)
        yardstick_multiply(on->peer);
    if (operation == APPLY)
        yardstick_apply(on->peer);
    if (operation >= FACTOR)
        yardstick_factor(on->peer);
    if (operation == SOLVE)
        on->half_steps = yardstick_solve(on->peer, relaxation, tolerance, MAX_ITERATIONS);
}

static void run_ours(side *on, int operation)
{
    const kw_solver_result *result = NULL;
    if (operation == PRODUCT)
        must(kw_matrix_multiply(on->matrix, on->b, on->x));
    if (operation == APPLY)
        must(kw_preconditioner_apply(on->preconditioner, on->b, on->x));
    if (operation >= FACTOR)
        must(kw_preconditioner_factor(on->preconditioner));
    if (operation == SOLVE)
        must(kw_solver_solve(on->solver, on->b, on->x, &result));
    on->half_steps = result ? result->half_steps : 0;
}

static double wait_and_read_clock(const side *on)
{
    if (on->peer)
        yardstick_wait();
    else
        must(kw_context_wait(on->context));
    return kwi_now();
}

static double time_runs(side *on, int operation, int repeats)
{
    if (on->peer && operation >= FACTOR)
        yardstick_restore(on->peer);
    const double start = wait_and_read_clock(on);
    for (int i = 0; i < repeats; i++)
        (on->peer ? run_theirs : run_ours)(on, operation);
    return (wait_and_read_clock(on) - start) / repeats;
}

/* Factors are checked by applying them. */
static void check(comparison *all, side *on, int operation)
{
    const size_t count = sparse_unknowns(&all->a);
    if (operation == FACTOR)
        time_runs(on, APPLY, 1);
    if (on->peer)
        yardstick_read(on->peer, all->found);
    else
        must(sparse_read(on->x, all->found));
    for (size_t i = 0; !on->peer && (operation == APPLY || operation == FACTOR) && i < count; i++)
        all->found[i] /= relaxation;
    if (operation == SOLVE)
        serial_multiply(&all->a, all->found, all->image);
    const double error =
        operation == SOLVE
            ? serial_distance(all->image, all->b, count)
            : serial_distance(all->found, operation ? all->applied : all->product, count);
    if (!(error <= operations[operation].most_error))
        must(kwi_fail(KW_ERROR_CHECK, "%s by %s is wrong by %g", operations[operation].name,
                      on->peer ? "cuSPARSE" : "Kernwise", error));
}

static figure measure(comparison *all, side *on, int operation)
{
    double seconds[MOST_RUNS];
    time_runs(on, FACTOR, 1);
    for (int run = 0; run < operations[operation].runs; run++)
        seconds[run] = time_runs(on, operation, operations[operation].repeats);
    const figure found = {kwi_median(seconds, (size_t)operations[operation].runs), on->half_steps};
    check(all, on, operation);
    return found;
}

static void measure_theirs(comparison *all)
{
    for (int uses_levels = 1; uses_levels >= 0; uses_levels--) {
        side on = {.peer = yardstick_create(&all->a, all->b, uses_levels)};
        bool can_win = uses_levels;
        for (int operation = PRODUCT; operation < SOLVE + can_win; operation++) {
            const figure found = measure(all, &on, operation);
            const bool is_better = uses_levels || found.seconds < all->theirs[operation].seconds;
            all->theirs[operation] = is_better ? found : all->theirs[operation];
            can_win |= is_better && operation == APPLY;
        }
        yardstick_destroy(on.peer);
    }
}

static void print_row(const char *name, const char *kind, figure ours, figure theirs)
{
    printf("%-11s %-12s %9.3f ms   cuSPARSE %9.3f ms   %5.2fx", name, kind, 1e3 * ours.seconds,
           1e3 * theirs.seconds, theirs.seconds / ours.seconds);
    if (ours.half_steps)
        printf("   iterations %.1f and %.1f", ours.half_steps / 2.0, theirs.half_steps / 2.0);
    putchar('\n');
    fflush(stdout);
}

static void measure_ours(comparison *all, const char *device)
{
    static const char *const kinds[] = {"ilu0", "ilu0-colour", "chow-patel"};
    side on = {0};
    kw_settings *settings = NULL;
    must(kw_settings_create(&settings));
    must(kw_settings_set(settings, "device", device));
    must(kw_context_create(&on.context, &(kw_context_params){.settings = settings}));
    kw_settings_destroy(settings);
    printf("%s: %s\n", kw_context_device(on.context)->id, kw_context_device(on.context)->name);
    must(sparse_create_matrix(on.context, &all->a, KW_F64, 0, &on.matrix));
    must(sparse_set_values(on.matrix, all->a.values));
    must(kw_matrix_create_vector(on.matrix, &on.b));
    must(kw_matrix_create_vector(on.matrix, &on.x));
    must(sparse_write(on.b, all->b));
    for (kw_preconditioner_kind kind = KW_ILU0; kind <= KW_CHOW_PATEL; kind++) {
        must(kw_preconditioner_create(on.matrix, &(kw_preconditioner_params){kind, relaxation},
                                      &on.preconditioner));
        must(kw_solver_create(on.matrix,
                              &(kw_solver_params){tolerance, MAX_ITERATIONS, on.preconditioner},
                              &on.solver));
        for (int operation = kind == KW_ILU0 ? PRODUCT : SOLVE; operation < OPERATIONS; operation++)
            print_row(operations[operation].name, operation == SOLVE ? kinds[kind] : "",
                      measure(all, &on, operation), all->theirs[operation]);
        kw_solver_destroy(on.solver);
        kw_preconditioner_destroy(on.preconditioner);
    }
    kw_context_destroy(on.context);
}

static double *allocate(size_t count)
{
    double *values = calloc(count, sizeof *values);
    must(values ? KW_OK : kwi_out_of_memory());
    return values;
}

int main(int count, char **words)
{
    comparison all = {0};
    int64_t length = 100;
    if (count > 1 && !kwi_parse_integer(words[1], &length))
        must(kwi_fail(KW_ERROR_INPUT, "expected: sparse-cusparse [SIDE [DEVICE...]]"));
    must(reservoir_make(length, &all.a));
    const size_t unknowns = sparse_unknowns(&all.a);
    double **vectors[] = {&all.b, &all.product, &all.applied, &all.found, &all.image};
    for (size_t i = 0; i < KWI_COUNT(vectors); i++)
        *vectors[i] = allocate(unknowns);
    double *factors = allocate(sparse_value_count(&all.a));
    sparse_draw(1, all.b, unknowns);
    serial_multiply(&all.a, all.b, all.product);
    serial_factor(&all.a, factors);
    serial_apply(&all.a, factors, 1, all.b, all.applied);
    free(factors);
    measure_theirs(&all);
    for (int i = 2; i < KWI_MAX(count, 3); i++)
        measure_ours(&all, i < count ? words[i] : "cuda");
    return 0;
}
