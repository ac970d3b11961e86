/* The records of OpenCL devices: each property is asked of the driver. */
#include "device/opencl/opencl.h"

#include <CL/cl_ext.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"

typedef enum form { NUMBER, BOOLEAN, TRIPLE, TEXT, BITS, CHOICE, PLATFORM } form;

/* Names by bit, or by value; each list ends with NULL. */
static const char *const fp_bits[] = {"CL_FP_DENORM",
                                      "CL_FP_INF_NAN",
                                      "CL_FP_ROUND_TO_NEAREST",
                                      "CL_FP_ROUND_TO_ZERO",
                                      "CL_FP_ROUND_TO_INF",
                                      "CL_FP_FMA",
                                      "CL_FP_SOFT_FLOAT",
                                      "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT",
                                      NULL};
static const char *const type_bits[] = {"CL_DEVICE_TYPE_DEFAULT", "CL_DEVICE_TYPE_CPU",
                                        "CL_DEVICE_TYPE_GPU",     "CL_DEVICE_TYPE_ACCELERATOR",
                                        "CL_DEVICE_TYPE_CUSTOM",  NULL};
static const char *const execution_bits[] = {"CL_EXEC_KERNEL", "CL_EXEC_NATIVE_KERNEL", NULL};
static const char *const queue_bits[] = {"CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
                                         "CL_QUEUE_PROFILING_ENABLE", NULL};
static const char *const cache_types[] = {"CL_NONE", "CL_READ_ONLY_CACHE", "CL_READ_WRITE_CACHE",
                                          NULL};
static const char *const local_types[] = {"CL_NONE", "CL_LOCAL", "CL_GLOBAL", NULL};

#define ROW(name, kind, names)                                                                     \
    {                                                                                              \
#name, CL_##name, kind, names                                                              \
    }

