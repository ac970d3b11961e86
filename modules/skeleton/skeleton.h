/* A skeleton's state: what the caller has said, and the kernels that have been made from it. */
#ifndef KWM_SKELETON_H
#define KWM_SKELETON_H

#include "skeleton/element.h"

enum { KWM_OPERATION_COUNT = KW_SCAN_EXCLUSIVE + 1 };

typedef enum kwm_text {
    KWM_ARGUMENTS,
    KWM_TYPE,
    KWM_MAP,
    KWM_COMBINE,
    KWM_START,
    KWM_PADDING,
    KWM_SOURCE_PATH,
    KWM_SOURCE_TEXT,
    KWM_TEXT_COUNT
} kwm_text;

/* What may stand before an argument. The first two are numbered as the axis along which they run.
 */
typedef enum kwm_mark { KWM_HORIZONTAL, KWM_VERTICAL, KWM_OUTPUT, KWM_UNMARKED } kwm_mark;

/* Which elements of an array count. A stride of 0 is all of them. */
typedef struct kwm_stride {
    int64_t stride, first;
} kwm_stride;

typedef struct kwm_argument {
    char name[KWM_MAX_NAME];
    kwm_element element;
    bool is_whole; /* declared as a pointer */
    kwm_mark mark;
    kwm_stride taken;
    kw_field *field;
    bool has_value, is_integer; /* of a scalar, as the caller gave it */
    double real;
    int64_t integer;
    uint64_t set_in; /* the recording during which it was set, or 0 */
} kwm_argument;

/* The arrays that it makes for itself. */
typedef enum kwm_scratch {
    KWM_RESULT,
    KWM_UNUSED_INPUT, /* stand in where a launch needs no such array */
    KWM_UNUSED_STATES,
    KWM_STATES,
    KWM_OWN_PIECES, /* of a grid that is split among ranks */
    KWM_ALL_PIECES,
    KWM_BETWEEN,                    /* two, for the passes of an overlap */
    KWM_PARTIALS = KWM_BETWEEN + 2, /* one for each level */
    KWM_SCRATCH_COUNT = KWM_PARTIALS + 16
} kwm_scratch;

struct kw_skeleton {
    kw_context *context;
    kw_skeleton_params params; /* its texts are those below */
    kw_source source;
    char *texts[KWM_TEXT_COUNT];
    kwm_argument arguments[KW_MAX_SKELETON_ARGUMENTS];
    size_t count;
    kwm_element type;    /* has no spelling if none was given */
    kwm_element natural; /* what stands in for that; see value.h */
    int64_t shape[3];
    bool has_shape, is_untuned;
    kwm_stride written; /* of a map's output */

    kw_kernel *holder; /* is never built: it keeps the bound fields alive */
    struct kwm_stage *stages;
    kw_field *scratch[KWM_SCRATCH_COUNT];

    int64_t crossovers[KWM_OPERATION_COUNT];
    kw_skeleton *on_host; /* in a context of its own */
};

/* Whether its map draws random numbers, and so is given a kw_cell `c`. */
bool kwm_skeleton_draws(const kw_skeleton *skeleton);

/* Reads the arguments and the type from their texts. */
kw_status kwm_skeleton_declare(kw_skeleton *skeleton);

/* A flat array of at least, or with `is_exact` exactly, that length. It is zeros if it is new. */
kw_status kwm_skeleton_scratch(kw_skeleton *skeleton, kwm_scratch which, kw_type type,
                               int64_t length, bool is_exact);

/* kw_skeleton_destroy(*skeleton), for a cleanup attribute. */
void kwm_skeleton_drop(kw_skeleton **skeleton);

#endif
