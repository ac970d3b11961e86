/* The first pass of a scan that takes two. */
#ifndef KWM_REDUCE_H
#define KWM_REDUCE_H

#include "skeleton/stage.h"

/* Elements in a tile of such a scan, on every device. */
int64_t kwm_scan_tile(const kwm_job *job);

/* Reduces each of those tiles, without the start value. `partials` is as for kwm_stage_aim. */
kw_status kwm_reduce_scan_tiles(const kwm_job *job, int64_t count, kw_field *partials,
                                kw_field *totals);

#endif
