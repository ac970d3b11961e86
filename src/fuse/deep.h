/* A pass on a grid that ranks share.
 *
 * Each rank has room around its part for more layers of its neighbours' cells than the ghosts take.
 * One exchange fills as many as a pass reaches. The pass then computes on them too, on fewer with
 * each stage, so it needs no other exchange. Cells that need none of them are computed while they
 * travel.
 *
 *      stage 2            |  own cells
 *      stage 1         x  |
 *      stage 0      x  x  |
 *      exchanged x  x  x  |                                                                      */
#ifndef KWI_DEEP_H
#define KWI_DEEP_H

#include "fuse/pass.h"

/* Finds the part of a surveyed step. All ranks call it, and all get the same answer. */
kw_status kwi_deep_find(kwi_fused *fused);
void kwi_deep_free(kwi_fused *fused);

/* Refuses a schedule that reaches further than the room, or boxes that meet round a periodic axis.
 */
kw_status kwi_deep_check(const kwi_survey *survey, const kwi_schedule *schedule);

/* Makes the messages for passes that reach no further than this one. */
kw_status kwi_deep_prepare(kwi_fused *fused, const kwi_schedule *schedule);

/* The first pass of a run exchanges all levels. Later ones exchange what has changed and is read.
 */
kw_status kwi_deep_start_exchange(kwi_fused *fused, const kwi_schedule *schedule, bool is_first);
kw_status kwi_deep_finish_exchange(kwi_fused *fused, const kwi_schedule *schedule, bool is_first);

/* Leaves it true only if it is so on all ranks that share the grid. */
kw_status kwi_all_ranks(const kwi_fused *fused, bool *is_so);

/* The layers beyond a face that a pass takes from another rank. */
static inline int kwi_deep_width(const kwi_survey *survey, const kwi_schedule *schedule, int face)
{
    return survey->room[face] ? kwi_radius(schedule->halo[face / 2]) : 0;
}

#endif
