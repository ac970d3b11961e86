#include "skeleton/stage.h"

#include <stdlib.h>
#include <string.h>

#include "skeleton/text.h"

/* All of a job that its text depends on. */
typedef struct signature {
    const kwm_recipe *recipe;
    int radius[3], edge_rule, precision, value_type, output;
    int rim[3], colour, keeps_output, is_transposed, has_strided_output, combines;
    int8_t fields[KW_MAX_SKELETON_ARGUMENTS + 4];
    bool has_stride[KW_MAX_SKELETON_ARGUMENTS];
} signature;

typedef struct kwm_stage {
    struct kwm_stage *next;
    signature key;
    kw_native *native;
    kw_kernel *kernel;
    bool is_untuned;
} kwm_stage;

kwm_name kwm_argument_name(ptrdiff_t index)
{
    kwm_name name;
    snprintf(name.text, sizeof name.text, "kw_argument_%td", index);
    return name;
}

kw_status kwm_add_prefetching(kw_native *native, const kwm_job *job)
{
    return kw_native_add_tunable(
        native, "KW_PAGES",
        kw_context_device(job->skeleton->context)->type == KW_DEVICE_CPU ? "4 1 8 0" : "0");
}

int64_t kwm_tile_of(const kwm_job *job, int64_t bytes, int64_t least)
{
    int64_t tile = bytes / 4;
    while (tile > least && tile * (int64_t)job->value.size > bytes)
        tile /= 2;
    return tile;
}

static int8_t describe_field(const kw_field *field, bool is_output)
{
    const kw_field_info *info = field ? kw_field_describe(field) : NULL;
    return (int8_t)(info ? 4 * (int)info->type + 2 * (info->grid != NULL) + is_output : -1);
}

static kw_status make(kwm_stage *stage, const kwm_job *job, const kwm_recipe *recipe)
{
    kw_context *context = job->skeleton->context;
    __attribute__((cleanup(kwm_page_free))) kwm_page page = {0};
    KWI_TRY(kwm_page_write(&page, job, recipe));
    if (recipe->is_cell) {
        KWI_TRY(kw_kernel_create(context, &page.source, recipe->entry, &stage->kernel));
        return kw_kernel_set_precision(stage->kernel, job->precision);
    }
    const kw_native_params params = {KW_LANGUAGE_PORTABLE, .is_trusted = true};
    KWI_TRY(kw_native_create(context, &page.source, recipe->entry, &params, &stage->native));
    KWI_TRY(kw_native_set_precision(stage->native, job->precision));
    return recipe->set_up(stage->native, job);
}

static kw_status find(const kwm_job *job, const kwm_recipe *recipe, kwm_stage **stage)
{
    kw_skeleton *skeleton = job->skeleton;
    signature key = {recipe,
                     {job->radius[0], job->radius[1], job->radius[2]},
                     job->edge_rule,
                     job->precision,
                     job->value.type,
                     describe_field(job->output, false),
                     {job->rim[0], job->rim[1], job->rim[2]},
                     job->colour,
                     job->keeps_output,
                     job->is_transposed,
                     skeleton->written.stride != 0,
                     job->operation != KW_MAP};
    for (size_t i = 0; i < skeleton->count; i++) {
        key.fields[i] =
            describe_field(job->fields[i], recipe->is_cell && job->fields[i] == job->output);
        key.has_stride[i] = skeleton->arguments[i].taken.stride;
    }
    for (*stage = skeleton->stages; *stage; *stage = (*stage)->next)
        if (memcmp(&(*stage)->key, &key, sizeof key) == 0)
            return KW_OK;
    kwm_stage *made = calloc(1, sizeof *made);
    const kw_status status = made ? make(made, job, recipe) : kwi_out_of_memory();
    if (status) {
        kwm_stages_destroy(made);
        return kwm_quote_texts(skeleton, status);
    }
    made->key = key;
    made->next = skeleton->stages;
    *stage = skeleton->stages = made;
    return KW_OK;
}

void kwm_stages_destroy(kwm_stage *stages)
{
    for (kwm_stage *next; stages; stages = next) {
        next = stages->next;
        kw_native_destroy(stages->native);
        kw_kernel_destroy(stages->kernel);
        free(stages);
    }
}

/* A recorded launch keeps a scalar that was set while recording. That must go by when the caller
 * set it, not by when we pass it on. */
