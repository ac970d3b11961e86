/* T1 problems for the device under test, in its own language. */
#ifndef TEST_PROBLEMS_H
#define TEST_PROBLEMS_H

#include "support/test.h"

/* Writes problem.json and its kernel `work`, which sets y[i] from x[i] for 256 values of i by
 * `body`. The one parameter is KIND, and `more` is put among the KernelSpecification's members. */
void write_problem(const kw_context *context, const char *kinds, const char *body,
                   const char *more);

/* The result for that KIND in a T4 file. */
json_t *result_of_kind(json_t *t4, int kind);

#endif
