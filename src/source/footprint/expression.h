/* Running an expression on abstract values. */
#ifndef KWI_FOOTPRINT_EXPRESSION_H
#define KWI_FOOTPRINT_EXPRESSION_H

#include "source/footprint/place.h"

kwi_abstract kwi_evaluate(kwi_machine *machine, const kwi_node *node);
/* Whether a condition holds: 0, 1, or both. */
kwi_range kwi_test(kwi_machine *machine, const kwi_node *condition);
/* Narrows the state to the cells for which a condition that was just tested has this outcome. */
void kwi_assume(kwi_machine *machine, const kwi_node *condition, bool outcome);
/* Gives a variable its slots, and its first value. */
void kwi_declare_variable(kwi_machine *machine, const kwi_node *variable);

#endif
