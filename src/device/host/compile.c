/* Text to a shared object by the system's C compiler, and that into the process. */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"
#include "device/host/host.h"
#include "device/tools.h"

typedef struct loaded {
    void *library;
    int descriptor; /* stays open, since the loader knows the library by its number */
    char path[32];
} loaded;

kw_status kwi_host_find_compiler(kwi_device *device, const char *name)
{
    kwi_host_state *state = device->state;
    KWI_TRY(kwi_string_set(&state->compiler, name));
    KWI_TRY(kwi_host_find_vector_maths(&state->vector_maths));
    /* The file tells compilers apart without the time it takes to run one. */
    KWI_TEXT(path);
    char real[PATH_MAX];
    struct stat file;
    const bool is_found = kwi_program_find(name, &path);
    KWI_TRY(kwi_text_status(&path));
    if (is_found && realpath(path.data, real) && stat(real, &file) == 0) {
        kwi_text_printf(&device->compiler, "%s %lld %lld", real, (long long)file.st_size,
                        (long long)file.st_mtime);
        state->is_clang = strstr(kwi_path_name(real), "clang") || strstr(name, "clang");
    }
    return kwi_text_status(&device->compiler);
}

static void add_flags(kwi_words *words, const kwi_host_state *state,
                      const kwi_build_options *options)
{
    static const char *const always[] = {
        "-std=c11",
        "-O3",
#ifdef __powerpc64__
        "-mcpu=native",
#else
        "-march=native",
#endif
        "-fopenmp",
        "-fPIC",
        "-shared",
        "-pipe",
        "-fsigned-char",
        "-fno-math-errno",
        "-fno-trapping-math",
        "-fdiagnostics-color=never",
        /* The other back ends refuse these. */
        "-Werror=implicit-function-declaration",
        "-Werror=incompatible-pointer-types",
        "-Werror=int-conversion",
        "-Werror=implicit-int",
        "-Werror=vla",
#ifdef __x86_64__
        "-mprefer-vector-width=512",
#endif
    };
    static const char *const for_gcc[] = {
        /* A cell's own loops must be unrolled before the loop over cells can be vectorised. */
        "--param=max-completely-peel-times=32",
        "--param=max-completely-peeled-insns=4000",
        "--param=max-peel-branches=256",
        /* GCC 12 vectorises straight-line code on small matrices wrongly. SIMD loops remain. */
        "-fno-tree-slp-vectorize",
        "-Werror=discarded-qualifiers",
        "-fmax-errors=8",
        /* Errors then name the user's line, not that of a macro in the prelude. */
        "-ftrack-macro-expansion=0",
    };
    for (size_t i = 0; i < KWI_COUNT(always); i++)
        kwi_words_add(words, always[i]);
    for (size_t i = 0; i < KWI_COUNT(for_gcc) && !state->is_clang; i++)
        kwi_words_add(words, for_gcc[i]);
    kwi_words_add(words, options->deterministic ? "-ffp-contract=off" : "-ffp-contract=fast");
    /* The last bits of a vector form differ from the scalar one's, and so with a loop's shape. */
    const bool has_vector_maths = state->vector_maths.size && !options->deterministic;
    if (has_vector_maths && !state->is_clang)
        kwi_words_add(words, state->vector_maths.data);
#ifdef __x86_64__
    if (has_vector_maths && state->is_clang)
        kwi_words_add(words, "-fveclib=libmvec");
    /* GCC 12 fuses complex products whatever -ffp-contract says, and AVX-512 has its own FMA. */
    if (options->deterministic) {
        kwi_words_add(words, "-mno-fma");
        kwi_words_add(words, "-mno-avx512f");
    }
#endif
}

