/* Recorded steps on grids that ranks share. */
#include "mpi/program/ranks.h"
#include "support/random_steps.h"

RANK_TEST(random_steps_leave_the_bits_of_the_plain_loop)
{
    uint64_t seed = 0, last = 0;
    choose_seeds(3, &seed, &last);
    for (; seed <= last; seed++)
        check_random_step(context, seed, 44, false);
}

RANK_TEST(fused_random_steps_leave_the_bits_of_the_plain_loop)
{
    uint64_t seed = 0, last = 0, fused = 0;
    choose_seeds(4, &seed, &last);
    for (; seed <= last; seed++)
        fused += check_random_step(context, seed, 24, true);
    assert_true(fused);
}
