/* The host's side of the checks that run with a kernel. See dispatch/access.kw.
 *
 * An index that is not proven is checked at each launch, and the context reports the first stray
 * one at its next wait. An argument that may race is tracked in the first launch of a plan: a build
 * of its own notes who touches each value, and the launch waits for the outcome. That
 * build also checks indices into local arrays and tables, which other launches only clamp. */
#ifndef KWI_GUARD_H
#define KWI_GUARD_H

#include "cell/kernel.h"

/* After judging: gives the task what its guards need, and sees whether a launch must be tracked. */
kw_status kwi_guards_prepare(kw_kernel *kernel);
/* Calls `launch`, with the kernel's call replaced by one that tracks. Waits. */
kw_status kwi_launch_tracked(kw_kernel *kernel, kw_status (*launch)(kw_kernel *kernel));

#endif
