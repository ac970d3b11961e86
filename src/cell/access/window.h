/* The part of a flat array that one launch may write. Each rank has the whole array, so only that
 * part need travel between them. A trace, such as g[2 * step + c.n], has a small one. */
#ifndef KWI_WINDOW_H
#define KWI_WINDOW_H

#include "cell/kernel.h"

/* `rows` runs of `width` values, which start `pitch` apart from `first` on. */
typedef struct kwi_window {
    int64_t first, width, rows, pitch;
} kwi_window;

/* For the present values of the kernel's scalars. It is the same on all ranks, and all call it. */
kw_status kwi_window_find(kw_kernel *kernel, size_t argument, kwi_window *window);

#endif
