/* The text of a pass on a GPU. Its entry point is kw_pass. */
#ifndef KWI_TILE_TEXT_H
#define KWI_TILE_TEXT_H

#include "fuse/tiles.h"

/* Fails with KW_ERROR_UNSUPPORTED if the shape does not fit, or a function cannot work on patches.
 */
kw_status kwi_tiles_emit(const kwi_survey *survey, const kwi_pass *pass, kwi_text *text);

#endif
