/* Reading and checking the values of settings. */
#include "settings/settings.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/suggest.h"

kw_status kwi_setting_find(const char *name, const kwi_setting **setting)
{
    size_t index = 0;
    KWI_TRY(kwi_choose_strided("setting", name, &kwi_setting_table[0].info.name, kwi_setting_count,
                               sizeof(kwi_setting), &index));
    *setting = &kwi_setting_table[index];
    return KW_OK;
}

const kw_setting_info *kw_settings_describe(size_t index)
{
    return index < kwi_setting_count ? &kwi_setting_table[index].info : NULL;
}

const char *kwi_size_name(int size)
{
    const kwi_setting *setting = kwi_setting_table;
    while (setting->offset != offsetof(kw_settings, sizes) + (size_t)size * sizeof(int))
        setting++;
    return setting->info.name;
}

/* Finds the value among the keywords, and gives its proper spelling. */
static bool find_keyword(const char *keywords, const char *value, double *index, kwi_label *word)
{
    for (*index = 0; *keywords; ++*index) {
        const size_t length = strcspn(keywords, ",");
        kwi_format(word->text, sizeof word->text, "%.*s", (int)length, keywords);
        if (kwi_same_word(word->text, value))
            return true;
        keywords += length + strspn(keywords + length, ", ");
    }
    return false;
}

/* Every kind but text has a number, and one spelling for it. */
static bool parse(const kwi_setting *setting, const char *value, double *number, kwi_label *word)
{
    bool flag = false;
    int64_t integer = 0;
    *number = KWI_UNSET;
    if (!*value)
        return !*setting->info.default_value;
    if (setting->kind == KWI_SETTING_KEYWORD)
        return find_keyword(setting->info.values, value, number, word);
    if (setting->kind == KWI_SETTING_BOOLEAN)
        return kwi_parse_boolean(value, &flag) &&
               find_keyword("no, yes", flag ? "yes" : "no", number, word);
    if (setting->kind == KWI_SETTING_AMOUNT && find_keyword("auto, no", value, number, word)) {
        --*number;
        return true;
    }
    if (!kwi_parse_real(value, number) || !(*number >= setting->least && *number <= setting->most))
        return false;
    *word = kwi_real_label(*number);
    return setting->kind == KWI_SETTING_REAL || kwi_parse_integer(value, &integer);
}

static kw_status assign(kw_settings *settings, const kwi_setting *setting, const char *value)
{
    char **text = &settings->texts[setting - kwi_setting_table];
    void *member = (char *)settings + setting->offset;
    if (setting->kind == KWI_SETTING_TEXT) {
        KWI_TRY(kwi_string_set(text, *value ? value : setting->info.default_value));
        *(const char **)member = *text;
        return KW_OK;
    }
    double number = 0;
    kwi_label word = {""};
    if (!parse(setting, value, &number, &word))
        return kwi_fail(KW_ERROR_INPUT, "the setting %s cannot be '%s'; it takes %s%s",
                        setting->info.name, value,
                        setting->kind == KWI_SETTING_INTEGER ? "a whole number from " : "",
                        setting->info.values);
    KWI_TRY(kwi_string_set(text, word.text));
    if (setting->kind == KWI_SETTING_BOOLEAN)
        *(bool *)member = number > 0;
    else if (setting->kind == KWI_SETTING_REAL)
        *(double *)member = number;
    else
        *(int *)member = (int)number;
    return KW_OK;
}

kw_status kw_settings_set(kw_settings *settings, const char *name, const char *value)
{
    KWI_REQUIRE(settings);
    KWI_REQUIRE(name);
    KWI_REQUIRE(value);
    const kwi_setting *setting = NULL;
    KWI_TRY(kwi_setting_find(name, &setting));
    return assign(settings, setting, value);
}

kw_status kw_settings_get(const kw_settings *settings, const char *name, const char **value)
{
    KWI_REQUIRE(settings);
    KWI_REQUIRE(name);
    KWI_REQUIRE(value);
    const kwi_setting *setting = NULL;
    KWI_TRY(kwi_setting_find(name, &setting));
    *value = settings->texts[setting - kwi_setting_table];
    return KW_OK;
}

static kw_status assign_initial(kw_settings *settings, const kwi_setting *setting)
{
    char variable[80];
    kwi_format(variable, sizeof variable, "KERNWISE_%s", setting->info.name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)toupper_l(*letter, kwi_c_locale());
    const char *value = getenv(variable);
    if (!value || !*value)
        return assign(settings, setting, setting->info.default_value);
    const kw_status status = assign(settings, setting, value);
    return status ? kwi_fail(status, "%s in the environment: %s", variable, kw_last_error())
                  : KW_OK;
}

/* From `original`, or with NULL from the defaults and the environment. */
static kw_status create(const kw_settings *original, kw_settings **result)
{
    *result = NULL;
    kw_settings *settings = calloc(1, sizeof *settings);
    kw_status status = settings ? KW_OK : kwi_out_of_memory();
    for (size_t i = 0; i < kwi_setting_count && !status; i++)
        status = original ? assign(settings, &kwi_setting_table[i], original->texts[i])
                          : assign_initial(settings, &kwi_setting_table[i]);
    if (status)
        kw_settings_destroy(settings);
    else
        *result = settings;
    return status;
}

kw_status kw_settings_create(kw_settings **settings)
{
    KWI_REQUIRE(settings);
    return create(NULL, settings);
}

kw_status kwi_settings_copy(const kw_settings *settings, kw_settings **copy)
{
    return create(settings, copy);
}

void kw_settings_destroy(kw_settings *settings)
{
    for (size_t i = 0; settings && i < kwi_setting_count; i++)
        free(settings->texts[i]);
    json_decref(settings ? settings->added_wisdom : NULL);
    free(settings);
}

void kwi_settings_drop(kw_settings **settings)
{
    kw_settings_destroy(*settings);
}
