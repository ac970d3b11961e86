/* The ranks of a context, and programs that one of them builds for all. */
#include <stdlib.h>

#include "base/list.h"
#include "context/programs.h"
#include "context/ranks.h"
#include "kernwise/team.h"

int kw_context_rank(const kw_context *context)
{
    return context ? context->team.rank : 0;
}

int kw_context_rank_count(const kw_context *context)
{
    return context ? context->team.size : 1;
}

kw_status kw_context_agree(kw_context *context, kw_status status)
{
    KWI_REQUIRE(context);
    return kwi_team_agree(&context->team, status);
}

kw_status kw_context_broadcast(kw_context *context, void *bytes, size_t size)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(bytes);
    return kwi_team_broadcast(&context->team, bytes, size, 0);
}

kw_status kw_context_gather(kw_context *context, const void *own, size_t size, void *all)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(own);
    KWI_REQUIRE(all);
    KWI_REQUIRE(size <= INT32_MAX);
    return kwi_team_gather(&context->team, own, size, all);
}

kw_status kw_context_exchange(kw_context *context, const kw_team_message *messages, size_t count)
{
    /* The greatest tag that every MPI has. Those of ghosts are small. */
    const int tag = 32767;
    KWI_REQUIRE(context);
    KWI_REQUIRE(messages || !count);
    const kwi_team *team = &context->team;
    for (size_t i = 0; i < count; i++)
        if (!team->functions || messages[i].peer < 0 || messages[i].peer >= team->size)
            return kwi_fail(KW_ERROR_INPUT, "the context has no team with a rank %d",
                            messages[i].peer);
    for (const kw_team_message *it = messages; it < messages + count; it++)
        KWI_TRY(kwi_team_check(
            team->functions->post(team->state, it->sends, it->peer, tag, it->bytes, it->size)));
    return count ? kwi_team_check(team->functions->wait(team->state)) : KW_OK;
}

kwi_hash kwi_context_kind(const kw_context *context)
{
    const kwi_device *device = &context->device;
    kwi_hash kind = {0};
    kwi_hash_string(&kind, device->backend->name);
    kwi_hash_string(&kind, device->record.info.name);
    kwi_hash_string(&kind, kwi_text_string(&device->record.version));
    return kind;
}

/* The program that a rank needs. */
typedef struct claim {
    kwi_hash key;
    int64_t is_at_hand;
} claim;

/* Of the ranks that need the same as this one: the first that has it at hand, else the first. */
static int builder_for(const claim *claims, int count, int rank)
{
    int builder = rank;
    for (int other = count - 1; other >= 0; other--)
        if (kwi_hash_equal(claims[other].key, claims[rank].key) &&
            claims[other].is_at_hand >= claims[builder].is_at_hand)
            builder = other;
    return builder;
}

static bool is_first_of_its_key(const claim *claims, int rank)
{
    int first = 0;
    while (!kwi_hash_equal(claims[first].key, claims[rank].key))
        first++;
    return first == rank;
}

/* `binary` is the builder's; the other ranks receive it in theirs, which is empty. */
static kw_status pass_binary(kwi_team *team, int builder, kwi_text *binary)
{
    size_t size = binary->size;
    KWI_TRY(kwi_team_broadcast(team, &size, sizeof size, builder));
    if (team->rank != builder && size && !kwi_text_extend(binary, size))
        return kwi_out_of_memory();
    return kwi_team_broadcast(team, binary->data, size, builder);
}

static kw_status share(kw_context *context, const char *name, const kwi_text *text,
                       const kwi_build_options *options, bool is_at_hand, kwi_program **program)
{
    kwi_team *team = &context->team;
    claim own = {kwi_context_kind(context), is_at_hand};
    kwi_hash_string(&own.key, kwi_text_string(text));
    kwi_hash_string(&own.key, options->extra);
    KWI_FREED claim *claims = calloc((size_t)team->size, sizeof *claims);
    KWI_TRY(claims ? kwi_team_gather(team, &own, sizeof own, claims) : kwi_out_of_memory());

    const int own_builder = builder_for(claims, team->size, team->rank);
    if (own_builder == team->rank) {
        KWI_TRY(kwi_program_obtain(context, name, text, options, program));
        /* If the driver gives out no binary, each rank builds its own. */
        kwi_program_fetch_binary(&context->device, *program);
    }
    for (int rank = 0; rank < team->size; rank++) {
        if (!is_first_of_its_key(claims, rank))
            continue;
        const int builder = builder_for(claims, team->size, rank);
        kwi_program received = {0};
        kw_status status = pass_binary(
            team, builder, builder == team->rank ? &(*program)->binary : &received.binary);
        if (!status && builder == own_builder && received.binary.size)
            status = kwi_program_keep(context, text, options, &received);
        kwi_program_free(&context->device, &received);
        KWI_TRY(status);
    }
    return kwi_program_obtain(context, name, text, options, program);
}

kw_status kwi_program_share(kw_context *context, const char *name, const kwi_text *text,
                            const kwi_build_options *options, bool is_at_hand,
                            kwi_program **program)
{
    if (context->team.size == 1)
        return kwi_program_obtain(context, name, text, options, program);
    return kwi_team_agree(&context->team, share(context, name, text, options, is_at_hand, program));
}
