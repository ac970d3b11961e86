#include "systems.h"

#include <string.h>

const shape *shape_at(const kw_context *context, size_t index)
{
    static const shape shapes[] = {
        {3, KW_F64, 0}, {2, KW_F32, 4},   {1, KW_F64, 0}, {4, KW_F32, 0},
        {5, KW_F64, 2}, {6, KW_F64, 0},   {1, KW_F32, 0}, {2, KW_F64, 1},
        {3, KW_F32, 0}, {4, KW_F64, 128}, {5, KW_F32, 0}, {6, KW_F32, 0},
    };
    const size_t count = is_on_gpu(context) ? KWI_COUNT(shapes) : is_on(context, "host") ? 6 : 2;
    return index < count ? &shapes[index] : NULL;
}

double rounding_of(shape of)
{
    return of.type == KW_F32 ? 2e-6 : 4e-15;
}

const char *const shared_sizes[3] = {"vector_size_x=4", "group_size_x=4", "tile_size_x=256"};

void share_builds(kw_context *context)
{
    for (size_t i = 0; i < KWI_COUNT(shared_sizes) && !is_on_gpu(context); i++)
        steer(context, shared_sizes[i]);
}

bool builds_are_slow(const kw_context *context)
{
    return is_on(context, "opencl") && !is_on_gpu(context);
}

void skip_where_builds_are_slow(const kw_context *context)
{
    if (builds_are_slow(context))
        skip();
}

static void draw_row(kwi_random *random, kwi_block_matrix *a, int row, int reach)
{
    const int n = a->block, wanted = 1 + (int)kwi_random_below(random, row % 17 ? 6 : 14);
    int32_t at = a->row_starts[row];
    for (int column = row - reach - 1;;) {
        const int gap = 1 + (int)kwi_random_below(random, (uint64_t)(4 * reach / wanted));
        column = column < row ? KWI_MIN(column + gap, row) : column + gap;
        if (column > row + reach || column >= a->rows)
            break;
        if (column < 0)
            continue;
        double *block = a->values + (size_t)at * n * n;
        for (int e = 0; e < n * n; e++)
            block[e] = (float)((kwi_random_real(random) - 0.5) / n);
        for (int i = 0; i < n && column == row; i++)
            block[i * n + (i + row) % n] = 2 + wanted / 4.0;
        a->columns[at++] = column;
    }
    a->row_starts[row + 1] = at;
}

static kwi_block_matrix allocate(int64_t rows, int block, size_t blocks)
{
    return (kwi_block_matrix){rows, block, temporary((size_t)rows + 1, sizeof(int32_t)),
                              temporary(blocks, sizeof(int32_t)),
                              temporary(blocks * (size_t)block * (size_t)block, sizeof(double))};
}

kwi_block_matrix draw_matrix(uint64_t seed, int rows, int block, int reach)
{
    kwi_random random = {seed};
    kwi_block_matrix a = allocate(rows, block, 16 * (size_t)rows + 2 * (size_t)reach);
    for (int row = 0; row < rows; row++)
        draw_row(&random, &a, row, reach);
    return a;
}

kwi_block_matrix model_reservoir(int side)
{
    kwi_block_matrix made;
    check_ok(reservoir_make(side, &made));
    const size_t blocks = (size_t)made.row_starts[made.rows];
    const kwi_block_matrix a = allocate(made.rows, made.block, blocks);
    memcpy(a.row_starts, made.row_starts, ((size_t)a.rows + 1) * sizeof(int32_t));
    memcpy(a.columns, made.columns, blocks * sizeof(int32_t));
    memcpy(a.values, made.values, sparse_value_count(&a) * sizeof(double));
    kwi_block_matrix_free(&made);
    return a;
}

kwi_block_matrix poisson_matrix(int side, bool is_held)
{
    const int rows = side * side * side, strides[] = {1, side, side * side};
    const kwi_block_matrix a = allocate(rows, 1, 7 * (size_t)rows);
    for (int row = 0, at = 0; row < rows; a.row_starts[++row] = at) {
        double *diagonal = &a.values[at];
        a.columns[at++] = row;
        for (int face = 0; face < 6; face++) {
            const int stride = face % 2 ? strides[face / 2] : -strides[face / 2];
            if (row / strides[face / 2] % side == (face % 2 ? side - 1 : 0))
                continue;
            a.columns[at] = row + stride;
            *diagonal -= a.values[at++] = -1;
        }
        *diagonal *= is_held && row % (rows - 1) == 0 ? 2 : 1;
    }
    return a;
}

double *block_at(const kwi_block_matrix *a, double *values, int64_t row, int64_t column)
{
    for (int64_t at = a->row_starts[row]; at < a->row_starts[row + 1]; at++)
        if (a->columns[at] == column)
            return values + at * a->block * a->block;
    return NULL;
}

double *draw_vector(uint64_t seed, const kwi_block_matrix *a)
{
    double *values = temporary(sparse_unknowns(a), sizeof *values);
    sparse_draw(seed, values, sparse_unknowns(a));
    return values;
}

kw_matrix *make_matrix(kw_context *context, const kwi_block_matrix *a, shape of)
{
    kw_matrix *matrix = NULL;
    share_builds(context);
    check_ok(sparse_create_matrix(context, a, of.type, of.slice, &matrix));
    check_ok(sparse_set_values(matrix, a->values));
    return matrix;
}

kw_field *make_vector(kw_matrix *matrix, const double *values)
{
    kw_field *vector = NULL;
    check_ok(kw_matrix_create_vector(matrix, &vector));
    if (values)
        check_ok(sparse_write(vector, values));
    return vector;
}

kw_preconditioner *make_factored(kw_matrix *matrix, kw_preconditioner_params params)
{
    kw_preconditioner *made = NULL;
    check_ok(kw_preconditioner_create(matrix, &params, &made));
    check_ok(kw_preconditioner_factor(made));
    return made;
}
