/* A generated kernel of 25 fields and 2,000 lines on 50 patch sizes, as codes with adaptive meshes
 * have them: how many builds it takes, and how long the slowest patch waits for its first launch.
 */
#include <math.h>

#include "base/random.h"
#include "base/system.h"
#include "bench/bench.h"

enum {
    INPUTS = 20,
    OUTPUTS = 5,
    LINES = 2000,
    PATCHES = 50,
    WIDEST = 9 + PATCHES,
    HEIGHT = 8,
    DEPTH = 3
};

/* Line n folds a neighbour of one input into one output's running value. */
static int input_of(int line)
{
    return line / 7 % INPUTS;
}

static int offset_of(int line)
{
    return line % 3 - 1;
}

static void write_kernel(kwi_text *text)
{
    kwi_text_add(text, "KW_CELL void rhs(kw_cell c");
    for (int f = 0; f < INPUTS + OUTPUTS; f++)
        kwi_text_printf(text, ", %s real *f%d", f < INPUTS ? "KW_IN" : "KW_OUT", f);
    kwi_text_add(text, ")\n{\n    real t0 = 0, t1 = 0, t2 = 0, t3 = 0, t4 = 0;\n");
    for (int n = 0; n < LINES; n++)
        kwi_text_printf(text, "    t%d = 0.99 * t%d + f%d[kw_at(c, %d, 0, 0)];\n", n % OUTPUTS,
                        n % OUTPUTS, input_of(n), offset_of(n));
    for (int f = 0; f < OUTPUTS; f++)
        kwi_text_printf(text, "    f%d[c.id] = t%d;\n", INPUTS + f, f);
    kwi_text_add(text, "}\n");
}

/* Gives the last field, and in `rows` the first row of each. */
static kw_status bind_patch(kw_context *context, kw_kernel *kernel, int width,
                            double rows[][WIDEST], kw_field **field)
{
    kw_grid *grid = NULL;
    kwi_random random = {(uint64_t)width};
    KWI_TRY(kw_grid_create(context,
                           &(kw_grid_params){.size = {width, HEIGHT - width % 5, DEPTH},
                                             .ghost = 1,
                                             .edge = KW_EDGE_PERIODIC},
                           &grid));
    for (int f = 0; f < INPUTS + OUTPUTS; f++) {
        char name[8];
        double values[WIDEST * HEIGHT * DEPTH];
        for (size_t n = KWI_COUNT(values); n-- > 0;)
            rows[f][n % WIDEST] = values[n] = kwi_random_real(&random) - 0.5;
        kwi_format(name, sizeof name, "f%d", f);
        KWI_TRY(kw_field_create(grid, &(kw_field_params){KW_F64}, field));
        KWI_TRY(kw_field_write(*field, values));
        KWI_TRY(kw_kernel_bind(kernel, name, *field));
    }
    return KW_OK;
}

static kw_status run_patch(kw_context *context, kw_kernel *kernel, int width, double *seconds)
{
    double rows[INPUTS + OUTPUTS][WIDEST], found = 0, expected = 0;
    kw_field *last = NULL;
    KWI_TRY(bind_patch(context, kernel, width, rows, &last));
    *seconds = -kwi_now();
    KWI_TRY(kw_kernel_run(kernel));
    *seconds += kwi_now();
    KWI_TRY(kw_field_read_box(last, 0, &(kw_box){{0}, {1, 1, 1}}, &found));
    for (int n = OUTPUTS - 1; n < LINES; n += OUTPUTS)
        expected = 0.99 * expected + rows[input_of(n)][(width + offset_of(n)) % width];
    return fabs(found - expected) < 1e-11
               ? KW_OK
               : kwi_fail(KW_ERROR_CHECK, "the benchmark's answer is wrong: %.15g, not %.15g",
                          found, expected);
}

static kw_status run(bench_trial *trial)
{
    KWI_TEXT(text);
    kw_kernel *kernel = NULL;
    write_kernel(&text);
    KWI_TRY(kwi_text_status(&text));
    KWI_TRY(kw_kernel_create(trial->context, &(kw_source){"rhs.kw", text.data}, "rhs", &kernel));
    const kw_counters *counters = kw_context_counters(trial->context);
    double longest = 0, patches_built = 0;
    for (int patch = 0; patch < PATCHES; patch++) {
        const int64_t builds = counters->builds;
        double seconds = 0;
        KWI_TRY(run_patch(trial->context, kernel, WIDEST - PATCHES + patch, &seconds));
        patches_built += counters->builds > builds;
        longest = fmax(longest, seconds);
        trial->seconds += seconds;
    }
    trial->items = PATCHES;
    bench_note(trial, "builds", (double)counters->builds);
    bench_note(trial, "patches_built", patches_built);
    bench_note(trial, "longest_seconds", longest);
    return KW_OK;
}

const bench_row bench_patches[] = {
    {"patches", "the first launches of a 2,000-line kernel on 50 sizes", run},
    {NULL},
};
