/* Wisdom as a column of a parameter table. */
#ifndef CLI_FROM_WISDOM_H
#define CLI_FROM_WISDOM_H

#include "command.h"
#include "tools/tools.h"

/* Sets the cells of the column --arch for each kernel that has wisdom on --device. */
kw_status cli_fill_from_wisdom(const cli_call *call, kwi_table *table);

#endif
