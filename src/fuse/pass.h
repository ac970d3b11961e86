/* A pass, built and ready to run: as boxes on a CPU (boxes.c), or as tiles on a GPU (tiles.c). What
 * the passes of one step share is in kwi_fused. */
#ifndef KWI_PASS_H
#define KWI_PASS_H

#include "fuse/survey.h"

/* The numbers that shape a pass. Those of one kind follow each other, by the axes of the sweep. */
enum {
    KWI_DEPTH,                    /* steps in a pass; 0 is no fusion */
    KWI_CELLS,                    /* of a GPU's thread, along x and across */
    KWI_THREADS = KWI_CELLS + 2,  /* of its group, likewise */
    KWI_GROUPS = KWI_THREADS + 2, /* that should fit one compute unit at once */
    KWI_SIDES, /* of a CPU's box, or the last of a GPU's tile; 0 is left to the pass */
    KWI_SHAPE_COUNT = KWI_SIDES + 3
};

typedef struct kwi_pass_shape {
    int values[KWI_SHAPE_COUNT];
} kwi_pass_shape;

/* A launch's list of cells, ordered by the rows of its member's box. `numbers` holds where each row
 * starts, one more, and then for each cell its x and its place in the list or among the taps. */
typedef struct kwi_row_list {
    int *numbers;
    int64_t rows, count;
    kwi_buffer buffer; /* the same, for a GPU */
} kwi_row_list;

/* What a member has while it is fused. */
typedef struct kwi_member_state {
    kwi_row_list list;
    kwi_buffer taps[KWI_MOST_FUSED_ARGUMENTS];
    kwi_entry *tap_entries[KWI_MOST_FUSED_ARGUMENTS];
    kwi_task task; /* on a CPU: the launch as one group on any box, with what follows */
    kwi_config config;
    kwi_program *program;
} kwi_member_state;

/* Starts from zeros. */
typedef struct kwi_fused {
    kwi_survey survey;
    kwi_member_state *members;
    kwi_buffer (*spares)[KW_MAX_LEVELS]; /* for each field: see spares.h */
    kwi_buffer scratch;                  /* of tiles that run lists or guards */
    kwi_team *team, alone;               /* the ranks that share the grid */
    struct kwi_halo **halos;             /* KW_MAX_LEVELS for each field: see deep.h */
} kwi_fused;

/* What the groups or the boxes of one stage leave for its reduced results. */
typedef struct kwi_partials {
    kwi_buffer buffer;
    int64_t count;
} kwi_partials;

/* Starts from zeros. */
typedef struct kwi_pass {
    kwi_pass_shape shape;
    kwi_schedule schedule;
    kwi_partials *partials; /* one for each stage */
    bool overlaps;          /* its inner cells are computed while those of other ranks travel */
    kwi_entry *entry;       /* of tiles */
    size_t shared_bytes;
    int64_t groups;
    int length;                   /* the planes of a tile */
    struct kwi_box_stage *stages; /* of boxes */
} kwi_pass;

/* The cells of one call of a pass. With `overlaps`, the inner ones come first and the shell second.
 */
typedef enum kwi_zone { KWI_ALL_CELLS, KWI_INNER_CELLS, KWI_SHELL } kwi_zone;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the names of its loops */
#define KWI_EACH_VERSION(schedule, version)                                                        \
    for (const kwi_version *version = (schedule)->versions;                                        \
         version < (schedule)->versions + (schedule)->version_count; version++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
