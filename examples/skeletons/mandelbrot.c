/* The Mandelbrot set, from the index alone, by an embedded function. It prints a small picture, and
 * measures the set's area on a finer one that is never stored. */
#include "example.h"
#include "example_mandelbrot_kernels.h"

enum { WIDTH = 78, HEIGHT = 31, FINE = 500 };

static kw_skeleton *make_view(kw_context *context, const char *map, int width, int height)
{
    kw_skeleton *view;
    const kw_skeleton_params params = {.arguments = "float dx, float dy",
                                       .type = "int",
                                       .map = map,
                                       .combine = "a + b",
                                       .source = &mandelbrot_source};
    check(kw_skeleton_create(context, &params, &view));
    check(kw_skeleton_set_shape(view, width, height, 1));
    check(kw_skeleton_set(view, "dx", 2.5 / width));
    check(kw_skeleton_set(view, "dy", 2.5 / height));
    return view;
}

#define STEPS "escape((ix + 0.5) * dx - 2, (iy + 0.5) * dy - 1.25, 1000)"

int main(void)
{
    kw_context *context;
    check(kw_context_create(&context, NULL));

    int steps[WIDTH * HEIGHT], inside;
    kw_field *picture = make_array(context, KW_I32, sizeof steps / sizeof *steps);
    check(kw_skeleton_run(make_view(context, STEPS, WIDTH, HEIGHT), KW_MAP, picture));
    check(kw_field_read(picture, steps));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        printf("%c%s",
               " .:+#"[(steps[i] > 4) + (steps[i] > 8) + (steps[i] > 20) + (steps[i] == 1000)],
               (i + 1) % WIDTH ? "" : "\n");

    check(kw_skeleton_reduce(make_view(context, STEPS " == 1000", FINE, FINE), &inside,
                             sizeof inside));
    kw_context_destroy(context);
    return report("the area", inside * 2.5 * 2.5 / FINE / FINE, 1.5066, 0.01);
}
