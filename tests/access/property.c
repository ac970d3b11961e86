/* Drawn kernels: a footprint misses no access of a run, and planted faults are caught. */
#include <inttypes.h>

#include "cell/access/judge.h"
#include "support/random_steps.h"

enum { POINTERS = 6, MOST_READS = 400, SIDE = 256, MIDDLE = 126, ACROSS = 5, DOWN = 4 };

static const char helpers[] =
    "KW_TABLE int steps[5] = {1, -2, 0, 3, -1};\n"
    "typedef struct { int x[2]; KW_IN int *from; } pair;\n"
    "#define TWICE(e) ((e) + (e))\n"
    "#define SEE(p, x, y) (n < 400 ? seen[c.n * 400 + n++] = look(c, p, x, y) * 8 + ID : 0)\n"
    "KW_FUNC int look(kw_cell c, KW_IN int *p, int x, int y) { KW_IN int *row = p + kw_at(c, x, y, "
    "0); return *row; }\n"
    "KW_FUNC int fold(int x) { if (x > 2) return 2; if (x < -1) return -x; return x; }\n"
    "KW_FUNC void bump(int *x, int by) { if (by > 0) *x += 1; else *x -= by % 2; }\n"
    "KW_FUNC pair make(KW_IN int *p, int x, int y) { pair made = {{x, y}, p}; return made; }\n";

static int below(kwi_random *random, int bound)
{
    return (int)kwi_random_below(random, (uint64_t)bound);
}

/* Its value stays within a few dozen, whatever the variables hold. */
static const char *draw_number(kwi_random *random, int depth)
{
    static const char *const leaves[] = {"a",           "b",           "a",      "b",
                                         "1",           "-1",          "2",      "0",
                                         "(c.i - 128)", "(c.j - 127)", "scalar", "data[c.n]"};
    static const char *const forms[] = {"(%s + %s)",
                                        "(%s - %s)",
                                        "(%s < %s)",
                                        "(%s == %s)",
                                        "min(%s, %s)",
                                        "max(%s, %s)",
                                        "(%s * %s %% 4)",
                                        "(%s / 2 + (%s & 3))",
                                        "(fold(%s) - fold(%s))",
                                        "(steps[abs(%s) %% 5] + (%s >> 1))",
                                        "(TWICE(%s) %% 3 - !%s)",
                                        "(%s > 0 ? %s : b)",
                                        "(%s >= 1 && %s != 2)",
                                        "((uint8_t)%s %% 3 - (%s | 1) / 3)"};
    if (depth == 0 || below(random, 3) == 0)
        return leaves[below(random, KWI_COUNT(leaves))];
    const char *form = forms[below(random, KWI_COUNT(forms))],
               *first = draw_number(random, depth - 1);
    char text[2048];
    kwi_format(text, sizeof text, form, first, draw_number(random, depth - 1));
    return text_of("%s", text);
}

static const char *draw_statement(kwi_random *random, int depth, bool is_in_loop)
{
    const char *x = draw_number(random, 2), *y = draw_number(random, 1);
    const int kind = below(random, depth ? 15 : 7), v = 'a' + below(random, 2);
    const char *one = kind < 7 ? "" : draw_statement(random, depth - 1, is_in_loop || kind > 10);
    const char *two = kind < 7 ? "" : draw_statement(random, depth - 1, is_in_loop || kind > 10);
    switch (kind) {
    case 0:
    case 1:
        return text_of("SEE(P, %s, %s);", x, y);
    case 2:
        return text_of("%c = %s %% 5;", v, x);
    case 3:
        return text_of("{ bump(&%c, %s); %c %%= 6; }", v, x, v);
    case 4:
        return text_of(
            "{ pair two = make(P, %s, %s), same = two; SEE(same.from, same.x[%c & 1], two.x[1]); }",
            x, y, v);
    case 5:
        return text_of("if (%s > %s) { %c = 1; %s; }", x, y, v,
                       !is_in_loop        ? "return n"
                       : below(random, 2) ? "break"
                                          : "continue");
    case 6:
        return "SEE(P, a, b);";
    case 7:
        return text_of("{ %s %s }", one, two);
    case 8:
        return text_of("if (%s) { %s } else { %s }", x, one, two);
    case 9:
        return text_of("if (%c <= %s || c.i == 127) { %s } else { %s SEE(P, a, b); }", v, y, one,
                       two);
    case 10:
        return text_of(
            "switch (%s) { case 0: %s case 1: a = 2; break; case 2: b = -3; default: %s }", x, one,
            two);
    case 11:
        return text_of("for (int d%d = -1; d%d <= 1; d%d++) { %s SEE(P, d%d, %c); %s }", depth,
                       depth, depth, one, depth, v, two);
    case 12:
        return text_of(
            "for (int d%d = 0; d%d < scalar + data[c.n] + 4; d%d++) { %s SEE(P, %c, d%d); %s }",
            depth, depth, depth, one, v, depth, two);
    case 13:
        return text_of("{ int left%d = 7; do { %s %c = (%c + 1) %% 7; } while (--left%d > %s && "
                       "left%d > 0); }",
                       depth, one, v, v, depth, y, depth);
    default:
        return text_of("{ int t%d = 0; while (t%d++ < 6 && %s) { %s %s } SEE(P, t%d, a); }", depth,
                       depth, y, one, two, depth);
    }
}

