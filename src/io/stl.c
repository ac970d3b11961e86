/* Reading the triangles of binary and ASCII STL files. */
#include "kernwise/lbm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"

/* A binary record is a normal and three corners as floats, then two bytes of attributes. */
enum { HEADER_BYTES = 84, RECORD_BYTES = 50, NORMAL_BYTES = 12 };

typedef struct triangle {
    double numbers[9];
} triangle;

typedef struct mesh {
    triangle *triangles;
    size_t count;
} mesh;

typedef struct scanner {
    const char *next;
    int line;
    char word[400]; /* empty at the end; it holds any double as %f writes it */
} scanner;

static uint64_t promised_triangles(const kwi_text *bytes)
{
    uint32_t count = 0;
    if (bytes->size >= HEADER_BYTES)
        memcpy(&count, bytes->data + HEADER_BYTES - sizeof count, sizeof count);
    return count;
}

static kw_status read_binary(const kwi_text *bytes, mesh *surface)
{
    const size_t count = promised_triangles(bytes);
    if (bytes->size < HEADER_BYTES + count * RECORD_BYTES)
        return kwi_fail(KW_ERROR_INPUT,
                        "it is cut short, or no STL file: it has %zu bytes, and a binary one with "
                        "its %zu triangles has %zu; export or copy it again",
                        bytes->size, count, HEADER_BYTES + count * RECORD_BYTES);
    if (!(surface->triangles = calloc(count + 1, sizeof(triangle))))
        return kwi_out_of_memory();
    for (; surface->count < count; surface->count++) {
        float numbers[9];
        memcpy(numbers, bytes->data + HEADER_BYTES + surface->count * RECORD_BYTES + NORMAL_BYTES,
               sizeof numbers);
        for (size_t i = 0; i < KWI_COUNT(numbers); i++)
            if (!isfinite(surface->triangles[surface->count].numbers[i] = numbers[i]))
                return kwi_fail(KW_ERROR_INPUT, "triangle %zu has a corner that is not finite",
                                surface->count + 1);
    }
    return KW_OK;
}

static void scan(scanner *in)
{
    /* Old DOS programs end a file with the byte 0x1a. */
    static const char spaces[] = " \t\r\n\f\v\x1a";
    for (; *in->next && strchr(spaces, *in->next); in->next++)
        in->line += *in->next == '\n' || (*in->next == '\r' && in->next[1] != '\n');
    const size_t length = strcspn(in->next, spaces);
    /* One that is cut must not pass for another number. */
    const bool fits = length < sizeof in->word;
    kwi_format(in->word, sizeof in->word, "%.*s%s", fits ? (int)length : 40, in->next,
               fits ? "" : "...");
    in->next += length;
}

static kw_status refuse(const scanner *in, const char *wanted)
{
    if (!in->next[strspn(in->next, " \t\r\n")])
        return kwi_fail(KW_ERROR_INPUT,
                        "it is cut short at line %d, before 'endsolid': export or copy it again",
                        in->line);
    return kwi_fail(KW_ERROR_INPUT, "line %d has '%s' where %s belongs", in->line, in->word,
                    wanted);
}

/* `words` has a space after each. A '?' is any word: normals are not used, and may be NaN. */
static kw_status expect(scanner *in, const char *words)
{
    for (; *words; words += strcspn(words, " ") + 1) {
        char wanted[16];
        kwi_format(wanted, sizeof wanted, "%.*s", (int)strcspn(words, " "), words);
        scan(in);
        if (*wanted != '?' && !kwi_same_word(in->word, wanted))
            return refuse(in, wanted);
    }
    return KW_OK;
}

static kw_status read_facet(scanner *in, mesh *surface)
{
    triangle *added = KWI_APPEND(surface->triangles, surface->count);
    if (!added)
        return kwi_out_of_memory();
    KWI_TRY(expect(in, "normal ? ? ? outer loop "));
    for (size_t i = 0; i < KWI_COUNT(added->numbers); i++) {
        KWI_TRY(expect(in, i % 3 ? "? " : "vertex ? "));
        if (!kwi_parse_real(in->word, &added->numbers[i]) || !isfinite(added->numbers[i]))
            return refuse(in, "a number such as 1.5, with a decimal point,");
    }
    return expect(in, "endloop endfacet ");
}

/* The rest of the line after 'solid' and 'endsolid' is a name. */
static void skip_name(scanner *in)
{
    in->next += strcspn(in->next, "\r\n");
    scan(in);
}

static kw_status read_ascii(scanner *in, mesh *surface)
{
    while (*in->word) {
        if (!kwi_same_word(in->word, "solid"))
            return kwi_fail(KW_ERROR_INPUT, "line %d has '%s' after 'endsolid'", in->line,
                            in->word);
        for (skip_name(in); kwi_same_word(in->word, "facet"); scan(in))
            KWI_TRY(read_facet(in, surface));
        if (!kwi_same_word(in->word, "endsolid"))
            return refuse(in, "facet or endsolid");
        skip_name(in);
    }
    return KW_OK;
}

static kw_status read_bytes(const kwi_text *bytes, mesh *surface)
{
    const char *text = kwi_text_string(bytes);
    if (kwi_starts_with(text, "\xff\xfe") || kwi_starts_with(text, "\xfe\xff"))
        return kwi_fail(KW_ERROR_INPUT, "it is UTF-16 text: save it as UTF-8 or ASCII");
    scanner in = {kwi_skip_mark(text), 1};
    scan(&in);
    /* Many binary files start with 'solid' too, but their count has a zero byte. */
    const bool is_text = kwi_same_word(in.word, "solid") && strlen(text) == bytes->size;
    KWI_TRY(is_text ? read_ascii(&in, surface) : read_binary(bytes, surface));
    return surface->count ? KW_OK : kwi_fail(KW_ERROR_INPUT, "it holds no triangle");
}

kw_status kw_lbm_read_stl(const char *path, double **triangles, size_t *count)
{
    KWI_REQUIRE(path);
    KWI_REQUIRE(triangles);
    KWI_REQUIRE(count);
    KWI_TEXT(bytes);
    mesh surface = {0};
    KWI_TRY(kwi_file_read(path, (size_t)4 << 30, &bytes));
    const kw_status status = read_bytes(&bytes, &surface);
    if (status) {
        free(surface.triangles);
        return kwi_fail(status, "cannot read %s: %s", path, kw_last_error());
    }
    *triangles = (double *)surface.triangles;
    *count = surface.count;
    return KW_OK;
}
