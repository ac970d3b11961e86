/* Every setting, declared once. The API, the environment, --set, .par files, --help and
 * docs/settings.md all come from this table. */
#include "settings/settings.h"

#define AT(member) offsetof(kw_settings, member)

#define TEXT(name, values, initial, help, fixed)                                                   \
    {                                                                                              \
        {#name, values, initial, help, fixed}, KWI_SETTING_TEXT, AT(name), 0, 0                    \
    }
#define KEYWORD(name, values, initial, help, fixed)                                                \
    {                                                                                              \
        {#name, values, initial, help, fixed}, KWI_SETTING_KEYWORD, AT(name), 0, 0                 \
    }
#define BOOLEAN(name, initial, help, fixed)                                                        \
    {                                                                                              \
        {#name, "no, yes", initial, help, fixed}, KWI_SETTING_BOOLEAN, AT(name), 0, 0              \
    }
#define REAL(name, least, most, help)                                                              \
    {                                                                                              \
        {#name, #least " to " #most, "", help, NULL}, KWI_SETTING_REAL, AT(name), least, most      \
    }
#define SIZE(name, member, least, most, help)                                                      \
    {                                                                                              \
        {name, #least " to " #most, "", help, NULL}, KWI_SETTING_INTEGER, AT(member), least, most  \
    }

#define DEVICE_IS_OPEN "the device is chosen when the context is created"

const kwi_setting kwi_setting_table[] = {
    TEXT(device, "auto, host, opencl[:N], cuda[:N], cpu, gpu, accelerator, or part of a name",
         "auto", "Where kernels run. auto takes the fastest present.", DEVICE_IS_OPEN),
    KEYWORD(tune, "off, quick, thorough, exhaustive", "quick",
            "How hard to search on first use. off takes wisdom, else a good guess.", NULL),
    REAL(tune_seconds, 0, 1e6,
         "The time budget for tuning one kernel, builds included. Unset: by the level of tune."),
    SIZE("tune_evaluations", tune_evaluations, 1, 1000000000,
         "The most candidates to try for one kernel. Unset: by the level of tune."),
    REAL(tune_tolerance, 0, 1,
         "How far a candidate may lie from the plain variant, relative, by norm. Unset: 1e-4 in "
         "f32, 1e-10 in f64, 2e-3 in f16, and 0 under deterministic."),
    SIZE("tune_builders", tune_builders, 1, 32,
         "The most builds that the tuner runs at once. Unset: by the cores."),
    TEXT(worker, "a program", "",
         "The kernwise command, which the tuner starts for native kernels and for parallel OpenCL "
         "builds. Unset: the one beside the program or the library, else on the PATH.",
         NULL),
    TEXT(cache_dir, "a folder", "",
         "Where built kernels are kept. Unset: kernwise under the XDG cache folder.", NULL),
    REAL(cache_limit, 0, 1e18,
         "The most bytes of built kernels to keep. Those unused for longest go first. Unset: "
         "2.5e8."),
    TEXT(wisdom_dir, "a folder", "",
         "Where tuning results are kept. Unset: wisdom under cache_dir.", NULL),
    TEXT(parameter_table, "a file", "",
         "A table of launch bounds and parameters, as CSV, JSON or a header.", NULL),
    TEXT(table_architecture, "a column of that table", "",
         "Unset: the one named after the device, else default_cpu on a CPU, else default.", NULL),
    TEXT(wisdom_file, "a file", "",
         "Exported wisdom that is only read, such as a site's. The more thorough entry wins.",
         NULL),
    BOOLEAN(deterministic, "no",
            "The same bits on every back end and shape: no contraction, exact division and root, "
            "and sums that do not depend on order.",
            NULL),
    KEYWORD(specialize, "auto, yes, no", "auto",
            "Whether a grid's size is compiled in. auto does so for the first three sizes of a "
            "kernel, then makes one build for any size.",
            NULL),
    {{"fuse", "auto, no, or 1 to 32", "auto",
      "How many steps share one pass over memory. auto takes what is fastest. A number that a step "
      "cannot have is refused.",
      NULL},
     KWI_SETTING_AMOUNT,
     AT(fuse),
     1,
     32},
    TEXT(fuse_shape, "words such as cells_x=4", "",
         "Pins sizes of a fused pass, by the names that its plan shows.", NULL),
    BOOLEAN(debug, "no", "Checks the reach and intent of each launch, slowly.", NULL),
    BOOLEAN(flush_denormals, "no",
            "Lets the device take denormal numbers as zero, which spares CPUs a large slowdown. "
            "Ignored under deterministic.",
            NULL),

    SIZE("vector_size_x", sizes[KWI_VECTOR], 0, 64,
         "Cells that a work item takes side by side. 0 is the device's preferred width. Like "
         "each size below, the tuner chooses it while it is unset."),
    SIZE("vector_size_y", vector_size_y, 1, 1, "Vectors lie along x, so this can only be 1."),
    SIZE("vector_size_z", vector_size_z, 1, 1, "Vectors lie along x, so this can only be 1."),
    SIZE("unroll_size_x", sizes[KWI_UNROLL], 1, 64, "Vectors unrolled along x."),
    SIZE("unroll_size_y", sizes[KWI_UNROLL + 1], 1, 64, "Cells unrolled along y."),
    SIZE("unroll_size_z", sizes[KWI_UNROLL + 2], 1, 64, "Cells unrolled along z."),
    SIZE("group_size_x", sizes[KWI_GROUP], 1, 65536, "Work items of a group along x."),
    SIZE("group_size_y", sizes[KWI_GROUP + 1], 1, 65536, "Work items of a group along y."),
    SIZE("group_size_z", sizes[KWI_GROUP + 2], 1, 65536, "Work items of a group along z."),
    SIZE("tile_size_x", sizes[KWI_TILE], 1, 65536, "Serial steps of a work item along x."),
    SIZE("tile_size_y", sizes[KWI_TILE + 1], 1, 65536, "Serial steps of a work item along y."),
    SIZE("tile_size_z", sizes[KWI_TILE + 2], 1, 65536, "Serial steps of a work item along z."),
    SIZE("band_size_y", sizes[KWI_BAND], 0, 65536,
         "Groups along y that sweep all of z before the next ones start, so that planes stay in "
         "the cache. 0 is all of them."),

    KEYWORD(memory_model, "copy, map, always-mapped", "copy",
            "How host arrays reach the device: by copies to a separate buffer, by mapping a "
            "buffer that wraps them, or by sharing them outright.",
            KWI_FIELDS_EXIST),
    REAL(memory_limit, 0, 1e18,
         "The most bytes to allocate on the device. Unset: all that is free."),
    BOOLEAN(sync_copy_whole_buffer, "no",
            "Around the caller's own ghost exchange, moves whole arrays instead of slabs.", NULL),
    BOOLEAN(overlap_exchange, "yes", "Over MPI, inner cells are worked on while ghosts travel.",
            NULL),
    BOOLEAN(exchange_with_self, "no",
            "On grids made from now on, periodic faces of the last axis travel as MPI messages "
            "even where one rank holds both. This measures the exchange on one device.",
            NULL),
    BOOLEAN(only_reads_current_timelevel, "no",
            "A declared host read of a field covers level 0 only.", KWI_FIELDS_EXIST),
    BOOLEAN(only_writes_current_timelevel, "no",
            "A declared host write of a field covers level 0 only.", KWI_FIELDS_EXIST),

    KEYWORD(opencl_device_type, "CPU, GPU, accelerator, any", "",
            "Takes the first OpenCL device of this type, unless device names another.",
            DEVICE_IS_OPEN),
    TEXT(opencl_options, "compiler options", "", "Added to each OpenCL build.", NULL),
    TEXT(cuda_options, "compiler options", "", "Added to each NVRTC build.", NULL),
    TEXT(host_options, "compiler options", "", "Added to each host build.", NULL),
    TEXT(host_compiler, "a program", "cc", "The C compiler of the host back end: GCC or Clang.",
         DEVICE_IS_OPEN),

    BOOLEAN(disassemble_kernels, "no",
            "Writes each kernel's machine code, text and build log to out_dir.", NULL),
    BOOLEAN(disassemble_in_background, "yes", "The run does not wait for the disassembly.", NULL),
    TEXT(out_dir, "a folder", "", "Where files go. Unset: the working folder; for a job, out.",
         NULL),
    BOOLEAN(profile, "no", "Times each launch and transfer.", NULL),
    TEXT(trace_file, "a file", "", "Times all work, and writes a trace for Perfetto at the end.",
         NULL),
    BOOLEAN(verbose, "no", "Reports the device, what the tuner chose, and at the end the profile.",
            NULL),
    BOOLEAN(veryverbose, "no", "As verbose, and traces each copy, build and launch.", NULL),
};

const size_t kwi_setting_count = KWI_COUNT(kwi_setting_table);
_Static_assert(KWI_COUNT(kwi_setting_table) <= KWI_MAX_SETTINGS, "raise KWI_MAX_SETTINGS");
