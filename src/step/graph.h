/* Graphs: on a device that has them, a block of steps is captured once and then replayed, which
 * spares each launch its way through the driver.
 *
 * What a block enqueues follows from its key: where each level lies, what is current and fresh, and
 * which operations are due. A block is captured when its key comes up for the second time. While a
 * graph is replayed the block's operations still run on the host, with the device deaf to them, so
 * that levels rotate and counters count exactly as they do without a graph. */
#ifndef KWI_GRAPH_H
#define KWI_GRAPH_H

#include "base/hash.h"
#include "device/backend.h"

enum { KWI_MOST_GRAPHS = 64 };

typedef struct kwi_graph {
    kwi_hash key;
    void *handle; /* NULL until it is captured */
} kwi_graph;

/* Starts from zeros. */
typedef struct kwi_graphs {
    kwi_graph items[KWI_MOST_GRAPHS];
    size_t count, next; /* `next` gives way when all are taken */
} kwi_graphs;

/* The graph of that key; or NULL if the key is new, which is then remembered. */
kwi_graph *kwi_graphs_find(kwi_graphs *graphs, kwi_device *device, kwi_hash key);
void kwi_graphs_clear(kwi_graphs *graphs, kwi_device *device);

#endif
