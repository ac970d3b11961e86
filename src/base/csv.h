/* CSV as spreadsheets save it: separated by commas, semicolons or tabs. */
#ifndef KWI_CSV_H
#define KWI_CSV_H

#include <jansson.h>

#include "base/text.h"

typedef struct kwi_csv_row {
    json_t *cells; /* strings without blanks around them, up to the last that is not empty */
    size_t count;  /* of those */
    size_t width;  /* of the row as it was written */
    int line;
    char delimiter;
} kwi_csv_row;

/* Empty past the last. */
const char *kwi_csv_cell(const kwi_csv_row *row, size_t index);

/* Hands `take` each row that is not empty, and puts the path and the line before a failure.
 * `text` has plain newlines. */
kw_status kwi_csv_read(const char *path, const char *text,
                       kw_status (*take)(void *user, const kwi_csv_row *row), void *user);

#endif
