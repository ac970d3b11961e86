#include "device/device.h"

#include <glob.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"
#include "base/suggest.h"

const kwi_backend *const kwi_backends[] = {&kwi_cuda_backend, &kwi_opencl_backend,
                                           &kwi_host_backend, NULL};

/* What the settings ask for. Each member that is set narrows the choice. */
typedef struct wish {
    const kwi_backend *backend;
    int64_t index;
    int type; /* a kw_device_type, or KWI_UNSET */
    const char *name;
} wish;

static wish read_wish(const kw_settings *settings)
{
    static const char *const types[] = {"cpu", "gpu", "accelerator"};
    wish wanted = {.index = KWI_UNSET, .type = KWI_UNSET};
    char word[32];
    const char *colon = strchrnul(settings->device, ':');
    kwi_format(word, sizeof word, "%.*s", (int)(colon - settings->device), settings->device);
    const bool is_plain =
        !*colon || (kwi_parse_integer(colon + 1, &wanted.index) && wanted.index >= 0);
    const bool is_auto = kwi_same_word(word, "auto");
    for (size_t i = 0; kwi_backends[i]; i++)
        if (kwi_same_word(word, kwi_backends[i]->name))
            wanted.backend = kwi_backends[i];
    for (int i = 0; i < (int)KWI_COUNT(types); i++)
        if (kwi_same_word(word, types[i]))
            wanted.type = i;
    if (!is_plain || !(is_auto || wanted.backend || wanted.type != KWI_UNSET))
        return (wish){.index = KWI_UNSET, .type = KWI_UNSET, .name = settings->device};
    const int type = settings->opencl_device_type;
    if (is_auto && type != KWI_UNSET)
        return (wish){&kwi_opencl_backend, KWI_UNSET, type == KWI_WANT_ANY ? KWI_UNSET : type,
                      NULL};
    return wanted;
}

static bool fulfils(const wish *wanted, const kw_device_info *info)
{
    return (wanted->type == KWI_UNSET || wanted->type == (int)info->type) &&
           (!wanted->name || kwi_contains_word(info->name, wanted->name));
}

/* Any GPU beats the host, which beats OpenCL on the same cores. A device with memory of its own
 * beats one without. One that cannot build kernels comes last. */
static int rank(const kwi_record *record)
{
    const kw_device_info *info = &record->info;
    const int speed = record->emulates_gpu          ? 1
                      : info->type != KW_DEVICE_CPU ? 4 - info->shares_memory
                                                    : 1 + info->runs_in_caller;
    return speed + (info->warning ? 0 : 4);
}

enum { BEST_BROKEN_RANK = 4, TOP_RANK = 8 };

/* The state of a look through the back ends. */
typedef struct choice {
    wish wanted;
    int64_t matches;
    int rank, turn;
    kwi_text seen;
} choice;

static void free_choice(choice *best)
{
    kwi_text_free(&best->seen);
}

/* Of the devices from `first` on that are as good as it, the one whose turn it is. */
static size_t take_turn(const kwi_records *records, size_t first, const choice *best)
{
    size_t at = first;
    for (int passed = 0; passed < best->turn && best->wanted.index == KWI_UNSET;) {
        at = at + 1 < records->count ? at + 1 : first;
        const kw_device_info *info = &records->items[at].info;
        passed += fulfils(&best->wanted, info) && rank(&records->items[at]) == best->rank;
    }
    return at;
}

static kw_status consider(kwi_device *device, const kwi_backend *backend,
                          const kw_settings *settings, choice *best)
{
    KWI_SCOPED(kwi_records_free) kwi_records records = {0};
    KWI_TRY(backend->list(settings, &records));
    size_t chosen = SIZE_MAX;
    for (size_t i = 0; i < records.count; i++) {
        const kw_device_info *info = &records.items[i].info;
        kwi_text_printf(&best->seen, "%s%s (%s)", best->seen.size ? ", " : "", info->id,
                        info->name);
        if (!fulfils(&best->wanted, info))
            continue;
        if (info->warning && info->type != KW_DEVICE_CPU && !device->passed_over.size)
            kwi_text_printf(&device->passed_over, "%s (%s) is not used: %s", info->id, info->name,
                            info->warning);
        const bool is_at_index = best->wanted.index == best->matches++;
        if (best->wanted.index == KWI_UNSET ? rank(&records.items[i]) <= best->rank : !is_at_index)
            continue;
        best->rank = is_at_index ? TOP_RANK : rank(&records.items[i]);
        chosen = i;
    }
    if (chosen != SIZE_MAX) {
        chosen = take_turn(&records, chosen, best);
        kwi_record_free(&device->record);
        device->backend = backend;
        device->record = records.items[chosen];
        records.items[chosen] = (kwi_record){0};
    }
    return KW_OK;
}

