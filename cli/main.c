/* The kernwise command. It exits with 0 when done, 1 if the work failed, 2 if the input or the call
 * was wrong, and 128 plus the number of a signal that stopped a run. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "console.h"
#include "ranks.h"

static kw_status find_command(const char *name, const cli_command **command)
{
    kwi_suggestion suggestion = {.unknown = name};
    for (size_t i = 0; (*command = cli_commands[i]); i++) {
        if (strcmp(name, (*command)->name) == 0)
            return KW_OK;
        kwi_suggestion_offer(&suggestion, (*command)->name);
    }
    return kwi_fail(KW_ERROR_INPUT, "unknown subcommand '%s'%s", name,
                    kwi_suggestion_hint(&suggestion));
}

static kw_status dispatch(cli_call *call, int count, char **words)
{
    if (count < 2)
        return kwi_fail(KW_ERROR_INPUT, "a subcommand is missing; see kernwise --help");
    if (strcmp(words[1], "--version") == 0) {
        printf("kernwise %s\n", kw_version());
        return KW_OK;
    }
    const bool wants_help =
        !strcmp(words[1], "--help") || !strcmp(words[1], "-h") || !strcmp(words[1], "help");
    if (wants_help && count == 2) {
        cli_print_overview();
        return KW_OK;
    }
    KWI_TRY(find_command(words[1 + wants_help], &call->command));
    if (call->command->spans_ranks)
        KWI_TRY(cli_ranks_start());
    if (!wants_help)
        KWI_TRY(cli_parse(call, count - 1, words + 1));
    if (!wants_help && !cli_flag_value(call, "help"))
        return call->command->run(call);
    cli_print_help(call->command);
    return KW_OK;
}

int main(int count, char **words)
{
    /* A file that grows past its limit is then an error to report, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    cli_call call = {0};
    kw_status status = cli_ranks_finish(dispatch(&call, count, words));
    if (call.json && !cli_flag_value(&call, "help")) {
        if (status)
            json_object_set_new(call.json, "error", kwi_json_text(kw_last_error()));
        json_dumpf(call.json, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(call.json);
    free(call.given);
    if (!status && (fflush(stdout) || ferror(stdout)))
        status = kwi_fail(KW_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
    if (status)
        cli_tell("kernwise: %s", kw_last_error());
    cli_ranks_stop();
    return status == KW_ERROR_STOPPED && cli_stop_signal ? 128 + cli_stop_signal
                                                         : cli_exit_status(status);
}
