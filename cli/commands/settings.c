/* kernwise settings: lists the settings and their values. */
#include "console.h"
#include "tools/tools.h"

static void print_row(const kw_setting_info *info)
{
    printf("| `%s` | %s | %s | %s | %s |\n", info->name, info->values, info->default_value,
           !info->fixed_because                                   ? "yes"
           : kwi_same_word(info->fixed_because, KWI_FIELDS_EXIST) ? "until a field exists"
                                                                  : "no",
           info->help);
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_TRY(kw_settings_create(&settings));
    KWI_TRY(cli_apply_flags(call, settings));
    const bool as_table = cli_flag_value(call, "markdown") && !call->json;
    if (as_table)
        puts("| setting | values | default | steerable | meaning |\n|---|---|---|---|---|");
    json_auto_t *values = json_object();
    const kw_setting_info *info = NULL;
    for (size_t i = 0; (info = kw_settings_describe(i)); i++) {
        const char *value = NULL;
        KWI_TRY(kw_settings_get(settings, info->name, &value));
        json_object_set_new(values, info->name, kwi_json_text(value));
        if (as_table)
            print_row(info);
        else if (!call->json)
            printf("%s = %s  (%s)\n    %s\n", info->name, *value ? value : "unset", info->values,
                   info->help);
    }
    json_object_set(call->json, "settings", values);
    return KW_OK;
}

const cli_command cli_settings = {
    .name = "settings",
    .operands = "",
    .summary = "Lists every setting, with the value that the environment and the flags give it.",
    .example = "kernwise settings --par wave.par --set tune=off",
    .uses_device = true,
    .flags = {{"markdown", NULL, "Prints the table of the reference page."}},
    .run = run,
};
