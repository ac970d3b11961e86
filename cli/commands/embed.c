/* kernwise embed. The build's own tool is this subcommand alone, so it needs only base/ and
 * source/. */
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "kernel_files.h"
#include "tools/tools.h"

#define MARK "/* Made by kernwise embed. */\n"

typedef struct outputs {
    kwi_text definitions, declarations, rule, header_path;
    json_t *symbols; /* each one's file */
} outputs;

static void free_outputs(outputs *out)
{
    kwi_text_free(&out->definitions);
    kwi_text_free(&out->declarations);
    kwi_text_free(&out->rule);
    kwi_text_free(&out->header_path);
    json_decref(out->symbols);
}

static const char *flag_or(const cli_call *call, const char *name, const char *otherwise)
{
    const char *value = cli_flag_value(call, name);
    return value ? value : otherwise;
}

static kw_status make_symbol(const cli_call *call, const cli_kernel_file *file, const char *variant,
                             kwi_text *symbol)
{
    kwi_text_printf(symbol, "%s%s%s%s%s", flag_or(call, "prefix", ""), kwi_text_string(&file->stem),
                    *variant ? "_" : "", variant, flag_or(call, "suffix", "_source"));
    KWI_TRY(kwi_text_status(symbol));
    if (kwi_is_identifier(kwi_text_string(symbol)))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "%s would be '%s', which is no C identifier: name it with NAME=%s, or mend "
                    "--prefix and --suffix",
                    file->path, kwi_text_string(symbol), file->path);
}

static kw_status refuse_overwriting(const kwi_package *package, const char *output)
{
    struct stat target, input;
    for (size_t i = 0; output && !stat(output, &target) && i < package->count; i++)
        if (!stat(package->files[i].path, &input) && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino)
            return kwi_fail(KW_ERROR_INPUT,
                            "%s is both read and written: choose another -o or --header", output);
    return KW_OK;
}

static kw_status add_variant(const cli_call *call, const cli_kernel_file *file, const char *variant,
                             outputs *out)
{
    KWI_TEXT(symbol);
    KWI_TRY(make_symbol(call, file, variant, &symbol));
    const char *other = json_string_value(json_object_get(out->symbols, symbol.data));
    if (other)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s and %s would both be the symbol '%s': give one another name, as in "
                        "NAME=%s",
                        other, file->path, symbol.data, file->path);
    json_object_set_new(out->symbols, symbol.data, kwi_json_text(file->path));
    KWI_SCOPED(kwi_package_free) kwi_package package = {0};
    KWI_TRY(cli_kernel_file_read(call, file, strcmp(variant, "f32") == 0, &package));
    KWI_TRY(refuse_overwriting(&package, cli_flag_value(call, "output")));
    KWI_TRY(refuse_overwriting(&package, cli_flag_value(call, "depfile")));
    KWI_TRY(refuse_overwriting(&package, out->header_path.data));
    kwi_text_printf(&out->declarations, "extern const kw_source %s;\n", symbol.data);
    kwi_embed_dependencies(&package, &out->rule);
    return kwi_embed(&package, symbol.data, &out->definitions);
}

static kw_status add_file(const cli_call *call, const char *operand, outputs *out)
{
    KWI_SCOPED(cli_kernel_file_free) cli_kernel_file file = {0};
    KWI_TRY(cli_kernel_file_name(&file, operand, cli_flag_value(call, "folder")));
    bool wanted[2] = {false, false};
    KWI_TRY(cli_flag_precisions(call, wanted));
    for (kw_type type = KW_F32; type <= KW_F64; type++)
        if (wanted[type])
            KWI_TRY(add_variant(call, &file, kw_type_name(type), out));
    return wanted[KW_F32] || wanted[KW_F64] ? KW_OK : add_variant(call, &file, "", out);
}

/* A program often has the name of its kernel file. */
static kw_status refuse_foreign(const char *path)
{
    char start[sizeof MARK] = "";
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return KW_OK;
    const bool is_empty = !fread(start, 1, strlen(MARK), stream);
    fclose(stream);
    return is_empty || strcmp(start, MARK) == 0
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT,
                          "%s exists and was not made by kernwise embed: choose another -o or "
                          "--header, or remove it",
                          path);
}

