/* The ghosts that follow the cells of a box, stored by the calling thread. A pass on a CPU does
 * this for the fields whose launches do not store their ghosts themselves. It leaves the bits that
 * ghosts.kw would. */
#ifndef KWI_BOX_IMAGES_H
#define KWI_BOX_IMAGES_H

#include "field/field.h"

/* Whether each ghost is the image of one interior cell, and there are few enough of them. */
bool kwi_box_images_suit(const kw_field *field);

/* `values` is a level in the host's memory. Faces that border other ranks have no images, and the
 * box may reach past those. */
void kwi_box_images_store(const kw_field *field, void *values, const kw_box *box);

#endif
