/* Linear combinations of fields, for time integrators. */
#include "cell/kernel.h"

extern const kw_source kwi_cell_combine;

/* The context keeps one kernel of each kind, with an empty array for the terms that are not used.
 */
static kw_status find_kernel(kw_context *context, const char *name, kw_type type,
                             kw_kernel **kernel, kw_field **nothing)
{
    kwi_hash kernel_key = {0}, array_key = {0};
    kwi_hash_string(&kernel_key, name);
    kwi_hash_string(&array_key, kw_type_name(type));
    if (!(*kernel = kwi_map_get(&context->memos, kernel_key))) {
        KWI_TRY(kw_kernel_create(context, &kwi_cell_combine, name, kernel));
        /* It only streams, which the guess does at the speed of a copy. */
        kw_kernel_set_tuning(*kernel, false);
        KWI_TRY(kwi_map_put(&context->memos, kernel_key, *kernel, NULL));
    }
    if ((*nothing = kwi_map_get(&context->memos, array_key)))
        return KW_OK;
    KWI_TRY(kw_array_create(context, &(kw_array_params){.type = type}, nothing));
    return kwi_map_put(&context->memos, array_key, *nothing, NULL);
}

static kw_status check_terms(const kw_field *target, const kw_term *terms, size_t count, int *own)
{
    const kw_field_info *info = &target->info;
    if (count < 1 || count > KW_MAX_TERMS || !info->grid || info->type > KW_F64)
        return kwi_fail(KW_ERROR_INPUT,
                        "a combination takes 1 to %d fields of a grid, in f32 or f64",
                        KW_MAX_TERMS);
    for (size_t i = 0; i < count; i++) {
        const kw_field *field = terms[i].field;
        if (!field || field->info.grid != info->grid || field->info.type != info->type ||
            field->info.components != info->components)
            return kwi_fail(
                KW_ERROR_INPUT,
                "term %zu of the combination differs from %s in grid, type or components", i,
                target->label);
        *own |= (field == target && terms[i].level == 0) << i;
    }
    return KW_OK;
}

static kw_status bind_terms(kw_kernel *kernel, const kw_term *terms, size_t count, int own,
                            kw_field *nothing)
{
    for (size_t i = 0; i < KW_MAX_TERMS; i++) {
        char field[8], factor[8];
        kwi_format(field, sizeof field, "x%zu", i);
        kwi_format(factor, sizeof factor, "a%zu", i);
        const bool is_read = i < count && !(own >> i & 1);
        KWI_TRY(kw_kernel_bind_level(kernel, field, is_read ? terms[i].field : nothing,
                                     is_read ? terms[i].level : 0));
        KWI_TRY(kw_kernel_set(kernel, factor, i < count ? terms[i].factor : 0));
    }
    return KW_OK;
}

static kw_status launch(kw_kernel *kernel, kw_field *target, size_t count, int own)
{
    KWI_TRY(kw_kernel_bind(kernel, "y", target));
    KWI_TRY(kw_kernel_set_integer(kernel, "terms", (int64_t)count));
    KWI_TRY(kw_kernel_set_integer(kernel, "own", own));
    KWI_TRY(kw_kernel_set_integer(kernel, "components", target->info.components));
    return kw_kernel_run(kernel);
}

kw_status kw_field_combine(kw_field *target, const kw_term *terms, size_t count)
{
    KWI_REQUIRE(target);
    KWI_REQUIRE(terms);
    int own = 0;
    kw_kernel *kernel = NULL;
    kw_field *nothing = NULL;
    KWI_TRY(check_terms(target, terms, count, &own));
    KWI_TRY(find_kernel(target->object.context, own ? "combine_in_place" : "combine",
                        target->info.type, &kernel, &nothing));
    kw_status status = bind_terms(kernel, terms, count, own, nothing);
    if (!status)
        status = launch(kernel, target, count, own);
    /* The kernel must not keep the caller's fields alive. */
    bind_terms(kernel, NULL, 0, 0, nothing);
    kw_kernel_bind(kernel, "y", NULL);
    return status;
}
