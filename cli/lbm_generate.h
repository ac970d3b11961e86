/* kernwise lbm generate. */
#ifndef CLI_LBM_GENERATE_H
#define CLI_LBM_GENERATE_H

#include "command.h"

kw_status cli_lbm_generate(const cli_call *call);

#endif
