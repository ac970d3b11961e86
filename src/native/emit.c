/* The text that the device's compiler is given. The user's lines do not move. */
#include <inttypes.h>
#include <string.h>

#include "base/list.h"
#include "context/programs.h"
#include "native/native.h"
#include "source/names.h"
#include "source/outline.h"

extern const kw_source kwi_native_prelude, kwi_native_stdint, kwi_cell_dispatch_random;

typedef struct emitter {
    kw_native *native;
    const kwi_point *point;
    kwi_text *text;
    bool is_portable, is_serial;
    char bounds[128]; /* replaces the kernel's own, unless empty */
} emitter;

static bool is_double_literal(const kwi_token *number)
{
    const size_t length = (size_t)number->length;
    const bool is_hexadecimal = length > 1 && (number->text[1] | 32) == 'x';
    return strcspn(number->text, is_hexadecimal ? "pP" : ".eE") < length &&
           !strchr("fFlL", number->text[length - 1]);
}

/* In portable text, literals and maths follow `real`. `first` is how far back one may look. */
static void emit_token(const emitter *out, const kwi_token *token, const kwi_token *first)
{
    const int maths =
        out->is_portable && token->kind == KWI_TOKEN_WORD && kwi_token_is(token + 1, "(")
            ? kwi_name_of_maths(token)
            : 0;
    if (maths && !(token > first && kwi_token_among(token - 1, " . define ")) &&
        !kwi_routine_find(&out->native->source, token, "")) {
        kwi_token_emit_space(token, out->text);
        kwi_text_printf(out->text, "kw_%.*s", maths, token->text);
        return;
    }
    kwi_token_emit(token, out->text);
    if (!out->is_portable || out->native->precision != KW_F32 || token->kind != KWI_TOKEN_NUMBER ||
        !is_double_literal(token))
        return;
    while (token > first && kwi_token_among(token - 1, " - + ( "))
        token--;
    kwi_text_add(out->text, token > first && kwi_token_is(token - 1, "KW_DOUBLE") ? "" : "f");
}

static kw_status emit_macros(const emitter *out)
{
    const kw_native *native = out->native;
    for (size_t i = 0; i < native->pragmas.tunable_count; i++) {
        const char *name = native->pragmas.tunables[i].name;
        KWI_FREED kwi_token *tokens = NULL;
        size_t count = 0;
        KWI_TRY(kwi_tokenize(kwi_tunables_text(&native->tunables, out->point, i), name, &tokens,
                             &count));
        kwi_text_printf(out->text, "\n#define %s ", name);
        for (size_t at = 0; at + 1 < count; at++)
            emit_token(out, &tokens[at], tokens);
    }
    kwi_text_add(out->text, "\n");
    return KW_OK;
}

/* The value of the tunable in "#pragma unroll NAME", where compilers expand no macro; or NULL. */
static const char *unroll_count(const emitter *out, const kwi_token *hash)
{
    const kwi_pragmas *pragmas = &out->native->pragmas;
    if (!kwi_token_is(hash + 1, "pragma") || !kwi_token_is(hash + 2, "unroll"))
        return NULL;
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (kwi_token_is(hash + 3, pragmas->tunables[i].name) && hash[4].kind == KWI_TOKEN_NEWLINE)
            return kwi_tunables_text(&out->native->tunables, out->point, i);
    return NULL;
}

/* Headers that NVRTC lacks, and whose part for the device it has built in. */
static bool is_built_in(const emitter *out, const kwi_token *hash)
{
    static const char headers[] =
        " cuda cuda_runtime device_launch_parameters stdio stdlib stddef stdint math assert"
        " cstdio cstdlib cstddef cstdint cmath cassert ";
    return !out->is_serial && kwi_token_is(hash + 2, "<") && kwi_token_among(hash + 3, headers) &&
           kwi_token_among(hash + 4, " . > ");
}

