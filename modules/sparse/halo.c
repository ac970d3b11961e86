/* A halo is planned once: each rank tells the owners of its ghosts which items it wants. In an
 * exchange a kernel packs those, and they travel through the host's memory. */
#include "sparse/halo.h"

#include <math.h>
#include <stdlib.h>

extern const kw_source kwm_sparse_kernels_csr;

/* ---- Over all ranks ---- */

kw_status kwm_team_sum(kw_context *team, double *values, int count, double *largest)
{
    const int ranks = kw_context_rank_count(team);
    struct part {
        double values[KWM_MOST_SUMS], largest;
    } own = {.largest = largest ? *largest : 0};
    for (int i = 0; i < count; i++)
        own.values[i] = values[i];
    KWI_FREED struct part *all = calloc((size_t)ranks, sizeof *all);
    KWI_TRY(all ? kw_context_gather(team, &own, sizeof own, all) : kwi_out_of_memory());
    for (int rank = 0; rank < ranks; rank++) {
        for (int i = 0; i < count; i++)
            values[i] = (rank ? values[i] : 0) + all[rank].values[i];
        if (largest)
            *largest = fmax(*largest, all[rank].largest);
    }
    return KW_OK;
}

/* `firsts` has room for one more than there are ranks. */
static kw_status find_firsts(kw_context *team, int64_t count, int64_t *firsts)
{
    KWI_TRY(firsts ? kw_context_gather(team, &count, sizeof count, firsts + 1)
                   : kwi_out_of_memory());
    for (int rank = 0; rank < kw_context_rank_count(team); rank++)
        firsts[rank + 1] += firsts[rank];
    return KW_OK;
}

kw_status kwm_team_count(kw_context *team, int64_t count, int64_t *first, int64_t *total)
{
    KWI_FREED int64_t *firsts = calloc((size_t)kw_context_rank_count(team) + 1, sizeof *firsts);
    KWI_TRY(find_firsts(team, count, firsts));
    *first = firsts[kw_context_rank(team)];
    *total = firsts[kw_context_rank_count(team)];
    return KW_OK;
}

/* ---- Messages ---- */

/* Moves items of `size` bytes from their owners to the ranks that have them as ghosts, or back. */
static kw_status move(const kwm_halo *halo, size_t size, void *sent, void *ghosts, bool is_back)
{
    KWI_FREED kw_team_message *messages = calloc(halo->message_count + 1, sizeof *messages);
    if (!messages)
        return kwi_out_of_memory();
    char *ends[] = {ghosts, sent};
    for (size_t i = 0; i < halo->message_count; i++) {
        const kw_team_message *plan = &halo->messages[i];
        messages[i] = (kw_team_message){plan->peer, plan->sends != is_back, ends[plan->sends],
                                        plan->size * size};
        ends[plan->sends] += messages[i].size;
    }
    return kw_context_exchange(halo->team, messages, halo->message_count);
}

kw_status kwm_halo_exchange(const kwm_halo *halo, kw_field *from, kw_field *to, int64_t place)
{
    if (!halo)
        return KW_OK;
    KWI_TRY(kw_context_refuse_recording(halo->resources.context, "work on a split matrix"));
    KWI_TRY(KWM_LAUNCH(halo->pack, (int64_t)halo->sent_count * halo->width, {"to", halo->packed},
                       {"from", from}, {"origins", halo->origins}));
    KWI_TRY(kw_field_read(halo->packed, halo->outbox));
    KWI_TRY(move(halo, kw_type_size(halo->resources.type) * (size_t)halo->width, halo->outbox,
                 halo->inbox, false));
    const kw_box box = {{place * halo->width}, {(int64_t)halo->ghost_count * halo->width, 1, 1}};
    return halo->ghost_count ? kw_field_write_box(to, 0, &box, halo->inbox) : KW_OK;
}

kw_status kwm_halo_fill(const kwm_halo *halo, kw_field *array)
{
    return kwm_halo_exchange(halo, array, array, halo ? halo->own_count : 0);
}

kw_status kwm_halo_exchange_numbers(const kwm_halo *halo, const int64_t *own, int64_t *ghosts)
{
    KWI_FREED int64_t *sent = calloc((size_t)halo->sent_count + 1, sizeof *sent);
    KWI_TRY(kw_context_agree(halo->team, sent ? KW_OK : kwi_out_of_memory()));
    for (int32_t i = 0; sent && i < halo->sent_count; i++)
        sent[i] = own[halo->sent[i]];
    return move(halo, sizeof *sent, sent, ghosts, false);
}

/* ---- Planning ---- */

