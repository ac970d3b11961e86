/* The shapes that a pass may have, ranked by a model of the device. The first is the guess. */
#ifndef KWI_PASS_SHAPES_H
#define KWI_PASS_SHAPES_H

#include "fuse/pass.h"

enum { KWI_MOST_SHAPES = 48, KWI_SMALL_GRID = 1 << 18 };

typedef struct kwi_pass_shapes {
    kwi_pass_shape items[KWI_MOST_SHAPES];
    size_t count;
    bool is_safe_gain; /* the first beats the plain schedule so clearly that it needs no timing */
} kwi_pass_shapes;

/* Takes `fuse` and `fuse_shape` from the settings. What they leave open is KWI_UNSET. */
kw_status kwi_shape_pins(const kw_settings *settings, kwi_pass_shape *pins);

/* None is deeper than `most_depth`, unless that is pinned. */
kw_status kwi_pass_shapes_find(const kwi_survey *survey, const kwi_pass_shape *pins, int most_depth,
                               kwi_pass_shapes *shapes);

/* The name of values[index], in wisdom and in `fuse_shape`. */
const char *kwi_shape_name(int index);

/* Appends "depth=4 cells_x=4 ...", without what the device has no use for. */
void kwi_shape_describe(const kwi_pass_shape *shape, kwi_text *text);

/* The bytes of all levels of the step's fields. */
double kwi_survey_bytes(const kwi_survey *survey);

#endif
