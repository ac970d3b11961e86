/* --help, from the tables of subcommands and flags. */
#include "command.h"

void cli_print_overview(void)
{
    puts("Usage: kernwise SUBCOMMAND [FLAGS]\n\n"
         "Runs what happens to one cell of a grid on a CPU or GPU, tuned and checked.\n");
    for (size_t i = 0; cli_commands[i]; i++)
        printf("  %-10s %s\n", cli_commands[i]->name, cli_commands[i]->summary);
    puts("\nExample:\n  kernwise run examples/wave/wave.yaml\n\n"
         "Each subcommand has its own --help. The exit status is 0 when done, 1 if the work "
         "failed,\n"
         "and 2 if the input or the call was wrong.");
}

void cli_print_help(const cli_command *command)
{
    cli_flag flags[CLI_MAX_FLAGS + 8];
    const size_t count = cli_command_flags(command, flags);
    printf("Usage: kernwise %s %s%s[FLAGS]\n\n%s\n\n", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
    for (size_t i = 0; i < count; i++) {
        int width = printf("  ");
        if (flags[i].letter)
            width += printf("-%c, ", flags[i].letter);
        width += printf("--%s %s", flags[i].name, flags[i].value ? flags[i].value : "");
        printf("%*s %s\n", KWI_MAX(24 - width, 0), "", flags[i].help);
    }
    if (command->help)
        command->help();
    printf("\nExample:\n  %s\n", command->example);
}
