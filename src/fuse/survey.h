/* The survey of a step: whether its operations can be fused on this device, and what they do with
 * each field, in the terms of schedule.h. Operations that run only in some steps are left to the
 * step. */
#ifndef KWI_SURVEY_H
#define KWI_SURVEY_H

#include "cell/kernel.h"
#include "field/edges.h"
#include "fuse/schedule.h"

/* What the pass does for an operation, beside its action. Only a launch on fields has a kernel. */
typedef struct kwi_member {
    kw_kernel *kernel;
    /* Holds its cells, along the axes of the sweep: in the whole grid, or for a list in this rank's
     * part. */
    kw_box box;
    /* It writes arrays from many listed cells. A pass visits those out of order, so it only notes
     * their values, and the launch is run on them afterwards. See lists.h. */
    bool is_tapped;
    bool follows; /* it is run after the pass, step by step: it is tapped, or takes only arrays */
    uint64_t clocks; /* a bit for each argument that takes one, or if it follows, winds one */
} kwi_member;

typedef struct kwi_fused_field {
    kw_field *field;
    bool is_written;
    /* Along the axes of the sweep: the edges of the faces whose ghosts are read, and else
     * KW_EDGE_DEFAULT. */
    kw_edge edges[KW_FACE_COUNT];
} kwi_fused_field;

/* Starts from zeros. */
typedef struct kwi_survey {
    kw_context *context;
    kwi_dataflow flow;
    kwi_member *members;        /* one for each action */
    kwi_operation **operations; /* likewise */
    kwi_fused_field *fields;    /* one for each field of the flow */
    const kwi_operation_list *list;
    size_t first, end; /* its operations that are surveyed: all, or else some launches in a row */
    bool is_whole, reduces, counts_steps, takes_clocks;
    const kw_grid *grid;
    const kwi_task *task; /* of some launch, for the layout and the precision that all share */
    bool uses_tiles;      /* the device is driven as a GPU is; else by boxes */

    /* This rank's part, along the axes of the sweep. See deep.h. */
    int64_t size[3], stride[3], ghost[3], corner[3], whole[3];
    bool wraps[3], is_ring[3]; /* it is periodic: within the part, or across ranks */
    int room[KW_FACE_COUNT];   /* for the cells of another rank; 0 where there is none */
} kwi_survey;

/* If the whole step cannot be fused, it takes the longest row of launches that can, and adds to
 * `reason` why. If there is none, it fails with KW_ERROR_UNSUPPORTED and that reason. The
 * operations must be prepared, and are borrowed. It must be freed after a failure too. */
kw_status kwi_survey_make(kwi_survey *survey, kw_context *context, const kwi_operation_list *list,
                          kwi_text *reason);
void kwi_survey_free(kwi_survey *survey);

/* Where an axis of the grid lies among those of the sweep. It is its own inverse. */
static inline int kwi_swept_axis(int axes, int axis)
{
    return axes == 2 && axis ? 3 - axis : axis;
}

static inline double kwi_survey_cells(const kwi_survey *survey)
{
    return (double)(survey->size[0] * survey->size[1] * survey->size[2]);
}

/* Whether the program knows where its levels lie, and so must find them there after a run. */
static inline bool kwi_field_is_visible(const kw_field *field)
{
    return field->is_wrapping || field->is_borrowing || field->is_lent ||
           kwi_field_is_shared(field);
}

/* Whether a launch changes cells that ghosts follow, and leaves those ghosts to others. */
static inline bool kwi_needs_images(const kwi_binding *binding)
{
    return binding->field && binding->is_written && binding->ghosts_are_read &&
           binding->field->has_copied_edge && !binding->stores_ghosts;
}

static inline size_t kwi_cell_bytes(const kw_field *field)
{
    return kw_type_size(field->info.type) * (size_t)field->info.components;
}

#endif
