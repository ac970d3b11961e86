/* Kernel text. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/plain.h"
#include "fuzz.h"
#include "native/source.h"
#include "source/cell_source.h"
#include "source/embed.h"
#include "source/footprint/describe.h"
#include "source/lines.h"
#include "source/lowering/lower.h"
#include "source/lowering/mistakes.h"
#include "source/lowering/pointers.h"
#include "source/names.h"
#include "source/narrow.h"
#include "source/prune.h"
#include "source/syntax/syntax.h"
#include "source/translate.h"
#include "tune/search/tunables.h"

static size_t count_lines(const kwi_text *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++)
        count += text->data[i] == '\n';
    return count;
}

FUZZ(tokens)
{
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    KWI_TEXT(again);
    KWI_TRY(kwi_tokenize(input, "k.kw", &tokens, &count));
    for (size_t i = 0; i < count; i++)
        kwi_token_emit(&tokens[i], &again);
    require(strcmp(kwi_text_string(&again), input) == 0);
    return KW_OK;
}

/* Signatures, pragmas and translation, of the cell function `k`. */
FUZZ(cell)
{
    KWI_SCOPED(kwi_cell_source_free) kwi_cell_source cell = {0};
    KWI_SCOPED(kwi_tunables_free) kwi_tunables tunables = {0};
    KWI_TEXT(given);
    KWI_TEXT(translated);
    KWI_TRY(
        kwi_cell_source_read(&cell, &(kw_source){"k.kw", input, size, .is_embedded = true}, "k"));
    KWI_TRY(kwi_translate(&cell.unit, &cell.outline, true, &translated));
    for (size_t i = 0; i < cell.unit.token_count; i++)
        kwi_token_emit(&cell.unit.tokens[i], &given);
    /* A last directive that is dropped gains the newline that it lacked. */
    require(count_lines(&translated) - count_lines(&given) <= 1);
    return kwi_tunables_make(&tunables, &cell.pragmas, 0);
}

/* Children lie within their parent, in the order of the text. Returns the last token so far. */
static const kwi_token *check_order(const kwi_node *node, const kwi_token *before)
{
    require(node->type && node->height <= KWI_MAX_TREE_HEIGHT &&
            (!node->first || node->first >= before));
    before = node->first ? node->first : before;
    for (int i = 0; i < node->count; i++)
        before = node->children[i] ? check_order(node->children[i], before) : before;
    require(!node->first || before <= node->last + 1);
    return node->first ? node->last + 1 : before;
}

/* The preprocessor and the parser, which take any text. */
FUZZ(syntax)
{
    KWI_SCOPED(kwi_unit_free) kwi_unit unit = {0};
    KWI_SCOPED(kwi_syntax_free) kwi_syntax syntax = {0};
    KWI_TRY(kwi_unit_read(&unit, &(kw_source){"k.kw", input, size, .is_embedded = true}));
    require(kwi_syntax_read(&syntax, &unit, NULL) == KW_OK);
    for (size_t i = 0; i < syntax.item_count; i++)
        check_order(syntax.items[i], syntax.expansion.tokens);
    return KW_OK;
}

/* Every pointer is a field of two components, or every other one an array of 100 values. */
static kw_status find_footprints(const kwi_cell_program *program, const kwi_signature *signature,
                                 bool has_arrays)
{
    const size_t count = signature->count;
    KWI_FREED kwi_argument_facts *arguments = calloc(count + 1, sizeof *arguments);
    KWI_FREED kwi_footprint *footprints = calloc(count + 1, sizeof *footprints);
    KWI_TEXT(text);
    require(arguments && footprints);
    for (size_t i = 0; i < count; i++)
        arguments[i] = (kwi_argument_facts){kwi_role_is_pointer(signature->arguments[i].role),
                                            signature->arguments[i].role == KW_ROLE_CONST,
                                            100,
                                            has_arrays && i % 2 ? 0 : 2,
                                            {4, 3, 1}};
    const kwi_launch_facts facts = {
        2, {8, 6, 1}, {{0, 7}, {0, 5}, {0, 0}, {0, 47}}, arguments, count};
    kwi_trouble trouble = {0};
    const kw_status status = kwi_footprints_find(&program->syntax, program->cell, &facts,
                                                 footprints, &(kwi_overrun){0}, &trouble);
    for (size_t i = 0; i < count; i++) {
        kwi_footprint_describe(&footprints[i], &text);
        kwi_footprint_free(&footprints[i]);
    }
    return status;
}

