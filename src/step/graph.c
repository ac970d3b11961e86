#include "step/graph.h"

static void forget(kwi_graph *graph, kwi_device *device)
{
    if (graph->handle)
        device->backend->free_graph(device, graph->handle);
    *graph = (kwi_graph){0};
}

kwi_graph *kwi_graphs_find(kwi_graphs *graphs, kwi_device *device, kwi_hash key)
{
    for (size_t i = 0; i < graphs->count; i++)
        if (kwi_hash_equal(graphs->items[i].key, key))
            return &graphs->items[i];
    kwi_graph *graph = &graphs->items[graphs->next];
    forget(graph, device);
    graph->key = key;
    graphs->count = KWI_MAX(graphs->count, graphs->next + 1);
    graphs->next = (graphs->next + 1) % KWI_MOST_GRAPHS;
    return NULL;
}

void kwi_graphs_clear(kwi_graphs *graphs, kwi_device *device)
{
    for (size_t i = 0; i < graphs->count; i++)
        forget(&graphs->items[i], device);
    graphs->count = graphs->next = 0;
}
