/* A recorded step leaves the bits that its loop leaves. */
#include "support/random_steps.h"

DEVICE_TEST(random_steps_leave_the_bits_of_the_plain_loop)
{
    uint64_t seed = 0, last = 0;
    steer(context, "deterministic=yes specialize=no");
    choose_seeds(is_on_gpu(context) ? 24 : is_on(context, "host") ? 8 : 3, &seed, &last);
    for (; seed <= last; seed++)
        check_random_step(context, seed, is_simulated() ? 8 : 44, false);
}

/* Three ranks run it with the other tests of tests/mpi/program. */
HARDWARE_TEST(random_steps_do_so_on_two_ranks)
{
    const outcome result = run_on_ranks(2, build_path("kernwise-rank-tests"),
                                        "random_steps_leave_the_bits_of_the_plain_loop");
    check_contains(check_status(result, 0).output, "passed");
}
