/* A context for a call: its settings from the flags, its warnings and progress on standard error.
 */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <signal.h>

#include "command.h"

/* Applies --par, then --set and --device, which beat it. */
kw_status cli_apply_flags(const cli_call *call, kw_settings *settings);

/* All but the settings. */
kw_context_params cli_context_params(void);

/* `settings` may be NULL for the environment's. The flags are applied to them. */
kw_status cli_open_context(const cli_call *call, kw_settings *settings, kw_context **context);

/* kw_context_destroy(*context), for KWI_SCOPED. */
void cli_close_context(kw_context **context);

/* Draws a bar in place on a terminal. Elsewhere it prints only the line with a fraction of 1. */
void cli_progress(const char *label, double fraction, const char *detail);

/* Each prints a line on standard error, in place of a bar that may stand there. */
void cli_warn(const char *format, ...) KWI_PRINTF(1);
void cli_tell(const char *format, ...) KWI_PRINTF(1);

/* The signal that has asked a run to stop, or 0. */
extern volatile sig_atomic_t cli_stop_signal;

#endif
