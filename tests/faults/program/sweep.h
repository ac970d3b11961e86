/* Running a scenario again and again, each time with another of its allocations refused. */
#ifndef TEST_SWEEP_H
#define TEST_SWEEP_H

#include "support/test.h"

/* A scenario makes its calls through this. One may fail for want of memory, and must then succeed
 * when it is made again. */
#define MUST(call) (is_excused(call, #call, __FILE__, __LINE__) ? check_ok(call) : (void)0)
bool is_excused(kw_status status, const char *call, const char *file, int line);

/* `run` gets a new context with these settings, and checks its own answers. It must not use the
 * helpers that allocate. `after`, which may, is called after each run unless it is NULL.
 *
 * Of the allocations that come by the same last few calls, only the first is refused, and under the
 * sanitizer only a share of those. KERNWISE_TEST_EVERY_ALLOCATION=1 takes all, in some minutes. */
void sweep(const char *const *settings, void (*run)(kw_context *), void (*after)(void));
#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What the process holds besides memory. */
typedef struct holdings {
    size_t descriptors, threads, libraries;
} holdings;

holdings count_holdings(void);
void check_same_holdings(holdings before);

#endif
