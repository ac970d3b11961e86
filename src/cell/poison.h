/* The bit patterns with which debug=yes marks values. Each lies in the low bytes of a word. */
#ifndef KWI_POISON_H
#define KWI_POISON_H

#include "base/type.h"

uint64_t kwi_bits_at(const char *values, size_t size, size_t index);
void kwi_set_bits(char *values, size_t size, size_t index, uint64_t bits);

/* A harmless value, for what a kernel must not read. */
uint64_t kwi_ordinary_bits(kw_type type);

/* What an output holds before run 0 or 1. */
uint64_t kwi_unwritten_mark(size_t size, int run);

#endif
