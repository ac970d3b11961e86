/* kernwise lbm run under mpirun. */
#include "lbm/helpers.h"

static void run_ranks(int ranks, const char *path, const char *folder, const char *steps)
{
    check_status(run_on_ranks(ranks, command_path(), "lbm", "run", path, "--out", folder, "--steps",
                              steps, "--checkpoint", "21", EXACT),
                 0);
}

HARDWARE_TEST(any_number_of_ranks_gives_the_same_bits_and_resumes_from_any_other)
{
    static const char *const files[] = {"velocity.npy", "forces.csv", "totals.csv", "checkpoint"};
    share_builds_with_commands(context);
    write_file("AA.yaml", odd_cavity);
    write_file("AB.yaml", text_of("%sstreaming: AB\n", odd_cavity));
    run_ranks(1, "AA.yaml", "1", "50");
    run_ranks(3, "AA.yaml", "3", "50");
    run_ranks(2, "AB.yaml", "2-8-4", "21");
    run_ranks(8, "AA.yaml", "2-8-4", "42");
    run_ranks(4, "AB.yaml", "2-8-4", "50");
    for (size_t i = 0; i < 2 * KWI_COUNT(files); i++)
        check(are_same_files(text_of("1/%s", files[i / 2]),
                             text_of("%s/%s", i % 2 ? "3" : "2-8-4", files[i / 2])),
              "%s differs", files[i / 2]);
}

TEST(periodic_corners_outlets_and_forced_faces_cross_ranks)
{
    share_builds_with_commands(NULL);
    write_file("case.yaml", "lattice: D2Q9\nsize: [21, 9]\nviscosity: 0.05\n"
                            "faces: {y-: {forced_velocity: [0.03, 0.05]}, y+: outlet}\n"
                            "obstacles: [{sphere: {centre: [19, 6], radius: 2.5}}]\n"
                            "probes: [[20, 1]]\nlog: {every: 5}\noutput: {formats: [vti]}\n");
    run_ranks(1, "case.yaml", "1", "45");
    run_ranks(4, "case.yaml", "4", "45");
    check(are_same_files("1/flow.vti", "4/flow.vti") &&
              are_same_files("1/probes.csv", "4/probes.csv") &&
              are_same_files("1/forces.csv", "4/forces.csv"),
          "they differ");
}