static const struct query {
    const char *name;
    cl_device_info key;
    form form;
    const char *const *names;
} queries[] = {
    ROW(DEVICE_NAME, TEXT, NULL),
    ROW(DEVICE_VENDOR, TEXT, NULL),
    ROW(DEVICE_VENDOR_ID, NUMBER, NULL),
    ROW(DEVICE_VERSION, TEXT, NULL),
    ROW(DRIVER_VERSION, TEXT, NULL),
    ROW(DEVICE_OPENCL_C_VERSION, TEXT, NULL),
    ROW(DEVICE_PLATFORM, PLATFORM, NULL),
    ROW(DEVICE_PROFILE, TEXT, NULL),
    ROW(DEVICE_TYPE, BITS, type_bits),
    ROW(DEVICE_ADDRESS_BITS, NUMBER, NULL),
    ROW(DEVICE_AVAILABLE, BOOLEAN, NULL),
    ROW(DEVICE_COMPILER_AVAILABLE, BOOLEAN, NULL),
    ROW(DEVICE_ENDIAN_LITTLE, BOOLEAN, NULL),
    ROW(DEVICE_ERROR_CORRECTION_SUPPORT, BOOLEAN, NULL),
    ROW(DEVICE_HOST_UNIFIED_MEMORY, BOOLEAN, NULL),
    ROW(DEVICE_EXECUTION_CAPABILITIES, BITS, execution_bits),
    ROW(DEVICE_QUEUE_PROPERTIES, BITS, queue_bits),
    ROW(DEVICE_EXTENSIONS, TEXT, NULL),
    ROW(DEVICE_HALF_FP_CONFIG, BITS, fp_bits),
    ROW(DEVICE_SINGLE_FP_CONFIG, BITS, fp_bits),
    ROW(DEVICE_DOUBLE_FP_CONFIG, BITS, fp_bits),
    ROW(DEVICE_GLOBAL_MEM_SIZE, NUMBER, NULL),
    ROW(DEVICE_GLOBAL_MEM_CACHE_SIZE, NUMBER, NULL),
    ROW(DEVICE_GLOBAL_MEM_CACHE_TYPE, CHOICE, cache_types),
    ROW(DEVICE_GLOBAL_MEM_CACHELINE_SIZE, NUMBER, NULL),
    ROW(DEVICE_LOCAL_MEM_SIZE, NUMBER, NULL),
    ROW(DEVICE_LOCAL_MEM_TYPE, CHOICE, local_types),
    ROW(DEVICE_IMAGE_SUPPORT, BOOLEAN, NULL),
    ROW(DEVICE_IMAGE2D_MAX_WIDTH, NUMBER, NULL),
    ROW(DEVICE_IMAGE2D_MAX_HEIGHT, NUMBER, NULL),
    ROW(DEVICE_IMAGE3D_MAX_WIDTH, NUMBER, NULL),
    ROW(DEVICE_IMAGE3D_MAX_HEIGHT, NUMBER, NULL),
    ROW(DEVICE_IMAGE3D_MAX_DEPTH, NUMBER, NULL),
    ROW(DEVICE_MAX_READ_IMAGE_ARGS, NUMBER, NULL),
    ROW(DEVICE_MAX_WRITE_IMAGE_ARGS, NUMBER, NULL),
    ROW(DEVICE_MAX_SAMPLERS, NUMBER, NULL),
    ROW(DEVICE_MAX_CLOCK_FREQUENCY, NUMBER, NULL),
    ROW(DEVICE_MAX_COMPUTE_UNITS, NUMBER, NULL),
    ROW(DEVICE_MAX_CONSTANT_ARGS, NUMBER, NULL),
    ROW(DEVICE_MAX_CONSTANT_BUFFER_SIZE, NUMBER, NULL),
    ROW(DEVICE_MAX_MEM_ALLOC_SIZE, NUMBER, NULL),
    ROW(DEVICE_MAX_PARAMETER_SIZE, NUMBER, NULL),
    ROW(DEVICE_MAX_WORK_GROUP_SIZE, NUMBER, NULL),
    ROW(DEVICE_MAX_WORK_ITEM_DIMENSIONS, NUMBER, NULL),
    ROW(DEVICE_MAX_WORK_ITEM_SIZES, TRIPLE, NULL),
    ROW(DEVICE_MEM_BASE_ADDR_ALIGN, NUMBER, NULL),
    ROW(DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, NUMBER, NULL),
    ROW(DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, NUMBER, NULL),
    ROW(DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, NUMBER, NULL),
    ROW(DEVICE_PREFERRED_VECTOR_WIDTH_INT, NUMBER, NULL),
    ROW(DEVICE_PREFERRED_VECTOR_WIDTH_LONG, NUMBER, NULL),
    ROW(DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, NUMBER, NULL),
    ROW(DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, NUMBER, NULL),
    ROW(DEVICE_PROFILING_TIMER_RESOLUTION, NUMBER, NULL),
    /* Of cl_nv_device_attribute_query. Other drivers refuse them. */
    {"DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 0x4000, NUMBER},
    {"DEVICE_COMPUTE_CAPABILITY_MINOR_NV", 0x4001, NUMBER},
};

static void add_names(kwi_record *record, const struct query *query, uint64_t value)
{
    /* PoCL sets this bit for doubles too, but it is defined only for singles. */
    if (query->key == CL_DEVICE_DOUBLE_FP_CONFIG || query->key == CL_DEVICE_HALF_FP_CONFIG)
        value &= ~(uint64_t)CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    KWI_TEXT(text);
    for (uint64_t i = 0; query->names[i]; i++)
        if (query->form == BITS ? value >> i & 1 : value == i)
            kwi_text_printf(&text, "%s%s", text.size ? " | " : "", query->names[i]);
    record->out_of_memory |= text.failed;
    kwi_record_text(record, query->name, kwi_text_string(&text));
}

static void add_platform(kwi_record *record, const char *name, cl_platform_id platform)
{
    char text[512] = "";
    if (!kwi_cl.GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text - 1, text, NULL))
        kwi_record_text(record, name, text);
    if (!kwi_cl.GetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof text - 1, text, NULL))
        kwi_text_printf(&record->version, "%s; ", text);
}