static const char *draw_kernel(kwi_random *random)
{
    const char *text = helpers, *parameters = "", *calls = "";
    for (int p = 0; p < POINTERS; p++) {
        text = text_of("%s#undef ID\n#define ID %d\nKW_FUNC int part%d(kw_cell c, KW_IN int *P, "
                       "KW_IN int *data, KW_OUT int *seen, int scalar, int n)"
                       "{ int a = 0, b = 1;\n",
                       text, p, p);
        for (int statement = 0; statement < 3; statement++)
            text = text_of("%s%s\n", text, draw_statement(random, 2, false));
        text = text_of("%sSEE(P, a, b); return n; }\n", text);
        parameters = text_of("%s, KW_IN int *p%d", parameters, p);
        calls = text_of("%sn = part%d(c, p%d, data, seen, scalar, n); ", calls, p, p);
    }
    return text_of("%sKW_CELL void drawn(kw_cell c%s, KW_IN int *data, KW_OUT KW_TRUSTED int "
                   "*seen, int scalar) { int n = 0; %s}",
                   text, parameters, calls);
}

static bool covers(const kwi_footprint *footprint, const int64_t cell[2], const int64_t there[2])
{
    for (const kwi_access *access = footprint->accesses;
         access < footprint->accesses + footprint->count; access++) {
        bool holds = true;
        for (int axis = 0; axis < 2 && access->index.form == KWI_FORM_OFFSET; axis++)
            holds &=
                kwi_is_within(kwi_exactly(cell[axis]), access->cells[axis]) &&
                kwi_is_within(kwi_exactly(there[axis] - cell[axis]), access->index.offsets[axis]);
        if (holds)
            return true;
    }
    return false;
}

/* Each cell of `places` holds its own number plus one, so a value that was read says where it lay.
 */
static void check_drawn_kernel(kw_context *context, uint64_t seed, kw_field *places,
                               int64_t *bounded)
{
    kwi_random random = {seed};
    const char *text = draw_kernel(&random);
    int data[ACROSS * DOWN];
    for (size_t n = 0; n < KWI_COUNT(data); n++)
        data[n] = below(&random, 7) - 3;
    kw_kernel *kernel = make_kernel(context, "drawn", text);
    kw_field *seen = make_array(context, KW_I32, (int64_t)KWI_COUNT(data) * MOST_READS, NULL);
    for (int p = 0; p < POINTERS; p++)
        check_ok(kw_kernel_bind(kernel, text_of("p%d", p), places));
    check_ok(kw_kernel_bind(kernel, "data", make_array(context, KW_I32, KWI_COUNT(data), data)));
    check_ok(kw_kernel_bind(kernel, "seen", seen));
    check_ok(kw_kernel_set_integer(kernel, "scalar", below(&random, 5) - 2));
    check_ok(kw_kernel_set_box(kernel, &(kw_box){{MIDDLE, MIDDLE}, {ACROSS, DOWN}}));
    check_ok(kw_kernel_run(kernel));
    const double *values = read_values(seen);
    const kwi_analysis *analysis = NULL;
    check_ok(kwi_kernel_analysis(kernel, &analysis));
    check(!analysis->reason, "seed %" PRIu64 " is not followed: %s\n%s", seed, analysis->reason,
          text);
    for (size_t at = 0; at < KWI_COUNT(data) * MOST_READS; at++) {
        const int64_t value = (int64_t)values[at], n = (int64_t)at / MOST_READS,
                      place = value / 8 - 1;
        const int64_t cell[] = {MIDDLE + n % ACROSS, MIDDLE + n / ACROSS},
                      there[] = {place % SIDE, place / SIDE};
        check(!value || covers(&analysis->footprints[value % 8], cell, there),
              "seed %" PRIu64 ": the footprint of p%" PRId64 " misses the offset (%" PRId64
              ", %" PRId64 ")\n%s",
              seed, value % 8, there[0] - cell[0], there[1] - cell[1], text);
    }
    for (int p = 0; p < POINTERS; p++)
        *bounded += !kernel->slots[p].guard;
}

