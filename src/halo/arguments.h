/* What is done to the fields of a launch before and after it, for either kind of kernel. */
#ifndef KWI_HALO_ARGUMENTS_H
#define KWI_HALO_ARGUMENTS_H

#include "launch/binding.h"

/* Builds what the others need, so that they only enqueue. */
kw_status kwi_bindings_prepare(kwi_binding *bindings, size_t count);
/* Brings the fields to the device, and fills the stale ghosts that are read. With `is_launching`,
 * the launch follows: what it replaces is not fetched, and ghosts from other ranks are left on
 * their way, until kwi_bindings_await. */
kw_status kwi_bindings_gather(kwi_binding *bindings, size_t count, bool is_launching);
kw_status kwi_bindings_await(kwi_binding *bindings, size_t count);
/* Notes what the launch has changed, and hands what it scattered into ghosts to their owners. */
kw_status kwi_bindings_note_writes(kwi_binding *bindings, size_t count);

#endif
