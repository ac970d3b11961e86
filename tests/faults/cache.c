/* The cache among many processes and users, at its limit, and damaged. */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "faults/helpers.h"
#include "store/cache.h"

#define run_job(...) run_program(build_path("kernwise-faulty"), "run", "job.yaml", __VA_ARGS__)

static pid_t start_job(int number)
{
    const char *words[] = {build_path("kernwise-faulty"), "run", "job.yaml", "--json", "--out",
                           text_of("out%d", number),      NULL};
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, text_of("%d.%d", number, stream),
                                         O_WRONLY | O_CREAT, 0600);
    const int error = posix_spawn(&child, *words, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    check(!error, "cannot start the command");
    return child;
}

TEST(thirty_two_processes_share_one_empty_cache)
{
    skip_if_sanitized();
    pid_t children[32];
    write_job();
    check_job_result(run_job("--json", "--set", "cache_dir=elsewhere"));
    for (int i = 0; i < 32; i++)
        kill(children[i] = start_job(i), SIGSTOP);
    for (int i = 0; i < 32; i++)
        kill(children[i], SIGCONT);
    for (int i = 0; i < 32; i++) {
        outcome result = {0};
        waitpid(children[i], &result.status, 0);
        result.errors = read_file(text_of("%d.2", i));
        json_auto_t *json = result.json = json_load_file(text_of("%d.1", i), 0, NULL);
        check_job_result(result);
        check(json && !strstr(result.errors, "cannot"), "%s", result.errors);
    }
    const outcome later = run_job("--json");
    check_job_result(later);
    assert_int_equal(number_at(later.json, "builds") + number_at(later.json, "candidates"), 0);
    assert_int_equal(count_files("cache/wisdom", "*"), 1);
    assert_int_equal(count_files(".", "*.part"), 0);
}

static void damage(const char *path, int way)
{
    KWI_TEXT(bytes);
    check_ok(kwi_file_read(path, SIZE_MAX, &bytes));
    const size_t sizes[] = {0, 9, bytes.size / 2};
    if (way == 3)
        memset(bytes.data + bytes.size / 2, 0, bytes.size / 4);
    if (way == 4)
        memset(bytes.data + 8, 0xff, 100);
    check_ok(kwi_file_write(path, bytes.data, way < 3 ? sizes[way] : bytes.size));
}

TEST(damaged_binaries_and_wisdom_are_made_again)
{
    write_job();
    for (int way = 0; way < 5; way++) {
        remove_folder("cache");
        check_job_result(run_job("--json"));
        for (char **path = find_files("cache", "*"); *path; path++)
            damage(*path, way);
        for (int turn = 0; turn < 2; turn++) {
            const outcome result = run_job("--json");
            check_job_result(result);
            assert_int_equal(number_at(result.json, "candidates"), turn ? 0 : 2);
            assert_int_equal(number_at(result.json, "builds") == 0, turn);
        }
    }
}

TEST(wisdom_with_impossible_values_is_passed_over)
{
    static const char *const values[] = {"0", "-1", "99999999999999999999", "x"};
    write_job();
    check_job_result(run_job("--json"));
    const char *path = *find_files("cache/wisdom", "*.json");
    for (size_t i = 0; i < KWI_COUNT(values); i++) {
        json_auto_t *entry = json_load_file(path, 0, NULL);
        json_object_set_new(json_at(entry, "config"), "unroll_size_x", json_string(values[i]));
        json_dump_file(entry, path, 0);
        const outcome result = run_job("--json");
        check_job_result(result);
        assert_int_equal(number_at(result.json, "candidates"), 2);
        check_contains(read_file(path), "\"unroll_size_x\": \"1\"");
    }
}

static kwi_cache_key key_of(int number)
{
    return (kwi_cache_key){{(uint64_t)number}};
}

static const char *path_of(int number)
{
    return text_of("cache/binaries/%032d", number);
}

static void put(const kw_context *context, int number)
{
    check_ok(kwi_cache_put(kw_context_settings(context), key_of(number), "",
                           &(kwi_text){temporary(1000, 1), 1000}, &(kwi_text){0}));
}

static kw_status get(const kw_context *context, int number)
{
    KWI_TEXT(binary);
    KWI_TEXT(log);
    return kwi_cache_get(kw_context_settings(context), key_of(number), "", &binary, &log);
}

