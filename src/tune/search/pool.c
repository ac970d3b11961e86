/* Fills and grows the pool of legal points that model.c chooses from. */
#include "tune/search/pool.h"

#include <stdlib.h>

#include "tune/search/search.h"

enum {
    MOST_LISTED = 12288,
    MOST_STEPS = 1 << 19,
    SAMPLE = 8192,
    MOST_MISSES = 1024,
    MOST_MENDINGS = 128
};

kw_status kwi_pool_admit(kwi_pool *pool, const kwi_point *point, bool **is_out)
{
    const kwi_hash hash = kwi_point_hash(point);
    const size_t member = pool->process.count;
    if ((*is_out = kwi_map_get(&pool->members, hash)))
        return KW_OK;
    KWI_TRY(kwi_gaussian_add(&pool->process, point));
    *is_out = &pool->process.tiles[member / KWI_TILE_WIDTH]->is_out[member % KWI_TILE_WIDTH];
    return kwi_map_put(&pool->members, hash, *is_out, NULL);
}

static bool count_point(void *count, const kwi_point *point)
{
    (void)point;
    return ++*(size_t *)count <= MOST_LISTED;
}

static bool admit_listed(void *pool, const kwi_point *point)
{
    bool *is_out = NULL;
    return !kwi_pool_admit(pool, point, &is_out);
}

kw_status kwi_pool_admit_sample(kwi_pool *pool)
{
    const size_t wanted = pool->process.count + SAMPLE;
    for (int misses = 0; !pool->is_whole && misses < MOST_MISSES && pool->process.count < wanted;) {
        const size_t before = pool->process.count;
        kwi_point point;
        bool *is_out = NULL;
        if (kwi_space_draw_legal(pool->process.covariance.space, pool->random, &point))
            KWI_TRY(kwi_pool_admit(pool, &point, &is_out));
        misses = pool->process.count > before ? 0 : misses + 1;
    }
    return KW_OK;
}

/* Where a constraint ties parameters together, one change is legal only with a second. */
static bool mend(const kwi_pool *pool, size_t changed, kwi_point *point)
{
    const kwi_space *space = pool->process.covariance.space;
    for (int attempt = 0; attempt < MOST_MENDINGS; attempt++) {
        kwi_point mended = *point;
        const size_t other = kwi_random_below(pool->random, space->count);
        mended.at[other] = (uint16_t)kwi_random_below(pool->random, space->parameters[other].count);
        if (other != changed && space->is_legal(space->user, &mended)) {
            *point = mended;
            return true;
        }
    }
    return false;
}

kw_status kwi_pool_admit_neighbours(kwi_pool *pool, const kwi_point *centre)
{
    const kwi_space *space = pool->process.covariance.space;
    for (size_t i = 0; !pool->is_whole && i < space->count; i++) {
        /* Of many values, it takes those nearby and a few of the others. */
        const size_t count = space->parameters[i].count, stride = 1 + count / 32;
        for (size_t value = 0; value < count; value++) {
            kwi_point point = *centre;
            bool *is_out = NULL;
            point.at[i] = (uint16_t)value;
            if ((abs(point.at[i] - centre->at[i]) <= 4 ||
                 value % stride == centre->at[i] % stride) &&
                (space->is_legal(space->user, &point) || mend(pool, i, &point)))
                KWI_TRY(kwi_pool_admit(pool, &point, &is_out));
        }
    }
    return KW_OK;
}

kw_status kwi_pool_make(kwi_pool *pool, const kwi_space *space, kwi_random *random)
{
    size_t count = 0;
    pool->random = random;
    KWI_TRY(kwi_covariance_make(&pool->process.covariance, space));
    if (!(pool->is_whole = kwi_space_list(space, MOST_STEPS, count_point, &count)))
        return kwi_pool_admit_sample(pool);
    return kwi_space_list(space, MOST_STEPS, admit_listed, pool) ? KW_OK : kwi_out_of_memory();
}

void kwi_pool_free(kwi_pool *pool)
{
    kwi_map_free(&pool->members);
    kwi_gaussian_free(&pool->process);
}
