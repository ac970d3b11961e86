/* No name or option passes through a shell. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"
#include "faults/helpers.h"

/* Any shell that saw it, in whatever quotes, would make a file. It has no white space. */
#define ODD "$(>ran)`>ran`';>ran;'\";>ran;\"|&*"

TEST(nothing_that_starts_a_shell_is_linked_in)
{
    static const char *const files[] = {"libkernwise.so", "kernwise"};
    static const char *const functions[] = {"system", "popen",  "wordexp",
                                            "execlp", "execvp", "fork"};
    for (size_t i = 0; i < KWI_COUNT(files); i++) {
        const char *needed = check_status(run_program("nm", "-Du", build_path(files[i])), 0).output;
        check_contains(needed, " posix_spawn");
        for (size_t k = 0; k < KWI_COUNT(functions); k++)
            check(!strstr(needed, text_of(" %s@", functions[k])) &&
                      !strstr(needed, text_of(" %s\n", functions[k])),
                  "%s calls %s", files[i], functions[k]);
    }
}

static void link_to(const char *program, const char *name)
{
    KWI_TEXT(path);
    check(kwi_program_find(program, &path) && !symlink(path.data, name), "no link to %s", program);
}

TEST(names_and_options_that_look_like_commands_stay_text)
{
    write_job();
    check(!rename("job.yaml", "job " ODD), "cannot rename the job");
    use_scratch_folder("scratch " ODD);
    link_to("cc", "cc " ODD);
    check_job_result(run_kernwise("run", "job " ODD, "--json", "--out", "out " ODD, "--set",
                                  "cache_dir=cache " ODD, "--set", "host_compiler=./cc " ODD,
                                  "--set", "host_options=-I" ODD, "--set", "tune=off", "--set",
                                  "disassemble_kernels=yes"));
    check_contains(read_file("out " ODD "/add.s"), "kw_main");
    assert_true(count_files("cache " ODD "/binaries", "*") > 0);
    check(!file_exists("ran"), "a shell ran");
}

TEST(a_compiler_or_worker_that_is_no_program_is_not_given_to_a_shell)
{
    write_job();
    write_file("script " ODD, ">ran\n");
    check_status(run_program("chmod", "+x", "script " ODD), 0);
    const char *setting = "host_compiler=./script " ODD;
    check_contains(run_kernwise("run", "job.yaml", "--set", setting).errors, "cannot run", ODD);
    context = open_context("");
    kw_native *native = NULL;
    const kw_source source = {"k.kw", "#pragma kernwise tune N 1 2\nKW_KERNEL void k(int n) {}\n"};
    check_ok(kw_context_set(context, "worker", "./script " ODD));
    check_ok(kw_native_create(context, &source, "k", NULL, &native));
    check_ok(kw_native_set(native, "n", 1));
    check_fails(kw_native_tune(native, NULL), KW_ERROR_UNSUPPORTED, "cannot start the worker");
    check(!file_exists("ran"), "a shell ran");
}