static void add_property(kwi_record *record, cl_device_id device, const struct query *query)
{
    size_t size = 0;
    KWI_TEXT(bytes);
    if (kwi_cl.GetDeviceInfo(device, query->key, 0, NULL, &size) ||
        !kwi_text_extend(&bytes, size) ||
        kwi_cl.GetDeviceInfo(device, query->key, size, bytes.data, NULL)) {
        record->out_of_memory |= bytes.failed;
        return;
    }
    union {
        uint64_t numbers[3];
        cl_platform_id platform;
    } value = {{0}};
    memcpy(&value, bytes.data, KWI_MIN(size, sizeof value));
    if (query->form == NUMBER)
        kwi_record_number(record, query->name, value.numbers[0]);
    else if (query->form == BOOLEAN)
        kwi_record_boolean(record, query->name, value.numbers[0]);
    else if (query->form == TRIPLE)
        kwi_record_triple(record, query->name, value.numbers);
    else if (query->form == TEXT)
        kwi_record_text(record, query->name, bytes.data);
    else if (query->form == PLATFORM)
        add_platform(record, query->name, value.platform);
    else
        add_names(record, query, value.numbers[0]);
    if (query->key == CL_DEVICE_VERSION || query->key == CL_DRIVER_VERSION)
        kwi_text_printf(&record->version, "%s; ", bytes.data);
}

kw_status kwi_opencl_describe(kwi_record *record, cl_device_id device, int index)
{
    record->handle = device;
    for (size_t i = 0; i < KWI_COUNT(queries); i++)
        add_property(record, device, &queries[i]);
    /* Other drivers silently work in a copy of an array that does not start on a page. */
    record->shared_alignment = strstr(kwi_text_string(&record->version), "PoCL") ? 1 : 4096;
    /* Mesa's llvmpipe ends a work item's loops after 65,535 turns in all, and its version 22
     * unrolls those with 64-bit indices wrongly. */
    const kw_property *name = kw_device_property(&record->info, "DEVICE_NAME");
    record->emulates_gpu = name && name->text && kwi_starts_with(name->text, "llvmpipe");
    /* A CPU's driver compiles for each size of group. It also widens each narrow index anew, which
     * triples a stencil's code. */
    const kw_property *type = kw_device_property(&record->info, "DEVICE_TYPE");
    record->compiles_at_launch = record->prefers_wide_indices =
        !record->emulates_gpu && type && type->text && strstr(type->text, "CPU") &&
        !strstr(type->text, "GPU");
    const kw_property *compiler = kw_device_property(&record->info, "DEVICE_COMPILER_AVAILABLE");
    return kwi_record_finish(record, kwi_opencl_backend.name, index,
                             compiler && compiler->numbers[0] ? NULL
                                                              : "its driver has no compiler");
}

enum { MAX_FOUND = 256 };

static cl_uint find_devices(cl_device_id *devices)
{
    /* PoCL hands a second thread its devices before the first has finished setting them up. */
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    cl_platform_id platforms[MAX_FOUND];
    cl_uint platform_count = 0, total = 0;
    pthread_mutex_lock(&starting);
    /* Khronos's loader cuts this list up in place, so child processes would see one driver. */
    char *drivers = getenv("OCL_ICD_FILENAMES"), *whole = drivers ? strdup(drivers) : NULL;
    if (kwi_cl.GetPlatformIDs(MAX_FOUND, platforms, &platform_count))
        platform_count = 0;
    if (whole && strcmp(drivers, whole) != 0)
        memcpy(drivers, whole, strlen(whole));
    free(whole);
    for (cl_uint i = 0; i < KWI_MIN(platform_count, MAX_FOUND) && total < MAX_FOUND; i++) {
        cl_uint count = 0;
        if (!kwi_cl.GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_FOUND - total,
                                 devices + total, &count))
            total = KWI_MIN(total + count, MAX_FOUND);
    }
    pthread_mutex_unlock(&starting);
    return total;
}

kw_status kwi_opencl_list(const kw_settings *settings, kwi_records *records)
{
    (void)settings;
    KWI_TRY(kwi_opencl_load());
    cl_device_id devices[MAX_FOUND];
    const cl_uint count = find_devices(devices);
    if (!count)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "no OpenCL driver with a device is registered in /etc/OpenCL/vendors or "
                        "OCL_ICD_VENDORS; install your GPU's, or pocl-opencl-icd for the CPU");
    for (cl_uint i = 0; i < count; i++) {
        kwi_record *record = KWI_APPEND(records->items, records->count);
        KWI_TRY(record ? kwi_opencl_describe(record, devices[i], (int)i) : kwi_out_of_memory());
    }
    return KW_OK;
}
