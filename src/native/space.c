/* The configurations of a native kernel that the device can launch, and the default among them. */
#include "native/native.h"

bool kwi_native_fits(kw_native *native, const kwi_point *point)
{
    kwi_native_call call = {0};
    return native->tunables.space.is_legal(&native->tunables, point) &&
           !kwi_native_shape(native, point, &call);
}

static bool fits(void *native, const kwi_point *point)
{
    return kwi_native_fits(native, point);
}

static bool is_possible(void *user, const kwi_point *point, size_t last)
{
    kw_native *native = user;
    return native->tunables.space.is_possible(&native->tunables, point, last);
}

kwi_space kwi_native_fitting_space(kw_native *native)
{
    kwi_space space = native->tunables.space;
    space.is_legal = fits;
    space.is_possible = is_possible;
    space.user = native;
    return space;
}

kw_status kwi_native_default(kw_native *native, kwi_point *point)
{
    const kwi_space space = kwi_native_fitting_space(native);
    kwi_native_call call = {0};
    if (kwi_space_find_near(&space, &native->preferred, point))
        return KW_OK;
    if (kwi_space_find_near(&native->tunables.space, &native->preferred, point))
        return kwi_native_shape(native, point, &call);
    return kwi_tunables_blame(&native->tunables);
}
