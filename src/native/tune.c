/* Tuning a native kernel on the arguments of a running program. */
#include "native/tune.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/list.h"
#include "context/memory.h"
#include "source/signature.h"

/* The references that a callback has given, which last for one search. */
typedef struct computed {
    kw_native *native;
    bool is_ours[KWI_MAX_ARGUMENTS];
} computed;

static void drop_computed(computed *references)
{
    for (size_t i = 0; i < kwi_native_count(references->native); i++)
        if (references->is_ours[i]) {
            kw_field_destroy(references->native->arguments[i].expected);
            references->native->arguments[i].expected = NULL;
        }
}

static kw_status compute(computed *references, size_t index, const kw_native_tune_params *params)
{
    kw_native *native = references->native;
    kwi_native_argument *argument = &native->arguments[index];
    const kw_field *field = native->bindings[index].field;
    KWI_FREED void *values = malloc(field->bytes + 1);
    if (!values)
        return kwi_out_of_memory();
    KWI_TRY(kwi_buffer_move(native->object.context, KWI_DOWNLOAD,
                            &kwi_native_level(native, index)->buffer, values, field->bytes));
    KWI_TRY(params->reference(params->user, kwi_native_parameter(native, index)->name, values));
    const kw_array_params shape = {
        field->info.type, (int64_t)(field->bytes / kw_type_size(field->info.type)), "reference"};
    KWI_TRY(kw_array_create(native->object.context, &shape, &argument->expected));
    references->is_ours[index] = true;
    return kw_field_write(argument->expected, values);
}

static kw_status find_references(computed *references, const kw_native_tune_params *params,
                                 bool *has_any)
{
    kw_native *native = references->native;
    for (size_t i = 0; i < kwi_native_count(native); i++) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, i);
        const kwi_native_argument *argument = &native->arguments[i];
        const kw_field *field = native->bindings[i].field;
        if (params->reference && field && parameter->is_written && !parameter->is_scratch &&
            !argument->expected)
            KWI_TRY(compute(references, i, params));
        if (!argument->expected || !field)
            continue;
        if (argument->expected->bytes != field->bytes ||
            argument->expected->info.type != field->info.type)
            return kwi_native_fail(native, i, "is bound to %s, so %s must have its type and size",
                                   field->label, argument->expected->label);
        *has_any = true;
    }
    return KW_OK;
}

/* A worker gets the arguments as a captured problem. */
static kw_status hand_over(kw_native *native, kwi_text *folder, kwi_text *problem)
{
    KWI_TRY(kwi_worker_find(native->object.context->settings, problem));
    KWI_TRY(kwi_scratch_folder_create(folder));
    kwi_text_truncate(problem, 0);
    kwi_text_printf(problem, "%s/%s.json", folder->data, native->source.plain);
    KWI_TRY(kwi_text_status(problem));
    return kw_native_capture(native, folder->data);
}

kw_status kwi_native_search_bound(const kwi_native_tuning *asked, kwi_search_request *request)
{
    kwi_native_tuning tuning = *asked;
    kw_native *native = tuning.native;
    KWI_TRY(kwi_native_check_arguments(native));
    KWI_TRY(kwi_native_gather(native));
    KWI_SCOPED(drop_computed) computed references = {native};
    KWI_TRY(find_references(&references, tuning.params, &tuning.has_reference));
    const kwi_log *log = &native->object.context->log;
    if (!tuning.has_reference && !tuning.params->reference_configuration)
        kwi_inform(
            log,
            "%s: there is no reference, so candidates are compared with the default configuration",
            native->source.name);

    KWI_SCRATCH_FOLDER(folder);
    KWI_TEXT(problem);
    if (!native->is_trusted)
        KWI_TRY(hand_over(native, &folder, &problem));
    tuning.problem = problem.data;
    KWI_TRY(kwi_native_search(&tuning, request));
    /* Other sizes may have a nearer entry now. */
    kwi_map_free(&native->decisions);
    return KW_OK;
}
