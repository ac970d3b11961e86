/* Mistakes that C lets through, and that the devices' compilers report unevenly or not at all. */
#ifndef KWI_MISTAKES_H
#define KWI_MISTAKES_H

#include "settings/log.h"
#include "source/lowering/program.h"

/* Refuses a variable that is read where nothing can have set it. */
kw_status kwi_refuse_unset(const kwi_cell_program *program);

/* Refuses local arrays that would not fit a thread's stack. */
kw_status kwi_refuse_large_locals(const kwi_cell_program *program);

/* Warns of each function that may end without returning its value. */
void kwi_warn_of_returns(const kwi_cell_program *program, const kwi_log *log);

#endif
