/* T4, the autotuning community's format for results. Times are in milliseconds. What T4 has no
 * place for stands under "kernwise" in each result. */
#ifndef CLI_T4_H
#define CLI_T4_H

#include <jansson.h>

#include "tools/tools.h"

json_t *t4_result(const kwi_trial *trial, json_t *configuration);

/* The inverse, which borrows the message. False if it is no result of ours. */
bool t4_trial(const json_t *result, kwi_trial *trial);

/* `kernels` is as in journal.h. */
kw_status t4_write(const char *path, const char *device, json_t *kernels);

#endif
