/* The checks of checks.h on the host's own memory, which spares a CPU device their builds. */
#ifndef KWI_HOST_CHECKS_H
#define KWI_HOST_CHECKS_H

#include "base/type.h"
#include "launch/service_params.h"

/* `is_parallel` is false where idle OpenMP threads would get in the way of a driver's. */
typedef struct kwi_values {
    void *data;
    size_t count;
    kw_type type;
    bool is_parallel;
} kwi_values;

uint64_t kwi_values_checksum(kwi_values values);
bool kwi_values_are_zero(kwi_values values);
void kwi_values_seed(kwi_values values, uint64_t salt);
void kwi_values_poison(kwi_values values, const kw_check_params *cells, const void *list);
double kwi_values_compare(kwi_values values, const void *reference);

#endif
