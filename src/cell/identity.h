/* Which tasks count as the same, for wisdom and for the decisions that a context remembers. */
#ifndef KWI_IDENTITY_H
#define KWI_IDENTITY_H

#include "cell/kernel.h"

/* Settles whether the task is specialised. `build` names it in wisdom, and `task` in memory. */
kw_status kwi_kernel_identify(kw_kernel *kernel, kwi_hash *build, kwi_hash *task);

/* The KWI_TUNE level that it deserves. */
int kwi_kernel_effort(const kw_kernel *kernel);

/* A box or a list that changes a little keeps its wisdom. */
int64_t kwi_task_rounded_count(const kwi_task *task, int axis);

#endif
