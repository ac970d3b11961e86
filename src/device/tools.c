#include "device/tools.h"

#include <string.h>

#include "base/file.h"
#include "base/system.h"

enum { MAX_USER_OPTIONS = 200 };

void kwi_words_add(kwi_words *words, const char *word)
{
    if (words->count + 1 < KWI_COUNT(words->items))
        words->items[words->count++] = word;
}

kw_status kwi_words_add_options(kwi_words *words, const char *options)
{
    kwi_text_add(&words->storage, options);
    KWI_TRY(kwi_text_status(&words->storage));
    const size_t before = words->count;
    char *rest = words->storage.data;
    for (const char *word; (word = strtok_r(rest, " \t\r\n", &rest));)
        kwi_words_add(words, word);
    if (words->count - before > MAX_USER_OPTIONS)
        return kwi_fail(KW_ERROR_INPUT, "there are more than %d compiler options",
                        MAX_USER_OPTIONS);
    return KW_OK;
}

void kwi_words_free(kwi_words *words)
{
    kwi_text_free(&words->storage);
}

kw_status kwi_tool_list(const char *const *command, const void *bytes, size_t size,
                        kwi_text *listing)
{
    KWI_SCRATCH_FOLDER(folder);
    KWI_TEXT(path);
    KWI_TEXT(output);
    KWI_TRY(kwi_scratch_folder_create(&folder));
    kwi_text_printf(&path, "%s/kernel", folder.data);
    KWI_TRY(kwi_text_status(&path));
    KWI_TRY(kwi_file_write(path.data, bytes, size));
    kwi_words words = {0};
    for (const char *const *word = command; *word; word++)
        kwi_words_add(&words, *word);
    kwi_words_add(&words, path.data);
    int code = 0;
    KWI_TRY(kwi_program_run(words.items, &output, &code));
    if (code)
        return kwi_fail(KW_ERROR_DEVICE, "%s failed: %s", command[0], kwi_text_string(&output));
    /* The scratch file's name is of no use to the reader. */
    const char *named = strstr(kwi_text_string(&output), path.data);
    kwi_text_add(listing, named ? strchrnul(named, '\n') : kwi_text_string(&output));
    return kwi_text_status(listing);
}

kw_status kwi_tool_objdump(const void *bytes, size_t size, kwi_text *listing)
{
    const char *const command[] = {"objdump", "-d", "-j", ".text", "--no-show-raw-insn", NULL};
    const kw_status status = kwi_tool_list(command, bytes, size, listing);
    return status == KW_ERROR_UNSUPPORTED
               ? kwi_fail(status, "%s; install binutils", kw_last_error())
               : status;
}
