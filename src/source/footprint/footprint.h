/* A footprint says what a cell function does with one of its pointers: at which offsets and
 * components it reads and writes, and whether it surely does.
 *
 * It comes from running the function once on abstract values (abstract.h), for all cells of a
 * launch at once. Calls are followed, counted loops are run turn by turn, and both sides of an
 * undecided branch are taken. A footprint may hold accesses that never happen, but it misses none.
 * Whether they are legal is judged elsewhere, against the fields that are bound. */
#ifndef KWI_FOOTPRINT_H
#define KWI_FOOTPRINT_H

#include "source/footprint/abstract.h"

enum { KWI_READS = 1, KWI_WRITES = 2, KWI_ADDS = 4 };

typedef struct kwi_access {
    unsigned how;
    bool is_sure;       /* every cell of the launch makes it */
    bool is_repeated;   /* several accesses of a cell have been found alike, or merged */
    kwi_abstract index; /* in the argument's values */
    kwi_range cells[KWI_COORDINATE_COUNT]; /* the coordinates of the cells that may make it */
    const char *file;
    int line;
} kwi_access;

/* Starts from zeros. */
typedef struct kwi_footprint {
    kwi_access *accesses;
    size_t count;
    bool reads_old_values; /* it may read what the cell has not written itself */
    bool may_skip_writes;  /* some cell may leave one of its own components unwritten */
} kwi_footprint;

/* An index that surely leaves a local array, a table or a reduced result. Starts from zeros. */
typedef struct kwi_overrun {
    const char *file; /* NULL if there is none */
    int line;
    char name[64];
    int64_t index, length;
    bool is_result;
    bool is_possible; /* some index into a local array or a table is not proven to stay inside */
} kwi_overrun;

/* What is known of an argument before the launch. It has no padding, so it can be hashed. */
typedef struct kwi_argument_facts {
    int is_pointer; /* to a field or an array */
    int is_constant;
    int64_t value;      /* of an integer KW_CONST; of a pointer, what kw_length gives */
    int64_t components; /* of a field; 0 for an array */
    int64_t size[3];    /* of the grid behind a kw_grid */
} kwi_argument_facts;

typedef struct kwi_launch_facts {
    int axes;
    int64_t size[3];
    kwi_range cells[KWI_COORDINATE_COUNT];
    const kwi_argument_facts *arguments; /* one for each after the cell */
    size_t count;
} kwi_launch_facts;

/* Adds to `footprints`, which has one for each argument. If `trouble` gets a reason, they are
 * incomplete and say nothing. `overrun` keeps the first that is found. Both borrow the names of
 * files. Fails only for want of memory. */
kw_status kwi_footprints_find(const kwi_syntax *syntax, const kwi_node *cell,
                              const kwi_launch_facts *facts, kwi_footprint *footprints,
                              kwi_overrun *overrun, kwi_trouble *trouble);
void kwi_footprint_free(kwi_footprint *footprint);

#endif
