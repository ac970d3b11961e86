/* Wisdom that an application brings along. */
#include "kernwise/wisdom.h"

#include "context/context.h"
#include "store/wisdom_entries.h"

kw_status kw_context_add_wisdom(kw_context *context, const void *bytes, size_t size)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(bytes);
    json_t **entries = &context->settings->added_wisdom;
    if (!*entries && !(*entries = json_array()))
        return kwi_out_of_memory();
    return kwi_wisdom_parse(bytes, size, "the application's wisdom", *entries);
}
