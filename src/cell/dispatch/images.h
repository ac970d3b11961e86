/* The text by which a launch stores the ghosts that copy its cells. See images.kw. */
#ifndef KWI_IMAGES_H
#define KWI_IMAGES_H

#include "cell/dispatch/task.h"
#include "field/field.h"

/* Says how a launch could store the field's ghosts. It has no components if that cannot be done. */
kwi_images kwi_images_of(const kw_field *field);
/* Appends images.kw for each slot that has images, and KW_EACH_IMAGED for the dispatch. */
void kwi_emit_images(const kwi_task *task, kwi_text *text);

#endif
