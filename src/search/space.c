#include "search/space.h"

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

kwi_point kwi_space_draw(const kwi_space *space, kwi_random *random)
{
    kwi_point point = {{0}};
    for (size_t i = 0; i < space->count; i++)
        point.at[i] = (uint16_t)kwi_random_below(random, space->parameters[i].count);
    return point;
}
