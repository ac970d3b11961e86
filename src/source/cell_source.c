#include "source/cell_source.h"

#include <stdlib.h>

#include "base/list.h"
#include "source/portability.h"
#include "source/prune.h"
#include "source/translate.h"

/* A function can only call those above it, so one pass in order inlines them all. */
static kw_status weigh(kwi_cell_source *cell)
{
    const kwi_outline *outline = &cell->outline;
    KWI_FREED size_t *weights = calloc(outline->count, sizeof *weights);
    if (!weights)
        return kwi_out_of_memory();
    for (size_t i = 0; i < outline->count; i++) {
        const kwi_function_outline *function = &outline->functions[i];
        size_t weight = 0;
        for (const kwi_token *token = function->open; token < function->close; token++) {
            const kwi_function_outline *callee =
                kwi_token_is(token + 1, "(") ? kwi_outline_find(outline, token) : NULL;
            weight += 1 + (callee ? weights[callee - outline->functions] : 0);
        }
        weights[i] = KWI_MIN(weight, KWI_MAX_SOURCE_BYTES);
    }
    cell->weight = weights[cell->signature.function - outline->functions];
    return KW_OK;
}

/* A fault in the head hides the function from the outline, and no compiler gets to see it. */
static kw_status check_found(const kwi_cell_source *cell)
{
    for (const kwi_token *token = cell->unit.tokens; token->kind != KWI_TOKEN_END; token++)
        if (!token->in_directive && kwi_token_is(token, "KW_CELL") &&
            kwi_token_is(token + 1, "void") && kwi_token_is(token + 2, cell->name) &&
            !kwi_outline_find(&cell->outline, token + 2))
            return kwi_fail_at(
                token, "'%s' must have its parameters in ( and ), and then its body in { and }",
                cell->name);
    return KW_OK;
}

kw_status kwi_cell_source_read(kwi_cell_source *cell, const kw_source *source, const char *name)
{
    *cell = (kwi_cell_source){0};
    KWI_TRY(kwi_string_set(&cell->name, name));
    KWI_TRY(kwi_unit_read(&cell->unit, source));
    KWI_TRY(kwi_outline_read(&cell->outline, &cell->unit));
    KWI_TRY(check_found(cell));
    KWI_TRY(kwi_signature_read(&cell->signature, &cell->outline, name, cell->unit.files[0].path));

    KWI_TRY(kwi_pragmas_read(&cell->pragmas, &cell->unit));
    KWI_SCOPED(kwi_pruned_free) kwi_pruned needed = {0};
    KWI_TRY(kwi_prune(&needed, &cell->unit, name, ""));
    KWI_TRY(kwi_portability_check(&needed.unit, &needed.outline));
    cell->hash = kwi_unit_hash(&cell->unit);
    kwi_hash_string(&cell->hash, name);
    cell->needs_fixed_grid = kwi_needs_fixed_grid(&cell->unit, &cell->outline);
    const kwi_function_outline *function = cell->signature.function;
    for (const kwi_token *token = function->open; token < function->close; token++)
        cell->has_cases |= kwi_token_is(token, "KW_CASE");
    cell->column_axis = -1;
    for (const kwi_token *token = function->name - 1; token->kind == KWI_TOKEN_WORD; token--)
        if (kwi_token_among(token, " KW_COLUMN_X KW_COLUMN_Y KW_COLUMN_Z "))
            cell->column_axis = token->text[token->length - 1] - 'X';
    for (size_t i = 0; i < cell->unit.token_count; i++)
        cell->has_lengths |= kwi_token_is(&cell->unit.tokens[i], "kw_length");
    const kwi_token *wide = kwi_find_double(&needed.unit);
    cell->first_double = wide ? cell->unit.tokens + (wide - needed.unit.tokens) : NULL;
    return weigh(cell);
}

void kwi_cell_source_free(kwi_cell_source *cell)
{
    kwi_pragmas_free(&cell->pragmas);
    kwi_signature_free(&cell->signature);
    kwi_outline_free(&cell->outline);
    kwi_unit_free(&cell->unit);
    free(cell->name);
    *cell = (kwi_cell_source){0};
}
