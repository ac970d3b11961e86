#include "source/footprint/describe.h"

#include <inttypes.h>

static void add_range(kwi_text *text, const char *name, kwi_range range)
{
    if (range.least <= INT32_MIN / 2 || range.most >= INT32_MAX / 2)
        kwi_text_printf(text, "%s any", name);
    else if (kwi_is_exact(range))
        kwi_text_printf(text, "%s %" PRId64, name, range.least);
    else
        kwi_text_printf(text, "%s %" PRId64 "..%" PRId64, name, range.least, range.most);
}

static void describe_index(const kwi_abstract *index, kwi_text *text)
{
    if (index->form == KWI_FORM_NUMBER) {
        add_range(text, "at index", index->range);
        return;
    }
    const size_t start = text->size;
    for (int axis = 0; axis < 3; axis++) {
        const kwi_range range =
            axis ? index->offsets[axis] : kwi_range_sum(index->offsets[0], index->range);
        const char name[] = {(index->form == KWI_FORM_OFFSET ? "xyz" : "ijk")[axis], '\0'};
        if (kwi_is_zero(range))
            continue;
        kwi_text_add(text, text->size > start               ? ", "
                           : index->form == KWI_FORM_OFFSET ? "at offsets "
                                                            : "at ");
        add_range(text, name, range);
    }
    kwi_text_add(text, text->size > start               ? ""
                       : index->form == KWI_FORM_OFFSET ? "its own cell"
                                                        : "at (0, 0, 0)");
    if (!kwi_is_zero(index->component))
        add_range(text, ", components", index->component);
}

void kwi_footprint_describe(const kwi_footprint *footprint, kwi_text *text)
{
    const size_t start = text->size;
    for (unsigned how = KWI_READS; how <= KWI_ADDS; how *= 2) {
        kwi_abstract all = {0};
        for (size_t i = 0; i < footprint->count; i++) {
            kwi_abstract index = footprint->accesses[i].index;
            index.count = 0;
            all = footprint->accesses[i].how & how ? kwi_abstract_join(all, index) : all;
        }
        if (all.form == KWI_FORM_UNSET)
            continue;
        kwi_text_printf(text, "%s%s ", text->size > start ? "; " : "",
                        how == KWI_READS             ? "reads"
                        : how == KWI_ADDS            ? "adds"
                        : footprint->may_skip_writes ? "may write"
                                                     : "writes");
        describe_index(&all, text);
    }
    kwi_text_add(text, text->size > start ? "" : "is not used");
}
