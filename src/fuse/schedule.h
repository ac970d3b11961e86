/* The schedule of a pass: several steps that run in one sweep over memory. It is made from the
 * footprints of a step's launches alone, and knows no device.
 *
 * Each launch of each step is a stage. A stage reads versions of fields and makes new ones, so a
 * pass is a flow of values from the versions that are loaded to those that are stored.
 *
 * The axes here are those of the sweep: x, the axis across it, and the axis along which it moves.
 * So a grid of two axes has its y in the last place, and nothing in the middle. */
#ifndef KWI_SCHEDULE_H
#define KWI_SCHEDULE_H

#include "source/footprint/abstract.h"

enum { KWI_ALONG = 2, KWI_NONE = -1, KWI_MOST_FUSED_ARGUMENTS = 40 };

/* What a launch does through one argument. */
typedef struct kwi_field_use {
    int field; /* KWI_NONE for an argument that is no field */
    int level;
    bool is_read; /* or only partly written, so that the old values show through */
    bool is_written;
    kwi_range reach[3]; /* the offsets that it reads, with 0 among them */
    bool looks_aside;   /* it reads other columns than its own... */
    kwi_range aside;    /* ...in these planes */
} kwi_field_use;

/* A cycle or a launch of the step. One with neither a cycle nor arguments makes no stage. */
typedef struct kwi_action {
    int cycled; /* a field, or KWI_NONE for a launch */
    kwi_field_use uses[KWI_MOST_FUSED_ARGUMENTS];
    size_t count;
} kwi_action;

/* A field is cycled at most once in a step, and the next use of its level 0 writes it. */
typedef struct kwi_dataflow {
    kwi_action *actions;
    size_t count;
    int *levels;      /* of each field */
    uint64_t watched; /* a bit for each field that something else reads between two passes */
    size_t field_count;
} kwi_dataflow;

typedef struct kwi_version {
    int field;
    int buffer; /* the level whose buffer holds it, counted at the start of the pass */
    int stage;  /* that makes it; KWI_NONE if it is loaded */
    int lag;    /* planes behind the front of the sweep */
    int oldest; /* it is kept until it is so many turns of the sweep old */
    bool is_shared;
    kwi_range shared_ages; /* at which other columns read it */
    kwi_range reach[3];    /* of all its readers */
    kwi_range need[3];     /* how far around a tile it must be right */
    bool is_stored;        /* it is what its buffer holds after the pass */
    bool is_dead;          /* the next step will not read it from there */
    bool overwrites_input; /* the pass also loads that buffer */
} kwi_version;

typedef struct kwi_stage {
    size_t action;
    int step;
    int lag;
    /* Where stages work in the fields' own buffers, it must stay this far behind the first stage.
     */
    int shift[3];
    kwi_range need[3]; /* how far around a tile its outputs must be right */
    /* By argument: the version that it reads and the one that it makes, or KWI_NONE, and the
     * buffer. */
    int inputs[KWI_MOST_FUSED_ARGUMENTS], outputs[KWI_MOST_FUSED_ARGUMENTS];
    int buffers[KWI_MOST_FUSED_ARGUMENTS];
} kwi_stage;

/* Starts from zeros. */
typedef struct kwi_schedule {
    int depth; /* steps in the pass */
    kwi_stage *stages;
    size_t stage_count;
    kwi_version *versions;
    size_t version_count;
    kwi_range halo[3]; /* the cells around a tile that are loaded for it */
    kwi_range turns;   /* the sweep starts and ends so far from the tile's first and last plane */
    int most_shift[3], most_reach[3];
} kwi_schedule;

/* It must be freed after a failure too. */
kw_status kwi_schedule_make(kwi_schedule *schedule, const kwi_dataflow *flow, int depth);
void kwi_schedule_free(kwi_schedule *schedule);

/* Whether the step cycles the field at all; and whether it does so after its last write, so that
 * level 0 is unwritten between two steps. */
bool kwi_flow_cycles(const kwi_dataflow *flow, int field);
bool kwi_flow_ends_unwritten(const kwi_dataflow *flow, int field);

/* The larger of the two distances. */
static inline int kwi_radius(kwi_range offsets)
{
    return (int)KWI_MAX(-offsets.least, offsets.most);
}

#endif
