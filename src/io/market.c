/* Matrix Market entries as a block matrix or a vector, and a vector as a file. */
#include "io/market.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"

/* More empty rows than this are a wrong header, which must not decide how much is allocated. */
enum { MOST_EMPTY_ROWS = 1 << 16 };

#define refuse_at(market, line, format, ...)                                                       \
    kwi_fail(KW_ERROR_INPUT, "%s:%" PRId64 ": " format, (market)->path, (market)->line, __VA_ARGS__)

static kw_status check_shape(const kwi_market *market, int most_block, int *block)
{
    if (market->rows != market->columns)
        return refuse_at(market, size_line,
                         "the matrix is %" PRId64 " by %" PRId64 ", but it must be square",
                         market->rows, market->columns);
    if (market->rows > (int64_t)market->count + MOST_EMPTY_ROWS)
        return refuse_at(market, size_line,
                         "%zu entries cannot fill %" PRId64 " rows: is the size right?",
                         market->count, market->rows);
    if (!*block && (market->block[0] != market->block[1] || market->block[0] > most_block))
        return refuse_at(market, block_line,
                         "blocks must be square and at most %d wide, not %" PRId64 " by %" PRId64
                         ": choose another block size",
                         most_block, market->block[0], market->block[1]);
    *block = *block ? *block : (int)KWI_MAX(market->block[0], 1);
    if (market->rows % *block)
        return refuse_at(market, size_line,
                         "the block size %d does not divide the %" PRId64
                         " rows: choose one that does",
                         *block, market->rows);
    return KW_OK;
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* Lists the block column of each entry, row by row, with row_starts at the end of each row. */
static void group_by_row(const kwi_market *market, kwi_block_matrix *matrix)
{
    const kwi_market_entry *entries = market->entries;
    for (size_t i = 0; i < market->count; i++)
        matrix->row_starts[entries[i].row / matrix->block + 1]++;
    for (int64_t row = 0; row < matrix->rows; row++)
        matrix->row_starts[row + 1] += matrix->row_starts[row];
    for (size_t i = 0; i < market->count; i++)
        matrix->columns[matrix->row_starts[entries[i].row / matrix->block]++] =
            entries[i].column / matrix->block;
}

static void drop_repeats(kwi_block_matrix *matrix)
{
    int32_t *columns = matrix->columns, next = 0, kept = 0;
    for (int64_t row = 0; row < matrix->rows; row++) {
        const int32_t end = matrix->row_starts[row];
        qsort(columns + next, (size_t)(end - next), sizeof *columns, compare_indices);
        for (matrix->row_starts[row] = kept; next < end; next++)
            if (kept == matrix->row_starts[row] || columns[kept - 1] != columns[next])
                columns[kept++] = columns[next];
    }
    matrix->row_starts[matrix->rows] = kept;
}

static void add_value(kwi_block_matrix *matrix, const kwi_market_entry *entry)
{
    const int block = matrix->block;
    const int32_t *starts = &matrix->row_starts[entry->row / block], column = entry->column / block;
    const int32_t *found = bsearch(&column, matrix->columns + starts[0],
                                   (size_t)(starts[1] - starts[0]), sizeof column, compare_indices);
    matrix->values[((found - matrix->columns) * block + entry->row % block) * block +
                   entry->column % block] += entry->value;
}

kw_status kwi_market_read_matrix(const char *path, int block, int most_block,
                                 kwi_block_matrix *matrix)
{
    KWI_SCOPED(kwi_market_free) kwi_market market = {0};
    *matrix = (kwi_block_matrix){0};
    KWI_TRY(kwi_market_read(path, &market));
    KWI_TRY(check_shape(&market, most_block, &block));
    *matrix = (kwi_block_matrix){market.rows / block, block};
    matrix->row_starts = calloc((size_t)matrix->rows + 1, sizeof *matrix->row_starts);
    matrix->columns = calloc(market.count + 1, sizeof *matrix->columns);
    if (!matrix->row_starts || !matrix->columns || market.count > INT32_MAX)
        return kwi_out_of_memory();
    group_by_row(&market, matrix);
    drop_repeats(matrix);
    const size_t blocks = (size_t)matrix->row_starts[matrix->rows];
    if (!(matrix->values = calloc(blocks * (size_t)(block * block) + 1, sizeof *matrix->values)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < market.count; i++)
        add_value(matrix, &market.entries[i]);
    return KW_OK;
}

void kwi_block_matrix_free(kwi_block_matrix *matrix)
{
    free(matrix->row_starts);
    free(matrix->columns);
    free(matrix->values);
    *matrix = (kwi_block_matrix){0};
}

kw_status kwi_market_read_vector(const char *path, int64_t length, double *values)
{
    KWI_SCOPED(kwi_market_free) kwi_market market = {0};
    KWI_TRY(kwi_market_read(path, &market));
    if (KWI_MIN(market.rows, market.columns) != 1 || market.rows * market.columns != length)
        return refuse_at(&market, size_line,
                         "this is %" PRId64 " by %" PRId64
                         ", but the matrix needs a vector of %" PRId64 " by 1",
                         market.rows, market.columns, length);
    memset(values, 0, (size_t)length * sizeof *values);
    for (size_t i = 0; i < market.count; i++)
        values[market.entries[i].row + market.entries[i].column] += market.entries[i].value;
    return KW_OK;
}

kw_status kwi_market_write_vector(const char *path, const double *values, int64_t length, int block)
{
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    fputs("%%MatrixMarket matrix array real general\n", output.stream);
    if (block > 1)
        fprintf(output.stream, "%% ISTL_STRUCT blocked %d 1\n", block);
    fprintf(output.stream, "%" PRId64 " 1\n", length);
    for (int64_t i = 0; i < length; i++)
        fprintf(output.stream, "%s\n", kwi_real_label(values[i]).text);
    return kwi_output_commit(&output);
}
