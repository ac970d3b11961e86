/* OpenCL programs and their kernels. */
#include "device/assembler.h"
#include "device/opencl/opencl.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/hash.h"
#include "device/tools.h"

enum { REMEMBERED = 32 };

/* A kernel remembers its small arguments, since setting one costs a call. */
typedef struct kernel {
    cl_kernel handle;
    uint64_t releases;
    uint64_t values[REMEMBERED];
    bool is_known[REMEMBERED];
} kernel;

static void read_log(const kwi_device *device, kwi_program *program)
{
    size_t size = 0;
    cl_device_id id = device->record.handle;
    kwi_cl.GetProgramBuildInfo(program->handle, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = kwi_text_extend(&program->log, size);
    const bool is_read = log && !kwi_cl.GetProgramBuildInfo(program->handle, id,
                                                            CL_PROGRAM_BUILD_LOG, size, log, NULL);
    kwi_text_truncate(&program->log, is_read ? strlen(program->log.data) : 0);
}

/* NVIDIA's driver gives out PTX and keeps the machine code to itself. So any program that could
 * bring on a fault of its assembler is loaded anew with the cure: see device/assembler.h. */
static kw_status avoid_faults(const kwi_device *device, kwi_program *program)
{
    KWI_SCOPED(kwi_text_free) kwi_text ptx = {0};
    KWI_TRY(kwi_opencl_fetch_binary((kwi_device *)device, program));
    const char *built = kwi_text_string(&program->binary);
    const bool is_suspect = strstr(built, ".target sm_") &&
                            kwi_hidden_is_suspect(kwi_ptx_hide_constants(built, true, &ptx));
    kwi_text_free(&program->binary);
    KWI_TRY(kwi_text_status(&ptx));
    if (!is_suspect)
        return KW_OK;
    kwi_cl.ReleaseProgram(program->handle);
    program->handle = NULL;
    kwi_text_append(&program->binary, ptx.data, ptx.size + 1);
    KWI_TRY(kwi_text_status(&program->binary));
    return kwi_opencl_load_program((kwi_device *)device, program);
}

kw_status kwi_opencl_compile(const kwi_device *device, const char *text,
                             const kwi_build_options *options, kwi_program *program)
{
    const kwi_opencl_state *state = device->state;
    cl_device_id id = device->record.handle;
    /* A simulator does its sums on the host, whatever it says of itself. */
    if (options->deterministic && !device->record.is_simulated &&
        !(device->record.exact_division && device->record.has_denormals))
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "%s (%s) cannot keep deterministic=yes, since it %s: use another device, "
                        "such as host",
                        device->record.info.id, device->record.info.name,
                        device->record.exact_division ? "takes denormal numbers as zero"
                                                      : "does not round division exactly");
    KWI_TEXT(flags);
    /* Some drivers print a count of warnings on standard error. */
    kwi_text_printf(&flags, "%s-w -DKW_OCLGRIND=%d%s%s %s",
                    strstr(options->extra, "-cl-std") ? "" : "-cl-std=CL1.2 ",
                    device->record.is_simulated,
                    options->deterministic && device->record.exact_division
                        ? " -cl-fp32-correctly-rounded-divide-sqrt"
                        : "",
                    options->flush_denormals ? " -cl-denorms-are-zero" : "", options->extra);
    KWI_TRY(kwi_text_status(&flags));
    cl_int code = CL_SUCCESS;
    program->handle = kwi_cl.CreateProgramWithSource(state->context, 1, &text, NULL, &code);
    KWI_TRY(kwi_opencl_check(code, "take a kernel's text"));
    code = kwi_cl.BuildProgram(program->handle, 1, &id, flags.data, NULL, NULL);
    read_log(device, program);
    if (code == CL_INVALID_BUILD_OPTIONS)
        kwi_text_printf(&program->log, "the driver refuses opencl_options: %s\n", options->extra);
    /* NVIDIA reports a kernel that needs too many registers as an invalid binary. */
    if (code == CL_BUILD_PROGRAM_FAILURE || code == CL_INVALID_BUILD_OPTIONS ||
        code == CL_INVALID_BINARY)
        return KW_ERROR_BUILD;
    KWI_TRY(kwi_opencl_check(code, "build a kernel"));
    return kw_device_property(&device->record.info, "DEVICE_COMPUTE_CAPABILITY_MAJOR_NV")
               ? avoid_faults(device, program)
               : KW_OK;
}