/* The abstract interpreter, on the cell function `k`. */
FUZZ(footprint)
{
    KWI_SCOPED(kwi_cell_source_free) kwi_cell_source cell = {0};
    KWI_SCOPED(kwi_cell_program_free) kwi_cell_program program = {0};
    KWI_TRY(
        kwi_cell_source_read(&cell, &(kw_source){"k.kw", input, size, .is_embedded = true}, "k"));
    KWI_TRY(kwi_cell_program_read(&program, &cell.unit, "k", NULL));
    return program.trouble.reason ? KW_OK : find_footprints(&program, &cell.signature, size % 2);
}

/* What is done with the tree of the cell function `k`, up to its lowered text. */
FUZZ(lowering)
{
    KWI_SCOPED(kwi_unit_free) kwi_unit unit = {0};
    KWI_SCOPED(kwi_pruned_free) kwi_pruned pruned = {0};
    KWI_SCOPED(kwi_cell_program_free) kwi_cell_program program = {0};
    KWI_TEXT(text);
    KWI_TRY(kwi_unit_read(&unit, &(kw_source){"k.kw", input, size, .is_embedded = true}));
    KWI_TRY(kwi_prune(&pruned, &unit, "k", ""));
    KWI_TRY(kwi_cell_program_read(&program, &pruned.unit, "k", NULL));
    KWI_TRY(kwi_refuse_unset(&program));
    KWI_TRY(kwi_refuse_large_locals(&program));
    if (program.trouble.reason)
        return KW_OK;
    KWI_TRY(kwi_trace_pointers(&program));
    return kwi_lower(&program,
                     &(kwi_lowering){true, true, true, size % 2 ? program.cell->children[0] : NULL},
                     &text);
}

/* From the disk to a package, its float variant, C source, and the unit of that package. */
FUZZ(includes)
{
    KWI_SCOPED(kwi_package_free) kwi_package package = {0};
    KWI_SCOPED(kwi_unit_free) kwi_unit unit = {0};
    KWI_TEXT(plain);
    KWI_TEXT(embedded);
    const kw_source *source = NULL;
    KWI_TRY(fuzz_check_paths(input, size));
    KWI_TRY(
        kwi_package_read(&package, write_input("k.cu", "a.h", "b.h"), "k.cu", (kwi_folders){0}));
    kwi_add_plain_text(&plain, package.files->bytes.data, package.files->bytes.size);
    KWI_TRY(kwi_package_narrow(&package));
    require(count_lines(&package.files->bytes) == count_lines(&plain));
    KWI_TRY(kwi_embed(&package, "k", &embedded));
    KWI_TRY(kwi_package_source(&package, &source));
    KWI_TRY(kwi_unit_read(&unit, source));
    kwi_unit_hash(&unit);
    return KW_OK;
}

/* The kernel `k`, and then perhaps its declared arguments. */
FUZZ(native)
{
    KWI_SCOPED(kwi_native_source_free) kwi_native_source source = {0};
    const char *declared = strchr(input, '\f');
    const kw_source text = {"k.kw", input, declared ? (size_t)(declared - input) : size,
                            .is_embedded = true};
    return kwi_native_source_read(&source, &text, "k",
                                  &(kw_native_params){.arguments = declared ? declared + 1 : NULL});
}

/* A compiler's log, and then the text that it is about. */
FUZZ(log)
{
    KWI_TEXT(log);
    const size_t length = strcspn(input, "\f");
    kwi_text_append(&log, input, length);
    kwi_lines_restore(input + length, &log);
    kwi_names_restore(&log);
    return kwi_text_status(&log);
}