/* All three are whole before any appears. */
static kw_status write_outputs(const cli_call *call, const outputs *out)
{
    static const char head[] = MARK "#include <kernwise/source.h>\n\n"
                                    "#ifdef __cplusplus\nextern \"C\" {\n#endif\n%s"
                                    "#ifdef __cplusplus\n}\n#endif\n";
    KWI_OUTPUT(source);
    KWI_OUTPUT(header);
    KWI_OUTPUT(rule);
    const char *rule_path = cli_flag_value(call, "depfile");
    KWI_TRY(kwi_text_status(&out->declarations));
    KWI_TRY(kwi_text_status(&out->rule));
    KWI_TRY(kwi_output_open(&source, cli_flag_value(call, "output")));
    KWI_TRY(kwi_output_open(&header, kwi_text_string(&out->header_path)));
    KWI_TRY(rule_path ? kwi_output_open(&rule, rule_path) : KW_OK);
    fprintf(header.stream, head, out->declarations.data);
    fprintf(source.stream, head, out->declarations.data);
    fputs(out->definitions.data, source.stream);
    KWI_TRY(kwi_output_commit(&source));
    KWI_TRY(kwi_output_commit(&header));
    if (!rule_path)
        return KW_OK;
    fprintf(rule.stream, "%s\n", out->rule.data);
    return kwi_output_commit(&rule);
}

static kw_status run(const cli_call *call)
{
    const char *output = cli_flag_value(call, "output");
    if (!output)
        return kwi_fail(KW_ERROR_INPUT, "embed needs -o OUT.c, the file to write");
    KWI_SCOPED(free_outputs) outputs out = {.symbols = json_object()};
    const char *dot = strrchr(kwi_path_name(output), '.');
    if (cli_flag_value(call, "header"))
        kwi_text_add(&out.header_path, cli_flag_value(call, "header"));
    else
        kwi_text_printf(&out.header_path, "%.*s.h", dot ? (int)(dot - output) : (int)strlen(output),
                        output);
    if (strcmp(kwi_text_string(&out.header_path), output) == 0)
        return kwi_fail(KW_ERROR_INPUT, "%s would be both the source and the header: give -o OUT.c",
                        output);
    kwi_add_make_path(&out.rule, output);
    kwi_text_add(&out.rule, ":");
    for (int i = 0; i < call->operand_count; i++)
        KWI_TRY(add_file(call, call->operands[i], &out));
    KWI_TRY(refuse_foreign(output));
    KWI_TRY(refuse_foreign(kwi_text_string(&out.header_path)));
    if (cli_flag_value(call, "depfile") && strpbrk(kwi_text_string(&out.rule), "\r\n"))
        return kwi_fail(KW_ERROR_INPUT,
                        "a path with a line break cannot stand in --depfile's rule: rename it");
    KWI_TRY(write_outputs(call, &out));
    json_object_set(call->json, "symbols", out.symbols);
    return KW_OK;
}

const cli_command cli_embed = {
    .name = "embed",
    .operands = "[NAME=]FILE... -o OUT.c",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .summary = "Turns kernel files with their includes, tables and cache folders into C source.",
    .example = "kernwise embed examples/wave/wave.kw -o kernels.c    # defines wave_source",
    .flags = {{"output", "OUT.c", "The C source to write.", 'o'},
              {"header", "FILE", "The header to write. By default OUT.h."},
              {"precision", "LIST", "f32, f64 or f32,f64: makes NAME_f32_source and so on."},
              CLI_INCLUDE_FLAG,
              {"prefix", "TEXT", "Stands before each symbol."},
              {"suffix", "TEXT", "Ends each symbol. By default _source."},
              {"folder", "TEXT", "The folder that messages at run time show the files in."},
              {"depfile", "FILE", "Writes a rule for Make or Ninja of all that was read."}},
    .run = run,
};
