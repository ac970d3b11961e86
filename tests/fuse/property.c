/* A fused step leaves the bits that its plain loop leaves. */
#include <stdlib.h>

#include "support/random_steps.h"

/* PoCL takes half a minute to build some passes, so on a CPU it is Oclgrind that runs a GPU's
 * tiles. */
DEVICE_TEST(random_steps_keep_their_bits_at_any_depth_and_shape)
{
    uint64_t seed = 0, last = 0, fused = 0;
    if (is_on(context, "opencl") && !is_on_gpu(context) && !is_simulated() &&
        !getenv("KERNWISE_TEST_SEEDS"))
        skip();
    context = open_context("deterministic=yes specialize=no");
    choose_seeds(is_on_gpu(context) ? 12 : is_on(context, "host") ? 8 : 2, &seed, &last);
    for (; seed <= last; seed++)
        fused += check_random_step(context, seed, is_simulated() ? 10 : 44, true);
    assert_true(fused);
}