TEST(any_changed_byte_of_an_entry_is_a_miss)
{
    context = open_context("cache_dir=cache");
    put(context, 1);
    KWI_CLOSED FILE *file = fopen(path_of(1), "r+e");
    for (unsigned char byte = 0, at = 0; at < 100; at++) {
        KWI_TEXT(binary);
        KWI_TEXT(log);
        check(pread(fileno(file), &byte, 1, at) == 1 &&
                  pwrite(fileno(file), &(unsigned char){byte ^ 1}, 1, at) == 1,
              "cannot change it");
        check(kwi_cache_get(kw_context_settings(context), key_of(1), "cc", &binary, &log) ==
                  KW_ERROR_INPUT,
              "byte %d does not count", at);
        check(pwrite(fileno(file), &byte, 1, at) == 1, "cannot change it back");
    }
    check_ok(get(context, 1));
}

TEST(past_its_limit_the_cache_drops_what_was_unused_for_longest)
{
    context = open_context("cache_dir=cache cache_limit=3500");
    for (int number = 1; number <= 3; number++) {
        put(context, number);
        make_older(path_of(number), 10 - number);
    }
    const char *others[] = {text_of("cache/wisdom/%032d/%032d.json", 0, 0), "cache/binaries/notes"};
    for (int i = 0; i < 2; i++) {
        write_file(others[i], text_of("%9000d", 0));
        make_older(others[i], 1000);
    }
    check_ok(get(context, 1));
    put(context, 4);
    for (int number = 1; number <= 4; number++)
        assert_int_equal(file_exists(path_of(number)), number != 2);
    steer(context, "cache_limit=0");
    put(context, 5);
    assert_int_equal(count_files("cache", "*"), 2);
    check(file_exists(others[0]) && file_exists(others[1]), "what is no binary was removed");
}

static mode_t mode_of(const char *path)
{
    struct stat found;
    check(!stat(path, &found), "there is no %s", path);
    return found.st_mode & 0777;
}

static void check_not_loaded(const char *path, const char *cause, size_t builds)
{
    const outcome result = run_job("--json");
    check_job_result(result);
    check_contains(result.errors, "warning", "the cache is not used", path, cause);
    assert_int_equal(number_at(result.json, "builds"), builds);
}

TEST(the_cache_is_private_and_is_not_loaded_from_if_others_control_it)
{
    skip_if_sanitized();
    write_job();
    const mode_t mask = umask(0);
    const outcome first = run_job("--json");
    umask(mask);
    check_job_result(first);
    const char *paths[] = {"cache", "cache/binaries", *find_files("cache/binaries", "*")};
    for (size_t i = 0; i < KWI_COUNT(paths); i++) {
        const mode_t mode = mode_of(paths[i]);
        const size_t builds = i < 2 ? count_files("cache/binaries", "*") : 1;
        assert_int_equal(mode, i < 2 ? 0700 : 0600);
        for (int shift = 0; shift < 2; shift++) {
            chmod(paths[i], mode | S_IWOTH << 3 * shift);
            check_not_loaded(paths[i], "other users can write", builds);
        }
        chmod(paths[i], mode);
        /* Only root can give a file away. */
        if (chown(paths[i], geteuid() + 1, (gid_t)-1))
            continue;
        check_not_loaded(paths[i], "belongs to another user", builds);
        assert_int_equal(chown(paths[i], geteuid(), (gid_t)-1), 0);
    }
    assert_int_equal(number_at(run_job("--json").json, "builds"), 0);
}

TEST(a_kernel_that_cannot_be_unloaded_does_not_stand_in_for_the_next)
{
    for (int value = 1; value <= 2; value++) {
        context = open_context("host_options=-Wl,-z,nodelete");
        kw_field *u = make_field(make_grid(context, &(kw_grid_params){{1}}), NULL);
        kw_kernel *kernel = make_kernel(
            context, "k",
            text_of("KW_CELL void k(kw_cell c, KW_OUT real *u) { u[c.id] = %d; }", value));
        check_ok(kw_kernel_bind(kernel, "u", u));
        check_ok(kw_kernel_run(kernel));
        check_near(read_values(u)[0], value, 0);
        close_context(context);
    }
}
