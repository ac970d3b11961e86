/* What the kernel language's own names do to abstract values. */
#ifndef KWI_FOOTPRINT_BUILTINS_H
#define KWI_FOOTPRINT_BUILTINS_H

#include "source/footprint/place.h"

enum { KWI_MOST_BUILTIN_ARGUMENTS = 8 };

/* Of a name or a call whose `builtin` is set. */
kwi_abstract kwi_builtin_value(kwi_machine *machine, const kwi_node *node,
                               const kwi_abstract *arguments);
/* The place that pointer(dx, dy, dz, q) means. `numbers` are those four. */
kwi_abstract kwi_neighbour_place(const kwi_machine *machine, kwi_abstract pointer,
                                 const kwi_abstract *numbers);

#endif
