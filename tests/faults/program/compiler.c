/* Runs the host's compiler once for each text, and from then on copies what it gave out of the
 * working folder. The linker puts this in front of the real function. */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"

kw_status __real_kwi_program_run(const char *const *arguments, kwi_text *output, int *exit_code);
kw_status __wrap_kwi_program_run(const char *const *arguments, kwi_text *output, int *exit_code);

kw_status __wrap_kwi_program_run(const char *const *arguments, kwi_text *output, int *exit_code)
{
    kwi_hash key = {0};
    const char *const *word = arguments;
    for (; word[1] && strcmp(word[1], "-o") != 0; word++)
        kwi_hash_string(&key, *word);
    if (!word[1])
        return __real_kwi_program_run(arguments, output, exit_code);
    const char *source = word[0], *library = word[2];
    KWI_TEXT(bytes);
    KWI_TRY(kwi_file_read(source, SIZE_MAX, &bytes));
    kwi_hash_bytes(&key, bytes.data, bytes.size);
    char kept[64];
    kwi_format(kept, sizeof kept, ".built-%s", kwi_hash_label(key).text);
    const bool is_known = access(kept, F_OK) == 0;
    *exit_code = 0;
    KWI_TRY(is_known ? KW_OK : __real_kwi_program_run(arguments, output, exit_code));
    if (*exit_code)
        return KW_OK;
    kwi_text_truncate(&bytes, 0);
    KWI_TRY(kwi_file_read(is_known ? kept : library, SIZE_MAX, &bytes));
    return kwi_file_write(is_known ? library : kept, bytes.data, bytes.size);
}
