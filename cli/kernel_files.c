/* Naming and reading the kernel files that `embed` and `check` are given. */
#include "kernel_files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"
#include "base/suggest.h"
#include "tools/tools.h"

/* As CMake's MAKE_C_IDENTIFIER does, so that kernwise_add_kernels knows the symbol. */
static void add_identifier(kwi_text *text, const char *name, size_t length)
{
    kwi_text_add(text, *name >= '0' && *name <= '9' ? "_" : "");
    for (size_t i = 0; i < length; i++)
        kwi_text_append(text, kwi_is_identifier((char[]){'_', name[i], '\0'}) ? name + i : "_", 1);
}

kw_status cli_kernel_file_name(cli_kernel_file *file, const char *operand, const char *folder)
{
    const size_t given = kwi_identifier_length(operand);
    const bool is_named = given && operand[given] == '=' && access(operand, F_OK) != 0;
    file->path = is_named ? operand + given + 1 : operand;
    size_t end = strlen(file->path);
    while (end && file->path[end - 1] == '/')
        end--;
    const char *slash = memrchr(file->path, '/', end), *name = slash ? slash + 1 : file->path;
    const size_t length = (size_t)(file->path + end - name);
    const char *dot = memrchr(name, '.', length);
    if (folder && *folder)
        kwi_text_printf(&file->name, "%s/", folder);
    kwi_text_append(&file->name, name, length);
    if (is_named)
        kwi_text_append(&file->stem, operand, given);
    else
        add_identifier(&file->stem, name, dot && dot > name ? (size_t)(dot - name) : length);
    KWI_TRY(kwi_text_status(&file->name));
    return kwi_text_status(&file->stem);
}

void cli_kernel_file_free(cli_kernel_file *file)
{
    kwi_text_free(&file->name);
    kwi_text_free(&file->stem);
}

kw_status cli_kernel_file_read(const cli_call *call, const cli_kernel_file *file, bool narrow,
                               kwi_package *package)
{
    KWI_FREED const char **folders = calloc(call->given_count + 1, sizeof *folders);
    size_t count = 0;
    if (!folders)
        return kwi_out_of_memory();
    for (size_t i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].name, "include") == 0)
            folders[count++] = call->given[i].value;
    KWI_TRY(kwi_package_read(package, file->path, kwi_text_string(&file->name),
                             (kwi_folders){folders, count}));
    return narrow && !package->files[0].is_folder ? kwi_package_narrow(package) : KW_OK;
}

kw_status cli_flag_precisions(const cli_call *call, bool wanted[2])
{
    static const char *const names[] = {"f32", "f64", "float", "double"};
    for (const char *list = cli_flag_value(call, "precision"); list;
         list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL) {
        char word[32];
        size_t index = 0;
        list += strspn(list, " ");
        kwi_format(word, sizeof word, "%.*s", (int)strcspn(list, ","), list);
        KWI_TRY(KWI_CHOOSE("precision", word, names, &index));
        wanted[index % 2] = true;
    }
    return KW_OK;
}
