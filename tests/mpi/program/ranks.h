/* Tests that every rank of an MPI job runs, with a context that spans them all. */
#ifndef TEST_RANKS_H
#define TEST_RANKS_H

#include "support/test.h"

/* Its context has deterministic=yes and specialize=no. So do those of open_context, which span all
 * ranks too. */
#define RANK_TEST(name) DECLARE_TEST(name, TEST_ON_DEVICE)

/* Steps through the ways to lay the ranks out along so many axes. Start from zeros. */
bool next_split(const kw_context *context, int axes, int split[3]);

#endif