kw_status kwi_host_compile(const kwi_device *device, const char *text,
                           const kwi_build_options *options, kwi_program *program)
{
    const kwi_host_state *state = device->state;
    if (!device->compiler.size)
        return kwi_fail(KW_ERROR_UNSUPPORTED, KWI_NO_COMPILER, state->compiler);
    KWI_SCRATCH_FOLDER(folder);
    KWI_TEXT(source);
    KWI_TEXT(library);
    KWI_TRY(kwi_scratch_folder_create(&folder));
    kwi_text_printf(&source, "%s/kernel.c", folder.data);
    kwi_text_printf(&library, "%s/kernel.so", folder.data);
    KWI_TRY(kwi_text_status(&source));
    KWI_TRY(kwi_text_status(&library));
    KWI_TRY(kwi_file_write(source.data, text, strlen(text)));

    KWI_SCOPED(kwi_words_free) kwi_words words = {0};
    kwi_words_add(&words, state->compiler);
    add_flags(&words, state, options);
    KWI_TRY(kwi_words_add_options(&words, options->extra));
    const char *const files[] = {source.data, "-o", library.data, "-lm"};
    for (size_t i = 0; i < KWI_COUNT(files); i++)
        kwi_words_add(&words, files[i]);
    int code = 0;
    KWI_TRY(kwi_program_run(words.items, &program->log, &code));
    if (code && strstr(kwi_text_string(&program->log), strerror(ENOSPC)))
        return kwi_fail(KW_ERROR_FILE,
                        "the compiler cannot write to %s: %s; point TMPDIR elsewhere", folder.data,
                        strerror(ENOSPC));
    const kw_status status =
        code ? KW_ERROR_BUILD : kwi_file_read(library.data, SIZE_MAX, &program->binary);
    return status == KW_ERROR_INPUT ? KW_ERROR_BUILD : status;
}

/* The kernel's OpenMP library may be another than ours, and must outlive the threads it starts. */
static void keep_openmp_loaded(void *library)
{
    Dl_info found;
    void *function = dlsym(library, "omp_get_max_threads");
    if (function && dladdr(function, &found))
        dlopen(found.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}

/* Loads from memory, so it works where the cache or /tmp is full or forbids running code. */
kw_status kwi_host_load(kwi_device *device, kwi_program *program)
{
    loaded *code = calloc(1, sizeof *code);
    if (!code)
        return kwi_out_of_memory();
    program->handle = code;
    errno = 0;
    code->descriptor = memfd_create("kernwise-kernel", MFD_CLOEXEC);
    const ssize_t size = (ssize_t)program->binary.size;
    const bool is_written = write(code->descriptor, program->binary.data, (size_t)size) == size;
    kwi_format(code->path, sizeof code->path, "/proc/self/fd/%d", code->descriptor);
    if (is_written && (code->library = dlopen(code->path, RTLD_NOW | RTLD_LOCAL))) {
        keep_openmp_loaded(code->library);
        return KW_OK;
    }
    const kw_status status = errno == ENOMEM
                                 ? kwi_out_of_memory()
                                 : kwi_fail(KW_ERROR_BUILD, "cannot load the built kernel: %s",
                                            is_written ? dlerror() : strerror(errno));
    kwi_host_unload(device, program);
    return status;
}

static bool is_loaded(const loaded *code)
{
    void *library = dlopen(code->path, RTLD_NOW | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    return library;
}

void kwi_host_unload(kwi_device *device, kwi_program *program)
{
    (void)device;
    loaded *code = program->handle;
    /* Were the number of a library that stays loaded used again, the loader would give it out in
     * place of the new one. */
    if (code->library)
        dlclose(code->library);
    if (code->descriptor >= 0 && !(code->library && is_loaded(code)))
        close(code->descriptor);
    free(code);
    program->handle = NULL;
}

kw_status kwi_host_find_entry(kwi_device *device, kwi_program *program, kwi_entry *entry)
{
    (void)device;
    entry->handle = dlsym(((loaded *)program->handle)->library, entry->name);
    entry->max_group = INT64_MAX;
    return entry->handle ? KW_OK : kwi_fail(KW_ERROR_BUILD, "there is no kernel '%s'", entry->name);
}
