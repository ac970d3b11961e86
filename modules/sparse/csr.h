/* Scalar matrices of any shape in plain CSR, of which multigrid and wells are built: their patterns
 * on the host, and their values on the device. */
#ifndef KWM_SPARSE_CSR_H
#define KWM_SPARSE_CSR_H

#include "sparse/matrix.h"

typedef struct kwm_csr {
    int32_t rows;
    kw_field *starts, *columns, *values;
    /* The work items that share a row, as powers of two: in a product with a vector, and in making
     * its entries. */
    int lanes, entry_lanes;
} kwm_csr;

/* A matrix as the arguments of a kernel, whose names start with `prefix`. */
#define KWM_CSR(prefix, csr)                                                                       \
    {prefix "starts", (csr).starts}, {prefix "columns", (csr).columns},                            \
    {                                                                                              \
        prefix "values", (csr).values                                                              \
    }

/* Launches a kernel in which 2^`lanes_` work items share each row of the matrix. */
#define KWM_LAUNCH_WIDE(native, csr, lanes_, ...)                                                  \
    KWM_LAUNCH(native, (int64_t)(csr).rows << (lanes_), KWM_CSR("", csr),                          \
               {"lanes", .number = (lanes_)}, __VA_ARGS__)

/* Its values are zeros, unless `csr->values` already is an array. */
kw_status kwm_csr_create(kwm_resources *resources, const kwm_pattern *pattern, kwm_csr *csr);

/* A kernel of kernels/csr.kw. */
kw_status kwm_csr_kernel(kwm_resources *resources, const char *name, kw_native **native);

/* y = b + factor * A x, by the kernel "multiply". `b` may be y, or NULL for zeros. */
kw_status kwm_csr_multiply(kw_native *multiply, const kwm_csr *a, double factor, kw_field *x,
                           kw_field *b, kw_field *y);

/* For the patterns that these calls make. Free them after a failure too. */
void kwm_pattern_free(kwm_pattern *pattern);

/* That of left * right, which has `width` columns. Each row ascends. */
kw_status kwm_pattern_multiply(const kwm_pattern *left, const kwm_pattern *right, int32_t width,
                               kwm_pattern *product);

/* `origins` gets the place in `pattern` of each entry of `transpose`. */
kw_status kwm_pattern_transpose(const kwm_pattern *pattern, int32_t width, kwm_pattern *transpose,
                                int32_t *origins);

#endif
