/* The table of subcommands. */
#include "command.h"

extern const cli_command cli_devices;
extern const cli_command cli_run;
extern const cli_command cli_show;
extern const cli_command cli_bench;
extern const cli_command cli_settings;

const cli_command *const cli_commands[] = {
    &cli_devices,  //
    &cli_run,      //
    &cli_show,     //
    &cli_bench,    //
    &cli_settings, //
    NULL,
};
