/* Kernwise: write what happens to one cell, and run it at the speed of memory.
 *
 * Rules that hold for the whole library:
 *
 * - A call is named kw_OBJECT_verb and takes that object first. kw_OBJECT_create takes the new
 *   object's owner first and gives the object last; a context has no owner, and so comes first.
 * - A call that can fail returns a kw_status, and kw_last_error() then names the cause.
 * - After the host has refused an allocation, the context is still sound, and the call can be made
 *   again.
 * - Zero is the default of every member of a parameter struct, and NULL stands for a struct of
 *   zeros. `reserved` members must stay zero: later versions grow into them.
 * - Strings and parameter structs are copied, unless a comment says that they are borrowed.
 * - What a call gives as a const pointer is borrowed from its object, and is never freed.
 * - A context owns what was made in it. Destroying an object early is optional and safe in any
 *   order; destroying NULL does nothing.
 * - A context and its objects are used by one thread at a time. Contexts are independent.
 * - Work on the device is only enqueued, in order, unless a comment says that the call waits. The
 *   first use of a kernel also waits for its build, and destroying an object for work that uses it.
 *   On `host` there is no queue: work is done when its call returns.
 */
#ifndef KERNWISE_H
#define KERNWISE_H

#include "kernwise/checkpoint.h"
#include "kernwise/coherence.h"
#include "kernwise/context.h"
#include "kernwise/device.h"
#include "kernwise/embedded.h"
#include "kernwise/extension.h"
#include "kernwise/field.h"
#include "kernwise/grid.h"
#include "kernwise/job.h"
#include "kernwise/kernel.h"
#include "kernwise/lbm.h"
#include "kernwise/multigrid.h"
#include "kernwise/native.h"
#include "kernwise/points.h"
#include "kernwise/profile.h"
#include "kernwise/settings.h"
#include "kernwise/skeleton.h"
#include "kernwise/source.h"
#include "kernwise/sparse.h"
#include "kernwise/status.h"
#include "kernwise/step.h"
#include "kernwise/table.h"
#include "kernwise/team.h"
#include "kernwise/type.h"
#include "kernwise/view.h"

#endif
