/* Loading and storing through an abstract pointer: into the interpreter's slots, or as an access to
 * an argument. A struct or an array is passed around as a pointer to where it lies. */
#ifndef KWI_PLACE_H
#define KWI_PLACE_H

#include "source/footprint/machine.h"

static inline bool kwi_is_aggregate(const kwi_datatype *type)
{
    return type->kind == KWI_TYPE_STRUCT || type->kind == KWI_TYPE_ARRAY;
}

/* A pointer to a value of that type whose slots start at `first`. */
kwi_abstract kwi_place_at(size_t first, const kwi_datatype *type);
/* Moves a pointer on by so many values of that type; and into a member of the struct it points at.
 */
kwi_abstract kwi_place_advance(kwi_abstract place, kwi_abstract count, const kwi_datatype *type);
kwi_abstract kwi_place_of_member(kwi_abstract place, const kwi_datatype *owner, int number);

/* `at` is the expression that the place belongs to. */
kwi_abstract kwi_place_load(kwi_machine *machine, const kwi_node *at, kwi_abstract place,
                            const kwi_datatype *type);
void kwi_place_store(kwi_machine *machine, const kwi_node *at, kwi_abstract place,
                     const kwi_datatype *type, kwi_abstract value);

/* Notes it if some cell surely indexes `array` outside its length. That is an array, or a pointer.
 */
void kwi_check_overrun(kwi_machine *machine, const kwi_node *array, kwi_abstract index);

/* Narrows a number that follows a coordinate to what the cells on the present path give. */
kwi_abstract kwi_on_this_path(const kwi_machine *machine, kwi_abstract value);

#endif
