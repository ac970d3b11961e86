/* What the ranks of a context build together. */
#ifndef KWI_RANKS_H
#define KWI_RANKS_H

#include "context/context.h"

/* The same on ranks whose devices take the same binaries. */
kwi_hash kwi_context_kind(const kw_context *context);

/* kwi_program_obtain for all ranks at once: of those that need the same, one builds it and the
 * others get its binary. `is_at_hand` says that this rank may have built it already. */
kw_status kwi_program_share(kw_context *context, const char *name, const kwi_text *text,
                            const kwi_build_options *options, bool is_at_hand,
                            kwi_program **program);

#endif
