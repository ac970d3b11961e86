/* The float variant of text that was written with `double`. See docs/embedding.md. */
#ifndef KWI_NARROW_H
#define KWI_NARROW_H

#include "source/package.h"

/* Rewrites all its files, token by token. Lines do not move. A .kw file that uses `real` is left
 * as it is, since there `double` is written only where it is meant. */
kw_status kwi_package_narrow(kwi_package *package);

#endif