/* Copies a directive that holds no code, or just its line breaks. Returns its last token. */
static const kwi_token *emit_directive(const emitter *out, const kwi_token *hash)
{
    const char *count = unroll_count(out, hash);
    const bool is_dropped = count || kwi_is_our_pragma(hash) ||
                            (kwi_token_is(hash + 1, "include") && is_built_in(out, hash));
    const kwi_token *token = hash;
    for (; token->kind != KWI_TOKEN_NEWLINE; token++)
        (is_dropped ? kwi_token_emit_space : kwi_token_emit)(token, out->text);
    if (count && strcmp(count, "0") != 0)
        kwi_text_printf(out->text, "#pragma unroll %s", count);
    kwi_token_emit(token, out->text);
    return token;
}

/* Follows the body of an entry point on host, with the function that a launch calls. */
static void emit_host_entry(const emitter *out, const kwi_routine *routine, bool is_whole)
{
    const kwi_native_source *source = &out->native->source;
    KWI_SCOPED(kwi_parameters_free) kwi_parameters own = {0};
    const int length =
        routine->name->length - (is_whole && out->is_portable ? (int)strlen("_host") : 0);
    const kwi_token name = {.text = routine->name->text, .length = length};
    const kw_status status = kwi_parameters_read(&own, routine->name + 1);
    const bool is_plain = !status;
    out->text->failed |= status == KW_ERROR_MEMORY;
    if ((!is_plain && !kwi_token_is(&name, source->plain)) ||
        (!is_whole && kwi_routine_find(source, &name, "_host")))
        return;
    const kwi_parameters *parameters = is_plain ? &own : &source->parameters;
    kwi_text_printf(out->text,
                    is_whole ? " void kw_entry_%.*s(void *const *kw_arguments, long kw_groups) {"
                             : " KW_SHARE_GROUPS(%.*s) {",
                    KWI_TOKEN_TEXT(&name));
    for (size_t i = 0; i < parameters->count; i++)
        kwi_text_printf(out->text, " %s = *(__typeof__(%s) *)kw_arguments[%zu];",
                        parameters->items[i].declaration, parameters->items[i].name, i + 1);
    kwi_text_printf(out->text, is_whole ? " %.*s(" : " KW_EACH_ITEM %.*s(kw_here",
                    KWI_TOKEN_TEXT(routine->name));
    for (size_t i = 0; i < parameters->count; i++)
        kwi_text_printf(out->text, "%s%s", i || !is_whole ? ", " : "", parameters->items[i].name);
    kwi_text_add(out->text, "); }");
}

static bool does_whole_launch(const emitter *out, const kwi_routine *routine)
{
    const kwi_token *name = routine->name;
    return !out->is_portable ||
           (name->length > 5 && kwi_starts_with(name->text + name->length - 5, "_host"));
}

static bool starts_bounds(const kwi_token *token)
{
    return kwi_token_is(token + 1, "(") &&
           (kwi_token_among(token, " __launch_bounds__ KW_BOUNDS KW_BOUNDS_MIN ") ||
            (kwi_token_is(token, "__attribute__") &&
             kwi_token_is(token + 3, "reqd_work_group_size")));
}

/* Emits a token of a routine, or more than one, and returns the last. */
static const kwi_token *emit_in_routine(const emitter *out, const kwi_routine *routine,
                                        const kwi_token *token)
{
    const bool is_bounded = *out->bounds && kwi_token_is(routine->name, out->native->source.plain);
    if (is_bounded && token < routine->open && starts_bounds(token)) {
        const kwi_token *last = kwi_closing(token + 1);
        for (; token <= last; token++)
            kwi_token_emit_space(token, out->text);
        return last;
    }
    if (is_bounded && token == routine->name)
        kwi_text_add(out->text, out->bounds);
    emit_token(out, token, out->native->source.unit.tokens);
    if (!out->is_serial || !routine->is_entry)
        return token;
    if (token == routine->close)
        emit_host_entry(out, routine, does_whole_launch(out, routine));
    if (token != routine->name + 1 || does_whole_launch(out, routine))
        return token;
    const bool is_void = kwi_token_is(token + 1, "void") && kwi_token_is(token + 2, ")");
    kwi_text_add(out->text, is_void || kwi_token_is(token + 1, ")") ? "const kw_item kw_here"
                                                                    : "const kw_item kw_here, ");
    return token + is_void;
}

