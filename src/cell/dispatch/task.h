/* A task is all that decides the text of a launch but its configuration, which the tuner picks. */
#ifndef KWI_TASK_H
#define KWI_TASK_H

#include "base/type.h"
#include "cell/dispatch/frame.h"
#include "device/device.h"
#include "field/layout.h"
#include "settings/log.h"
#include "source/cell_source.h"

typedef struct kwi_config {
    int sizes[KWI_SIZE_COUNT];
    uint16_t tunables[KWI_MAX_TUNABLES]; /* the place of each one's value */
} kwi_config;

typedef struct kwi_macro {
    char *name, *value;
} kwi_macro;

/* Macros by which a parameter table pins a size, and bounds the launch. */
#define KWI_PIN "KW_PINNED_"
#define KWI_LEAST_GROUPS "KW_MIN_GROUPS"

/* How a launch stores the ghosts that copy its cells of one field. See images.kw. */
typedef struct kwi_images {
    int components; /* 0 if it stores none */
    int widths[3];
    kw_edge edges[KW_FACE_COUNT];
} kwi_images;

/* How one argument of the cell function is passed. */
typedef struct kwi_slot {
    kw_type type;      /* of the buffer's values, or of the scalar */
    bool is_on_device; /* a plain scalar that is read from a buffer */
    bool is_on_grid;   /* a pointer to a field of the launch's grid */
    bool counts_steps; /* a scalar that is the number of the step */
    kwi_images images;
    kwi_scalar constant; /* of a KW_CONST */

    /* For the view of a pointer. See view.kw. */
    int components; /* of a field; 0 for a flat array */
    bool is_aos;
    bool is_other_shape; /* a field of another grid, which is reached by offsets from the cell */
    kw_shape shape;      /* of that grid */
    int64_t length;      /* the values in the buffer */
    bool is_aliased;     /* another argument has the same buffer */
    int guard; /* KW_GUARD bits. With any, the text is lowered and the bounds are passed. */
    kw_bounds bounds;
    kwi_buffer owners; /* under KW_GUARD_RACES: who has touched each value */
} kwi_slot;

typedef enum kwi_domain { KWI_OVER_INTERIOR, KWI_OVER_BOX, KWI_OVER_LIST } kwi_domain;

typedef struct kwi_task {
    const kwi_device *device;
    const kwi_cell_source *cell;
    const kwi_slot *slots;
    const kwi_macro *macros;
    size_t macro_count;
    const char *options;  /* of the compiler; may be NULL */
    const char *uncalled; /* helpers that are compiled all the same, as in " f g "; may be NULL */
    kwi_buffer *faults;   /* where guards report */
    const kwi_log *warnings; /* gets the text's likely mistakes as it is emitted; may be NULL */
    kw_type precision;
    bool stores_half;
    bool deterministic, flush_denormals, debug;

    kw_layout layout;     /* of the buffers, which may hold only a part of the grid */
    int64_t grid_size[3]; /* of the whole grid */
    int64_t corner[3];    /* the global coordinates of the layout's first interior cell */
    kwi_domain domain;
    kw_box launch; /* in the whole grid's coordinates; a list has only its length, along x */
    kw_box box;    /* the part of it that is run, in the layout's */
    kw_type list_type;
    bool is_wide;            /* indices have 64 bits */
    bool is_aligned;         /* buffers start on 128 bytes */
    bool is_specialized;     /* the grid is compiled in, and so is a launch over its interior */
    bool is_split;           /* ranks share the launch and its build, so no box is compiled in */
    bool may_overrun_locals; /* an index into a local array or a table is not proven */
    bool is_reference;       /* sums also deliver the sum of their terms' magnitudes */
} kwi_task;

/* How many axes the dispatch has. */
static inline int kwi_task_axes(const kwi_task *task)
{
    return task->domain == KWI_OVER_LIST ? 1 : task->layout.axes;
}

/* The cells along an axis that the dispatch visits. Of a column it visits only the first. */
static inline int64_t kwi_task_count(const kwi_task *task, int axis)
{
    return axis == task->cell->column_axis ? KWI_MIN(task->box.count[axis], 1)
                                           : task->box.count[axis];
}

/* Whether an argument is KW_ADD; and whether this one gets exact sums in place of its values. */
bool kwi_task_adds(const kwi_task *task);
bool kwi_task_adds_exactly(const kwi_task *task, size_t argument);

/* Whether the buffer's length follows the argument, as the shape follows a field of another shape.
 */
bool kwi_task_passes_length(const kwi_task *task, size_t argument);

/* The KW_GUARD bits of all slots together, or of those that have a field. */
int kwi_task_guards(const kwi_task *task, bool of_fields);

/* The type that the cell function declares for an argument. */
kw_type kwi_task_declared_type(const kwi_task *task, size_t argument);

size_t kwi_task_result_count(const kwi_task *task);

/* The bytes that each group leaves for each result. */
size_t kwi_task_partial_bytes(const kwi_task *task);

/* The work items of the one group that merges those. */
int kwi_task_finish_items(const kwi_task *task);

/* The value that the caller has given this macro, or NULL. */
const char *kwi_task_macro(const kwi_task *task, const char *name);

/* The largest power of two, up to 16, that divides the index of each row's first cell. */
int kwi_task_row_alignment(const kwi_task *task);

/* The cells along an axis of one step, and of one group. */
int64_t kwi_config_step(const kwi_config *config, int axis);
int64_t kwi_config_block(const kwi_config *config, int axis);

kw_frame kwi_task_frame(const kwi_task *task, const kwi_config *config);

/* Append what all reduced results need; and the functions of result.kw for one, whose names end in
 * `number`. */
void kwi_emit_reduction(const kwi_task *task, kwi_text *text);
void kwi_emit_result(const kwi_task *task, size_t argument, size_t number, kwi_text *text);

/* Appends the whole text for the device's compiler. Its entry points are
 *
 *     kw_main(frame, [partials], [list], [report], the arguments that are passed...)
 *     kw_finish(groups, partials, results...)
 *
 * where results and KW_CONST scalars are not passed to kw_main. */
kw_status kwi_task_emit(const kwi_task *task, const kwi_config *config, kwi_text *text);

#endif
