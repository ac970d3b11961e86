/* What the runner and the helpers of tests share. */
#ifndef TEST_RUNNER_H
#define TEST_RUNNER_H

#include "support/test.h"

/* Has `release(pointer)` called when the test ends, the latest first. Returns the pointer. */
void *release_later(void *pointer, void (*release)(void *));
void release_now(void *pointer);
void release_all(void);

/* The ranks that contexts span. */
extern kw_team team_under_test;

/* Notes the checkout, which is the working folder, and the folder of this program. */
void find_folders(void);

#endif