kw_status kwi_opencl_load_program(kwi_device *device, kwi_program *program)
{
    const kwi_opencl_state *state = device->state;
    cl_device_id id = device->record.handle;
    const unsigned char *bytes = (const unsigned char *)program->binary.data;
    cl_int code = CL_SUCCESS;
    program->handle = kwi_cl.CreateProgramWithBinary(state->context, 1, &id, &program->binary.size,
                                                     &bytes, NULL, &code);
    if (!code)
        code = kwi_cl.BuildProgram(program->handle, 1, &id, "", NULL, NULL);
    return kwi_opencl_check(code, "load a built kernel");
}

/* PoCL makes a binary from a folder of its cache, and crashes if another process that builds the
 * same text, as ranks do, renames a file there meanwhile. So they take turns. A socket's name
 * serves as the lock, since it needs no file and ends with its process. The caller closes what is
 * returned. */
static int wait_for_turn(const kwi_program *program)
{
    KWI_TEXT(source);
    size_t size = 0;
    kwi_cl.GetProgramInfo(program->handle, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *text = kwi_text_extend(&source, size);
    if (!text || kwi_cl.GetProgramInfo(program->handle, CL_PROGRAM_SOURCE, size, text, NULL))
        return -1;
    kwi_hash key = {0};
    kwi_hash_bytes(&key, text, size);
    struct sockaddr_un name = {AF_UNIX};
    kwi_format(name.sun_path + 1, sizeof name.sun_path - 1, "kernwise %u %s", getuid(),
               kwi_hash_label(key).text);
    const int lock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (int turn = 0;
         turn < 6000 && bind(lock, (struct sockaddr *)&name, sizeof name) && errno == EADDRINUSE;
         turn++)
        usleep(10000);
    return lock;
}

kw_status kwi_opencl_fetch_binary(kwi_device *device, kwi_program *program)
{
    /* An adopted context may have more devices, and each has a slot. */
    enum { MAX_DEVICES = 64 };
    cl_device_id ids[MAX_DEVICES] = {0};
    size_t sizes[MAX_DEVICES] = {0}, ours = 0;
    char *binaries[MAX_DEVICES] = {0};
    size_t listed = 0;
    cl_int code =
        kwi_cl.GetProgramInfo(program->handle, CL_PROGRAM_DEVICES, sizeof ids, ids, &listed);
    while (ours + 1 < MAX_DEVICES && ids[ours] != device->record.handle)
        ours++;
    const int lock = device->record.compiles_at_launch ? wait_for_turn(program) : -1;
    if (!code)
        code = kwi_cl.GetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes,
                                     NULL);
    if (lock >= 0)
        close(lock);
    if (!(binaries[ours] = kwi_text_extend(&program->binary, sizes[ours])))
        return kwi_out_of_memory();
    /* Mesa wants exactly a pointer for each device. */
    if (!code)
        code = kwi_cl.GetProgramInfo(program->handle, CL_PROGRAM_BINARIES, listed, binaries, NULL);
    if (code)
        kwi_text_free(&program->binary);
    return kwi_opencl_check(code, "hand over a built kernel");
}

cl_kernel kwi_opencl_kernel_of(const kwi_entry *entry)
{
    return ((const kernel *)entry->handle)->handle;
}

void kwi_opencl_unload(kwi_device *device, kwi_program *program)
{
    (void)device;
    for (size_t i = 0; i < program->entry_count; i++) {
        kwi_cl.ReleaseKernel(kwi_opencl_kernel_of(&program->entries[i]));
        free(program->entries[i].handle);
    }
    kwi_cl.ReleaseProgram(program->handle);
}

