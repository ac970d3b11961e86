/* Hands libFuzzer's inputs to the target that FUZZ_TARGET names. Without it, lists the targets. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static fuzz_function *chosen;

void fuzz_register(const char *name, fuzz_function *run)
{
    const char *wanted = getenv("FUZZ_TARGET");
    if (!wanted)
        puts(name);
    else if (strcmp(wanted, name) == 0)
        chosen = run;
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: ERROR: %s does not hold; the last error: %s\n", file, line, condition,
            kw_last_error());
    abort();
}

const char *fuzz_write(const char *input, size_t size, const char *const *names)
{
    for (const char *const *name = names; *name; name++) {
        const char *end = name[1] ? memchr(input, '\f', size) : NULL;
        const size_t length = end ? (size_t)(end - input) : size;
        /* Some file systems flush a file that is overwritten. */
        remove(*name);
        FILE *stream = fopen(*name, "wb");
        require(stream && fwrite(input, 1, length, stream) == length && !fclose(stream));
        input += length + (end != NULL);
        size -= length + (end != NULL);
    }
    return *names;
}

kw_status fuzz_check_paths(const char *input, size_t size)
{
    return memmem(input, size, "dev/", 4) || memmem(input, size, "proc/", 5)
               ? kw_set_error(KW_ERROR_INPUT, "it may name a device")
               : KW_OK;
}

kw_context *fuzz_context(void)
{
    static kw_context *context;
    if (!context)
        require(!kw_context_create(&context, NULL));
    return context;
}

int LLVMFuzzerInitialize(int *count, char ***words)
{
    (void)count, (void)words;
    if (!chosen)
        exit(getenv("FUZZ_TARGET") ? EXIT_FAILURE : EXIT_SUCCESS);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *input = calloc(size + 1, 1);
    require(input);
    memcpy(input, bytes, size);
    kw_set_error(KW_OK, "");
    const kw_status status = chosen(input, size);
    require(!status || *kw_last_error());
    /* A seed that is refused leads nowhere, so there is a way to see which are. */
    if (getenv("FUZZ_EXPLAIN"))
        puts(status ? kw_last_error() : "accepted");
    free(input);
    return 0;
}
