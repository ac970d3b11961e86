/* The parameters of an entry point, in OpenCL C, CUDA C++ or C. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/spelling.h"
#include "native/source.h"
#include "source/outline.h"
#include "source/signature.h"

static const char our_marks[] = " KW_IN KW_OUT KW_INOUT KW_SCRATCH KW_OWN ";
static const char qualifiers[] =
    " const volatile restrict __restrict __restrict__ signed __global global __constant constant"
    " __local local __private private __grid_constant__ KW_GLOBAL KW_RESTRICT KW_LOCAL_POINTER ";

static void take_marks(kwi_parameter_info *info, const kwi_token *token, const kwi_token *name)
{
    bool is_before_star = true;
    info->is_read = info->is_written = true;
    for (; token < name; token++) {
        is_before_star &= !kwi_token_is(token, "*");
        if (is_before_star && kwi_token_among(token, " KW_IN const __constant constant "))
            info->is_written = false;
        info->is_read &= !kwi_token_is(token, "KW_OUT");
        info->is_scratch |= kwi_token_is(token, "KW_SCRATCH");
        info->is_own |= kwi_token_is(token, "KW_OWN");
        if (kwi_token_is(token, "*") && info->passing == KWI_BY_VALUE)
            info->passing = KWI_BY_POINTER;
        if (kwi_token_among(token, " __local local KW_LOCAL_POINTER "))
            info->passing = KWI_AS_LOCAL;
    }
}

static kw_status take_type(kwi_parameter_info *info, const kwi_token *token, const kwi_token *name,
                           bool is_array)
{
    KWI_TEXT(type);
    KWI_TEXT(declaration);
    for (; token < name; token++) {
        if (kwi_token_among(token, our_marks)) {
            kwi_text_add(&declaration, kwi_token_is(token, "KW_IN") ? "const " : "");
            continue;
        }
        kwi_text_printf(&declaration, "%.*s ", KWI_TOKEN_TEXT(token));
        if (!kwi_token_among(token, qualifiers) && !kwi_token_is(token, "*") &&
            !(type.size && kwi_token_is(token, "int")))
            kwi_text_printf(&type, "%s%.*s", type.size ? " " : "", KWI_TOKEN_TEXT(token));
    }
    kwi_text_printf(&declaration, "%s%s", is_array ? "*" : "", info->name);
    info->is_real = strcmp(kwi_text_string(&type), "real") == 0;
    info->has_type =
        !info->is_real && kwi_type_of_native_spelling(kwi_text_string(&type), &info->type);
    KWI_TRY(kwi_text_status(&type));
    KWI_TRY(kwi_text_status(&declaration));
    return kwi_string_set(&info->declaration, declaration.data);
}

static kw_status read_one(kwi_parameters *parameters, const kwi_token *first, const kwi_token *end)
{
    const kwi_token *name = first;
    while (name + 1 < end && !kwi_token_among(name + 1, " [ = "))
        name++;
    bool is_plain =
        name > first && name->kind == KWI_TOKEN_WORD && parameters->count < KWI_MAX_ARGUMENTS;
    for (const kwi_token *token = first; token <= end; token++)
        is_plain &= !token->in_directive;
    if (!is_plain)
        return kwi_fail_at(first,
                           "each argument needs a type and a name, in plain text with no #if "
                           "(at most %d): or else declare the arguments apart",
                           KWI_MAX_ARGUMENTS);
    kwi_parameter_info *info = KWI_APPEND(parameters->items, parameters->count);
    if (!info || !(info->name = strndup(name->text, (size_t)name->length)))
        return kwi_out_of_memory();
    const bool is_array = kwi_token_is(name + 1, "[");
    info->passing = is_array ? KWI_BY_POINTER : KWI_BY_VALUE;
    take_marks(info, first, name);
    return take_type(info, first, name, is_array);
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
