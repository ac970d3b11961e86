/* Whether a value differs from cell to cell. The answer only steers how arithmetic is written. */
#ifndef KWI_VARIATION_H
#define KWI_VARIATION_H

#include "source/lowering/program.h"

/* True only on evidence, which no constant expression holds: a load, the cell, a call of the
 * user's, a helper's parameter, or a variable that is assigned to. */
bool kwi_varies(const kwi_cell_program *program, const kwi_node *value);

/* Whether the value is written as a power of two, so that dividing by it is an exact product. */
bool kwi_is_power_of_two(const kwi_node *value);

#endif
