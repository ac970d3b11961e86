/* The two checks of a step benchmark's answer. Each fails with KW_ERROR_CHECK. */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H

#include "bench/steps/simulation.h"

/* Compares every field and the array of two simulations that have run the same steps. Gives the
 * mean square of the first field's distance from its first mean, for other tools to compare with.
 */
kw_status answers_compare(const simulation *found, const simulation *expected, double *variance);

/* Runs the recorded step on a small grid, and compares it with plain C. */
kw_status answers_check_small(kw_context *context, workload_kind kind, kw_type type);

#endif
