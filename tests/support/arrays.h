/* npy files, as tests read and write them. */
#ifndef TEST_ARRAYS_H
#define TEST_ARRAYS_H

#include "support/test.h"

/* Its values as doubles. `shape` is what it must have, written as NumPy does: "(2, 3)". */
double *read_npy(const char *path, const char *shape);

/* `header` is the text of the dictionary. */
void write_npy(const char *path, const char *header, const void *bytes, size_t size);

#endif