static kw_status refuse(const kw_settings *settings, const choice *best)
{
    const char *seen = kwi_text_string(&best->seen);
    if (kwi_same_word(settings->device, "auto")) {
        const char *type = NULL;
        KWI_TRY(kw_settings_get(settings, "opencl_device_type", &type));
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "opencl_device_type is %s, but there is only %s; set device to override it",
                        type, seen);
    }
    kwi_suggestion suggestion = {.unknown = settings->device};
    kwi_suggestion_offer(&suggestion, "auto");
    for (size_t i = 0; kwi_backends[i]; i++)
        kwi_suggestion_offer(&suggestion, kwi_backends[i]->name);
    return kwi_fail(KW_ERROR_UNSUPPORTED, "there is no device '%s', only %s%s", settings->device,
                    seen, best->wanted.name ? kwi_suggestion_hint(&suggestion) : "");
}

/* SIZE_MAX if they cannot be counted. */
static size_t count_paths(const char *pattern)
{
    glob_t found = {0};
    const int outcome = glob(pattern, GLOB_BRACE, NULL, &found);
    const size_t count = outcome && outcome != GLOB_NOMATCH ? SIZE_MAX : found.gl_pathc;
    globfree(&found);
    return count;
}

/* Loading PoCL takes longer, and more memory, than a small run does. It is known to offer only the
 * CPU where it is the one registered driver, and the machine has no GPU that it could drive. */
static bool is_opencl_only_on_cpu(void)
{
    static const char *const variables[] = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                                            "OPENCL_VENDOR_PATH", "POCL_DEVICES"};
    for (size_t i = 0; i < KWI_COUNT(variables); i++)
        if (getenv(variables[i]))
            return false;
    return count_paths("/etc/OpenCL/vendors/*.icd") == 1 &&
           access("/etc/OpenCL/vendors/pocl.icd", F_OK) == 0 &&
           count_paths("/dev/{dri/renderD*,nvidia[0-9]*,kfd,dxg}") == 0;
}

/* A forked child has none of OpenMP's threads, and would wait for them for ever. */
static void keep_to_one_thread(void)
{
    omp_set_num_threads(1);
}

static void prepare_for_forks(void)
{
    pthread_atfork(NULL, NULL, keep_to_one_thread);
}

kw_status kwi_device_open(kwi_device *device, const kw_settings *settings, int turn)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_forks);
    *device = (kwi_device){0};
    KWI_SCOPED(free_choice) choice best = {.wanted = read_wish(settings), .turn = turn};
    /* Loading a driver takes time, so the look ends once nothing could be better. OpenCL on the CPU
     * is no better than a host that can build kernels. */
    const bool defers_opencl =
        kwi_same_word(settings->device, "auto") && !best.wanted.backend && is_opencl_only_on_cpu();
    for (size_t i = 0; kwi_backends[i] && best.rank < TOP_RANK; i++) {
        const kwi_backend *backend = kwi_backends[i];
        if (best.wanted.backend ? best.wanted.backend != backend
                                : defers_opencl && backend == &kwi_opencl_backend)
            continue;
        const kw_status status = consider(device, backend, settings, &best);
        /* A moment's want of memory is no reason to take a slower device. */
        if (status == KW_ERROR_MEMORY)
            return status;
        if (status && best.wanted.backend)
            return kwi_fail(status, "there is no %s device: %s", backend->name, kw_last_error());
    }
    if (defers_opencl && best.rank <= BEST_BROKEN_RANK &&
        consider(device, &kwi_opencl_backend, settings, &best) == KW_ERROR_MEMORY)
        return KW_ERROR_MEMORY;
    return device->backend ? device->backend->open(device, settings) : refuse(settings, &best);
}

void kwi_device_close(kwi_device *device)
{
    if (device->backend)
        device->backend->close(device);
    kwi_record_free(&device->record);
    kwi_text_free(&device->compiler);
    kwi_text_free(&device->passed_over);
    *device = (kwi_device){0};
}

kw_status kwi_program_entry(kwi_device *device, kwi_program *program, const char *name,
                            kwi_entry **entry)
{
    for (*entry = program->entries; *entry < program->entries + program->entry_count; ++*entry)
        if (strcmp((*entry)->name, name) == 0)
            return KW_OK;
    if (program->entry_count == KWI_MAX_ENTRIES || strlen(name) >= sizeof(*entry)->name)
        return kwi_fail(KW_ERROR_INPUT, "too many entry points, or too long a name, at '%s'", name);
    if (!program->handle)
        KWI_TRY(device->backend->load(device, program));
    **entry = (kwi_entry){.registers = -1, .local_bytes = -1, .private_bytes = -1};
    kwi_format((*entry)->name, sizeof(*entry)->name, "%s", name);
    KWI_TRY(device->backend->find_entry(device, program, *entry));
    program->entry_count++;
    return KW_OK;
}

void kwi_program_free(kwi_device *device, kwi_program *program)
{
    if (program->handle)
        device->backend->unload(device, program);
    kwi_text_free(&program->binary);
    kwi_text_free(&program->log);
    *program = (kwi_program){0};
}
