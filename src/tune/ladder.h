/* The wisdom ladder decides the configuration of anything that can be tuned. It takes the first
 * rung that holds:
 *
 *     1. stored wisdom that took at least the effort now asked for
 *     2. a search, whose winner is stored
 *     3. the wisdom of the nearest size or device, if the client accepts that
 *     4. the client's default
 *
 * A configuration is a plain value of the client's, and wisdom holds it as named choices. Where
 * ranks decide together, the first looks wisdom up for all, so that none searches while another
 * goes on. They then share the search, and all adopt the best that any found. */
#ifndef KWI_LADDER_H
#define KWI_LADDER_H

#include "context/context.h"
#include "store/wisdom.h"
#include "tune/search/tunables.h"

/* Room for a configuration. It travels between ranks, so it holds no pointer. */
typedef union kwi_any_config {
    kwi_point point;
    char bytes[256];
    int64_t alignment;
} kwi_any_config;

/* What the ladder asks of a search, and what the search found. */
typedef struct kwi_search_request {
    const void *hint;  /* a configuration from wisdom that is worth trying first, or NULL */
    int share, shares; /* this rank searches one of so many parts; none if `share` is not less */

    void *winner;
    double seconds; /* of the winner; stays 0 if there is none, which leads to the next rung */
    int effort;     /* the ladder's; the search changes it if it came to another KWI_TUNE level */
} kwi_search_request;

typedef struct kwi_ladder {
    kw_context *context;
    kwi_wisdom_key key;   /* the ladder names the device */
    int effort;           /* a KWI_TUNE level */
    bool is_collective;   /* all ranks of the context climb it at once */
    bool trusts_any_size; /* this device's wisdom for another size counts as that for this one */
    bool accepts_nearest; /* on rung 3 */

    const void *fallback;      /* the default, which also fills in what wisdom does not name */
    size_t size;               /* of a configuration, at most that of kwi_any_config */
    const char *fallback_name; /* what `adopt` is told of it, such as "guess" */
    /* If a configuration is a kwi_point of these, the ladder itself reads and writes its choices.
     */
    const kwi_tunables *tunables;

    void *user;
    /* Optional with `tunables`: finishes taking wisdom into `config`. False if it is not legal. */
    bool (*read)(void *user, const kwi_wisdom *wisdom, void *config);
    /* Optional with `tunables`: finishes putting a configuration into `wisdom`. */
    kw_status (*write)(void *user, const void *config, kwi_wisdom *wisdom);
    /* Is called on every rank that climbs, so it may start with collective work. */
    kw_status (*search)(void *user, kwi_search_request *request);
    /* Optional: builds it and makes sure that it can run. `has_won` says that this rank's own
     * search found it, so that its program is at hand. Wisdom that fails here is passed over. */
    kw_status (*adopt)(void *user, const void *config, const char *chosen_by, bool has_won);
} kwi_ladder;

kw_status kwi_ladder_climb(const kwi_ladder *ladder);

/* Starts at the search, whatever wisdom there is. */
kw_status kwi_ladder_retune(const kwi_ladder *ladder);

#endif
