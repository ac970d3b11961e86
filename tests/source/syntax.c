/* The preprocessor and the parser, against the C standard and against the compiler of this test. */
#include <glob.h>
#include <string.h>

#include "source/syntax/syntax.h"
#include "support/test.h"

typedef struct parsed {
    kwi_unit unit;
    kwi_syntax syntax;
} parsed;

static void free_parsed(parsed *file)
{
    kwi_syntax_free(&file->syntax);
    kwi_unit_free(&file->unit);
}

#define PARSED(name, path, text, options)                                                          \
    KWI_SCOPED(free_parsed) parsed name = {0};                                                     \
    parse(&(name), path, text, options)

static void parse(parsed *file, const char *path, const char *text, const char *options)
{
    KWI_SCOPED(kwi_givens_free) kwi_givens givens = {0};
    kwi_givens_add_options(&givens, options);
    check_ok(kwi_unit_read(&file->unit, &(kw_source){path, text}));
    check_ok(kwi_syntax_read(&file->syntax, &file->unit, &givens));
}

/* With no white space. */
static char *expanded(const char *text, const char *options)
{
    PARSED(file, "test.kw", text, options);
    KWI_TEXT(all);
    for (size_t i = 0; i < file.syntax.expansion.count; i++)
        kwi_text_printf(&all, "%.*s", KWI_TOKEN_TEXT(&file.syntax.expansion.tokens[i]));
    return text_of("%s", kwi_text_string(&all));
}

TEST(macros_expand_as_in_the_examples_of_the_c_standard)
{
    assert_string_equal(
        expanded("#define x 3\n#define f(a) f(x * (a))\n#undef x\n#define x 2\n#define g f\n"
                 "#define z z[0]\n#define h g(~\n#define m(a) a(w)\n#define w 0,1\n"
                 "#define t(a) a\n#define p() int\n#define q(x) x\n#define r(x,y) x ## y\n"
                 "#define str(x) # x\n"
                 "f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);\ng(x+(3,4)-w) | h 5) & m\n(f)^m(m);\n"
                 "p() i[q()] = { q(1), r(2,3), r(4,), r(,5), r(,) };\n"
                 "char c[2][6] = { str(hello  \"a\\n\"), str() };",
                 NULL),
        "f(2*(y+1))+f(2*(f(2*(z[0]))))%f(2*(0))+t(1);f(2*(2+(3,4)-0,1))|f(2*(~5))&f(2*(0,1))^m(0,1)"
        ";"
        "inti[]={1,23,4,5,};charc[2][6]={\"hello \\\"a\\\\n\\\"\",\"\"};");
}

TEST(conditions_are_decided_unless_they_ask_for_the_compilers_own_macros)
{
    static const char text[] = "#ifndef _GUARD\n#define _GUARD\n"
                               "#if A + 1 == 3 && defined B && !defined(KW_CUDA) && -1 > 0u\none\n"
                               "#elif 1 / 0\ntwo\n#endif\n"
                               "#if __clang__ && KW_CUDA\nthree\n#elif 1 << 40\nfour\n#endif\n"
                               "#if 0\n#error\n#elif KW_VECTOR > A\nfive\n#elif 1\nsix\n#else\n"
                               "seven\n#endif\n#ifndef M_PI\neight\n#endif\n#endif\n";
    assert_string_equal(expanded(text, "-O2 -DA=2 -D B -UKW_CUDA"),
                        "onefour#ifKW_VECTOR>2\nfive#else\nsix#endif\n");
}

/* Each expression is parsed, and also compiled into this test. */
#define CONSTANT(expression)                                                                       \
    {                                                                                              \
#expression, (int64_t)(expression), sizeof(expression)                                     \
    }

TEST(constants_have_the_values_and_the_widths_that_c_gives_them)
{
    enum { A = 3, B, C = B * 2 };
    const struct {
        const char *text;
        int64_t value;
        size_t bytes;
    } cases[] = {
        CONSTANT(1 + 2 * 3 - 7 / 2 % 2), CONSTANT(-7 / 2),         CONSTANT(0u - 1),
        CONSTANT(0xffffffff + 1),        CONSTANT(4294967295 + 1), CONSTANT((int8_t)200),
        CONSTANT((uint8_t)200 + 100),    CONSTANT(-8 >> 1),        CONSTANT(~0ul >> 60),
        CONSTANT(C > 0 ? A : 2L),        CONSTANT('a' ^ 010),      CONSTANT(!5 || (B > 0 && 2)),
        CONSTANT(sizeof(short[3][5])),   CONSTANT((bool)256),      CONSTANT((unsigned short)-1),
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        PARSED(file, "test.kw",
               text_of("enum { A = 3, B, C = B * 2 }; KW_TABLE long v = %s;", cases[i].text), NULL);
        const kwi_node *value = file.syntax.items[1]->children[0]->children[0];
        check(value->is_constant && value->value == cases[i].value &&
                  value->type->bytes == (int)cases[i].bytes,
              "%s gives %ld in %d bytes", cases[i].text, value->value, value->type->bytes);
    }
}

