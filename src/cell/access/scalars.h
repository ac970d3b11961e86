/* An offset such as u(r, 0), for a scalar r, is not proven by the text, and its guard would keep a
 * CPU from running cells as vectors. The value of r often proves it. The plan then relies on that
 * value, and is made again when it changes. The build does not depend on it. */
#ifndef KWI_SCALARS_H
#define KWI_SCALARS_H

#include "cell/kernel.h"

/* As kwi_kernel_judge, and fills in each argument's `is_relied_on`. */
kw_status kwi_kernel_judge_with_scalars(kw_kernel *kernel);

#endif
