/* A recording's names and rows, as the readers of its formats add them. */
#include "tune/formats/recording.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "expr/python_list.h"

enum { MOST_PARAMETERS = 1024 };

kw_status kwi_recording_add_name(kwi_recording *recording, const char *name)
{
    json_auto_t *text = kwi_json_text(name);
    if (json_array_size(recording->names) == MOST_PARAMETERS)
        return kwi_fail(KW_ERROR_INPUT, "there are more parameters than the limit of %d",
                        MOST_PARAMETERS);
    for (size_t i = 0; i < json_array_size(recording->names); i++)
        if (json_equal(json_array_get(recording->names, i), text))
            return kwi_fail(KW_ERROR_INPUT, "the parameter '%.80s' comes twice", name);
    return json_array_append(recording->names, text) ? kwi_out_of_memory() : KW_OK;
}

kw_status kwi_recording_add_value(json_t *values, const char *text)
{
    kwi_value number = {0};
    const bool is_number = kwi_value_parse(text, &number) && isfinite(number.real);
    /* To a spreadsheet, 16.0 and 16 are one value. */
    if (is_number && fabs(number.real) < 0x1p53 && number.real == trunc(number.real))
        number = (kwi_value){.integer = (int64_t)number.real};
    return json_array_append_new(values,
                                 kwi_json_text(is_number ? kwi_value_label(number).text : text))
               ? kwi_out_of_memory()
               : KW_OK;
}

kw_status kwi_recording_add(kwi_recording *recording, json_t *values, double seconds)
{
    double *room = json_array_append(recording->rows, values)
                       ? NULL
                       : KWI_APPEND(recording->seconds, recording->count);
    if (!room)
        return kwi_out_of_memory();
    /* Older caches mark a failure by 1e20 ms. */
    *room = seconds > 0 && seconds < 1e16 ? seconds : INFINITY;
    return KW_OK;
}

void kwi_recording_free(kwi_recording *recording)
{
    json_decref(recording->names);
    json_decref(recording->rows);
    free(recording->seconds);
    *recording = (kwi_recording){0};
}
