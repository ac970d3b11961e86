/* Items that are split among the ranks, such as the rows of a vector or the entries of a matrix.
 * They are numbered on from rank to rank. A halo brings each rank copies of the items that it
 * wants, its ghosts.
 *
 * All calls are collective. Those that take a halo also take NULL, for items that are not split. */
#ifndef KWM_SPARSE_HALO_H
#define KWM_SPARSE_HALO_H

#include "sparse/resources.h"

typedef struct kwm_halo {
    kwm_resources resources;
    kw_context *team;
    int width;            /* the values in an item */
    int64_t first, total; /* the number of this rank's first item, and the count of all */
    int32_t own_count, ghost_count, sent_count;
    int64_t *ghosts;           /* their numbers */
    int32_t *sent;             /* own items, for one peer after another */
    kw_team_message *messages; /* with a `size` in items */
    size_t message_count;
    kw_field *origins, *packed; /* for each value that is sent: its place, and its copy */
    kw_native *pack;
    void *outbox, *inbox;
} kwm_halo;

static inline int32_t kwm_ghost_count(const kwm_halo *halo)
{
    return halo ? halo->ghost_count : 0;
}

/* ---- Making one: the owner holds it, and its values have the owner's type ---- */

/* The ghosts come in the order of their owners. They may repeat, and include the rank's own items.
 */
kw_status kwm_halo_create(kwm_resources *owner, kw_context *team, int32_t own_count, int width,
                          const int64_t *ghosts, int32_t ghost_count, kwm_halo **halo);

/* Its ghosts are the items of other ranks that `columns` name. It renumbers those, so that they
 * count the rank's own items and then its ghosts. */
kw_status kwm_halo_of_columns(kwm_resources *owner, kw_context *team, int32_t own_count, int width,
                              int32_t *columns, int32_t count, kwm_halo **halo);

/* The same ghosts, for items of one value. */
kw_status kwm_halo_copy(kwm_resources *owner, const kwm_halo *halo, kwm_halo **copy);

/* ---- Using it ---- */

/* Writes the ghosts of `from` into `to`, from the item `place` on. Waits. */
kw_status kwm_halo_exchange(const kwm_halo *halo, kw_field *from, kw_field *to, int64_t place);

/* The same for an array that has room for its ghosts after its own items. */
kw_status kwm_halo_fill(const kwm_halo *halo, kw_field *array);

/* The same for one number an item, on the host. */
kw_status kwm_halo_exchange_numbers(const kwm_halo *halo, const int64_t *own, int64_t *ghosts);

/* ---- Over all ranks ---- */

enum { KWM_MOST_SUMS = 3 };

/* Each of `values` becomes its sum, with the same bits on all ranks. `largest`, unless it is NULL,
 * becomes the largest. */
kw_status kwm_team_sum(kw_context *team, double *values, int count, double *largest);

/* Gives the sum of `count` over the ranks before this one, and over all. */
kw_status kwm_team_count(kw_context *team, int64_t count, int64_t *first, int64_t *total);

#endif
