/* The records of CUDA devices, under OpenCL's names. What CUDA has no word for is left out. */
#include "base/list.h"
#include "device/cuda/cuda.h"
#include "device/cuda/nvrtc.h"

/* CUdevice_attribute */
enum {
    MAX_THREADS_PER_BLOCK = 1,
    MAX_BLOCK_DIM_X = 2,
    MAX_SHARED_MEMORY_PER_BLOCK = 8,
    TOTAL_CONSTANT_MEMORY = 9,
    WARP_SIZE = 10,
    MAX_REGISTERS_PER_BLOCK = 12,
    CLOCK_RATE = 13,
    MULTIPROCESSOR_COUNT = 16,
    INTEGRATED = 18,
    COMPUTE_MODE = 20,
    MAX_TEXTURE2D_WIDTH = 22,
    MAX_TEXTURE2D_HEIGHT = 23,
    MAX_TEXTURE3D_WIDTH = 24,
    MAX_TEXTURE3D_HEIGHT = 25,
    MAX_TEXTURE3D_DEPTH = 26,
    ECC_ENABLED = 32,
    L2_CACHE_SIZE = 38,
    COMPUTE_CAPABILITY_MAJOR = 75,
    COMPUTE_CAPABILITY_MINOR = 76,
};
enum { COMPUTE_MODE_PROHIBITED = 2, PCI_VENDOR_NVIDIA = 0x10DE };

static const struct {
    const char *name;
    int attribute;
} numbers[] = {
    {"DEVICE_MAX_COMPUTE_UNITS", MULTIPROCESSOR_COUNT},
    {"DEVICE_MAX_WORK_GROUP_SIZE", MAX_THREADS_PER_BLOCK},
    {"DEVICE_LOCAL_MEM_SIZE", MAX_SHARED_MEMORY_PER_BLOCK},
    {"DEVICE_MAX_CONSTANT_BUFFER_SIZE", TOTAL_CONSTANT_MEMORY},
    {"DEVICE_GLOBAL_MEM_CACHE_SIZE", L2_CACHE_SIZE},
    {"DEVICE_IMAGE2D_MAX_WIDTH", MAX_TEXTURE2D_WIDTH},
    {"DEVICE_IMAGE2D_MAX_HEIGHT", MAX_TEXTURE2D_HEIGHT},
    {"DEVICE_IMAGE3D_MAX_WIDTH", MAX_TEXTURE3D_WIDTH},
    {"DEVICE_IMAGE3D_MAX_HEIGHT", MAX_TEXTURE3D_HEIGHT},
    {"DEVICE_IMAGE3D_MAX_DEPTH", MAX_TEXTURE3D_DEPTH},
    {"DEVICE_WARP_SIZE_NV", WARP_SIZE},
    {"DEVICE_REGISTERS_PER_BLOCK_NV", MAX_REGISTERS_PER_BLOCK},
    {"DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", COMPUTE_CAPABILITY_MAJOR},
    {"DEVICE_COMPUTE_CAPABILITY_MINOR_NV", COMPUTE_CAPABILITY_MINOR},
};

static uint64_t attribute(int ordinal, int which)
{
    int value = 0;
    kwi_cu.DeviceGetAttribute(&value, which, ordinal);
    return (uint64_t)value;
}

void kwi_cuda_architecture(int ordinal, char *name, size_t size)
{
    kwi_format(name, size, "sm_%d%d", (int)attribute(ordinal, COMPUTE_CAPABILITY_MAJOR),
               (int)attribute(ordinal, COMPUTE_CAPABILITY_MINOR));
}

