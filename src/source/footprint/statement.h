/* Running statements on abstract values. */
#ifndef KWI_FOOTPRINT_STATEMENT_H
#define KWI_FOOTPRINT_STATEMENT_H

#include "source/footprint/machine.h"

void kwi_run_statement(kwi_machine *machine, const kwi_node *node);
/* Its parameters have their slots. What it returns goes to the slots from `result` on. */
void kwi_run_body(kwi_machine *machine, const kwi_node *function, size_t result);

#endif