static kw_status plan_messages(kwm_halo *halo)
{
    const size_t ranks = (size_t)kw_context_rank_count(halo->team),
                 own = (size_t)kw_context_rank(halo->team);
    KWI_FREED int64_t *firsts = calloc(ranks + 1, sizeof *firsts);
    KWI_TRY(find_firsts(halo->team, halo->own_count, firsts));
    halo->first = firsts[own];
    halo->total = firsts[ranks];
    /* A row for each rank, with how many items it wants of each. The last row is this rank's. */
    KWI_FREED int32_t *wishes = calloc((ranks + 1) * ranks, sizeof *wishes);
    halo->messages = kwm_resources_allocate(&halo->resources, 2 * ranks, sizeof *halo->messages);
    if (!wishes || !halo->messages)
        return kwi_out_of_memory();
    int32_t *wanted = wishes + ranks * ranks;
    for (size_t i = 0, rank = 0; i < (size_t)halo->ghost_count; i++) {
        while (halo->ghosts[i] >= firsts[rank + 1])
            rank++;
        wanted[rank]++;
    }
    KWI_TRY(kw_context_gather(halo->team, wanted, ranks * sizeof *wanted, wishes));
    int64_t sent = 0;
    for (size_t rank = 0; rank < ranks; rank++) {
        const int32_t counts[] = {wanted[rank], wishes[rank * ranks + own]};
        for (int sends = 0; sends < 2; sends++)
            if (counts[sends])
                halo->messages[halo->message_count++] =
                    (kw_team_message){(int)rank, sends, .size = (size_t)counts[sends]};
        sent += counts[1];
    }
    if (sent * halo->width > INT32_MAX)
        return kwi_fail(KW_ERROR_MEMORY, "a rank would send more than 2^31 values to the others");
    halo->sent_count = (int32_t)sent;
    return KW_OK;
}

static kw_status plan_packing(kwm_halo *halo)
{
    kwm_resources *resources = &halo->resources;
    const size_t count = (size_t)halo->sent_count, width = (size_t)halo->width,
                 size = width * kw_type_size(resources->type);
    KWI_FREED int64_t *numbers = calloc(count + 1, sizeof *numbers);
    KWI_FREED int32_t *origins = calloc(count * width + 1, sizeof *origins);
    halo->sent = kwm_resources_allocate(resources, count, sizeof *halo->sent);
    halo->outbox = kwm_resources_allocate(resources, count, size);
    halo->inbox = kwm_resources_allocate(resources, (size_t)halo->ghost_count, size);
    if (!numbers || !origins || !halo->sent || !halo->outbox || !halo->inbox)
        return kwi_out_of_memory();
    KWI_TRY(kw_context_agree(halo->team, KW_OK));
    KWI_TRY(move(halo, sizeof *numbers, numbers, halo->ghosts, true));
    for (size_t i = 0; i < count; i++)
        halo->sent[i] = (int32_t)(numbers[i] - halo->first);
    for (size_t i = 0; i < count * width; i++)
        origins[i] = (int32_t)((size_t)halo->sent[i / width] * width + i % width);
    KWI_TRY(kwm_resources_array(resources, "origins", KW_I32, (int64_t)(count * width), origins,
                                &halo->origins));
    KWI_TRY(kwm_resources_array(resources, "packed", resources->type, (int64_t)(count * width),
                                NULL, &halo->packed));
    return kwm_row_kernel(resources, &kwm_sparse_kernels_csr, "gather", &halo->pack);
}

kw_status kwm_halo_create(kwm_resources *owner, kw_context *team, int32_t own_count, int width,
                          const int64_t *ghosts, int32_t ghost_count, kwm_halo **halo)
{
    kwm_halo *made = *halo = kwm_resources_create_part(owner, sizeof *made);
    if (!made || !(made->ghosts = kwm_resources_allocate(&made->resources, (size_t)ghost_count,
                                                         sizeof *ghosts)))
        return kwi_out_of_memory();
    made->team = team;
    made->width = width;
    made->own_count = own_count;
    made->ghost_count = ghost_count;
    for (int32_t i = 0; i < ghost_count; i++)
        made->ghosts[i] = ghosts[i];
    KWI_TRY(plan_messages(made));
    return plan_packing(made);
}

kw_status kwm_halo_copy(kwm_resources *owner, const kwm_halo *halo, kwm_halo **copy)
{
    *copy = NULL;
    return halo ? kwm_halo_create(owner, halo->team, halo->own_count, 1, halo->ghosts,
                                  halo->ghost_count, copy)
                : KW_OK;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

kw_status kwm_halo_of_columns(kwm_resources *owner, kw_context *team, int32_t own_count, int width,
                              int32_t *columns, int32_t count, kwm_halo **halo)
{
    int64_t first = 0, total = 0;
    KWI_TRY(kwm_team_count(team, own_count, &first, &total));
    KWI_FREED int64_t *ghosts = calloc((size_t)count + 1, sizeof *ghosts);
    if (!ghosts)
        return kwi_out_of_memory();
    size_t named = 0, distinct = 0;
    for (int32_t at = 0; at < count; at++)
        if (columns[at] < first || columns[at] >= first + own_count)
            ghosts[named++] = columns[at];
    qsort(ghosts, named, sizeof *ghosts, compare_numbers);
    for (size_t i = 0; i < named; i++)
        if (!i || ghosts[i] != ghosts[distinct - 1])
            ghosts[distinct++] = ghosts[i];
    for (int32_t at = 0; at < count; at++) {
        const int64_t number = columns[at];
        const int64_t *ghost =
            number < first || number >= first + own_count
                ? bsearch(&number, ghosts, distinct, sizeof number, compare_numbers)
                : NULL;
        columns[at] = (int32_t)(ghost ? own_count + (ghost - ghosts) : number - first);
    }
    return kwm_halo_create(owner, team, own_count, width, ghosts, (int32_t)distinct, halo);
}