static int64_t bytes_of(const kwi_device *device, cl_kernel handle, cl_kernel_work_group_info what)
{
    cl_ulong bytes = 0;
    return kwi_cl.GetKernelWorkGroupInfo(handle, device->record.handle, what, sizeof bytes, &bytes,
                                         NULL)
               ? -1
               : (int64_t)bytes;
}

kw_status kwi_opencl_find_entry(kwi_device *device, kwi_program *program, kwi_entry *entry)
{
    cl_int code = CL_SUCCESS;
    cl_kernel handle = kwi_cl.CreateKernel(program->handle, entry->name, &code);
    if (code == CL_INVALID_KERNEL_NAME)
        return kwi_fail(KW_ERROR_BUILD, "there is no kernel '%s'", entry->name);
    KWI_TRY(kwi_opencl_check(code, "find a kernel"));
    kernel *found = calloc(1, sizeof *found);
    if (!found) {
        kwi_cl.ReleaseKernel(handle);
        return kwi_out_of_memory();
    }
    size_t most = 0, required[3] = {0};
    cl_device_id id = device->record.handle;
    kwi_cl.GetKernelWorkGroupInfo(handle, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL);
    kwi_cl.GetKernelWorkGroupInfo(handle, id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                                  required, NULL);
    found->handle = handle;
    entry->handle = found;
    entry->local_bytes = bytes_of(device, handle, CL_KERNEL_LOCAL_MEM_SIZE);
    entry->private_bytes = bytes_of(device, handle, CL_KERNEL_PRIVATE_MEM_SIZE);
    /* NVIDIA answers 256 for any kernel, also one that it has built for a larger group. */
    entry->max_group = (int64_t)KWI_MAX(most, required[0] * required[1] * required[2]);
    return KW_OK;
}

kw_status kwi_opencl_disassemble(const kwi_device *device, const char *text,
                                 const kwi_build_options *options, const kwi_text *binary,
                                 kwi_text *listing)
{
    (void)text, (void)options;
    const char *bytes = kwi_text_string(binary), *end = bytes + binary->size;
    if (strstr(bytes, ".target sm_")) {
        kwi_text_add(listing, bytes);
        return kwi_text_status(listing);
    }
    /* PoCL packs a shared object for each kernel and group size into its binary. */
    bool found = false;
    for (const char *elf = bytes; (elf = memmem(elf, (size_t)(end - elf), "\177ELF\2\1\1", 7));
         elf++) {
        KWI_TRY(kwi_tool_objdump(elf, (size_t)(end - elf), listing));
        found = true;
    }
    return found ? KW_OK
                 : kwi_fail(KW_ERROR_UNSUPPORTED, "the driver of %s does not give out machine code",
                            device->record.info.name);
}

static cl_int set_argument(kernel *target, size_t index, const void *value, size_t size)
{
    if (index < REMEMBERED && value && size <= sizeof(uint64_t)) {
        uint64_t bits = 0;
        memcpy(&bits, value, size);
        if (target->is_known[index] && target->values[index] == bits)
            return CL_SUCCESS;
        target->is_known[index] = true;
        target->values[index] = bits;
    }
    return kwi_cl.SetKernelArg(target->handle, (cl_uint)index, size, value);
}

kw_status kwi_opencl_launch(kwi_device *device, const kwi_launch *work)
{
    const kwi_opencl_state *state = device->state;
    kernel *target = work->entry->handle;
    if (target->releases != state->releases)
        *target = (kernel){.handle = target->handle, .releases = state->releases};
    cl_int code = CL_SUCCESS;
    for (size_t i = 0; i < work->count && !code; i++)
        code = set_argument(target, i, work->arguments[i], work->sizes[i]);
    size_t local[3], global[3];
    for (int axis = 0; axis < 3; axis++) {
        local[axis] = (size_t)work->group[axis];
        global[axis] = local[axis] * (size_t)work->groups[axis];
    }
    if (!code)
        code = kwi_cl.EnqueueNDRangeKernel(device->queue, target->handle, 3, NULL, global, local, 0,
                                           NULL, kwi_opencl_event(device));
    if (code)
        memset(target->is_known, 0, sizeof target->is_known);
    return kwi_opencl_check(code, "launch a kernel");
}
