/* The fuzzer's targets: one for each parser. tests/scripts/fuzz.sh builds and runs them.
 *
 * Beside what the sanitizers find, a target checks what must hold of any input that was accepted.
 * It works in the present folder. */
#ifndef FUZZ_H
#define FUZZ_H

#include <kernwise.h>

#include "base/text.h"

/* What libFuzzer calls. */
int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A NUL follows the input. A form feed separates the files of one that has several. */
typedef kw_status fuzz_function(const char *input, size_t size);

void fuzz_register(const char *name, fuzz_function *run);

#define FUZZ(name)                                                                                 \
    static fuzz_function fuzz_##name;                                                              \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        fuzz_register(#name, fuzz_##name);                                                         \
    }                                                                                              \
    static kw_status fuzz_##name(const char *input, __attribute__((unused)) size_t size)

_Noreturn void fuzz_fail(const char *file, int line, const char *condition);
#define require(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

/* Writes the input as the files of `names`, which end with NULL. The last takes all that is left.
 * Returns the first name. */
const char *fuzz_write(const char *input, size_t size, const char *const *names);
#define write_input(...) fuzz_write(input, size, (const char *const[]){__VA_ARGS__, NULL})

/* Refuses an input that could name a device, such as the terminal, as a file to read. */
kw_status fuzz_check_paths(const char *input, size_t size);

/* On the host, and kept for all inputs. */
kw_context *fuzz_context(void);

#endif