static void emit_unit(const emitter *out)
{
    const kwi_native_source *source = &out->native->source;
    size_t next = 0;
    for (const kwi_token *token = source->unit.tokens; token->kind != KWI_TOKEN_END; token++) {
        while (next < source->routine_count &&
               (source->routines[next].close < token ||
                (next + 1 < source->routine_count && source->routines[next + 1].first <= token)))
            next++;
        if (token->kind == KWI_TOKEN_HASH &&
            kwi_token_among(token + 1, " include pragma error warning line "))
            token = emit_directive(out, token);
        else if (!token->in_directive && next < source->routine_count &&
                 token >= source->routines[next].first)
            token = emit_in_routine(out, &source->routines[next], token);
        else
            emit_token(out, token, source->unit.tokens);
    }
    kwi_text_add(out->text, "\n");
}

static kw_status make_bounds(emitter *out)
{
    kw_native *native = out->native;
    kwi_native_call call = {0};
    int64_t least = 0;
    KWI_TRY(kwi_native_shape(native, out->point, &call));
    KWI_TRY(kwi_formula_evaluate(native, &native->formulas[KWI_MIN_GROUPS], &least));
    const int *group = call.launch.group;
    if (out->is_portable && !least)
        kwi_format(out->bounds, sizeof out->bounds, " KW_BOUNDS(%d, %d, %d)", group[0], group[1],
                   group[2]);
    else if (out->is_portable)
        kwi_format(out->bounds, sizeof out->bounds, " KW_BOUNDS_MIN(%d, %d, %d, %" PRId64 ")",
                   group[0], group[1], group[2], least);
    else if (kwi_native_backend(native)->language == KW_LANGUAGE_OPENCL)
        kwi_format(out->bounds, sizeof out->bounds,
                   " __attribute__((reqd_work_group_size(%d, %d, %d)))", group[0], group[1],
                   group[2]);
    else if (least)
        kwi_format(out->bounds, sizeof out->bounds, " __launch_bounds__(%d, %" PRId64 ")",
                   group[0] * group[1] * group[2], least);
    else
        kwi_format(out->bounds, sizeof out->bounds, " __launch_bounds__(%d)",
                   group[0] * group[1] * group[2]);
    return KW_OK;
}

static void emit_prelude(const emitter *out)
{
    const kw_native *native = out->native;
    const kwi_device *device = kwi_native_device(native);
    const kwi_build_options options = kwi_native_options(native);
    const kw_property *vendor = kw_device_property(&device->record.info, "DEVICE_VENDOR");
    kwi_emit_prelude(device, native->precision, options.deterministic, options.flush_denormals,
                     out->text);
    kwi_text_printf(out->text, "#define KW_NVIDIA %d\n",
                    vendor && kwi_contains_word(vendor->text, "NVIDIA"));
    kwi_emit_source(out->text, &kwi_native_prelude);
    kwi_text_add(out->text, "KW_OPEN_SCOPE\n");
    if (kwi_native_source_mentions(&native->source, "kw_uniform") ||
        kwi_native_source_mentions(&native->source, "kw_normal")) {
        kwi_text_add(out->text, "typedef struct { int i, j, k; } kw_cell;\n");
        kwi_emit_source(out->text, &kwi_cell_dispatch_random);
    }
}

kw_status kwi_native_emit(kw_native *native, const kwi_point *point, kwi_text *text)
{
    const kwi_native_source *source = &native->source;
    emitter out = {native, point, text, source->language == KW_LANGUAGE_PORTABLE,
                   kwi_native_backend(native)->has_serial_groups};
    if (native->is_bounded && !out.is_serial)
        KWI_TRY(make_bounds(&out));
    if (out.is_portable)
        emit_prelude(&out);
    else if (source->language == KW_LANGUAGE_CUDA &&
             (kwi_native_source_mentions(source, "stdint") ||
              kwi_native_source_mentions(source, "cstdint")))
        kwi_emit_source(text, &kwi_native_stdint);
    KWI_TRY(emit_macros(&out));
    emit_unit(&out);
    /* Taking its address makes the compiler instantiate a template. */
    if (strchr(source->name, '<'))
        kwi_text_printf(text, "__device__ auto kw_instance = &%s;\n", source->name);
    kwi_text_add(text, out.is_portable ? "KW_CLOSE_SCOPE\n" : "");
    return kwi_text_status(text);
}
