/* Each example compares its result with a known one, and fails if they differ. */
#include "skeleton/help.h"

HARDWARE_TEST(the_examples_check_their_own_answers)
{
    if (repeats_host(context))
        return;
    static const char *const names[] = {"dot", "mandelbrot", "blur", "nbody", "compact"};
    for (size_t i = 0; i < KWI_COUNT(names); i++)
        check_contains(
            check_status(run_program(build_path(text_of("examples/%s", names[i]))), 0).output,
            "expected");
}
