/* Refuses C that only some back ends would build, so that what builds on one builds on all. */
#ifndef KWI_PORTABILITY_H
#define KWI_PORTABILITY_H

#include "source/outline.h"

kw_status kwi_portability_check(const kwi_unit *unit, const kwi_outline *outline);

#endif
