/* Text with holes, for generated source. */
#ifndef KWM_LBM_TEMPLATE_H
#define KWM_LBM_TEMPLATE_H

#include <stdio.h>

/* A name that is a word is replaced only where it is a whole one, and any other, such as $NAME,
 * wherever it stands. Values may have holes too. */
typedef struct kwm_hole {
    const char *name, *value;
} kwm_hole;

typedef struct kwm_template {
    FILE *out;
    kwm_hole holes[40];
    size_t count;
} kwm_template;

/* Both strings are borrowed. */
void kwm_template_set(kwm_template *page, const char *name, const char *value);

/* Writes the text up to its end, or up to the line that starts the next piece. */
void kwm_template_write(const kwm_template *page, const char *text);

/* What follows the line "//// name". */
const char *kwm_template_piece(const char *text, const char *name);

#endif
