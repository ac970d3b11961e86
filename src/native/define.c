/* The macros, tunables and requirements that the caller, or a parameter table, adds to a native
 * kernel. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "native/native.h"

kw_status kw_native_define(kw_native *native, const char *name, const char *value)
{
    KWI_REQUIRE(native);
    KWI_REQUIRE(name);
    KWI_REQUIRE(value);
    const kwi_tunable *before = kwi_tunable_find(&native->pragmas, name);
    if (before && before->count == 1 && strcmp(before->values[0], value) == 0)
        return KW_OK;
    const bool is_macro = !before || before->is_macro;
    native->generation = 0;
    KWI_TRY(kwi_tunable_set(&native->pragmas, name, &value, 1));
    kwi_tunable_find(&native->pragmas, name)->is_macro = is_macro;
    return KW_OK;
}

kw_status kw_native_add_tunable(kw_native *native, const char *name, const char *values)
{
    KWI_REQUIRE(native);
    KWI_REQUIRE(name);
    KWI_REQUIRE(values);
    KWI_FREED char *copy = strdup(values);
    KWI_FREED const char **words = calloc(strlen(values) + 1, sizeof *words);
    if (!copy || !words)
        return kwi_out_of_memory();
    size_t count = 0;
    for (char *rest = copy; (words[count] = strtok_r(rest, " \t\r\n,", &rest));)
        count++;
    native->generation = 0;
    return kwi_tunable_set(&native->pragmas, name, words, count);
}

kw_status kw_native_require(kw_native *native, const char *expression)
{
    KWI_REQUIRE(native);
    KWI_REQUIRE(expression);
    native->generation = 0;
    return kwi_requirement_add(&native->pragmas,
                               &(kwi_requirement){(char *)expression, native->source.name});
}
