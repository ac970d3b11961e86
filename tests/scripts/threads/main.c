/* Threads with a context each: they build, tune and run at once, on one empty cache. */
#include <kernwise.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 2, CELLS = 8 };

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "not so: %s; %s\n", #condition, kw_last_error()), abort()))
#define OK(call) CHECK((call) == KW_OK)

static const kw_source source = {
    "shift.kw", "#pragma kernwise tune WAY 0 1\n"
                "KW_CELL void shift(kw_cell c, KW_OUT real *u, KW_IN real *u_p, real add,\n"
                "                   KW_SUM real *total) {\n"
                "    u[c.id] = u_p[kw_at(c, 1, 0, 0)] + add;\n"
                "    *total += u[c.id];\n"
                "}\n"};

static pthread_barrier_t start;

static void tune_and_run(kw_context *context, int number)
{
    static const char *const pins[] = {"vector_size_x", "unroll_size_x", "group_size_x",
                                       "tile_size_x"};
    kw_grid *grid = NULL;
    kw_field *u = NULL;
    kw_kernel *kernel = NULL;
    double total = 0;
    for (size_t i = 0; i < sizeof pins / sizeof *pins; i++)
        OK(kw_context_set(context, pins[i], "1"));
    OK(kw_context_set(context, "tune", "exhaustive"));
    OK(kw_grid_create(context, &(kw_grid_params){{CELLS}, 1, .edge = KW_EDGE_PERIODIC}, &grid));
    OK(kw_field_create(grid, &(kw_field_params){.levels = 2}, &u));
    OK(kw_kernel_create(context, &source, "shift", &kernel));
    OK(kw_kernel_bind(kernel, "u", u));
    OK(kw_kernel_set(kernel, "add", number));
    for (int step = 0; step < 10; step++) {
        kw_field_cycle(u);
        OK(kw_kernel_run(kernel));
    }
    OK(kw_kernel_get(kernel, "total", &total));
    CHECK(total == 10 * CELLS * number);
    /* Each thread has its own message. */
    char name[16];
    snprintf(name, sizeof name, "absent%d", number);
    CHECK(kw_kernel_set(kernel, name, 0) && strstr(kw_last_error(), name));
}

static void *work(void *pointer)
{
    const int number = *(int *)pointer;
    pthread_barrier_wait(&start);
    for (int life = 0; life < 20; life++) {
        kw_context *context = NULL;
        OK(kw_context_create(&context, NULL));
        /* That starts a thread of the library's own. */
        OK(kw_context_set(context, "disassemble_kernels", life == 1 ? "yes" : "no"));
        OK(kw_context_set(context, "profile", "yes"));
        tune_and_run(context, number);
        kw_context_destroy(context);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    int numbers[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i + 1;
        CHECK(!pthread_create(&threads[i], NULL, work, &numbers[i]));
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
