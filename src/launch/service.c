#include "launch/service.h"

#include "base/type.h"
#include "context/programs.h"
#include "context/ranks.h"
#include "source/unit.h"

extern const kw_source kwi_launch_service_params;

int kwi_service_workers(const kwi_device *device)
{
    return kwi_device_is_cpu(device)
               ? 1
               : (int)KWI_MIN(256, kwi_power_of_two_above(device->record.max_group + 1) / 2);
}

static kw_status find_entry(kw_context *context, bool is_for_all, const kw_source *source,
                            const char *name, kw_type type, kwi_entry **entry)
{
    KWI_TEXT(text);
    kwi_emit_prelude(&context->device, type == KW_F64 ? KW_F64 : KW_F32, false, false, &text);
    kwi_text_printf(&text,
                    "#define KW_WORKERS %d\n#define KW_BITS uint%zu_t\n#define KW_VALUE_BYTES %zu\n"
                    "#define KW_FLOATING_VALUES %d\n",
                    kwi_service_workers(&context->device), 8 * kw_type_size(type),
                    kw_type_size(type), kwi_type_is_floating(type));
    kwi_emit_source(&text, &kwi_launch_service_params);
    kwi_emit_source(&text, source);
    kwi_program *program = NULL;
    const kwi_build_options options = {.extra = ""};
    KWI_TRY(is_for_all ? kwi_program_share(context, source->path, &text, &options, false, &program)
                       : kwi_program_obtain(context, source->path, &text, &options, &program));
    return kwi_program_entry(&context->device, program, name, entry);
}

kw_status kwi_service_entry(kw_context *context, const kw_source *source, const char *name,
                            kw_type type, kwi_entry **entry)
{
    return find_entry(context, false, source, name, type, entry);
}

kw_status kwi_service_entry_for_bits(kw_context *context, const kw_source *source, const char *name,
                                     kw_type type, kwi_entry **entry)
{

    return find_entry(context, true, source, name, kwi_type_of_bits(type), entry);
}
