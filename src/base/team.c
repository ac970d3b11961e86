#include "base/team.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

kw_status kwi_team_check(const char *failure)
{
    return failure ? kwi_fail(KW_ERROR_DEVICE, "MPI failed: %s", failure) : KW_OK;
}

kw_status kwi_team_open(kwi_team *team, kw_team given)
{
    *team = (kwi_team){.size = 1, .node_size = 1};
    if (!given.functions)
        return KW_OK;
    if (given.functions->version != KWI_TEAM_VERSION)
        return kwi_fail(
            KW_ERROR_INPUT,
            "libkernwise_mpi is of another version than Kernwise %s: install them together",
            kw_version());
    KWI_TRY(kwi_team_check(given.functions->open(given.handle, &team->state, &team->rank,
                                                 &team->size, &team->node_rank, &team->node_size)));
    team->functions = given.functions;
    return KW_OK;
}

void kwi_team_close(kwi_team *team)
{
    if (team->functions)
        team->functions->close(team->state);
    team->functions = NULL;
}

static kw_status share_failure(kwi_team *team, kw_status status, int from)
{
    struct {
        kw_status status;
        unsigned causes;
        char message[8192];
    } failure = {status, kwi_error_causes(), ""};
    kwi_format(failure.message, sizeof failure.message, "%s", kw_last_error());
    KWI_TRY(
        kwi_team_check(team->functions->broadcast(team->state, &failure, sizeof failure, from)));
    status = from ? kwi_fail(failure.status, "on rank %d: %s", from, failure.message)
                  : kw_set_error(failure.status, failure.message);
    team->shared_failure = kwi_error_number();
    return kwi_because(failure.causes, status);
}

kw_status kwi_team_agree_within(kwi_team *team, kw_status status, double patience, bool *is_agreed)
{
    *is_agreed = true;
    if (team->size == 1 ||
        (status && team->shared_failure && team->shared_failure == kwi_error_number()))
        return status;
    int first = status ? team->rank : team->size;
    const char *failure = team->functions->least(team->state, &first, patience);
    *is_agreed = !failure;
    if (failure)
        return status ? status : kwi_team_check(failure);
    team->shared_failure = 0;
    return first < team->size ? share_failure(team, status, first) : KW_OK;
}

kw_status kwi_team_agree(kwi_team *team, kw_status status)
{
    return kwi_team_agree_within(team, status, INFINITY, &(bool){false});
}

kw_status kwi_team_gather(kwi_team *team, const void *own, size_t size, void *all)
{
    KWI_TRY(kwi_team_agree(team, KW_OK));
    if (team->size > 1)
        return kwi_team_check(team->functions->gather(team->state, own, size, all));
    memcpy(all, own, size);
    return KW_OK;
}

kw_status kwi_team_broadcast(kwi_team *team, void *bytes, size_t size, int root)
{
    KWI_TRY(kwi_team_agree(team, KW_OK));
    return team->size > 1
               ? kwi_team_check(team->functions->broadcast(team->state, bytes, size, root))
               : KW_OK;
}

kw_status kwi_team_merge(kwi_team *team, void *bytes, size_t size)
{
    KWI_TRY(kwi_team_agree(team, KW_OK));
    return team->size > 1 ? kwi_team_check(team->functions->merge(team->state, bytes, size))
                          : KW_OK;
}
