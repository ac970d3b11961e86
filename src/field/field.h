/* Fields and arrays: their buffers, and what is current where. */
#ifndef KWI_FIELD_H
#define KWI_FIELD_H

#include "field/grid.h"
#include "kernwise/coherence.h"

typedef enum kwi_ghost_state {
    KWI_GHOSTS_STALE,  /* they may hold anything */
    KWI_GHOSTS_BEHIND, /* they were fresh, and since then only interior cells have changed */
    KWI_GHOSTS_FRESH,
} kwi_ghost_state;

typedef struct kwi_level {
    kwi_buffer buffer;
    kwi_buffer home; /* where the program expects it, while a fused run has moved it elsewhere */
    void *host;      /* the host's array; NULL until one is needed */
    void *pages;     /* what to free if that array is ours */
    void *pin;
    /* At least one of the two holds. Where the buffer wraps the array, both always do. */
    bool host_is_current, device_is_current;
    kw_intent mapped;        /* how the host holds a wrapping buffer, or 0 */
    kwi_ghost_state ghosts;  /* on the device */
    bool is_unwritten;       /* nothing has written it since a cycle */
    bool awaits_past;        /* nor has it been given the values of level 1: see launch/inherit.h */
    bool agrees_outside;     /* its cells outside the field's `changing` box are the latest */
    bool is_written_in_box;  /* since the cycle, only that box has been written */
    struct kwi_halo *halo;   /* what travels between ranks; `free_halo` frees it */
    unsigned exchange_faces; /* between kw_field_exchange_begin and _end */
} kwi_level;

struct kw_field {
    kwi_object object;
    kw_field_info info;
    char *label;      /* for messages: "the field 'u'" */
    kw_layout layout; /* its grid's; an array has one axis and no ghosts */
    size_t bytes;     /* of one level */
    kw_edge edges[KW_FACE_COUNT];
    unsigned remote_faces;            /* a bit for each whose ghosts come from another rank */
    uint64_t crossing[KW_FACE_COUNT]; /* component q has ghosts there if bit q % 64 is set */
    bool has_filled_edge;             /* some edge is not `keep`, or the grid is split */
    bool has_copied_edge;             /* some ghosts follow the interior */
    bool has_adding_edge;             /* some edge holds a value or a gradient */
    kwi_buffer edge_terms;            /* what those add to the mirror image: see edges.c */
    bool has_directions;              /* only some components have ghosts at each face */
    bool is_destroyed;                /* by the caller, though kernels or steps keep it */
    bool is_wrapping;                 /* its buffers wrap its host arrays */
    bool is_borrowing;                /* the caller's arrays or device memory */
    bool is_lent;                     /* the caller has been given a buffer's handle */
    kwi_entry *ghost_entry;           /* the kernel that fills its ghosts, once that is built */
    void (*free_halo)(kw_context *context, struct kwi_halo *halo);
    kw_box changing; /* the cells that were last left out of an inheritance */
    kwi_entry *inherit_entry;
    kw_status (*inherit)(kw_field *field, const kw_box *written); /* is set by the first cycle */
    kwi_level levels[KW_MAX_LEVELS];

    /* What it shares with the caller: see launch/sharing.c. */
    void *homes[KW_MAX_LEVELS]; /* where each level lies between calls; NULL if it is not shared */
    int views[KW_MAX_LEVELS];
    int wrapped_levels; /* how many, from level 0 on, lie over the caller's memory */
    int holds;
    bool shares_copy; /* the homes are arrays on the host, and the device works in copies */
};

static inline bool kwi_field_is_shared(const kw_field *field)
{
    bool is_shared = false;
    for (int level = 0; level < field->info.levels; level++)
        is_shared |= field->homes[level] != NULL;
    return is_shared;
}

/* What `homes` holds for a level that lies where it does now. */
static inline void *kwi_level_memory(const kw_field *field, int level)
{
    return field->shares_copy ? field->levels[level].host : field->levels[level].buffer.handle;
}

/* As kw_field_create, or for a NULL grid as kw_array_create with `length`. `handles`, unless NULL,
 * are the caller's device memory, one for each level. */
kw_status kwi_field_create(kw_context *context, kw_grid *grid, int64_t length,
                           const kw_field_params *params, void *const *handles, kw_field **field);

/* Gives it levels of the library's own, until it has `levels`. */
kw_status kwi_field_add_levels(kw_field *field, int levels);

/* The result borrows from `params`. */
kw_status kwi_array_as_field(const kw_array_params *params, kw_field_params *as_field);

/* Refuses a level that the field lacks, and a field that has let go of its memory. */
kw_status kwi_field_check_level(const kw_field *field, int level);

/* From now on, these components get ghosts at each face; with NULL, all do. The caller's own
 * `directions` give way only if the need `is_proven`. All ranks call it. */
void kwi_field_want_ghosts(kw_field *field, const uint64_t *crossing, bool is_proven);

/* Makes each level one step older. */
void kwi_field_rotate(kw_field *field);

/* The layout in which the caller's boxes lie. */
static inline const kw_layout *kwi_field_whole(const kw_field *field)
{
    return field->info.grid ? &field->info.grid->whole : &field->layout;
}

/* Whether other ranks hold the rest of it. */
static inline bool kwi_field_is_split(const kw_field *field)
{
    return field->info.grid && kwi_split_ranks(&field->info.grid->split) > 1;
}

/* The rank that holds the field's cells in that direction, or -1. */
int kwi_field_neighbour(const kw_field *field, const int direction[3]);

/* Moves a box of this rank's own layout to or from packed values. Waits. */
kw_status kwi_field_move(kw_field *field, int index, kwi_direction direction, const kw_box *box,
                         void *values);

/* What the device is about to do with a level. */
typedef enum kwi_use { KWI_KEEP_VALUES, KWI_REPLACE_INTERIOR, KWI_REPLACE_ALL } kwi_use;

kw_status kwi_level_fetch(kw_field *field, kwi_level *level, kwi_use use);

/* Makes the level ready for the device. */
static inline kw_status kwi_level_to_device(kw_field *field, kwi_level *level, kwi_use use)
{
    if (level->awaits_past && use == KWI_KEEP_VALUES)
        KWI_TRY(field->inherit(field, NULL));
    return level->device_is_current && !level->mapped ? KW_OK : kwi_level_fetch(field, level, use);
}

static inline void kwi_level_written(kwi_level *level)
{
    level->is_unwritten = level->awaits_past = level->agrees_outside = level->is_written_in_box =
        false;
}

/* Notes that the device has written to it. */
static inline void kwi_level_changed(const kw_field *field, kwi_level *level, bool in_ghosts)
{
    level->host_is_current = field->is_wrapping;
    if (in_ghosts)
        level->ghosts = KWI_GHOSTS_STALE;
    else if (field->has_copied_edge && level->ghosts == KWI_GHOSTS_FRESH)
        level->ghosts = KWI_GHOSTS_BEHIND;
    kwi_level_written(level);
}

/* The bytes of a box, of one component under KW_SOA and of all under KW_AOS. On the host they
 * are packed. */
kwi_region kwi_field_region(const kw_field *field, const kw_box *box, int component);

/* How many such regions a box has. */
static inline int kwi_field_parts(const kw_field *field)
{
    return field->layout.order == KW_AOS ? 1 : field->info.components;
}

#endif