static kw_status pass_scalar(const kw_skeleton *skeleton, const kwm_stage *stage, size_t index)
{
    const kwm_argument *argument = &skeleton->arguments[index];
    const kwm_name name = kwm_argument_name((ptrdiff_t)index);
    const bool is_earlier = argument->set_in != kw_context_recording(skeleton->context);
    if (is_earlier)
        kw_context_pause_recording(skeleton->context, true);
    const kw_status status =
        stage->kernel          ? (argument->is_integer
                                      ? kw_kernel_set_integer(stage->kernel, name.text, argument->integer)
                                      : kw_kernel_set(stage->kernel, name.text, argument->real))
        : argument->is_integer ? kw_native_set_integer(stage->native, name.text, argument->integer)
                               : kw_native_set(stage->native, name.text, argument->real);
    if (is_earlier)
        kw_context_pause_recording(skeleton->context, false);
    return status;
}

kw_status kwm_stages_pass_scalar(const kw_skeleton *skeleton, size_t index)
{
    for (const kwm_stage *stage = skeleton->stages; stage; stage = stage->next)
        if (stage->key.fields[index] == describe_field(NULL, false))
            KWI_TRY(pass_scalar(skeleton, stage, index));
    return KW_OK;
}

kw_status kwm_run_cells(const kwm_job *job, const kwm_recipe *recipe)
{
    kwm_stage *stage = NULL;
    KWI_TRY(find(job, recipe, &stage));
    kw_kernel *kernel = stage->kernel;
    if (stage->is_untuned != job->skeleton->is_untuned)
        kw_kernel_set_tuning(kernel, !job->skeleton->is_untuned);
    stage->is_untuned = job->skeleton->is_untuned;
    for (size_t i = 0; i < job->skeleton->count; i++) {
        const kwm_name name = kwm_argument_name((ptrdiff_t)i);
        if (job->fields[i] != job->output)
            KWI_TRY(job->fields[i] ? kw_kernel_bind(kernel, name.text, job->fields[i])
                                   : pass_scalar(job->skeleton, stage, i));
    }
    KWI_TRY(kw_kernel_bind(kernel, "out", job->output));
    return kwm_quote_texts(job->skeleton, kw_kernel_run(kernel));
}

kw_status kwm_stage_find(const kwm_job *job, const kwm_recipe *recipe, kw_native **native)
{
    kwm_stage *stage = NULL;
    KWI_TRY(find(job, recipe, &stage));
    *native = stage->native;
    for (size_t i = 0; i < job->skeleton->count; i++) {
        const kwm_name name = kwm_argument_name((ptrdiff_t)i);
        KWI_TRY(job->fields[i] ? kw_native_bind_part(*native, name.text, job->fields[i])
                               : pass_scalar(job->skeleton, stage, i));
    }
    kw_native_set_tuning(*native, !job->skeleton->is_untuned && !job->is_split);
    /* All passes of a job share the configuration of its first, which takes nearly all the time. */
    return kw_native_set_size(*native, job->length ? job->length : 1, 1, 1);
}

kw_status kwm_stage_aim(const kwm_job *job, kw_native *native, kw_pass pass, kw_field *partials,
                        kw_field *out)
{
    kw_skeleton *skeleton = job->skeleton;
    KWI_TRY(kwm_skeleton_scratch(skeleton, KWM_UNUSED_INPUT, KW_U32, KW_MAX_ELEMENT_BYTES, false));
    pass.takes_partials = partials != NULL;
    KWI_TRY(kw_native_set_bytes(native, "pass", &pass, sizeof pass));
    KWI_TRY(kw_native_set_integer(native, "kw_count", pass.count));
    KWI_TRY(kw_native_set_integer(native, "kw_lines", pass.lines));
    KWI_TRY(kw_native_bind(native, "partials",
                           partials ? partials : skeleton->scratch[KWM_UNUSED_INPUT]));
    return kw_native_bind_part(native, "out", out);
}

kw_status kwm_stage_prepare(const kwm_job *job, kw_native *native)
{
    return kwm_quote_texts(job->skeleton, kw_native_prepare(native));
}

kw_status kwm_stage_run(const kwm_job *job, kw_native *native)
{
    return kwm_quote_texts(job->skeleton, kw_native_run(native));
}
