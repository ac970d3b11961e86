/* STL files: surfaces as lists of triangles. */
#ifndef KERNWISE_STL_H
#define KERNWISE_STL_H

#include "status.h"

/* Reads a binary or an ASCII file of at most 4 GiB. Each triangle is nine numbers: x, y and z of
 * each corner. The caller frees them with free(). */
KW_API kw_status kw_stl_read(const char *path, double **triangles, size_t *count);

#endif
