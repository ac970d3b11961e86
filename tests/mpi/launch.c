/* The library and the command on several ranks. */
#include <string.h>

#include "field/split.h"
#include "support/test.h"

static int occurrences(const char *text, const char *part)
{
    return (text = strstr(text, part)) ? 1 + occurrences(text + 1, part) : 0;
}

HARDWARE_TEST(the_library_works_on_three_ranks)
{
    check_contains(check_status(run_on_ranks(3, build_path("kernwise-rank-tests")), 0).output,
                   "passed scattered_writes_return_to_their_owner");
}

HARDWARE_TEST(stencils_have_the_same_bits_on_any_number_of_ranks)
{
    if (is_sanitized() || repeats_host(context))
        skip(); /* three ranks have run the same lines */
    for (int ranks = 1; ranks <= 8; ranks *= 2) {
        const outcome result =
            run_on_ranks(ranks, build_path("kernwise-rank-tests"), "the_wave_has_the_same_bits",
                         "a_27_point_stencil_has_the_same_bits_with_any_edges",
                         "scattered_writes_return_to_their_owner");
        assert_int_equal(occurrences(check_status(result, 0).output, "passed"), 3);
    }
}

static void write_job(const char *path, const char *size, const char *start)
{
    write_file(
        "k.kw",
        "KW_CELL void drift(kw_cell c, KW_OUT real *u, KW_IN real *u_p, KW_SUM real *total)\n"
        "{ *total += u[c.id] = u_p[kw_at(c, 1, -1, 0)] / 3 + c.i * c.j; }\n");
    write_file(path, text_of("source: k.kw\ngrid: {size: %s, ghost: 1, edge: periodic}\nfields: "
                             "{u: {levels: 2, %s}}\n"
                             "step: [drift]\nsteps: 3\noutput: {formats: [npy, png, vti]}\n"
                             "settings: {deterministic: yes, specialize: no, memory_limit: 1e6}\n",
                             size, start));
}

TEST(a_job_under_mpirun_prints_once_and_writes_the_same_files)
{
    write_job("first.yaml", "[13, 7, 5]", "value: 2");
    write_job("job.yaml", "[13, 7, 5]", "from: start/u.npy");
    check_status(run_on_ranks(2, command_path(), "run", "first.yaml", "--out", "start"), 0);
    check_status(run_kernwise("run", "job.yaml", "--out", "one"), 0);
    const outcome result = check_status(
        run_on_ranks(4, command_path(), "run", "job.yaml", "--out", "four", "--json"), 0);
    check_near(number_at(result.json, "ranks"), 4, 0);
    check_status(run_program("diff", "-r", "-x", "report.html", "one", "four"), 0);
}

TEST(an_error_on_any_rank_ends_all_with_one_message)
{
    write_job("job.yaml", "[1, 1]", "value: 2");
    outcome result = check_status(run_on_ranks(2, command_path(), "run", "job.yaml"), 2);
    assert_int_equal(occurrences(result.errors, "use fewer ranks"), 1);

    write_job("job.yaml", "[8, 8]", "value: 2");
    result = check_status(run_on_ranks(1, command_path(), "run", "job.yaml", ":", "-n", "1",
                                       command_path(), "run", "absent.yaml"),
                          2);
    assert_int_equal(occurrences(result.errors, "kernwise: "), 1);
    check_contains(result.errors, "on rank 1", "absent.yaml");

    write_file("out/u.npy/in the way", "");
    result = check_status(run_on_ranks(2, command_path(), "run", "job.yaml"), 1);
    assert_int_equal(occurrences(result.errors, "cannot write out/u.npy"), 1);
}

TEST(a_rank_that_cannot_join_the_others_does_not_run_beside_them)
{
    write_job("job.yaml", "[8, 8]", "value: 2");
    check_contains(
        check_status(run_on_ranks(1, "env", "-u", "OMPI_COMM_WORLD_SIZE", "-u", "PMI_SIZE",
                                  command_path(), "run", "job.yaml", "--out", "alone"),
                     0)
            .output,
        "alone/u.npy");
    const outcome result = run_program("env", "ASAN_OPTIONS=detect_leaks=0", "OMPI_MCA_btl=self",
                                       "PALS_RANKID=3", command_path(), "run", "job.yaml");
    check_contains(check_status(result, 2).errors, "at least 4 ranks were started");
    assert_false(file_exists("out"));
}

TEST(ranks_write_to_a_folder_with_a_colon_through_romio)
{
    write_job("job.yaml", "[8, 8]", "value: 2");
    check_status(run_kernwise("run", "job.yaml", "--out", "one"), 0);
    check_status(run_on_ranks(2, "env", "OMPI_MCA_io=^ompio", command_path(), "run", "job.yaml",
                              "--out", "T12:00"),
                 0);
    check_status(run_program("cmp", "one/u.npy", "T12:00/u.npy"), 0);
}

TEST(a_grid_is_cut_along_its_slow_axes_into_nearly_equal_parts)
{
    const kw_layout cube = {3, {1000, 1000, 1001}, {1, 1, 1}};
    kwi_split split;
    check_ok(kwi_split_choose(&split, &cube, (int[]){0, 0, 0}, 1, 2));
    assert_memory_equal(split.parts, ((int[]){1, 1, 2}), sizeof split.parts);
    const kw_box own = kwi_split_own(&split, cube.size);
    assert_int_equal(own.first[2], 501);
    assert_int_equal(own.count[2], 500);
    check_ok(kwi_split_choose(&split, &cube, (int[]){0, 0, 0}, 999, 1000));
    assert_true(split.parts[0] > 1 && split.parts[0] < split.parts[2]);
}
