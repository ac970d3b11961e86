/* From the lines of a Matrix Market file to its entries. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/list.h"
#include "base/number.h"
#include "base/text.h"
#include "io/market.h"

enum { MOST_WORDS = 6, LONGEST_NUMBER = 400 };

typedef struct reader {
    kwi_market *market;
    gzFile file;
    char *text;
    int64_t line;
    char *words[MOST_WORDS];
    int word_count; /* of the line, which may be more than are kept; 0 at the end of the file */
    bool is_vector; /* its lines leave out the column */
    bool is_array, is_pattern;
    int mirror;     /* the factor of an entry's image across the diagonal, or 0 */
    int side;       /* of the diagonal on which a symmetric file's entries lie, once known */
    int64_t listed; /* entries that the file promises */
} reader;

static void close_reader(reader *in)
{
    if (in->file)
        gzclose(in->file);
    free(in->text);
}

#define refuse(...) kwi_fail(KW_ERROR_INPUT, __VA_ARGS__)

static kw_status check_stream(const reader *in)
{
    int code = Z_OK;
    gzerror(in->file, &code);
    if (code == Z_ERRNO)
        return refuse("cannot be read: %s", strerror(errno));
    return code ? refuse("the gzip data is damaged or cut short: fetch the file again") : KW_OK;
}

/* A line ends at LF, CRLF or CR. */
static kw_status read_line(reader *in, bool *has_line)
{
    size_t length = 0;
    int byte = gzgetc(in->file);
    *has_line = byte >= 0;
    in->line += *has_line || !in->line;
    for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = gzgetc(in->file)) {
        if (!byte)
            return refuse("holds NUL bytes, so it is binary or UTF-16: save it as UTF-8 text");
        if (length == KWI_MARKET_MAX_LINE)
            return refuse("the line is longer than the limit of %d bytes", KWI_MARKET_MAX_LINE);
        in->text[length++] = (char)byte;
    }
    in->text[length] = '\0';
    if (byte == '\r' && (byte = gzgetc(in->file)) >= 0 && byte != '\n')
        gzungetc(byte, in->file);
    return byte < 0 ? check_stream(in) : KW_OK;
}

/* Splits the next line that is not blank. A comment is the word "%", then its own words. */
static kw_status read_words(reader *in)
{
    static const char blanks[] = " \t\f\v";
    static char comment[] = "%";
    in->word_count = 0;
    for (bool has_line = true; has_line && !in->word_count;) {
        KWI_TRY(read_line(in, &has_line));
        char *start = (char *)kwi_skip_mark(in->text), *rest = NULL;
        start += strspn(start, blanks);
        if (*start == '%')
            in->words[in->word_count++] = comment;
        start += strspn(start, "%");
        for (char *word = strtok_r(start, blanks, &rest); word && *word != '%';
             word = strtok_r(NULL, blanks, &rest)) {
            if (in->word_count < MOST_WORDS)
                in->words[in->word_count] = word;
            in->word_count++;
        }
    }
    return KW_OK;
}

static bool is_comment(const reader *in)
{
    return in->word_count && in->words[0][0] == '%';
}

static bool word_is(const reader *in, int index, const char *word)
{
    return index < in->word_count && kwi_same_word(in->words[index], word);
}

static kw_status read_banner(reader *in)
{
    KWI_TRY(read_words(in));
    in->is_vector = word_is(in, 2, "vector");
    if (!is_comment(in) || !word_is(in, 1, "MatrixMarket") ||
        !(in->is_vector || word_is(in, 2, "matrix")) || in->word_count != 6)
        return refuse("this is not Matrix Market, which starts with a line such as "
                      "'%%%%MatrixMarket matrix coordinate real general'");
    in->is_array = word_is(in, 3, "array");
    if (!in->is_array && !word_is(in, 3, "coordinate"))
        return refuse("the format is coordinate or array, not '%.40s'", in->words[3]);
    in->is_pattern = word_is(in, 4, "pattern") && !in->is_array;
    if (!in->is_pattern && !word_is(in, 4, "real") && !word_is(in, 4, "double") &&
        !word_is(in, 4, "integer") && !word_is(in, 4, "unsigned-integer"))
        return refuse("the values must be real, integer or a pattern of coordinates, not '%.40s'",
                      in->words[4]);
    in->mirror = word_is(in, 5, "skew-symmetric")
                     ? -1
                     : word_is(in, 5, "symmetric") || word_is(in, 5, "hermitian");
    if (!in->mirror && !word_is(in, 5, "general"))
        return refuse("the symmetry is general, symmetric or skew-symmetric, not '%.40s'",
                      in->words[5]);
    return KW_OK;
}

