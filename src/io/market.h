/* Matrix Market files, plain or gzipped, with the block comment of DUNE's ISTL. */
#ifndef KWI_MARKET_H
#define KWI_MARKET_H

#include "base/error.h"

enum { KWI_MARKET_MAX_SIZE = 1 << 30, KWI_MARKET_MAX_LINE = 1 << 16 };

typedef struct kwi_market_entry {
    int32_t row, column; /* from 0 */
    double value;
} kwi_market_entry;

/* A file's entries in its own order, duplicates among them, and those that symmetry implies. */
typedef struct kwi_market {
    const char *path; /* borrowed */
    int64_t rows, columns;
    int64_t block[2];              /* rows and columns of a block by the ISTL comment, or 0 */
    int64_t size_line, block_line; /* where the file says so */
    kwi_market_entry *entries;
    size_t count;
} kwi_market;

/* Memory grows with what the file holds, never with what it claims. Free it after a failure too. */
kw_status kwi_market_read(const char *path, kwi_market *market);
void kwi_market_free(kwi_market *market);

/* A square matrix in block CSR form, with ascending columns and row-major blocks. */
typedef struct kwi_block_matrix {
    int64_t rows; /* of blocks */
    int block;
    int32_t *row_starts, *columns;
    double *values;
} kwi_block_matrix;

/* Duplicates add up, and explicit zeros stay in the pattern. A `block` of 0 takes the file's, or
 * else 1. Free the matrix after a failure too. */
kw_status kwi_market_read_matrix(const char *path, int block, int most_block,
                                 kwi_block_matrix *matrix);
void kwi_block_matrix_free(kwi_block_matrix *matrix);

/* Fills `values` from a file of one column, or one row, of that length. */
kw_status kwi_market_read_vector(const char *path, int64_t length, double *values);

kw_status kwi_market_write_vector(const char *path, const double *values, int64_t length,
                                  int block);

#endif
