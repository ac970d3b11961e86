/* A kernel job's checkpoint: the variables that its steps change, with notes on all that they
 * depend on. A run that resumes gets the rest as any run does, from its files and its `setup`. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/list.h"
#include "job/kernels/kernel_job.h"

/* How a grid is split and laid out changes no value. */
static void hash_node(kwj_node node, bool is_grid, kwi_hash *hash)
{
    const char *text = "";
    if (kwj_is_scalar(node) && !kwj_text(node, &text))
        kwi_hash_string(hash, text);
    for (size_t i = 0; !kwj_is_scalar(node) && i < kwj_count(node); i++) {
        const kwj_node item = kwj_item(node, i);
        if (is_grid && (kwi_same_word(item.name, "split") || kwi_same_word(item.name, "order")))
            continue;
        kwi_hash_string(hash, kwj_is_map(node) ? item.name : "-");
        hash_node(item, false, hash);
    }
    kwi_hash_integer(hash, 0);
}

/* Takes the name's reference. */
static kw_status add_note(json_t *notes, json_t *name, const char *value)
{
    const int failed = json_object_set_new(notes, json_string_value(name), kwi_json_text(value));
    json_decref(name);
    return failed ? kwi_out_of_memory() : KW_OK;
}

static kw_status hash_file(const char *path, kwi_hash *hash)
{
    char block[1 << 16];
    KWI_CLOSED FILE *stream = fopen(path, "rbe");
    for (size_t size; stream && (size = fread(block, 1, sizeof block, stream));)
        kwi_hash_bytes(hash, block, size);
    return stream && !ferror(stream) ? KW_OK : kwi_file_fail("read", path, KW_ERROR_INPUT);
}

/* The first input is the job's own file. The folder's path is left out, so a job may be moved. */
static kw_status note_files(const kw_job *job, json_t *notes)
{
    const kwi_text *inputs = &job->document.inputs;
    const size_t folder = (size_t)(kwi_path_name(inputs->data) - inputs->data);
    for (size_t at = strlen(inputs->data) + 1; at < inputs->size;
         at += strlen(inputs->data + at) + 1) {
        const char *path = inputs->data + at;
        kwi_hash hash = {0};
        KWI_TRY(kw_context_agree(job->context,
                                 kw_context_rank(job->context) ? KW_OK : hash_file(path, &hash)));
        KWI_TRY(kw_context_broadcast(job->context, &hash, sizeof hash));
        KWI_TEXT(name);
        kwi_text_printf(&name, "the file %s",
                        path + (strncmp(path, inputs->data, folder) ? 0 : folder));
        KWI_TRY(add_note(notes, kwi_json_text(kwi_text_string(&name)), kwi_hash_label(hash).text));
    }
    return KW_OK;
}

static kw_status take_notes(const kernel_job *work, json_t *notes)
{
    static const char *const keys[] = {"precision", "grid",    "fields", "arrays",
                                       "points",    "defines", "setup",  "step"};
    for (size_t i = 0; i < KWI_COUNT(keys); i++) {
        const kwj_node node = kwj_get(work->job->root, keys[i]);
        kwi_hash hash = {0};
        hash_node(node, strcmp(keys[i], "grid") == 0, &hash);
        if (node.yaml)
            KWI_TRY(add_note(notes, json_sprintf("'%s'", keys[i]), kwi_hash_label(hash).text));
    }
    const kwj_constants *constants = &work->job->document.constants;
    for (const kwj_constant *at = constants->items; at < constants->items + constants->count; at++)
        if (!at->is_built_in)
            KWI_TRY(add_note(notes, json_sprintf("the constant '%s'", at->name), at->text));
    /* An array may gain rows with `steps`, but each must stay as wide. */
    for (const kwj_variable *at = work->variables; at < work->variables + work->variable_count;
         at++)
        if (at->kind == KWJ_ARRAY && at->is_stepped && at->shape.shape[0])
            KWI_TRY(add_note(
                notes, json_sprintf("the width of '%s'", at->name),
                kwi_integer_label((int64_t)kwi_tensor_count(&at->shape) / at->shape.shape[0])
                    .text));
    return note_files(work->job, notes);
}

static kw_status open_checkpoint(kernel_job *work, const char *path)
{
    if (work->checkpoint)
        return KW_OK;
    json_auto_t *object = json_object();
    KWI_TRY(take_notes(work, object));
    KWI_FREED kw_checkpoint_note *notes = calloc(json_object_size(object) + 1, sizeof *notes);
    if (!notes)
        return kwi_out_of_memory();
    kw_field *fields[KWJ_MAX_VARIABLES];
    kw_checkpoint_params params = {path, .fields = fields, .notes = notes, .arrays_may_grow = true};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value)
    {
        notes[params.note_count++] = (kw_checkpoint_note){name, json_string_value(value)};
    }
    for (size_t i = 0; i < work->variable_count; i++)
        if (kwj_is_state(&work->variables[i]))
            fields[params.field_count++] = work->variables[i].field;
    return kw_checkpoint_create(work->job->context, &params, &work->checkpoint);
}

kw_status kwj_load_state(kw_job *job, const char *path)
{
    kernel_job *work = job->state;
    KWI_TRY(kwj_run_setup(work));
    KWI_TRY(open_checkpoint(work, path));
    const bool insists = job->params.start == KW_JOB_RESUME;
    const kw_status status = kw_checkpoint_load(work->checkpoint, insists, &job->step);
    if (status)
        return kwi_fail(status, "%s. Give --fresh to start over%s, or --out for another folder",
                        kw_last_error(), insists ? "" : ", --resume to go on despite a change");
    work->logged_steps = work->finite_at = job->step;
    return kw_step_set_number(work->step, job->step);
}

kw_status kwj_save_state(kw_job *job, const char *path)
{
    kernel_job *work = job->state;
    if (work->finite_at < job->step)
        KWI_TRY(kwj_finite_check(work, true));
    KWI_TRY(open_checkpoint(work, path));
    return kw_checkpoint_save(work->checkpoint, job->step);
}

kw_status kwj_end_saving(kw_job *job, bool waits)
{
    kw_checkpoint *checkpoint = ((kernel_job *)job->state)->checkpoint;
    return !checkpoint ? KW_OK
           : waits     ? kw_checkpoint_wait(checkpoint)
                       : kw_checkpoint_poll(checkpoint);
}