static kw_status parse_whole(const char *word, const char *what, int64_t least, int64_t most,
                             int64_t *value)
{
    if (kwi_parse_integer(word, value) && *value >= least && *value <= most)
        return KW_OK;
    return refuse("%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'", what,
                  least, most, word);
}

static kw_status note_comment(reader *in)
{
    if (!word_is(in, 1, "ISTL_STRUCT") || !word_is(in, 2, "blocked"))
        return KW_OK;
    if (in->word_count != 5)
        return refuse("a block comment reads like '%% ISTL_STRUCT blocked 3 3'");
    in->market->block_line = in->line;
    for (int axis = 0; axis < 2; axis++)
        KWI_TRY(parse_whole(in->words[3 + axis], "a block's size", 1, KWI_MARKET_MAX_SIZE,
                            &in->market->block[axis]));
    return KW_OK;
}

/* Makes a vector's line read as that of a matrix with one column. Some writers have done so. */
static void insert_column(reader *in, int matrix_words)
{
    static char one[] = "1";
    if (!in->is_vector || in->word_count != matrix_words - 1)
        return;
    in->words[2] = in->words[1];
    in->words[1] = one;
    in->word_count++;
}

static kw_status read_sizes(reader *in)
{
    kwi_market *market = in->market;
    do {
        KWI_TRY(read_words(in));
        KWI_TRY(is_comment(in) ? note_comment(in) : KW_OK);
    } while (is_comment(in));
    insert_column(in, 3 - in->is_array);
    if (in->word_count != 3 - in->is_array)
        return refuse("%s the numbers of %s", in->word_count ? "expected" : "the file ends before",
                      in->is_array ? "rows and columns" : "rows, columns and entries");
    market->size_line = in->line;
    KWI_TRY(parse_whole(in->words[0], "the number of rows", 1, KWI_MARKET_MAX_SIZE, &market->rows));
    KWI_TRY(parse_whole(in->words[1], "the number of columns", 1, KWI_MARKET_MAX_SIZE,
                        &market->columns));
    if (in->mirror && market->rows != market->columns)
        return refuse("a symmetric matrix must be square");
    if (!in->is_array)
        return parse_whole(in->words[2], "the number of entries", 0, KWI_MARKET_MAX_SIZE,
                           &in->listed);
    in->listed = in->mirror ? market->rows * (market->rows + in->mirror) / 2
                            : market->rows * market->columns;
    if (in->listed > KWI_MARKET_MAX_SIZE)
        return refuse("%" PRId64 " entries are more than the limit of %d", in->listed,
                      KWI_MARKET_MAX_SIZE);
    return KW_OK;
}

/* Fortran writes an exponent with D, or one of three digits with no letter at all: 1.5-100. */
static kw_status parse_value(const char *word, double *value)
{
    char plain[LONGEST_NUMBER + 2];
    size_t length = 0;
    const char *next = word;
    for (; *next && length < LONGEST_NUMBER; next++) {
        const bool is_sign = *next == '+' || *next == '-';
        if (is_sign && length && strchr("0123456789.", next[-1]) && strlen(next) == 4)
            plain[length++] = 'e';
        plain[length++] = (char)(*next == 'd' || *next == 'D' ? 'e' : *next);
    }
    plain[length] = '\0';
    if (*next || strpbrk(word, "xX") || !kwi_parse_real(plain, value))
        return refuse("'%.40s' is not a number%s", word,
                      strchr(word, ',') ? ": write it with a decimal point and no comma" : "");
    return isfinite(*value) ? KW_OK : refuse("the value '%.40s' is NaN or infinite", word);
}

