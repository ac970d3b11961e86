/* Numbers on their way into a job and out of it: none is silently wrong. */
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "io/npy.h"
#include "support/arrays.h"

static const char kernels[] =
    "KW_CELL void put(kw_cell c, KW_OUT uint64_t *n, uint64_t seed, KW_MAX uint64_t *top, KW_SUM "
    "int *sum)\n"
    "{ n[c.id] = seed; *top = seed; *sum += 308950391; }\n"
    "KW_CELL void scale(kw_cell c, KW_INOUT real *u, real h) { u[c.id] *= c.i == 2 && c.j == 1 ? h "
    ": 1; }\n"
    "KW_CELL void copy(kw_cell c, KW_OUT real *v, KW_IN real *u) { v[c.id] = u[c.id]; }\n"
    "KW_CELL void add(kw_cell c, KW_SUM real *all, real so_far) { *all += 1 + so_far; }\n";

static outcome run_job(const char *text, int status)
{
    write_file("k.kw", kernels);
    write_file("job.yaml", text_of("source: k.kw\ngrid: {size: [4, 2]}\n%s", text));
    return check_status(run_kernwise("run", "job.yaml"), status);
}

static void check_bits(const char *path, size_t index, uint64_t expected)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor found = {0};
    check_ok(kwi_npy_read(path, &found));
    assert_int_equal(((uint64_t *)found.values)[index], expected);
}

TEST(integers_are_exact_up_to_the_ends_of_their_types)
{
    const outcome result = run_job(
        "fields: {n: {type: u64}, m: {type: i64, value: -9223372036854775807}}\n"
        "arrays: {list: {type: u64, values: [6364136223846793005, 18446744073709551615]}}\n"
        "constants: {seed: 18446744073709551557}\nstep: [{kernel: put, box: [[0, 4], [0, 1]]}]\n"
        "output: {arrays: [list]}\n",
        0);
    check_bits("out/n.npy", 3, 18446744073709551557U);
    check_bits("out/m.npy", 7, (uint64_t)-9223372036854775807);
    check_bits("out/list.npy", 0, 6364136223846793005U);
    check_bits("out/list.npy", 1, UINT64_MAX);
    check_contains(result.output, "top = 18446744073709551557\n", "sum = 1235801564\n");
}

TEST(a_number_that_its_type_cannot_stand_for_is_refused)
{
    static const char *const cases[][2] = {
        {"fields: [u]\nconstants: {h: 1.1e-68}\n", "too small for f32"},
        {"fields: [u]\nconstants: {h: 1e-400}\nprecision: f64\n", "too small for f64"},
        {"fields: [u]\nconstants: {h: -1e400}\nprecision: f64\n", "too large for f64"},
        {"fields: {u: {value: 1e39}}\n", "too large for f32"},
        {"fields: {u: {type: f16, value: 70000}}\n", "too large for f16"},
        {"arrays: {a: [1e-50, 0, 1e-60]}\n", "too small for f32"},
        {"fields: {u: {from: huge.npy}}\n", "huge.npy: its largest value 1e+300 is too large"},
        {"fields: {u: {from: turned.npy}}\n", "turned.npy: its largest value 1e+300 is too large"},
        {"fields: {u: {from: tiny.npy}}\n", "too small for f32"},
        {"fields: {u: {type: i64, value: -9223372036854775809}}\n", "cannot hold"},
        {"fields: {u: {type: i64, value: 9223372036854775808}}\n", "cannot hold"},
        {"fields: {u: {type: u64, value: 18446744073709551616}}\n", "cannot hold"},
        {"fields: {u: {type: i32, value: 0.5}}\n", "cannot hold"},
    };
    const char *plain = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }";
    const double huge[8] = {1, NAN, INFINITY, [7] = -1e300};
    write_npy("huge.npy", plain, huge, sizeof huge);
    write_npy("turned.npy", "{'descr': '<f8', 'fortran_order': True, 'shape': (2, 4), }", huge,
              sizeof huge);
    write_npy("tiny.npy", plain, (double[8]){1e-68}, sizeof huge);
    for (size_t i = 0; i < KWI_COUNT(cases); i++)
        check_contains(run_job(text_of("%sstep: [scale]\n", cases[i][0]), 2).errors,
                       "job.yaml:", cases[i][1]);
}

HARDWARE_TEST(a_field_that_ceases_to_be_finite_fails_with_its_cell_and_step_but_a_mask_does_not)
{
    const char *start = "fields: {v: {}, u: {from: u.npy%s}, unset: {value: nan}}\n"
                        "constants: {h: %s}\nstep: [scale, copy]\nsteps: 2\n";
    write_npy("u.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }",
              (double[]){NAN, 1, 1e-60, 1, 1, 1, 1, 1}, 64);
    check_contains(run_job(text_of(start, "", "1e30"), 1).errors, "by step 2", "the field 'v'",
                   "in 1 of 8 cells", "the cell (2, 1)", "finite: no");
    check(!file_exists("out/u.npy"), "it wrote a result");
    run_job(text_of(start, "", "2"), 0);
    const double *v = read_npy("out/v.npy", "(2, 4)");
    check(isnan(v[0]) && v[6] == 4, "the field is wrong");
}

TEST(a_field_may_be_declared_free_to_be_infinite)
{
    const char *rest = "constants: {h: 1e30}\nstep: [scale]\nsteps: 2\n";
    check_contains(run_job(text_of("fields: {u: {value: 1}}\n%s", rest), 1).errors, "'u'",
                   "(2, 1)");
    run_job(text_of("fields: {u: {value: 1, finite: no}}\n%s", rest), 0);
    assert_true(isinf(read_npy("out/u.npy", "(2, 4)")[6]));
}

TEST(a_result_that_is_replaced_before_anything_sees_it_is_refused)
{
    const char *first = "{kernel: add, with: {so_far: 0}";
    check_contains(run_job(text_of("step:\n- %s}\n- %s}\n", first, first), 2).errors, "job.yaml:5",
                   "result 'all'", "line 4", "with: {all: all2}");
    check_contains(
        run_job(text_of("step:\n- %s}\n- %s, every: 2}\nsteps: 2\n", first, first), 0).output,
        "all = 8\n");
    check_contains(run_job(text_of("step:\n- {kernel: add, with: {so_far: 0, all: part}}\n"
                                   "- {kernel: add, with: {so_far: part}}\n"),
                           0)
                       .output,
                   "all = 72\n");
}
