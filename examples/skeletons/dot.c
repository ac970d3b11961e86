/* A dot product is a MapReduce. The sum of 1 / n^2 tends to pi^2 / 6. */
#include "example.h"

int main(void)
{
    kw_context *context;
    check(kw_context_create(&context, NULL));
    kw_field *x = generate(make_array(context, KW_F32, 1 << 22), "1.0 / (i + 1)");

    kw_skeleton *dot;
    float result;
    const kw_skeleton_params params = {
        .arguments = "float x, float y", .map = "x * y", .combine = "a + b"};
    check(kw_skeleton_create(context, &params, &dot));
    check(kw_skeleton_bind(dot, "x", x));
    check(kw_skeleton_bind(dot, "y", x));
    check(kw_skeleton_reduce(dot, &result, sizeof result));

    kw_context_destroy(context);
    return report("the dot product", result, M_PI * M_PI / 6, 2e-6);
}
