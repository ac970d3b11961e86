/* Draws a time loop, runs it both as plain calls and as a recorded step, and compares all bits. */
#ifndef TEST_RANDOM_STEPS_H
#define TEST_RANDOM_STEPS_H

#include "support/test.h"

/* The context must have deterministic=yes. `most_cells` bounds the grid along each axis. With
 * `fuses`, a depth and a shape are drawn too, and it returns false if the loop cannot have them. */
bool check_random_step(kw_context *context, uint64_t seed, int64_t most_cells, bool fuses);

/* From 1 to `usual`, or the range "FIRST-LAST" in KERNWISE_TEST_SEEDS. */
void choose_seeds(uint64_t usual, uint64_t *first, uint64_t *last);

#endif
