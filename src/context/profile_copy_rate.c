/* The copy rate that profiles and reports compare with. Measuring it takes seconds and gigabytes,
 * which no run may spend, so it is read from where the last measurement left it. */
#include <math.h>

#include "base/file.h"
#include "context/context.h"
#include "store/folders.h"

static kw_status find_path(const kw_context *context, kwi_text *path)
{
    const kw_device_info *info = &context->device.record.info;
    kwi_hash key = {0};
    kwi_hash_string(&key, info->backend);
    kwi_hash_string(&key, info->name);
    kwi_hash_integer(&key, info->compute_units);
    KWI_TRY(kwi_cache_folder(context->settings, path));
    kwi_text_printf(path, "/copy-rates/%s", kwi_hash_label(key).text);
    return kwi_text_status(path);
}

kw_status kwi_profile_keep_copy_rate(const kw_context *context)
{
    KWI_TEXT(path);
    KWI_OUTPUT(output);
    KWI_TRY(find_path(context, &path));
    KWI_TRY(kwi_store_open(&output, &path, true));
    fputs(kwi_real_label(context->profile.copy_rate).text, output.stream);
    return kwi_output_commit(&output);
}

/* A figure that is absent or damaged is no failure, and must not replace the message of one. */
double kw_context_copy_rate(kw_context *context)
{
    if (!context || context->profile.copy_rate > 0)
        return context ? context->profile.copy_rate : 0;
    KWI_TEXT(path);
    KWI_TEXT(figure);
    double rate = 0;
    const kwi_failure failure = kwi_error_save();
    if (!find_path(context, &path) && !kwi_file_read(path.data, sizeof(kwi_label), &figure) &&
        kwi_parse_real(kwi_text_string(&figure), &rate) && isfinite(rate) && rate > 0)
        context->profile.copy_rate = rate;
    kwi_error_restore(&failure, KW_OK);
    return context->profile.copy_rate;
}
