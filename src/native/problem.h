/* A T1 problem as a native kernel. */
#ifndef KWI_PROBLEM_H
#define KWI_PROBLEM_H

#include "native/native.h"
#include "tune/formats/t1.h"

/* Makes the kernel with its space, geometry and scalars, and plans it. The context owns it, and it
 * borrows the problem's path. */
kw_status kwi_problem_make(kw_context *context, const kwi_t1 *problem, kw_native **native);

/* Makes, fills and binds its arrays, which only the process that runs it needs. */
kw_status kwi_problem_bind(const kwi_t1 *problem, kw_native *native);

/* Changes with the text, the space, the launch and the data. */
kwi_hash kwi_problem_hash(const kwi_t1 *problem, const kw_native *native);

#endif
