/* Each kind of file, in each form in which people save it. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "input/samples.h"
#include "io/market.h"
#include "io/npy.h"
#include "support/arrays.h"

/* What is left out is as in the clean file. */
typedef struct form {
    const char *name;
    const char *folder, *start, *newline, *blank, *thousandth, *free_text;
    bool flips_case, lacks_last_newline;
} form;

#define MARK "\xEF\xBB\xBF"
#define ACCENTS                                                                                    \
    "Gr\xC3\xB6\xC3\x9F"                                                                           \
    "e caf\xC3\xA9"

static const form clean = {"clean"};
static const form everything = {"everything", "all " ACCENTS, MARK, " \r\n", "\t",
                                "1E-3",       ACCENTS,        true, true};

static void add_or(kwi_text *text, const char *given, const char *otherwise)
{
    kwi_text_add(text, given ? given : otherwise);
}

static void render(const char *text, const form *how, kwi_text *file)
{
    add_or(file, how->start, "");
    for (bool is_keyword = false; *text; text++) {
        const bool flips =
            is_keyword && how->flips_case && (*text | 32) >= 'a' && (*text | 32) <= 'z';
        if (*text == '`')
            is_keyword = !is_keyword;
        else if (*text == '\n')
            add_or(file, !text[1] && how->lacks_last_newline ? "" : how->newline, "\n");
        else if (*text == '^')
            add_or(file, how->blank, " ");
        else if (*text == '@')
            add_or(file, how->thousandth, "0.001");
        else if (*text == '~')
            add_or(file, how->free_text, "a note");
        else
            kwi_text_append(file, &(char){(char)(*text ^ (flips ? 32 : 0))}, 1);
    }
}

static const char *save(const char *name, const char *text, const form *how)
{
    KWI_TEXT(file);
    const char *folder = how->folder ? how->folder : ".", *path = text_of("%s/%s", folder, name);
    render(text, how, &file);
    check_ok(kwi_folder_create(folder, false));
    write_file(path, kwi_text_string(&file));
    return path;
}

static const char *save_sample(const sample *kind, const form *how)
{
    if (kind->other_name)
        save(kind->other_name, kind->other_text, how);
    return save(kind->name, kind->text, how);
}

static void check_same(const sample *kind, const form *how)
{
    KWI_TEXT(result);
    check(!kind->read(save_sample(kind, how), &result), "%s: %s", how->name, kw_last_error());
    check(strcmp(kwi_text_string(&result), kind->expected) == 0, "%s, %s: '%s' is not '%s'",
          kind->name, how->name, kwi_text_string(&result), kind->expected);
}

static void check_all_same(const form *how)
{
    for (size_t i = 0; i < sample_count; i++)
        check_same(&samples[i], how);
}

TEST(every_form_of_every_text_reads_as_the_clean_one)
{
    const form forms[] = {clean,
                          {"CRLF", .newline = "\r\n"},
                          {"CR", .newline = "\r"},
                          {"blanks that end a line", .newline = "  \n"},
                          {"no last newline", .lacks_last_newline = true},
                          {"a byte-order mark", .start = MARK},
                          {"tabs", .blank = "\t"},
                          {"the other case", .flips_case = true},
                          {"1e-3", .thousandth = "1e-3"},
                          {"1E-3", .thousandth = "1E-3"},
                          {"1.0E-03", .thousandth = "1.0E-03"},
                          {"accents", .free_text = ACCENTS},
                          {"a path with spaces and accents", "my " ACCENTS},
                          everything};
    for (size_t i = 0; i < KWI_COUNT(forms); i++)
        check_all_same(&forms[i]);
}

TEST(latin_1_reads_the_same_or_is_named_where_the_format_needs_unicode)
{
    const form latin = {"Latin-1", .free_text = "caf\xE9 au lait"};
    for (const sample *kind = samples; kind < samples + sample_count; kind++) {
        KWI_TEXT(result);
        if (kind->needs_unicode)
            check_fails(kind->read(save_sample(kind, &latin), &result), KW_ERROR_INPUT, kind->name,
                        "UTF-8");
        else
            check_same(kind, &latin);
    }
}

TEST(utf_16_reads_the_same_or_is_named)
{
    for (const sample *kind = samples; kind < samples + sample_count; kind++) {
        KWI_TEXT(wide);
        KWI_TEXT(result);
        const char *path = save_sample(kind, &clean);
        kwi_text_add(&wide, "\xFF\xFE");
        for (const char *letter = read_file(path); *letter; letter++)
            kwi_text_append(&wide, (char[]){*letter, '\0'}, 2);
        check_ok(kwi_file_write(path, wide.data, wide.size));
        if (!kwi_ends_with(path, ".yaml")) {
            check_fails(kind->read(path, &result), KW_ERROR_INPUT, kind->name, "UTF-16");
            continue;
        }
        check_ok(kind->read(path, &result));
        assert_string_equal(result.data, kind->expected);
    }
}

