/* Matrix Market as it is found, and as it goes wrong. */
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "systems.h"

#define GENERAL "%%MatrixMarket matrix coordinate real general\n"
#define SYMMETRIC "%%MatrixMarket matrix coordinate real symmetric\n"

/* Gives the block size. */
static int check_file(const char *path, int block, const double *dense, int size)
{
    kwi_block_matrix a;
    check_ok(kwi_market_read_matrix(path, block, KW_MAX_BLOCK, &a));
    assert_int_equal(sparse_unknowns(&a), size);
    block = a.block;
    for (int i = 0; i < size * size; i++) {
        const int row = i / size, column = i % size;
        const double *found = block_at(&a, a.values, row / block, column / block);
        check_near(found ? found[row % block * block + column % block] : 0, dense[i], 0);
    }
    kwi_block_matrix_free(&a);
    return block;
}

static void check_reads(const char *text, const double dense[4])
{
    write_file("a matrix.mtx", text);
    for (int block = 0; block <= 2; block += 2)
        check_file("a matrix.mtx", block, dense, 2);
}

TEST(every_spelling_of_a_matrix_reads_the_same)
{
    static const char *const spellings[] = {
        GENERAL "2 2 3\n1 1 1.5\n2 1 -200\n2 2 1e-100\n",
        GENERAL "2 2 6\n2 2 1e-100\n1 1 1\n1 2 0\n2 1 -150\n1 1 .5\n2 1 -50.",
        "\xEF\xBB\xBF%%MATRIXMARKET MATRIX Coordinate REAL General\r\n% caf\xC3\xA9\r\n\r\n"
        " 2\t2  3 \r\n1 1 +1.5E0\r\n% between\r\n2 1 -2E+02 % after\r\n2 2 1E-100\r\n\r\n",
        "%MatrixMarket matrix coordinate double general\r2 2 3\r1 1 15d-1\r2 1 -0.2D+03\r"
        "2 2 1.0-100\r",
        "%%MatrixMarket matrix array real general\n2 2\n1.5\n-200\n0\n1e-100\n",
    };
    for (size_t i = 0; i < KWI_COUNT(spellings); i++)
        check_reads(spellings[i], (double[]){1.5, 0, -200, 1e-100});
}

TEST(vectors_and_unsigned_integers_are_read)
{
    static const char *const vectors[] = {
        "%%MatrixMarket vector array real general\n3\n5\n0\n4\n",
        "%%MatrixMarket vector coordinate real general\n3 2\n3 4\n1 5\n",
        "%%MatrixMarket vector coordinate unsigned-integer general\n3 1 2\n3 1 4\n1 1 5\n"};
    for (size_t i = 0; i < KWI_COUNT(vectors); i++) {
        double values[3];
        write_file("b.mtx", vectors[i]);
        check_ok(kwi_market_read_vector("b.mtx", 3, values));
        assert_true(values[0] == 5 && values[1] == 0 && values[2] == 4);
    }
}

TEST(symmetric_integer_and_pattern_files_are_filled_in)
{
    check_reads(SYMMETRIC "2 2 2\n1 1 4\n2 1 3\n", (double[]){4, 3, 3, 0});
    check_reads(SYMMETRIC "2 2 2\n1 1 4\n1 2 3\n", (double[]){4, 3, 3, 0});
    check_reads("%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n2 1 3\n",
                (double[]){0, -3, 3, 0});
    check_reads("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n",
                (double[]){0, 1, 1, 1});
    check_reads("%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n",
                (double[]){1, 2, 2, 3});
    write_file("a.mtx", "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n2\n3\n");
    check_file("a.mtx", 0, (double[]){0, -1, -2, 1, 0, -3, 2, 3, 0}, 3);
}

TEST(the_istl_comment_gives_the_block_unless_the_caller_does)
{
    const double dense[] = {1, 0, 0, 2};
    write_file("a.mtx", GENERAL "% ISTL_STRUCT blocked 2 2\n2 2 2\n1 1 1\n2 2 2\n");
    assert_int_equal(check_file("a.mtx", 0, dense, 2), 2);
    assert_int_equal(check_file("a.mtx", 1, dense, 2), 1);
}

TEST(an_explicit_zero_stays_in_the_pattern)
{
    kwi_block_matrix a;
    write_file("a.mtx", GENERAL "2 2 3\n1 1 1\n1 2 0\n2 2 2\n");
    check_ok(kwi_market_read_matrix("a.mtx", 1, 1, &a));
    assert_true(block_at(&a, a.values, 0, 1) && !block_at(&a, a.values, 1, 0));
    kwi_block_matrix_free(&a);
}

static kw_status read_and_free(const char *path, int block)
{
    KWI_SCOPED(kwi_block_matrix_free) kwi_block_matrix a = {0};
    return kwi_market_read_matrix(path, block, KW_MAX_BLOCK, &a);
}

