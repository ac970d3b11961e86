/* kernwise manual: the man page and bash completion, from the tables behind --help. */
#include <string.h>

#include "base/file.h"
#include "base/suggest.h"
#include "command.h"

static void add_roff(kwi_text *text, const char *words)
{
    kwi_text_add(text, "\\&");
    for (; *words; words++) {
        const char letter[] = {*words, '\0'};
        kwi_text_add(text, *words == '-'    ? "\\-"
                           : *words == '\\' ? "\\e"
                           : *words == '\'' ? "\\(aq"
                           : *words == '\n' ? "\n\\&"
                                            : letter);
    }
}

static void add_item(kwi_text *text, const char *dashes, const char *name, const char *value,
                     const char *help)
{
    kwi_text_printf(text, ".TP\n\\fB%s", dashes);
    add_roff(text, name);
    kwi_text_add(text, "\\fR \\fI");
    add_roff(text, value ? value : "");
    kwi_text_add(text, "\\fR\n");
    add_roff(text, help);
    kwi_text_add(text, "\n");
}

static void add_subcommand(kwi_text *text, const cli_command *command)
{
    cli_flag flags[CLI_MAX_FLAGS + 8];
    const size_t count = cli_command_flags(command, flags);
    kwi_text_printf(text, ".SS kernwise %s ", command->name);
    add_roff(text, command->operands);
    kwi_text_add(text, "\n");
    add_roff(text, command->summary);
    kwi_text_add(text, "\n");
    for (size_t i = 0; i < count; i++) {
        char dashes[16] = "\\-\\-";
        if (flags[i].letter)
            kwi_format(dashes, sizeof dashes, "\\-%c, \\-\\-", flags[i].letter);
        add_item(text, dashes, flags[i].name, flags[i].value, flags[i].help);
    }
    kwi_text_add(text, ".PP\nExample:\n");
    add_roff(text, command->example);
    kwi_text_add(text, "\n");
}

static void write_man_page(kwi_text *text)
{
    kwi_text_printf(
        text,
        ".TH KERNWISE 1 \"\" \"Kernwise %s\"\n.ad l\n.nh\n.SH NAME\nkernwise \\- run what "
        "happens to one cell of a grid on a CPU or GPU, tuned and checked\n"
        ".SH SYNOPSIS\n.B kernwise\n.I SUBCOMMAND\n.RI [ FLAGS ]\n.SH SUBCOMMANDS\n",
        kw_version());
    for (size_t i = 0; cli_commands[i]; i++)
        add_subcommand(text, cli_commands[i]);
    kwi_text_add(text, ".SH SETTINGS\nEach is given as \\fB\\-\\-set\\fR \\fINAME=VALUE\\fR, in a "
                       "parameter file, or in the environment as \\fBKERNWISE_\\fINAME\\fR.\n");
    const kw_setting_info *setting = NULL;
    for (size_t i = 0; (setting = kw_settings_describe(i)); i++)
        add_item(text, "", setting->name, setting->values, setting->help);
    kwi_text_add(text, ".SH EXIT STATUS\n0 when done, 1 if the work failed, and 2 if the input or "
                       "the call was wrong.\n.SH FILES\nBeside the folder of the command, "
                       "\\fI../share/doc/kernwise\\fR holds the manual, and "
                       "\\fI../share/kernwise/examples\\fR jobs to start from.\n");
}

/* The lower-case words of "list|export|import [FILE]". */
static void add_actions(kwi_text *text, const char *operands)
{
    for (size_t length; *operands; operands += length + (operands[length] != '\0')) {
        length = strcspn(operands, " |");
        if (length && *operands != '-' && strspn(operands, "abcdefghijklmnopqrstuvwxyz-") == length)
            kwi_text_printf(text, " %.*s", (int)length, operands);
    }
}

static void write_completion(kwi_text *text)
{
    kwi_text_add(text, "# Completion of the kernwise command, for bash.\n_kernwise() {\n"
                       "    local word=${COMP_WORDS[COMP_CWORD]} words='' actions='' flags=''\n"
                       "    case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; cli_commands[i]; i++) {
        cli_flag flags[CLI_MAX_FLAGS + 8];
        const size_t count = cli_command_flags(cli_commands[i], flags);
        kwi_text_printf(text, "    %s) actions='", cli_commands[i]->name);
        add_actions(text, cli_commands[i]->operands);
        kwi_text_add(text, "' flags='");
        for (size_t flag = 0; flag < count; flag++)
            kwi_text_printf(text, " --%s", flags[flag].name);
        kwi_text_add(text, "' ;;\n");
    }
    kwi_text_add(text, "    esac\n    case $COMP_CWORD:${COMP_WORDS[COMP_CWORD - 1]}:$word in\n"
                       "    1:*) words='--help --version");
    for (size_t i = 0; cli_commands[i]; i++)
        kwi_text_printf(text, " %s", cli_commands[i]->name);
    kwi_text_add(text, "' ;;\n    *:--set:*) compopt -o nospace 2>/dev/null; words='");
    const kw_setting_info *setting = NULL;
    for (size_t i = 0; (setting = kw_settings_describe(i)); i++)
        kwi_text_printf(text, " %s=", setting->name);
    kwi_text_add(text, "' ;;\n    *:--device:*) words='auto host opencl cuda cpu gpu' ;;\n"
                       "    *:*:-*) words=$flags ;;\n    2:*) words=$actions ;;\n    esac\n"
                       "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
                       "complete -o default -F _kernwise kernwise\n");
}

static kw_status run(const cli_call *call)
{
    static const struct {
        const char *name;
        void (*write)(kwi_text *text);
    } forms[] = {{"man", write_man_page}, {"bash", write_completion}};
    size_t form = 0;
    KWI_TRY(KWI_CHOOSE_ROW("form", call->operands[0], forms, &form));
    KWI_TEXT(text);
    forms[form].write(&text);
    KWI_TRY(kwi_text_status(&text));
    json_object_set_new(call->json, "text", kwi_json_text(text.data));
    if (cli_flag_value(call, "output"))
        return kwi_file_write(cli_flag_value(call, "output"), text.data, text.size);
    if (!call->json)
        fputs(text.data, stdout);
    return KW_OK;
}

const cli_command cli_manual = {
    .name = "manual",
    .operands = "man|bash",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Prints the man page, or the completion script for bash.",
    .example = "source <(kernwise manual bash)",
    .flags = {{"output", "FILE", "Writes this file instead of printing.", 'o'}},
    .run = run,
};
