/* Which statements of a parameter file are settings. */
#include <string.h>

#include "base/number.h"
#include "settings/par.h"
#include "settings/settings.h"

/* The name of the setting that the statement assigns, or NULL if it is another thorn's. */
static const char *setting_name(const char *full)
{
    static const char *const borrowed[] = {"IO::out_dir", "IOUtil::out_dir"};
    static const char *const ours[] = {"OpenCLRunTime::", "Kernwise::", "Accelerator::only_"};
    bool is_ours = false;
    for (size_t i = 0; i < KWI_COUNT(borrowed); i++)
        is_ours |= kwi_same_word(full, borrowed[i]);
    for (size_t i = 0; i < KWI_COUNT(ours); i++)
        is_ours |= strncasecmp_l(full, ours[i], strlen(ours[i]), kwi_c_locale()) == 0;
    return is_ours ? strstr(full, "::") + 2 : NULL;
}

static kw_status apply(kwi_par *par, size_t index, kw_settings *settings)
{
    const char *name = setting_name(par->statements[index].name);
    if (!name)
        return KW_OK;
    const kwi_setting *setting = NULL;
    KWI_TEXT(value);
    KWI_TRY(kwi_setting_find(name, &setting));
    const bool is_word = setting->kind == KWI_SETTING_TEXT || setting->kind == KWI_SETTING_KEYWORD;
    KWI_TRY(kwi_par_value(par, index, !is_word, &value));
    return kw_settings_set(settings, name, kwi_text_string(&value));
}

kw_status kw_settings_load(kw_settings *settings, const char *path)
{
    KWI_REQUIRE(settings);
    KWI_REQUIRE(path);
    KWI_SCOPED(kwi_par_free) kwi_par par = {0};
    KWI_SCOPED(kwi_settings_drop) kw_settings *changed = NULL;
    KWI_TRY(kwi_par_read(&par, path));
    KWI_TRY(kwi_settings_copy(settings, &changed));
    for (size_t i = 0; i < par.count; i++)
        KWI_TRY(kwi_locate(apply(&par, i, changed), path, par.statements[i].line));
    const kw_settings old = *settings;
    *settings = *changed;
    *changed = old;
    return KW_OK;
}
