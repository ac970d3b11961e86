/* An allocator that fails on cue. It serves the whole process: the C library and jansson too. */
#ifndef TEST_ALLOCATOR_H
#define TEST_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Counts from 0 again, and refuses allocations `first` to `last`. */
void allocator_refuse(size_t first, size_t last);

/* Counts from 0 again, and notes which allocations are the first to come by their last three calls.
 */
void allocator_survey(void);
bool allocator_was_new_path(size_t index);

/* Ends either. Returns how many allocations it has counted. */
size_t allocator_relent(void);

/* Since the last call of this. */
size_t allocator_take_refusals(void);

#endif
