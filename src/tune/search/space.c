/* Walks, samples and lists the legal points of a space, for the strategies. */
#include "tune/search/space.h"

double kwi_space_size(const kwi_space *space)
{
    double size = 1;
    for (size_t i = 0; i < space->count; i++)
        size *= (double)space->parameters[i].count;
    return size;
}

bool kwi_space_advance(const kwi_space *space, kwi_point *point)
{
    for (size_t i = space->count; i-- > 0;) {
        if (++point->at[i] < space->parameters[i].count)
            return true;
        point->at[i] = 0;
    }
    return false;
}

/* Any combination, legal or not. */
static kwi_point draw_any(const kwi_space *space, kwi_random *random)
{
    kwi_point point = {{0}};
    for (size_t i = 0; i < space->count; i++)
        point.at[i] = (uint16_t)kwi_random_below(random, space->parameters[i].count);
    return point;
}

/* A walk through the legal points that prunes as it goes. Each parameter starts from its value in
 * `start`, and comes round to it. */
typedef struct walk {
    const kwi_space *space;
    const kwi_point *start;
    kwi_point point;
    int64_t steps;  /* left */
    size_t changes; /* how many more parameters may differ from the start */
    bool (*visit)(void *user, const kwi_point *point);
    void *user;
} walk;

/* False once the walk is to stop. */
static bool walk_from(walk *state, size_t parameter)
{
    const kwi_space *space = state->space;
    if (parameter == space->count)
        return !space->is_legal(space->user, &state->point) ||
               state->visit(state->user, &state->point);
    const size_t count = space->parameters[parameter].count, changes = state->changes;
    for (size_t i = 0; i < (changes ? count : 1); i++) {
        state->point.at[parameter] = (uint16_t)((state->start->at[parameter] + i) % count);
        state->changes = changes - (i > 0);
        if (state->steps-- <= 0)
            return false;
        if ((!space->is_possible || space->is_possible(space->user, &state->point, parameter)) &&
            !walk_from(state, parameter + 1))
            return false;
    }
    return true;
}

bool kwi_space_list(const kwi_space *space, int64_t most_steps,
                    bool (*visit)(void *user, const kwi_point *point), void *user)
{
    const kwi_point origin = {{0}};
    return walk_from(&(walk){space, &origin, origin, most_steps, SIZE_MAX, visit, user}, 0);
}

static bool stop_at_first(void *is_found, const kwi_point *point)
{
    (void)point;
    *(bool *)is_found = true;
    return false;
}

static bool find(const kwi_space *space, const kwi_point *start, int64_t steps, size_t changes,
                 kwi_point *point)
{
    bool is_found = false;
    walk state = {space, start, *start, steps, changes, stop_at_first, &is_found};
    walk_from(&state, 0);
    *point = state.point;
    return is_found;
}

bool kwi_space_draw_legal(const kwi_space *space, kwi_random *random, kwi_point *point)
{
    enum { PLAIN_DRAWS = 16, STEPS = 2000 };
    kwi_point start;
    for (int draw = 0; draw < PLAIN_DRAWS; draw++) {
        *point = start = draw_any(space, random);
        if (space->is_legal(space->user, point))
            return true;
    }
    return space->is_possible && find(space, &start, STEPS, SIZE_MAX, point);
}

bool kwi_space_find_near(const kwi_space *space, const kwi_point *start, kwi_point *point)
{
    enum { MOST_CHANGES = 3, STEPS = 1 << 21, DRAWS = 2000 };
    for (size_t changes = 0; changes <= MOST_CHANGES + 1; changes++)
        if (find(space, start, STEPS, changes > MOST_CHANGES ? SIZE_MAX : changes, point))
            return true;
    kwi_random random = {0};
    for (int draw = 0; kwi_space_size(space) > STEPS / 4.0 && draw < DRAWS; draw++)
        if (kwi_space_draw_legal(space, &random, point))
            return true;
    return false;
}
