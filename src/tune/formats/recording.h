/* A search space that was measured before: a T4 file, a Kernel Tuner cache, or CSV with a column
 * for each parameter and `time_ms`. Each may be gzipped, and the first two may be cut short. */
#ifndef KWI_RECORDING_H
#define KWI_RECORDING_H

#include "base/json.h"

/* Starts from zeros. */
typedef struct kwi_recording {
    json_t *names;   /* of the parameters */
    json_t *rows;    /* for each, an array of their values as strings */
    double *seconds; /* for each row; INFINITY if it failed */
    size_t count;
    bool is_cut_short;
} kwi_recording;

/* It must be freed after a failure too. */
kw_status kwi_recording_read(kwi_recording *recording, const char *path);
void kwi_recording_free(kwi_recording *recording);

/* ---- The parts of the reader ---- */

/* Refuses a name that is there already. */
kw_status kwi_recording_add_name(kwi_recording *recording, const char *name);
/* Appends to a row. A number has one spelling there, however it was written. */
kw_status kwi_recording_add_value(json_t *values, const char *text);
/* A time that is not above 0 is a failure. */
kw_status kwi_recording_add(kwi_recording *recording, json_t *values, double seconds);
/* Mends a text that is cut short. */
kw_status kwi_recording_read_json(kwi_recording *recording, const char *path, kwi_text *text);
kw_status kwi_recording_read_csv(kwi_recording *recording, const char *path, const char *text);

#endif
