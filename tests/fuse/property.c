/* A fused step leaves the bits that its plain loop leaves. */
#include "support/random_steps.h"

/* PoCL runs a GPU's tiles too, once its fields have memory of their own. */
DEVICE_TEST(random_steps_keep_their_bits_at_any_depth_and_shape)
{
    uint64_t seed = 0, last = 0, fused = 0;
    context =
        open_context(is_on(context, "host") ? "deterministic=yes specialize=no"
                                            : "deterministic=yes specialize=no memory_model=copy");
    choose_seeds(is_on_gpu(context) ? 24 : is_on(context, "host") ? 10 : 3, &seed, &last);
    for (; seed <= last; seed++)
        fused += check_random_step(context, seed, is_simulated() ? 10 : 44, true);
    assert_true(fused);
}
