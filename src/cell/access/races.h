/* Whether one cell of a launch may write a value that another reads or writes. The answer would
 * then depend on which of them comes first. */
#ifndef KWI_RACES_H
#define KWI_RACES_H

#include "cell/kernel.h"

/* For a launch of several cells. Refuses a race that is sure, and says whether one is possible. */
kw_status kwi_judge_races(const kw_kernel *kernel, size_t index, const kwi_footprint *footprint,
                          bool *may_race);

#endif
