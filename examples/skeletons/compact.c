/* Stream compaction by scan, here of the primes. A scan numbers the elements that are kept, and a
 * map over the shorter output looks each number up. */
#include "example.h"

enum { LENGTH = 1000000 };

static const char is_prime[] = "for (int d = 2; d * d <= x; d++)\n"
                               "    if (x % d == 0)\n"
                               "        return 0;\n"
                               "return x > 1;";

/* The first element whose count passes i. */
static const char look_up[] = "int low = 0, high = n - 1;\n"
                              "while (low < high) {\n"
                              "    const int middle = low + (high - low) / 2;\n"
                              "    if (counts[middle] > i) high = middle; else low = middle + 1;\n"
                              "}\n"
                              "return values[low];";

static int last_of(kw_field *array)
{
    int value;
    const kw_box box = {.first = {kw_field_describe(array)->cells - 1}, .count = {1}};
    check(kw_field_read_box(array, 0, &box, &value));
    return value;
}

int main(void)
{
    kw_context *context;
    kw_skeleton *count, *gather;
    check(kw_context_create(&context, NULL));
    kw_field *values = generate(make_array(context, KW_I32, LENGTH), "i");
    kw_field *counts = make_array(context, KW_I32, LENGTH);

    check(kw_skeleton_create(
        context, &(kw_skeleton_params){"int x", .map = is_prime, .combine = "a + b"}, &count));
    check(kw_skeleton_bind(count, "x", values));
    check(kw_skeleton_run(count, KW_SCAN, counts));

    kw_field *kept = make_array(context, KW_I32, last_of(counts));
    check(kw_skeleton_create(
        context, &(kw_skeleton_params){"int *values, int *counts, int n", .map = look_up},
        &gather));
    check(kw_skeleton_bind(gather, "values", values));
    check(kw_skeleton_bind(gather, "counts", counts));
    check(kw_skeleton_set(gather, "n", LENGTH));
    check(kw_skeleton_run(gather, KW_MAP, kept));

    const int failed = report("primes below a million", last_of(counts), 78498, 0) |
                       report("the last of them", last_of(kept), 999983, 0);
    kw_context_destroy(context);
    return failed;
}