HARDWARE_TEST(a_footprint_holds_every_access_of_a_run)
{
    kw_field *places = make_field(make_grid(context, &(kw_grid_params){.size = {SIDE, SIDE}}),
                                  &(kw_field_params){KW_I32});
    double *numbers = temporary((size_t)SIDE * SIDE, sizeof *numbers);
    for (int n = 0; n < SIDE * SIDE; n++)
        numbers[n] = n + 1;
    write_values(places, numbers);
    steer(context, "vector_size_x=1 host_options=-O0");
    uint64_t seed = 0, last = 0;
    int64_t bounded = 0;
    choose_seeds(is_on(context, "host") ? 8 : 2, &seed, &last);
    for (; seed <= last; seed++)
        check_drawn_kernel(context, seed, places, &bounded);
    check(bounded > 0, "no footprint was narrow enough to spare its guard");
}

/* Cells reach an array through an index array, in several ways of saying so. It is first a
 * permutation, which is legal, and then has one entry spoilt. */
HARDWARE_TEST(planted_races_and_stray_indices_are_caught)
{
    static const char *const ways[] = {
        "out[to[c.n]] = c.i;", "put(out + to[c.n], c.i);",
        "for (int d = 0; d <= c.j; d++) if (d == c.j) AT(to[c.n]) += c.i;"};
    enum { CELLS = 37 * 23 };
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {37, 23}});
    kwi_random random = {5};
    for (int trial = 0; trial < 27; trial++) {
        int to[CELLS];
        for (int n = 0; n < CELLS; n++) {
            const int other = below(&random, n + 1);
            to[n] = other < n ? to[other] : n;
            to[other] = n;
        }
        const int victim = below(&random, CELLS), fault = trial / 3 % 3;
        if (fault)
            to[victim] = fault == 1          ? to[(victim + 1 + below(&random, CELLS - 1)) % CELLS]
                         : below(&random, 2) ? CELLS + below(&random, 1 << 30)
                                             : -1;
        kw_kernel *kernel = make_kernel(
            context, "move",
            text_of("#define AT(index) *(out + (index))\nKW_FUNC void put(KW_INOUT int *at, int "
                    "value) { *at = value; }\n"
                    "KW_CELL void move(kw_cell c, KW_INOUT int *out, KW_IN int *to) { %s }",
                    ways[trial % 3]));
        kw_field *out = make_array(context, KW_I32, CELLS, NULL);
        check_ok(kw_kernel_set_grid(kernel, grid));
        check_ok(kw_kernel_bind(kernel, "out", out));
        check_ok(kw_kernel_bind(kernel, "to", make_array(context, KW_I32, CELLS, to)));
        if (fault)
            check_fails(kw_kernel_run(kernel), KW_ERROR_CHECK, "test.kw:", "'out' of 'move'",
                        fault == 1 ? "another cell"
                                   : text_of("the cell (%d, %d)", victim % 37, victim / 37));
        else
            check_near((check_ok(kw_kernel_run(kernel)), read_values(out)[to[victim]]), victim % 37,
                       0);
    }
}
