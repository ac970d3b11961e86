/* A footprint in words, for `kernwise check` and for the plan of a step. */
#ifndef KWI_FOOTPRINT_DESCRIBE_H
#define KWI_FOOTPRINT_DESCRIBE_H

#include "source/footprint/footprint.h"

/* Appends such as "reads x -1..1, y -1..1; writes its own cell". */
void kwi_footprint_describe(const kwi_footprint *footprint, kwi_text *text);

#endif