TEST(names_lead_to_their_declarations_and_pointers_keep_their_marks)
{
    PARSED(file, "test.kw",
           "typedef struct { int a[2]; KW_IN real *p; } pair;\n"
           "KW_TABLE int w[][2] = {1, 2, {3}, [4] = {5, 6}};\n"
           "KW_FUNC int f(int);\n#define AT(u) u(1, f(2))\n"
           "KW_CELL void k(kw_cell c, KW_OUT real u[], pair s) {\n"
           "    { int pair = 1; pair * 2; }\n    &s.p[1] + 1;\n    AT(u) += c.j; }\n"
           "KW_FUNC int f(int n) { return n; }",
           NULL);
    const kwi_node *table = file.syntax.items[1]->children[0], *rows = table->children[0];
    assert_true(table->is_table && table->type->length == 5 && rows->count == 3);
    assert_true(rows->children[0]->children[1]->value == 2 && rows->children[2]->place == 4);

    kwi_trouble trouble;
    const kwi_node *cell = kwi_syntax_function(&file.syntax, "k", &trouble);
    kwi_node *const *statements = kwi_function_body(cell)->children;
    assert_ptr_equal(statements[0]->children[1]->children[0]->declaration,
                     statements[0]->children[0]->children[0]);
    assert_int_equal(statements[1]->type->mark, KWI_MARK_IN);
    const kwi_node *target = statements[2]->children[0];
    assert_true(statements[2]->op == KWI_OP_ADD && target->kind == KWI_NODE_NEIGHBOUR);
    assert_true(target->children[0]->type->mark == KWI_MARK_OUT && target->last->line == 8);
    assert_ptr_equal(target->children[2]->declaration,
                     kwi_syntax_function(&file.syntax, "f", &trouble));
    assert_int_equal(statements[2]->children[1]->declaration->number, 2);
}

static char *repeated(const char *text, size_t count)
{
    char *all = temporary(count * strlen(text) + 1, 1);
    for (size_t i = 0; i < count * strlen(text); i++)
        all[i] = text[i % strlen(text)];
    return all;
}

TEST(what_is_not_followed_is_placed_and_spares_the_other_functions)
{
    const struct {
        const char *body, *reason;
        int line;
    } cases[] = {
        {"int a = 1 +;", "a value is expected", 5},
        {"if (c.i) { return;", "", 6},
        {"goto nowhere;", "no such label", 5},
        {"TWO(1);", "do not fit", 5},
        {"int a = WIDTH;", "only the device's compiler", 5},
        {"\n#if __GNUC__\nint a;\n#endif\na = 1;", "only the device's compiler", 7},
        {text_of("int a = %s1;", repeated("1 + ", 5000)), "too deeply", 5},
        {text_of("int a = %s1;", repeated("- ", 5000)), "too deeply", 5},
    };
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        PARSED(file, "test.kw",
               text_of("#define TWO(a, b)\n#ifdef __GNUC__\n#define WIDTH 4\n#endif\n"
                       "KW_CELL void bad(kw_cell c) { %s }\nKW_CELL void good(kw_cell c) {}",
                       cases[i].body),
               NULL);
        kwi_trouble trouble;
        assert_null(kwi_function_body(kwi_syntax_function(&file.syntax, "bad", &trouble)));
        check_contains(trouble.reason, cases[i].reason);
        assert_int_equal(trouble.at->line, cases[i].line);
        assert_non_null(kwi_function_body(kwi_syntax_function(&file.syntax, "good", &trouble)));
    }
    PARSED(file, "test.kw",
           text_of("#define D(x) x x\n%s1%s", repeated("D(", 60), repeated(")", 60)), NULL);
    check_contains(file.syntax.expansion.stop.reason, "too much text");
}

TEST(the_cell_functions_of_the_project_are_followed)
{
    glob_t found;
    glob(source_path("examples/*/*.kw"), 0, NULL, &found);
    glob(source_path("cli/benchmarks/stencils.kw"), GLOB_APPEND, NULL, &found);
    glob(source_path("modules/lbm/kernels/*.kw"), GLOB_APPEND, NULL, &found);
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        /* The channel follows text that its module supplies. */
        if (!strstr(read_file(found.gl_pathv[i]), "KW_CELL") ||
            strstr(found.gl_pathv[i], "channel.kw"))
            continue;
        PARSED(file, found.gl_pathv[i], NULL, "-DKW_CPU -DKW_REAL_BYTES=4 -DLBM_LATTICE=D3Q19");
        assert_null(file.syntax.expansion.stop.reason);
        for (size_t n = 0; n < file.syntax.item_count; n++) {
            const kwi_trouble trouble = file.syntax.items[n]->trouble;
            check(!trouble.reason, "%s:%d: %s", trouble.at->file, trouble.at->line, trouble.reason);
            count += file.syntax.items[n]->is_cell;
        }
    }
    globfree(&found);
    assert_true(count > 20);
}
