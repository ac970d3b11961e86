/* Judges each access of a cell function against what is bound. One that is proven legal costs
 * nothing, one that is proven illegal is refused here, and any other gets a guard (guard.h).
 *
 *     analysis.c: footprints --> reach.c: does it stay inside? --> races.c: is it alone there? */
#ifndef KWI_JUDGE_H
#define KWI_JUDGE_H

#include "cell/kernel.h"

/* For a task whose slots and domain are resolved: fills in each argument's `touch` and each slot's
 * `guard`. */
kw_status kwi_kernel_judge(kw_kernel *kernel);
/* Borrowed until the kernel or a copy of it is next planned. */
kw_status kwi_kernel_analysis(kw_kernel *kernel, const kwi_analysis **analysis);
/* The same for one launch, whose integer scalars and step number are known. It lies in `analyses`.
 */
kw_status kwi_kernel_analysis_of_launch(kw_kernel *kernel, kwi_analyses *analyses,
                                        const kwi_analysis **analysis);

#endif
