/* Other people's machines: old GPUs, containers, pinned threads and forks. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cgroup.h"
#include "base/system.h"
#include "device/cuda/driver.h"
#include "device/cuda/nvrtc_library.h"
#include "support/test.h"

/* A library in the working folder, in which each of `names` that `text` lacks does nothing. */
static void build_mock(const char *file, const char *text, const char *names)
{
    write_file("mock.c", text);
    write_file("rest.c", names);
    check_status(run_program("cc", "-shared", "-fPIC", "mock.c", "rest.c", "-o", file), 0);
}

#define DRIVER_STUB(name, version, ...)                                                            \
    "__attribute__((weak)) int cu" #name version "() { return 0; }\n"
#define NVRTC_STUB(name, ...) "__attribute__((weak)) int nvrtc" #name "() { return 0; }\n"

#define run_with_mocks(...)                                                                        \
    run_program("env", "LD_LIBRARY_PATH=.", "OCL_ICD_VENDORS=.", command_path(), __VA_ARGS__)

TEST(a_gpu_gets_the_nvrtc_that_knows_it_and_is_passed_over_aloud_if_none_does)
{
    /* One GPU of sm_30, which no real NVRTC of CUDA 11 or later knows. */
    build_mock("libcuda.so.1",
               "int cuDeviceGetCount(int *count) { *count = 1; return 0; }\n"
               "int cuDeviceGetAttribute(int *value, int which, int device)\n"
               "{ *value = which == 75 ? 3 : 0; return 0; }\n",
               KWI_CUDA_FUNCTIONS(DRIVER_STUB));
    static const char nvrtc[] =
        "int nvrtcGetNumSupportedArchs(int *count) { *count = 1; return 0; }\n"
        "int nvrtcGetSupportedArchs(int *known) { *known = %d; return 0; }\n";
    build_mock("libnvrtc.so.13", text_of(nvrtc, 75), KWI_NVRTC_FUNCTIONS(NVRTC_STUB));
    write_file("k.kw", "KW_CELL void k(kw_cell c, KW_OUT real *u) { u(0) = 1; }");
    write_file("job.yaml", "source: k.kw\ngrid: {size: [4]}\nfields: [u]\nstep: [k]\nsteps: 1\n");
    check_contains(check_status(run_with_mocks("run", "job.yaml", "--device", "auto"), 0).errors,
                   "cuda:0", "no longer builds for sm_30", "runs on host");

    build_mock("libnvrtc.so.12", text_of(nvrtc, 30), KWI_NVRTC_FUNCTIONS(NVRTC_STUB));
    const outcome result = check_status(run_with_mocks("devices", "--json"), 0);
    assert_string_equal(json_string_value(json_at(result.json, "devices.0.id")), "cuda:0");
    assert_null(strstr(result.output, "no longer builds"));
}

TEST(limits_are_the_least_of_a_control_group_and_those_above_it_in_either_version)
{
    write_file("new/proc/self/cgroup", "0::/a/b\n");
    write_file("new/sys/fs/cgroup/a/b/memory.max", "max\n");
    write_file("new/sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
    write_file("new/sys/fs/cgroup/a/memory.max", "5000\n");
    write_file("new/sys/fs/cgroup/a/memory.stat", "anon 1200\nfile 3000\n");
    write_file("new/sys/fs/cgroup/cpu.max", "250000 100000\n");
    assert_int_equal(kwi_cgroup_room("new"), 3800);
    assert_int_equal(kwi_cgroup_cores("new"), 3);

    write_file("old/proc/self/cgroup",
               "5:cpuset:/other\n4:memory:/job\n3:cpuacct,cpu:/job\n0::/\n");
    write_file("old/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "9000\n");
    write_file("old/sys/fs/cgroup/memory/job/memory.stat", "rss 1\ntotal_rss 2000\n");
    write_file("old/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    write_file("old/sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "200000\n");
    write_file("old/sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n");
    assert_int_equal(kwi_cgroup_room("old"), 7000);
    assert_int_equal(kwi_cgroup_cores("old"), 4);
    assert_true(kwi_cgroup_room("none") == UINT64_MAX && kwi_cgroup_cores("none") == UINT64_MAX);
}

TEST(pinned_threads_still_use_every_core)
{
    write_file("k.kw", "KW_CELL void k(kw_cell c, KW_OUT real *u) { u(0) = 1; }");
    write_file("job.yaml", "source: k.kw\ngrid: {size: [4]}\nfields: [u]\nstep: [k]\nsteps: 1\n");
    const outcome result = run_program("env", "-u", "OMP_NUM_THREADS", "OMP_PROC_BIND=true",
                                       command_path(), "run", "job.yaml", "--set", "verbose=yes");
    check_contains(check_status(result, 0).errors, text_of(", %d compute units", kwi_core_count()));
}

TEST(a_child_that_is_forked_after_a_launch_can_launch_too)
{
    context = open_context("");
    kw_field *u = make_field(make_grid(context, &(kw_grid_params){.size = {512, 512}}), NULL);
    kw_kernel *kernel =
        make_kernel(context, "k", "KW_CELL void k(kw_cell c, KW_INOUT real *u) { u(0, 0) += 1; }");
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_run(kernel));
    const pid_t child = fork();
    if (!child) {
        alarm(60);
        _exit(kw_kernel_run(kernel) || read_values(u)[512 * 512 - 1] != 2);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

TEST(no_library_is_looked_for_in_the_working_folder)
{
    write_file("libjansson.so.4", "not a library");
    write_file("libgomp.so.1", "not a library");
    check_status(run_program("env", "-u", "LD_LIBRARY_PATH", command_path(), "--version"), 0);
}
