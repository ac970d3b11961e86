/* The parameters of an entry point, in OpenCL C, CUDA C++ or C. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/spelling.h"
#include "native/source.h"
#include "source/outline.h"
#include "source/parameter.h"
#include "source/signature.h"

#define OUR_MARKS " KW_IN KW_OUT KW_INOUT KW_SCRATCH KW_OWN "
static const char skipped[] =
    OUR_MARKS "const volatile restrict __restrict __restrict__ signed __global global __constant "
              "constant __local local __private private __grid_constant__ KW_GLOBAL KW_RESTRICT "
              "KW_LOCAL_POINTER ";

static void take_marks(kwi_parameter_info *info, const kwi_declarator *parts)
{
    /* A `const` after the star protects the pointer, not the values. */
    info->is_written = true;
    for (const kwi_token *token = parts->first; token < parts->name && !kwi_token_is(token, "*");
         token++)
        info->is_written &= !kwi_token_among(token, " KW_IN const __constant constant ");
    info->is_read = !kwi_declarator_has(parts, " KW_OUT ");
    info->is_scratch = kwi_declarator_has(parts, " KW_SCRATCH ");
    info->is_own = kwi_declarator_has(parts, " KW_OWN ");
    info->passing = kwi_declarator_has(parts, " __local local KW_LOCAL_POINTER ") ? KWI_AS_LOCAL
                    : parts->stars                                                ? KWI_BY_POINTER
                                                                                  : KWI_BY_VALUE;
}

static kw_status write_declaration(kwi_parameter_info *info, const kwi_declarator *parts)
{
    KWI_TEXT(declaration);
    for (const kwi_token *token = parts->first; token < parts->name; token++)
        if (kwi_token_is(token, "KW_IN"))
            kwi_text_add(&declaration, "const ");
        else if (!kwi_token_among(token, OUR_MARKS))
            kwi_text_printf(&declaration, "%.*s ", KWI_TOKEN_TEXT(token));
    kwi_text_printf(&declaration, "%s%s", parts->is_array ? "*" : "", info->name);
    KWI_TRY(kwi_text_status(&declaration));
    return kwi_string_set(&info->declaration, declaration.data);
}

static kw_status read_one(kwi_parameters *parameters, const kwi_token *first, const kwi_token *end)
{
    KWI_SCOPED(kwi_declarator_free) kwi_declarator parts = {0};
    KWI_TRY(kwi_declarator_read(&parts, first, end, skipped));
    bool is_plain = parts.name && parameters->count < KWI_MAX_ARGUMENTS;
    for (const kwi_token *token = first; token <= end; token++)
        is_plain &= !token->in_directive;
    if (!is_plain)
        return kwi_fail_at(first,
                           "each argument needs a type and a name, in plain text with no #if "
                           "(at most %d): or else declare the arguments apart",
                           KWI_MAX_ARGUMENTS);
    kwi_parameter_info *info = KWI_APPEND(parameters->items, parameters->count);
    if (!info || !(info->name = strndup(parts.name->text, (size_t)parts.name->length)))
        return kwi_out_of_memory();
    const char *type = kwi_text_string(&parts.type);
    info->is_real = strcmp(type, "real") == 0;
    info->has_type = !info->is_real && kwi_type_of_native_spelling(type, &info->type);
    take_marks(info, &parts);
    return write_declaration(info, &parts);
}

kw_status kwi_parameters_read(kwi_parameters *parameters, const kwi_token *open)
{
    *parameters = (kwi_parameters){0};
    if (kwi_token_is(open + 1 + kwi_token_is(open + 1, "void"), ")"))
        return KW_OK;
    for (const kwi_token *comma = open; comma == open || kwi_token_is(comma, ",");) {
        const kwi_token *end = kwi_item_end(kwi_token_next(comma));
        KWI_TRY(read_one(parameters, comma + 1, end));
        comma = end;
    }
    return KW_OK;
}

void kwi_parameters_free(kwi_parameters *parameters)
{
    for (size_t i = 0; i < parameters->count; i++) {
        free(parameters->items[i].name);
        free(parameters->items[i].declaration);
    }
    free(parameters->items);
    *parameters = (kwi_parameters){0};
}
