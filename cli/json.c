/* Values for --json. */
#include <math.h>

#include "base/number.h"
#include "command.h"

json_t *cli_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *cli_json_config(const kw_kernel_info *info)
{
    json_t *config = json_object();
    for (size_t i = 0; i < info->choice_count; i++) {
        const kw_choice *choice = &info->choices[i];
        int64_t number = 0;
        json_object_set_new(config, choice->name,
                            kwi_parse_integer(choice->value, &number)
                                ? json_integer(number)
                                : kwi_json_text(choice->value));
    }
    return config;
}