TEST(gzip_is_read_and_its_damage_is_named)
{
    gzFile file = gzopen("a.mtx.gz", "wb");
    gzputs(file, GENERAL "2 2 2\n1 1 1\n2 2 2\n");
    gzclose(file);
    check_file("a.mtx.gz", 0, (double[]){1, 0, 0, 2}, 2);
    assert_int_equal(truncate("a.mtx.gz", 60), 0);
    check_fails(read_and_free("a.mtx.gz", 0), KW_ERROR_INPUT, "a.mtx.gz:", "gzip");
}

TEST(a_wrong_file_names_its_line_and_its_fault)
{
    static const struct {
        const char *text, *place, *fault;
        int block;
    } cases[] = {
        {"", ":1:", "not Matrix Market"},
        {"2 2 1\n1 1 1\n", ":1:", "not Matrix Market"},
        {"%%MatrixMarket matrix coordinate complex general\n", ":1:", "'complex'"},
        {GENERAL "% only this\n", ":2:", "ends before"},
        {GENERAL "2 2\n", ":2:", "rows, columns and entries"},
        {GENERAL "2 2 3\n1 1 1\n2 2 1\n", ":4:", "after 2 of the 3 entries"},
        {GENERAL "2 2 2\n1 1 1\n2 2", ":4:", "2 words"},
        {GENERAL "2 2 1\n1 1 1\n2 2 1\n", ":4:", "more entries"},
        {GENERAL "2 2 1\n\n3 1 1\n", ":4:", "row index must be a whole number from 1 to 2"},
        {GENERAL "2 2 1\n1 0 1\n", ":3:", "column index"},
        {GENERAL "2 2 1\n1.5 1 1\n", ":3:", "'1.5'"},
        {GENERAL "2 2 1\n1 1 1,5\n", ":3:", "decimal point"},
        {GENERAL "2 2 1\n1 1 1-2\n", ":3:", "not a number"},
        {GENERAL "2 2 1\n1 1 NaN\n", ":3:", "NaN"},
        {GENERAL "2 2 1\n1 1 1e999\n", ":3:", "infinite"},
        {GENERAL "2 3 1\n1 1 1\n", ":2:", "square"},
        {GENERAL "%\n4 4 1\n1 1 1\n", ":3:", "3 does not divide the 4 rows", 3},
        {GENERAL "% ISTL_STRUCT blocked 3 3\n4 4 1\n1 1 1\n", ":3:", "does not divide"},
        {GENERAL "% ISTL_STRUCT blocked 8 8\n8 8 1\n1 1 1\n", ":2:", "at most 6"},
        {SYMMETRIC "2 2 2\n2 1 1\n1 2 1\n", ":4:", "one triangle"},
        {GENERAL "99999999999999999999 2 1\n", ":2:", "number of rows"},
        {GENERAL "2 2 4000000000\n", ":2:", "number of entries"},
        {GENERAL "1000000000 1000000000 1\n1 1 1\n", ":2:", "cannot fill"},
        {GENERAL "1000000000 1000000000 1000000000\n1 1 1\n", ":3:", "truncated"},
        {"%%MatrixMarket matrix array real general\n900000 900000\n", ":2:", "limit"},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_file("a.mtx", cases[i].text);
        check_fails(read_and_free("a.mtx", cases[i].block), KW_ERROR_INPUT,
                    text_of("a.mtx%s", cases[i].place), cases[i].fault);
    }
    write_file("a.mtx", text_of("%s%%%70000s\n", GENERAL, ""));
    check_fails(read_and_free("a.mtx", 0), KW_ERROR_INPUT, "a.mtx:2:", "longer");
    check_fails(read_and_free(command_path(), 0), KW_ERROR_INPUT, "binary");
    check_fails(read_and_free("absent.mtx", 0), KW_ERROR_INPUT, "cannot read absent.mtx");
    check_fails(read_and_free(".", 0), KW_ERROR_INPUT, "directory");
}

TEST(a_vector_is_read_back_exactly_and_may_be_sparse_or_a_row)
{
    const double values[] = {0.1, -1.0 / 3, 5e-324, 1.7976931348623157e308};
    double back[4];
    check_ok(kwi_market_write_vector("x.mtx", values, 4, 2));
    check_ok(kwi_market_read_vector("x.mtx", 4, back));
    assert_memory_equal(back, values, sizeof values);
    check_fails(kwi_market_read_vector("x.mtx", 3, back), KW_ERROR_INPUT, "x.mtx:3:", "3 by 1");
    write_file("b.mtx", GENERAL "1 4 2\n1 3 2\n1 3 5\n");
    check_ok(kwi_market_read_vector("b.mtx", 4, back));
    assert_memory_equal(back, ((double[]){0, 0, 7, 0}), sizeof back);
}
