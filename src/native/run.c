/* Planning the launch of a native kernel, and describing it. */
#include <stdlib.h>
#include <string.h>

#include "context/listing.h"
#include "context/programs.h"
#include "halo/arguments.h"
#include "native/native.h"

static kw_status plan(kw_native *native)
{
    KWI_TRY(kwi_native_plan(native));
    if (native->is_decided && native->is_shaped)
        return KW_OK;
    KWI_TRY(kwi_native_check_arguments(native));
    if (!native->is_decided)
        KWI_TRY(kwi_native_decide(native));
    KWI_TRY(kwi_native_call_make(native, &native->decision.point, native->decision.program, NULL,
                                 &native->call));
    KWI_TRY(kwi_bindings_prepare(native->bindings, kwi_native_count(native)));
    native->is_shaped = true;
    return KW_OK;
}

kw_status kw_native_prepare(kw_native *native)
{
    KWI_REQUIRE(native);
    kw_context_pause_recording(native->object.context, true);
    const kw_status status = plan(native);
    kw_context_pause_recording(native->object.context, false);
    return status;
}

kw_status kw_native_describe(kw_native *native, const kw_native_info **info)
{
    KWI_REQUIRE(info);
    KWI_TRY(kw_native_prepare(native));
    const kwi_pragmas *pragmas = &native->pragmas;
    const kwi_entry *entry = native->call.launch.entry;
    free(native->choices);
    if (!(native->choices = calloc(pragmas->tunable_count + 1, sizeof *native->choices)))
        return kwi_out_of_memory();
    native->info = (kw_native_info){.name = native->source.name,
                                    .choices = native->choices,
                                    .chosen_by = native->decision.chosen_by,
                                    .registers = entry->registers,
                                    .local_bytes = entry->local_bytes,
                                    .private_bytes = entry->private_bytes};
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        if (!pragmas->tunables[i].is_macro)
            native->choices[native->info.choice_count++] =
                (kw_choice){pragmas->tunables[i].name,
                            kwi_tunables_text(&native->tunables, &native->decision.point, i)};
    memcpy(native->info.groups, native->call.geometry, sizeof native->info.groups);
    memcpy(native->info.group, native->call.geometry + 3, sizeof native->info.group);
    *info = &native->info;
    return KW_OK;
}

kw_status kw_native_evaluate(kw_native *native, const char *expression, int64_t *value)
{
    KWI_REQUIRE(expression);
    KWI_REQUIRE(value);
    KWI_TRY(kw_native_prepare(native));
    KWI_SCOPED(kwi_formula_free) kwi_formula formula = {0};
    KWI_TRY(kwi_string_set(&formula.text, expression));
    KWI_TRY(kwi_formula_parse(native, &formula));
    kwi_native_assign(native, &native->decision.point);
    return kwi_formula_evaluate(native, &formula, value);
}

kw_status kw_native_show(kw_native *native, kw_listing listing, const char **text)
{
    KWI_REQUIRE(text);
    KWI_TRY(kw_native_prepare(native));
    const kwi_build_options options = kwi_native_options(native);
    kwi_text_free(&native->listing);
    KWI_TRY(kwi_native_emit(native, &native->decision.point, &native->listing));
    if (listing != KW_LISTING_SOURCE)
        KWI_TRY(kwi_listing_disassemble(kwi_native_device(native), &options,
                                        native->decision.program, &native->listing));
    *text = kwi_text_string(&native->listing);
    return KW_OK;
}
