/* The kernel files that `embed` and `check` are given, and the flags that both take. */
#ifndef CLI_KERNEL_FILES_H
#define CLI_KERNEL_FILES_H

#include "command.h"
#include "tools/tools.h"

#define CLI_INCLUDE_FLAG                                                                           \
    {                                                                                              \
        "include", "FOLDER", "Also looks there for quoted includes; repeatable.", 'I'              \
    }

/* Starts from zeros. */
typedef struct cli_kernel_file {
    const char *path; /* borrowed from the operand */
    kwi_text name;    /* in messages at run time */
    kwi_text stem;    /* of its symbol */
} cli_kernel_file;

/* The operand is FILE or NAME=FILE. `folder` stands before the file's own name, and may be NULL. */
kw_status cli_kernel_file_name(cli_kernel_file *file, const char *operand, const char *folder);
void cli_kernel_file_free(cli_kernel_file *file);

/* With `narrow`, its float variant. Free the package after a failure too. */
kw_status cli_kernel_file_read(const cli_call *call, const cli_kernel_file *file, bool narrow,
                               kwi_package *package);

/* Sets wanted[KW_F32] and wanted[KW_F64] by --precision. */
kw_status cli_flag_precisions(const cli_call *call, bool wanted[2]);

#endif