static kw_status append(kwi_market *market, int64_t row, int64_t column, double value)
{
    kwi_market_entry *entry = KWI_APPEND(market->entries, market->count);
    if (!entry)
        return kwi_out_of_memory();
    *entry = (kwi_market_entry){(int32_t)row, (int32_t)column, value};
    return KW_OK;
}

static kw_status add_entry(reader *in, int64_t row, int64_t column, double value)
{
    KWI_TRY(append(in->market, row, column, value));
    if (in->mirror < 0 && row == column && value != 0)
        return refuse("a skew-symmetric matrix has only zeros on its diagonal");
    if (!in->mirror || row == column)
        return KW_OK;
    /* A file that lists both triangles would be read with each entry doubled. */
    const int side = row > column ? 1 : -1;
    if (in->side == -side)
        return refuse("a symmetric file lists one triangle, and this entry lies in the other: "
                      "remove it, or call the file general");
    in->side = side;
    return append(in->market, column, row, in->mirror * value);
}

static kw_status read_data(reader *in)
{
    do
        KWI_TRY(read_words(in));
    while (is_comment(in));
    return KW_OK;
}

/* `place` is the row and the column, from 1. An array's line leaves it as it is. */
static kw_status parse_entry(reader *in, int64_t place[2])
{
    const int indices = in->is_array ? 0 : 2;
    double value = 1;
    if (indices)
        insert_column(in, indices + !in->is_pattern);
    if (in->word_count != indices + !in->is_pattern)
        return refuse("expected %s with blanks between, but the line has %d word%s",
                      in->is_array     ? "a value, not several"
                      : in->is_pattern ? "a row and a column"
                                       : "a row, a column and a value",
                      in->word_count, in->word_count == 1 ? "" : "s");
    if (indices) {
        KWI_TRY(parse_whole(in->words[0], "the row index", 1, in->market->rows, &place[0]));
        KWI_TRY(parse_whole(in->words[1], "the column index", 1, in->market->columns, &place[1]));
    }
    if (!in->is_pattern)
        KWI_TRY(parse_value(in->words[indices], &value));
    return add_entry(in, place[0] - 1, place[1] - 1, value);
}

static kw_status read_entries(reader *in)
{
    /* An array runs down each column; a symmetric one from the diagonal, a skew one from below. */
    int64_t place[2] = {1 + (in->mirror < 0), 1};
    for (int64_t done = 0; done < in->listed; done++) {
        KWI_TRY(read_data(in));
        if (!in->word_count)
            return refuse("the file ends after %" PRId64 " of the %" PRId64
                          " entries that line %" PRId64 " promises: is it truncated?",
                          done, in->listed, in->market->size_line);
        KWI_TRY(parse_entry(in, place));
        if (++place[0] > in->market->rows) {
            place[1]++;
            place[0] = in->mirror ? place[1] + (in->mirror < 0) : 1;
        }
    }
    KWI_TRY(read_data(in));
    if (in->word_count)
        return refuse("there are more entries than the %" PRId64 " that line %" PRId64 " promises",
                      in->listed, in->market->size_line);
    return KW_OK;
}

static kw_status read_all(reader *in)
{
    KWI_TRY(read_banner(in));
    KWI_TRY(read_sizes(in));
    return read_entries(in);
}

kw_status kwi_market_read(const char *path, kwi_market *market)
{
    *market = (kwi_market){.path = path};
    KWI_SCOPED(close_reader) reader in = {market, gzopen(path, "rbe")};
    if (!in.file)
        return refuse("cannot read %s: %s", path, strerror(errno));
    if (!(in.text = malloc(KWI_MARKET_MAX_LINE + 1)))
        return kwi_out_of_memory();
    const kw_status status = read_all(&in);
    return status ? kwi_fail(status, "%s:%" PRId64 ": %s", path, in.line, kw_last_error()) : KW_OK;
}

void kwi_market_free(kwi_market *market)
{
    free(market->entries);
    *market = (kwi_market){0};
}
