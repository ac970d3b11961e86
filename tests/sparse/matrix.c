/* Products against a serial loop, and patterns that are refused. */
#include "systems.h"

static void check_products(kw_context *context, const kwi_block_matrix *a, shape of)
{
    const size_t count = sparse_unknowns(a);
    double *x = draw_vector(1, a), *b = draw_vector(2, a), *expected = draw_vector(3, a);
    kw_matrix *matrix = make_matrix(context, a, of);
    kw_field *in = make_vector(matrix, x), *out = make_vector(matrix, expected);
    serial_multiply(a, x, expected);
    check_ok(kw_matrix_multiply(matrix, in, out));
    check_close(read_values(out), expected, count, rounding_of(of));
    for (size_t i = 0; i < count; i++)
        expected[i] = b[i] - expected[i];
    check_ok(kw_matrix_residual(matrix, in, make_vector(matrix, b), out));
    check_close(read_values(out), expected, count, rounding_of(of));
}

DEVICE_TEST(products_and_residuals_match_a_serial_loop)
{
    const shape *of = NULL;
    for (size_t i = 0; (of = shape_at(context, i)); i++)
        for (int rows = 1; rows < (is_simulated() ? 100 : 4000); rows = 15 * rows + 2) {
            const kwi_block_matrix a = draw_matrix(i, rows, of->block, 40);
            check_products(context, &a, *of);
        }
}

DEVICE_TEST(rows_may_be_empty_and_columns_in_any_order)
{
    kwi_block_matrix a = {4, 3, (int32_t[]){0, 3, 3, 5, 5}, (int32_t[]){3, 0, 2, 1, 0}};
    sparse_draw(1, a.values = temporary(45, sizeof(double)), 45);
    check_products(context, &a, usual_shape);
    a.row_starts = (int32_t[5]){0};
    check_products(context, &a, usual_shape);
}

static kw_status create(kw_context *context, kw_matrix_params params)
{
    kw_matrix *matrix = NULL;
    return kw_matrix_create(context, &params, &matrix);
}

DEVICE_TEST(a_wrong_pattern_is_refused_with_its_row)
{
    const int32_t starts[] = {0, 1, 3}, columns[] = {0, 1, 0};
#define REFUSES(message, ...)                                                                      \
    check_fails(create(context, (kw_matrix_params){__VA_ARGS__}), KW_ERROR_INPUT, message)
    REFUSES("row 1 has the column 2, outside", KW_F64, 3, 2, starts, (int32_t[]){0, 2, 0});
    REFUSES("row 0 has the column -1", KW_F64, 3, 2, starts, (int32_t[]){-1, 1, 0});
    REFUSES("row 1 has the column 1 twice", KW_F64, 3, 2, starts, (int32_t[]){0, 1, 1});
    REFUSES("from 0", KW_F64, 3, 2, (int32_t[]){1, 2, 3}, columns);
    REFUSES("falls after block row 1", KW_F64, 3, 2, (int32_t[]){0, 3, 2}, columns);
    REFUSES("from 1 to 6", KW_F64, 7, 2, starts, columns);
    REFUSES("f32 or f64", KW_I32, 3, 2, starts, columns);
    REFUSES("block rows, not 0", KW_F64, 3, 0, starts, columns);
    REFUSES("block rows", KW_F64, 3, INT64_C(1) << 40, starts, columns);
    REFUSES("power of two", KW_F64, 3, 2, starts, columns, 24);
    REFUSES("columns", KW_F64, 3, 2, starts, NULL);
    REFUSES("start the struct from zeros", KW_F64, 3, 2, starts, columns, .reserved = {1});
}

DEVICE_TEST(a_vector_that_does_not_fit_is_refused)
{
    const kwi_block_matrix a = draw_matrix(1, 5, 3, 2);
    kw_matrix *matrix = make_matrix(context, &a, usual_shape);
    kw_field *x = make_vector(matrix, NULL);
    check_fails(kw_matrix_multiply(matrix, x, make_array(context, KW_F64, 14, NULL)),
                KW_ERROR_INPUT, "'y'", "15 values of f64");
    check_fails(kw_matrix_multiply(matrix, make_array(context, KW_F32, 15, NULL), x),
                KW_ERROR_INPUT, "'x'");
    check_fails(kw_matrix_residual(matrix, x, NULL, x), KW_ERROR_INPUT, "'b'");
    check_fails(kw_matrix_multiply(matrix, x, x), KW_ERROR_INPUT, "overwrite");
}
