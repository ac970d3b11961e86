/* The record of the host's CPU. */
#include <errno.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"
#include "base/system.h"
#include "device/host/host.h"

/* Reads only the first core's entry, since the kernel takes its time over each. */
static void read_first_core(kwi_text *text)
{
    FILE *stream = fopen("/proc/cpuinfo", "re");
    char line[8192];
    text->failed = !stream && errno == ENOMEM;
    kwi_text_add(text, "\n");
    while (stream && fgets(line, sizeof line, stream) && line[0] != '\n')
        kwi_text_add(text, line);
    if (stream)
        fclose(stream);
}

/* Replaces `value` with that of the line "key : value". False if there is none. */
static bool find_value(const kwi_text *core, const char *key, kwi_text *value)
{
    char pattern[40];
    kwi_format(pattern, sizeof pattern, "\n%s\t", key);
    const char *line = strstr(kwi_text_string(core), pattern);
    if (!line)
        return false;
    line += strlen(pattern) + strspn(line + strlen(pattern), "\t: ");
    kwi_text_truncate(value, 0);
    kwi_text_append(value, line, strcspn(line, "\n"));
    return true;
}

static void describe_core(kwi_record *record, const char *machine)
{
    KWI_TEXT(core);
    KWI_TEXT(value);
    read_first_core(&core);
    const bool is_named = find_value(&core, "model name", &value);
    kwi_record_text(record, "DEVICE_NAME", is_named ? kwi_text_string(&value) : machine);
    if (find_value(&core, "vendor_id", &value) || find_value(&core, "CPU implementer", &value))
        kwi_record_text(record, "DEVICE_VENDOR", kwi_text_string(&value));
    double megahertz = 0;
    if (find_value(&core, "cpu MHz", &value) && kwi_parse_real(kwi_text_string(&value), &megahertz))
        kwi_record_number(record, "DEVICE_MAX_CLOCK_FREQUENCY", (uint64_t)megahertz);
    /* These decide what -march=native means. */
    kwi_text_add(&record->version, machine);
    const char *const keys[] = {"cpu family", "model", "CPU part", "Features", "flags"};
    for (size_t i = 0; i < KWI_COUNT(keys); i++)
        if (find_value(&core, keys[i], &value))
            kwi_text_printf(&record->version, " %s", kwi_text_string(&value));
    record->out_of_memory |= core.failed || value.failed;
    const char *features = kwi_text_string(&value);
    kwi_record_text(record, "DEVICE_EXTENSIONS", features);
    kwi_record_vector_widths(record, strstr(features, "avx512f") ? 64
                                     : strstr(features, "avx")   ? 32
                                                                 : 16);
}

/* The bytes of last cache that this process's threads can reach. On AMD's processors each few cores
 * have their own, and the C library gives the sum for the socket. Linux tells them apart. */
static int64_t last_cache_bytes(void)
{
    KWI_TEXT(size);
    KWI_TEXT(mask);
    int sharers = 0;
    if (!kwi_file_read("/sys/devices/system/cpu/cpu0/cache/index3/size", 1 << 16, &size) &&
        !kwi_file_read("/sys/devices/system/cpu/cpu0/cache/index3/shared_cpu_map", 1 << 16, &mask))
        for (const char *digit = kwi_text_string(&mask); *digit; digit++)
            sharers += __builtin_popcountl(strtoul((char[]){*digit, 0}, NULL, 16));
    if (!sharers)
        return KWI_MAX(sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE));
    const int64_t kilobytes = strtol(kwi_text_string(&size), NULL, 10);
    return 1024 * kilobytes *
           KWI_MIN(omp_get_max_threads(), kwi_divide_up(omp_get_num_procs(), sharers));
}

static void describe_memory(kwi_record *record)
{
    const int64_t cache = last_cache_bytes();
    const long line = sysconf(_SC_LEVEL1_DCACHE_LINESIZE);
    const uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    kwi_record_number(record, "DEVICE_GLOBAL_MEM_SIZE", memory);
    kwi_record_number(record, "DEVICE_MAX_MEM_ALLOC_SIZE", memory);
    kwi_record_text(record, "DEVICE_GLOBAL_MEM_CACHE_TYPE", "CL_READ_WRITE_CACHE");
    if (cache > 0)
        kwi_record_number(record, "DEVICE_GLOBAL_MEM_CACHE_SIZE", (uint64_t)cache);
    if (line > 0)
        kwi_record_number(record, "DEVICE_GLOBAL_MEM_CACHELINE_SIZE", (uint64_t)line);
    kwi_record_number(record, "DEVICE_ADDRESS_BITS", 8 * sizeof(void *));
    kwi_record_number(record, "DEVICE_MEM_BASE_ADDR_ALIGN", 1024);
    kwi_record_boolean(record, "DEVICE_ENDIAN_LITTLE", __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    kwi_record_boolean(record, "DEVICE_HOST_UNIFIED_MEMORY", true);
}

kw_status kwi_host_list(const kw_settings *settings, kwi_records *records)
{
    kwi_record *record = KWI_APPEND(records->items, records->count);
    if (!record)
        return kwi_out_of_memory();
    KWI_TEXT(path);
    const bool has_compiler = kwi_program_find(settings->host_compiler, &path);
    KWI_TRY(kwi_text_status(&path));
    struct utsname system = {0};
    uname(&system);
    describe_core(record, system.machine);
    describe_memory(record);
    kwi_record_text(record, "DEVICE_TYPE", "CL_DEVICE_TYPE_CPU");
    kwi_record_number(record, "DEVICE_MAX_COMPUTE_UNITS", (uint64_t)omp_get_max_threads());
    kwi_record_boolean(record, "DEVICE_AVAILABLE", true);
    kwi_record_boolean(record, "DEVICE_COMPILER_AVAILABLE", has_compiler);
    kwi_record_text(record, "DEVICE_SINGLE_FP_CONFIG", KWI_IEEE_CONFIG KWI_EXACT_DIVISION);
    kwi_record_text(record, "DEVICE_DOUBLE_FP_CONFIG", KWI_IEEE_CONFIG);
    record->info.runs_in_caller = record->info.groups_progress = record->info.items_progress = true;
    /* With narrow indices, GCC gathers the last cells of a row one by one, where a mask would do.
     */
    record->prefers_wide_indices = true;
    char warning[512];
    kwi_format(warning, sizeof warning, KWI_NO_COMPILER, settings->host_compiler);
    return kwi_record_finish(record, kwi_host_backend.name, -1, has_compiler ? NULL : warning);
}
