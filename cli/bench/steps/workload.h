/* A workload of the step benchmarks: a whole simulation, described as data. workloads.c lists them,
 * simulation.c runs one on the device, and plain_c.c works the same steps out for the check. */
#ifndef CLI_WORKLOAD_H
#define CLI_WORKLOAD_H

#include "base/number.h"
#include "bench/bench.h"

enum { MOST_FIELDS = 12, MOST_LAUNCHES = 5, RECEIVERS = 200 };

typedef enum workload_kind {
    HEAT2D,
    GRAY_SCOTT,
    HEAT3D,
    WAVE7,
    ACOUSTIC,
    FDTD3D,
    SHALLOW_WATER,
    ELASTIC,
    WAVE25,
    GRAY_SCOTT_SMALL,
    FDTD_SMALL,
    WORKLOAD_COUNT
} workload_kind;

/* Its values start evenly spread over an interval of that width around the mean. */
typedef struct workload_field {
    const char *name;
    int levels;
    double mean, spread;
    kw_edge edges[KW_FACE_COUNT]; /* where they differ from the grid's */
} workload_field;

typedef enum workload_place {
    EVERYWHERE,
    INSIDE_WALLS, /* all but the first cell along x and y */
    AT_SOURCE,
    AT_PROBE,
    AT_RECEIVERS,
} workload_place;

/* An argument takes the field, the array or the constant of its own name, unless `with` gives it
 * another name or a number. */
typedef struct workload_launch {
    const char *kernel;
    workload_place place;
    int every;        /* 0 is each step */
    const char *with; /* such as " h=h_p blend=0.5 " */
} workload_launch;

typedef struct workload {
    const kw_source *source;
    int64_t size[3]; /* on a GPU, and for a small one on any device */
    int ghost;
    kw_edge edge;
    int values_moved; /* for each cell, if a step reads and writes each live field once */
    workload_field fields[MOST_FIELDS + 1];
    workload_launch launches[MOST_LAUNCHES + 1];
    const char *constants;  /* as `with` */
    const char *array;      /* the name of its flat array, or NULL */
    int array_row;          /* that array's values for each step; with 0 it has one in all */
    int coarseness;         /* its noise is alike in blocks of 2^coarseness cells along each axis */
    int small_steps;        /* the steps of a timed run, if it is a small one; else 0 */
    bool flushes_denormals; /* as its example does */
} workload;

extern const workload bench_workloads[WORKLOAD_COUNT];

/* The word or the number that a list such as `with` gives to a name. NULL or false if it gives
 * none. */
const char *workload_word(const char *list, const char *name, kwi_label *word);
bool workload_number(const char *list, const char *name, double *value);

/* Fills in the cells of a place that is a list, three numbers each, and returns their count. */
size_t workload_cells(workload_place place, const int64_t size[3], int64_t cells[RECEIVERS][3]);

/* A workload's state in plain arrays, with x fastest and no ghosts. */
typedef struct plain_state {
    const workload *work;
    int64_t size[3];
    double *levels[MOST_FIELDS][3];
    double *array;
} plain_state;

/* Takes the step of that number, with no help from Kernwise. */
void plain_step(workload_kind kind, plain_state *state, int step);

#endif
