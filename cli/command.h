/* A subcommand, and one call of it. commands/NAME.c defines `const cli_command cli_NAME`. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <jansson.h>
#include <kernwise.h>

#include "base/json.h"
#include "base/text.h"

enum { CLI_MAX_FLAGS = 24 };

typedef struct cli_flag {
    const char *name;  /* without the dashes */
    const char *value; /* what stands for its value in the help, or NULL if it takes none */
    const char *help;
    char letter;    /* of its short form, or 0 */
    bool is_output; /* it names a file to write, which no other word of the call may name */
} cli_flag;

typedef struct cli_given {
    const char *name, *value;
} cli_given;

typedef struct cli_call {
    const struct cli_command *command;
    char **operands;
    int operand_count;
    cli_given *given; /* the flags, in order */
    size_t given_count;
    json_t *json; /* under --json the object to fill, which is printed at the end; else NULL */
} cli_call;

typedef struct cli_command {
    const char *name;
    const char *operands; /* for the help */
    int least_operands, most_operands;
    const char *summary;
    const char *example;
    bool uses_device; /* takes --device, --set and --par */
    bool spans_ranks; /* under mpirun, all ranks work on one call; else each makes its own */
    cli_flag flags[CLI_MAX_FLAGS];
    kw_status (*run)(const cli_call *call);
    /* Optional: appends to the help. */
    void (*help)(void);
} cli_command;

/* Ends with NULL. */
extern const cli_command *const cli_commands[];

/* Fills `flags`, which has room for CLI_MAX_FLAGS + 8, with its own and the common ones. */
size_t cli_command_flags(const cli_command *command, cli_flag *flags);

/* `words` start with the subcommand's name. Free `given`, after a failure too. */
kw_status cli_parse(cli_call *call, int count, char **words);

/* The last value of a flag, "" for one that takes none, or NULL if it was not given. */
const char *cli_flag_value(const cli_call *call, const char *name);

/* Each leaves *value alone if the flag was not given. */
kw_status cli_flag_integer(const cli_call *call, const char *name, int64_t least, int64_t most,
                           int64_t *value);
kw_status cli_flag_real(const cli_call *call, const char *name, double least, double most,
                        double *value);

void cli_print_overview(void);
void cli_print_help(const cli_command *command);

#endif
