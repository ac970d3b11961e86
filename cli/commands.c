/* The table of subcommands. The build lists the files of commands/ in CLI_EACH_COMMAND. */
#include "command.h"

#define DECLARE(name) extern const cli_command cli_##name;
CLI_EACH_COMMAND(DECLARE)

#define ROW(name) &cli_##name,
const cli_command *const cli_commands[] = {CLI_EACH_COMMAND(ROW) NULL};