TEST(a_decimal_comma_is_refused_on_its_line)
{
    static const char *const cases[][3] = {{"job.yaml", "job.yaml:10", "decimal point"},
                                           {"case.yaml", "case.yaml:8", "a list of 2 numbers"},
                                           {"body.stl", "body.stl: line 4", "decimal point"},
                                           {"run.par", "run.par:4", "0,001"},
                                           {"problem.json", "problem.json:3", "not valid JSON"},
                                           {"recording.csv", "recording.csv:2", "6 columns"},
                                           {"a.mtx", "a.mtx:6", "decimal point"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        const sample *kind = sample_named(cases[i][0]);
        KWI_TEXT(result);
        check_fails(kind->read(save_sample(kind, &(form){.thousandth = "0,001"}), &result),
                    KW_ERROR_INPUT, cases[i][1], cases[i][2]);
    }
}

TEST(npy_files_of_any_type_byte_order_and_memory_order_read_the_same)
{
    static const double expected[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    static const double fortran[] = {1, 7, 3, 9, 5, 11, 2, 8, 4, 10, 6, 12};
    static const char *const codes[] = {"f4", "f8", "f2", "i1", "u1", "i2",
                                        "u2", "i4", "u4", "i8", "u8"};
    for (kw_type type = KW_F32; type <= KW_U64; type++)
        for (int variant = 0; variant < 4; variant++) {
            const bool is_big = variant & 1, is_fortran = variant & 2;
            const size_t size = kw_type_size(type);
            char little[sizeof expected], bytes[sizeof expected];
            check_ok(kw_type_convert(KW_F64, is_fortran ? fortran : expected, type, little, 12));
            for (size_t i = 0; i < 12 * size; i++)
                bytes[i] = little[is_big ? i ^ (size - 1) : i];
            write_npy("my a.npy",
                      text_of("{'descr': '%c%s', 'fortran_order': %s, 'shape': (2, 3, 2), }",
                              is_big ? '>' : '<', codes[type], is_fortran ? "True" : "False"),
                      bytes, 12 * size);
            write_file("k.kw", "KW_CELL void k(kw_cell c, KW_OUT real *u) {}");
            write_file("job.yaml", text_of("source: k.kw\nprecision: %s\ngrid: {size: [2, 3, "
                                           "2]}\nfields: {u: {from: my a.npy}}\nstep: k\n",
                                           type == KW_F32 ? "f64" : "f32"));
            KWI_TEXT(result);
            check_ok(sample_named("job.yaml")->read("job.yaml", &result));
            check_contains(result.data, "; 1 2 3 4 5 6 7 8 9 10 11 12 ");
        }
}

static const char *write_numbers(void)
{
    char *source = NULL;
    json_auto_t *json = json_pack("[f]", 0.25);
    check_ok(kwi_json_write("x.json", json, 0));
    check_ok(kwi_market_write_vector("x.mtx", (double[]){1234.5}, 1, 1));
    check_ok(kw_lbm_generate(
        &(kw_lbm_source_params){.target = "cl", .lattice = "D2Q9", .size = {1000, 4}, .tau = 0.52},
        &source));
    const char *all = text_of("%s%s%s", read_file("x.json"), read_file("x.mtx"), source);
    free(source);
    return all;
}

TEST(a_german_locale_changes_nothing_for_a_program_or_the_command)
{
    const char *written = write_numbers();
    check_status(run_program("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"), 0);
    setenv("LOCPATH", ".", true);
    setenv("LC_ALL", "de_DE", true);
    assert_non_null(setlocale(LC_ALL, ""));
    assert_string_equal(localeconv()->decimal_point, ",");
    check_all_same(&clean);
    check_all_same(&everything);
    assert_string_equal(write_numbers(), written);

    const char *recording = save_sample(sample_named("german.csv"), &everything);
    check_contains(check_status(run_kernwise("replay", recording), 0).output, "0.001 ms", "100.0%");
    const char *par = save_sample(sample_named("run.par"), &everything);
    check_contains(
        check_status(run_kernwise("settings", "--par", par, "--set", "tune_seconds=2.5", "--json"),
                     0)
            .output,
        "0.001", "2.5");
    unsetenv("LC_ALL");
    unsetenv("LOCPATH");
    setlocale(LC_ALL, "C");
}
