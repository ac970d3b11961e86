/* A search as one HTML page, with no script and nothing to fetch. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <jansson.h>

#include "base/error.h"

/* `kernels` is as in journal.h, and `checking` a sentence on how candidates were checked. */
kw_status report_write(const char *path, const char *device, const char *checking, json_t *kernels);

#endif
