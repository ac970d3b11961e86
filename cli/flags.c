/* The words of a call. */
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"
#include "base/suggest.h"
#include "command.h"

enum { ROOM = CLI_MAX_FLAGS + 8, FIRST_CODE = 256 };

size_t cli_command_flags(const cli_command *command, cli_flag *flags)
{
    static const cli_flag common[] = {
        {"device", "D",
         "Where to run: auto, host, opencl[:N], cuda[:N], cpu, gpu, or part of a name."},
        {"set", "NAME=VALUE", "Changes a setting; repeatable. 'kernwise settings' lists them."},
        {"par", "FILE", "Reads settings from a Cactus parameter file; repeatable."},
        {"json", NULL, "Prints one JSON object, and nothing else, on standard output."},
        {"help", NULL, "Prints this.", 'h'},
    };
    size_t count = 0;
    for (; count < CLI_MAX_FLAGS && command->flags[count].name; count++)
        flags[count] = command->flags[count];
    for (size_t i = command->uses_device ? 0 : 3; i < KWI_COUNT(common); i++)
        flags[count++] = common[i];
    return count;
}

static kw_status refuse(const cli_call *call, const cli_flag *flags, size_t count, int code,
                        const char *word)
{
    if (code == ':')
        return kwi_fail(KW_ERROR_INPUT, "%s needs a value; see kernwise %s --help", word,
                        call->command->name);
    char name[64];
    word += strspn(word, "-");
    kwi_format(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; i < count; i++)
        kwi_suggestion_offer(&suggestion, flags[i].name);
    return kwi_fail(KW_ERROR_INPUT, "%s does not take the flag '%s'%s", call->command->name, word,
                    kwi_suggestion_hint(&suggestion));
}

static kw_status read_flags(cli_call *call, int count, char **words)
{
    cli_flag flags[ROOM];
    struct option options[ROOM] = {0};
    char letters[2 * ROOM + 2] = ":";
    const size_t flag_count = cli_command_flags(call->command, flags);
    for (size_t i = 0, used = 1; i < flag_count; i++) {
        options[i] = (struct option){flags[i].name, flags[i].value != NULL, NULL,
                                     flags[i].letter ? flags[i].letter : FIRST_CODE + (int)i};
        if (flags[i].letter)
            used += (size_t)kwi_format(letters + used, 3, "%c%s", flags[i].letter,
                                       flags[i].value ? ":" : "");
    }
    optind = 0;
    for (int code; (code = getopt_long(count, words, letters, options, NULL)) != -1;) {
        size_t index = 0;
        while (index < flag_count && options[index].val != code)
            index++;
        const char letter[] = {(char)optopt, '\0'};
        if (index == flag_count)
            return refuse(call, flags, flag_count, code,
                          code == '?' && optopt && optopt < FIRST_CODE ? letter
                                                                       : words[optind - 1]);
        cli_given *given = KWI_APPEND(call->given, call->given_count);
        if (!given)
            return kwi_out_of_memory();
        *given = (cli_given){flags[index].name, optarg ? optarg : ""};
    }
    return KW_OK;
}

static kw_status spare_file(const cli_given *output, const char *other)
{
    if (!kwi_is_same_file(output->value, other))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "--%s would replace %s, which this call also names: give it another file",
                    output->name, other);
}

/* No output replaces an input, or another output. */
static kw_status check_outputs(const cli_call *call)
{
    for (const cli_flag *flag = call->command->flags;
         flag < call->command->flags + CLI_MAX_FLAGS && flag->name; flag++) {
        const cli_given output = {flag->name,
                                  flag->is_output ? cli_flag_value(call, flag->name) : NULL};
        for (int i = 0; output.value && i < call->operand_count; i++)
            KWI_TRY(spare_file(&output, call->operands[i]));
        for (size_t i = 0; output.value && i < call->given_count; i++)
            if (strcmp(call->given[i].name, output.name) != 0)
                KWI_TRY(spare_file(&output, call->given[i].value));
    }
    return KW_OK;
}

kw_status cli_parse(cli_call *call, int count, char **words)
{
    const cli_command *command = call->command;
    for (int i = 1; i < count && !call->json; i++)
        call->json = strcmp(words[i], "--json") == 0 ? json_object() : NULL;
    KWI_TRY(read_flags(call, count, words));
    call->operands = words + optind;
    call->operand_count = count - optind;
    if (cli_flag_value(call, "help") || (call->operand_count >= command->least_operands &&
                                         call->operand_count <= command->most_operands))
        return check_outputs(call);
    return kwi_fail(KW_ERROR_INPUT, "expected: kernwise %s %s; see kernwise %s --help",
                    command->name, command->operands, command->name);
}

const char *cli_flag_value(const cli_call *call, const char *name)
{
    for (size_t i = call->given_count; i-- > 0;)
        if (strcmp(call->given[i].name, name) == 0)
            return call->given[i].value;
    return NULL;
}

kw_status cli_flag_integer(const cli_call *call, const char *name, int64_t least, int64_t most,
                           int64_t *value)
{
    const char *text = cli_flag_value(call, name);
    if (!text || (kwi_parse_integer(text, value) && *value >= least && *value <= most))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name,
                    least, most, text);
}

kw_status cli_flag_real(const cli_call *call, const char *name, double least, double most,
                        double *value)
{
    const char *text = cli_flag_value(call, name);
    if (!text || (kwi_parse_real(text, value) && *value >= least && *value <= most))
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT, "--%s takes a number from %g to %g, not '%s'", name, least,
                    most, text);
}
