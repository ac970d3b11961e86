/* results.csv: a row for each step that gave a result, with an empty cell for one that it did not.
 * The step copies each result into a ring on the device, so that the host need not wait for it. The
 * rings are read between chunks of steps. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/number.h"
#include "base/type.h"
#include "job/kernels/kernel_job.h"

static const char log_name[] = "results.csv";
enum { LONGEST_RING = 64 * 240 };

/* A bit for each result that this step gives. */
static uint64_t results_of(const kernel_job *work, int64_t step)
{
    uint64_t results = 0;
    for (size_t i = 0; i < work->entry_count; i++)
        if (work->entries[i].phase == KWJ_STEP && step % work->entries[i].every == 0)
            results |= work->entries[i].results;
    return results;
}

kw_status kwj_log_create(kernel_job *work)
{
    for (size_t r = 0; r < work->result_count; r++) {
        kwj_variable *result = kwj_result(work, r);
        for (size_t i = 0; i < work->entry_count; i++)
            if (work->entries[i].phase == KWJ_STEP && work->entries[i].results >> r & 1)
                result->period = kwi_common_divisor(result->period, work->entries[i].every);
        if (!result->period)
            continue;
        const kw_array_params ring = {result->shape.type,
                                      KWI_MIN(work->job->steps / result->period + 1, LONGEST_RING),
                                      log_name};
        KWI_TRY(kw_array_create(work->job->context, &ring, &result->history));
    }
    return work->result_count ? kwj_folder_expect(&work->job->folder, log_name, false) : KW_OK;
}

kw_status kwj_log_record(const kernel_job *work)
{
    for (size_t r = 0; r < work->result_count; r++) {
        const kwj_variable *result = kwj_result(work, r);
        if (result->history) {
            KWI_TRY(kw_step_every(work->job->context, result->period));
            KWI_TRY(kw_step_log(result->history, result->field));
        }
    }
    return KW_OK;
}

kw_status kwj_log_open(kernel_job *work)
{
    KWI_TEXT(head);
    kwi_text_add(&head, "step");
    for (size_t r = 0; r < work->result_count; r++)
        kwi_text_printf(&head, ",%s", kwj_result(work, r)->name);
    KWI_TRY(kwi_text_status(&head));
    return work->result_count
               ? kwj_folder_open_table(&work->job->folder,
                                       &(kwj_table){log_name, head.data, .counts_from_zero = true},
                                       work->job->step, &work->log)
               : KW_OK;
}

void kwj_log_limit(const kernel_job *work, int64_t *stop)
{
    for (size_t r = 0; r < work->result_count; r++)
        if (kwj_result(work, r)->history)
            *stop = KWI_MIN(*stop, work->job->step + LONGEST_RING * kwj_result(work, r)->period);
}

static kwi_label label_of(kw_type type, const void *values, size_t index)
{
    kwi_label label;
    if (type == KW_I64)
        return kwi_integer_label(((const int64_t *)values)[index]);
    if (type == KW_U64)
        kwi_format(label.text, sizeof label.text, "%" PRIu64, ((const uint64_t *)values)[index]);
    else if (type == KW_F32)
        kwi_format(label.text, sizeof label.text, "%.9g", kwi_type_load(type, values, index));
    else
        return kwi_real_label(kwi_type_load(type, values, index));
    return label;
}

static void write_value(kernel_job *work, const kwj_variable *result, const void *ring,
                        int64_t step)
{
    const size_t index =
        (size_t)(step / result->period % kw_field_describe(result->history)->cells);
    fputs(label_of(result->shape.type, ring, index).text, work->log);
    if (work->has_logged_infinity || isfinite(kwi_type_load(result->shape.type, ring, index)))
        return;
    kw_context_warn(work->job->context, "'%s' is not finite in step %" PRId64, result->name, step);
    work->has_logged_infinity = true;
}

kw_status kwj_log_write(kernel_job *work)
{
    if (!work->log)
        return KW_OK;
    KWI_FREED uint64_t *rings = malloc(work->result_count * LONGEST_RING * sizeof *rings);
    KWI_TRY(kw_context_agree(work->job->context, rings ? KW_OK : kwi_out_of_memory()));
    for (size_t r = 0; r < work->result_count; r++)
        if (kwj_result(work, r)->history)
            KWI_TRY(kw_field_read(kwj_result(work, r)->history, rings + r * LONGEST_RING));
    for (; work->logged_steps < work->job->step; work->logged_steps++) {
        const uint64_t results = results_of(work, work->logged_steps);
        if (!results)
            continue;
        fprintf(work->log, "%" PRId64, work->logged_steps);
        for (size_t r = 0; r < work->result_count; r++) {
            fputc(',', work->log);
            if (results >> r & 1)
                write_value(work, kwj_result(work, r), rings + r * LONGEST_RING,
                            work->logged_steps);
        }
        fputc('\n', work->log);
    }
    return KW_OK;
}
