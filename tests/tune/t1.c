/* Reading T1 problems. */
#include <string.h>

#include "tune/formats/t1.h"
#include "tune/problems.h"

static double count_of(const char *path)
{
    return number_at(check_status(run_kernwise("space", path, "--json"), 0).json, "valid");
}

TEST(published_problems_have_the_counts_that_python_gives)
{
    static const struct {
        const char *name;
        double count;
    } files[] = {{"hub_convolution_milo", 4362},    {"hub_dedispersion_milo", 11130},
                 {"hub_gemm_milo", 116928},         {"bat_GEMM-CAFF", 10312},
                 {"bat_TRIAD-CAFF", 4320},          {"bat_hotspot-CAFF", 349853},
                 {"ktt_ClTuneGemm", 5788},          {"ktt_CoulombSum2dScript", 14784},
                 {"ktt_KernelTuningCudaScript", 4}, {"kt_test_T1_input", 2359296}};
    for (size_t i = 0; i < KWI_COUNT(files); i++) {
        const char *path = data_path(text_of("t1/%s.json", files[i].name));
        KWI_SCOPED(kwi_t1_free) kwi_t1 problem = {0};
        check_near(count_of(path), files[i].count, 0);
        /* The kernel's file, which is not among them, is the last thing to be looked for. */
        check_fails(kwi_t1_read(&problem, path), KW_ERROR_INPUT,
                    "KernelSpecification.KernelFile: there is no file");
    }
}

static void write_space(const char *parameters, const char *conditions)
{
    write_file("space.json", text_of("\xEF\xBB\xBF{\"configurationspace\": "
                                     "{\r\n\t\"TuningParameters\": [%s],\r\n\"Conditions\": [%s]}}",
                                     parameters, conditions));
}

TEST(a_space_too_large_to_list_is_counted_in_parts)
{
    KWI_TEXT(parameters);
    for (int i = 0; i < 12; i++)
        kwi_text_printf(&parameters, "%s{\"Name\": \"p%d\", \"Values\": \"list(range(10)) + [0]\"}",
                        i ? ", " : "", i);
    write_space(parameters.data,
                "{\"Expression\": \"p0 < p11\"}, {\"Expression\": \"p3 + p4 == 9\"}");
    check_near(count_of("space.json"), 45 * 10 * 1e8, 0);
}

TEST(a_fault_in_the_space_is_named)
{
    static const char x[] = "{\"Name\": \"x\", \"Values\": [1, 2]}";
    static const char *const cases[][4] = {
        {x, "{\"Expression\": \"x > 1\"}, {\"Expression\": \"x < 2\"}", "'x < 2'",
         "no configuration is legal"},
        {x, "{\"Expression\": \"y > 1\"}", "'y > 1'", "unknown name 'y'"},
        {x, "{}", "Conditions[0].Expression", "missing"},
        {"{\"Name\": \"x\", \"Values\": \"range(10**12)\"}", "", "TuningParameters[0].Values",
         "limit of 65535"},
        {"{\"Name\": \"x\", \"Values\": \"[]\"}", "", "'x'", "empty"},
        {"{\"Name\": \"x y\", \"Values\": \"[1]\"}", "", "'x y'", "identifier"},
        {"{\"Name\": \"x\", \"Values\": \"['1\\n#error']\"}", "", "'x'", "one line"},
        {"{\"Name\": \"x\" \"Values\": \"[1]\"}", "", "space.json:2", "not valid JSON"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_space(cases[i][0], cases[i][1]);
        check_contains(check_status(run_kernwise("space", "space.json"), 2).errors, "space.json",
                       cases[i][2], cases[i][3]);
    }
}

HARDWARE_TEST(a_fault_in_the_kernels_part_is_named)
{
    static const char *const cases[][3] = {
        {"\"work\"", "\"wrok\"", "has no kernel 'wrok'"},
        {"work.txt", "gone.txt", "KernelSpecification.KernelFile"},
        {"\"Size\": 256", "\"Size\": \"2**60\"", "Arguments[0].Size"},
        {"\"Size\": 256", "\"Size\": \"2**46\"", "Arguments[0]: the array 'y' needs"},
        {"\"float\"", "\"flaot\"", "Arguments[0].Type"},
        {"\"Vector\"", "\"Scalar\"", "is a pointer, but is declared as f32"},
        {"\"i + 1\"", "\"j + 1\"", "Arguments[1].DataSource: unknown name 'j'"},
        {"Generator", "BinaryRaw", "Arguments[1].DataSource: cannot read"},
        {"0 if KIND", "0 if KINT", "unknown name 'KINT'"},
        {"{\"Conf", "{\"Kernwise\": {\"Version\": 2}, \"Conf", "newer Kernwise"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_problem(context, "[1]", "", "");
        const char *text = read_file("problem.json"), *at = strstr(text, cases[i][0]);
        write_file("problem.json", text_of("%.*s%s%s", (int)(at - text), text, cases[i][1],
                                           at + strlen(cases[i][0])));
        check_contains(check_status(run_kernwise("tune", "problem.json"), 2).errors, "problem.json",
                       cases[i][2]);
    }
}

HARDWARE_TEST(when_nothing_builds_the_compiler_is_quoted)
{
    write_problem(context, "[1]", "y[i] = undeclared;", "");
    const outcome failed =
        check_status(run_kernwise("tune", "problem.json", "--json", "--set", "cache_dir=cache"), 2);
    check_contains(failed.errors, "no configuration of 'work'", "undeclared");
    assert_int_equal(number_at(failed.json, "failures.compile"), 1);
}

HARDWARE_TEST(the_examples_tune)
{
    if (is_on(context, "host"))
        skip();
    const char *path = source_path(is_on(context, "cuda") ? "examples/tuning/convolution.json"
                                                          : "examples/tuning/matmul.json");
    const outcome tuned =
        check_status(run_kernwise("tune", path, "--json", "--fresh", "--evaluations",
                                  is_on_gpu(context) ? "20" : "1"),
                     0);
    const char *cause = NULL;
    json_t *count = NULL;
    json_object_foreach(json_at(tuned.json, "failures"), cause, count)
        check(!json_integer_value(count), "some failed by %s", cause);
}

TEST(the_usual_threshold_follows_the_size_of_the_reference)
{
    const float small[] = {4e-9F, 8e-9F}, near_small[] = {4.0001e-9F, 8e-9F}, zeros[] = {0, 0};
    const float large[] = {3e7F, 1}, near_large[] = {3.000001e7F, 1};
    for (kwi_method method = KWI_BY_SUM; method <= KWI_BY_RELATIVE; method++) {
        const kwi_validation usual = {method, KWI_USUAL_THRESHOLD};
        check_fails(kwi_validate(&usual, KW_F32, zeros, small, 2), KW_ERROR_CHECK, "element 0");
        check_ok(kwi_validate(&usual, KW_F32, near_small, small, 2));
        check_ok(kwi_validate(&usual, KW_F32, near_large, large, 2));
        check_fails(kwi_validate(&usual, KW_I32, (int[]){100001}, (int[]){100000}, 1),
                    KW_ERROR_CHECK, "element 0");
    }
}