/* What the CUDA programming guide states for every device. */
static void add_documented(kwi_record *record)
{
    kwi_record_text(record, "DEVICE_TYPE", "CL_DEVICE_TYPE_GPU");
    kwi_record_text(record, "DEVICE_VENDOR", "NVIDIA Corporation");
    kwi_record_number(record, "DEVICE_VENDOR_ID", PCI_VENDOR_NVIDIA);
    kwi_record_number(record, "DEVICE_ADDRESS_BITS", 64);
    kwi_record_boolean(record, "DEVICE_ENDIAN_LITTLE", true);
    kwi_record_text(record, "DEVICE_SINGLE_FP_CONFIG",
                    KWI_IEEE_CONFIG " | CL_FP_FMA" KWI_EXACT_DIVISION);
    kwi_record_text(record, "DEVICE_DOUBLE_FP_CONFIG", KWI_IEEE_CONFIG " | CL_FP_FMA");
    kwi_record_text(record, "DEVICE_LOCAL_MEM_TYPE", "CL_LOCAL");
    kwi_record_text(record, "DEVICE_GLOBAL_MEM_CACHE_TYPE", "CL_READ_WRITE_CACHE");
    kwi_record_number(record, "DEVICE_GLOBAL_MEM_CACHELINE_SIZE", 128);
    kwi_record_number(record, "DEVICE_MAX_WORK_ITEM_DIMENSIONS", 3);
    kwi_record_number(record, "DEVICE_MAX_PARAMETER_SIZE", 4096);
    kwi_record_number(record, "DEVICE_MEM_BASE_ADDR_ALIGN", 2048);
}

kw_status kwi_cuda_describe(kwi_record *record, int ordinal)
{
    char text[256] = "";
    size_t memory = 0;
    int driver = 0;
    kwi_cu.DeviceGetName(text, sizeof text - 1, ordinal);
    kwi_record_text(record, "DEVICE_NAME", text);
    kwi_cuda_architecture(ordinal, text, sizeof text);
    kwi_record_text(record, "DEVICE_VERSION", text);
    kwi_cu.DriverGetVersion(&driver);
    kwi_text_printf(&record->version, "%s %d", text, driver);
    kwi_format(text, sizeof text, "CUDA %d.%d", driver / 1000, driver % 1000 / 10);
    kwi_record_text(record, "DRIVER_VERSION", text);
    kwi_cu.DeviceTotalMem(&memory, ordinal);
    kwi_record_number(record, "DEVICE_GLOBAL_MEM_SIZE", memory);
    kwi_record_number(record, "DEVICE_MAX_MEM_ALLOC_SIZE", memory);
    for (size_t i = 0; i < KWI_COUNT(numbers); i++)
        kwi_record_number(record, numbers[i].name, attribute(ordinal, numbers[i].attribute));
    uint64_t block[3];
    for (int axis = 0; axis < 3; axis++)
        block[axis] = attribute(ordinal, MAX_BLOCK_DIM_X + axis);
    kwi_record_triple(record, "DEVICE_MAX_WORK_ITEM_SIZES", block);
    kwi_record_number(record, "DEVICE_MAX_CLOCK_FREQUENCY", attribute(ordinal, CLOCK_RATE) / 1000);
    kwi_record_boolean(record, "DEVICE_IMAGE_SUPPORT", attribute(ordinal, MAX_TEXTURE2D_WIDTH));
    kwi_record_boolean(record, "DEVICE_ERROR_CORRECTION_SUPPORT", attribute(ordinal, ECC_ENABLED));
    kwi_record_boolean(record, "DEVICE_HOST_UNIFIED_MEMORY", attribute(ordinal, INTEGRATED));
    kwi_record_boolean(record, "DEVICE_AVAILABLE",
                       attribute(ordinal, COMPUTE_MODE) != COMPUTE_MODE_PROHIBITED);
    add_documented(record);
    KWI_TEXT(compiler);
    kwi_cuda_architecture(ordinal, text, sizeof text);
    const bool has_compiler = !kwi_nvrtc_version_for(text, &compiler);
    record->out_of_memory |= compiler.failed;
    kwi_record_boolean(record, "DEVICE_COMPILER_AVAILABLE", has_compiler);
    record->ordinal = ordinal;
    record->info.groups_progress = true;
    return kwi_record_finish(record, kwi_cuda_backend.name, ordinal,
                             has_compiler ? NULL : kw_last_error());
}

kw_status kwi_cuda_list(const kw_settings *settings, kwi_records *records)
{
    (void)settings;
    KWI_TRY(kwi_cuda_load());
    int count = 0;
    if (kwi_cu.DeviceGetCount(&count) || !count)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "NVIDIA's driver sees no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES");
    for (int ordinal = 0; ordinal < count; ordinal++) {
        kwi_record *record = KWI_APPEND(records->items, records->count);
        KWI_TRY(record ? kwi_cuda_describe(record, ordinal) : kwi_out_of_memory());
    }
    return KW_OK;
}
