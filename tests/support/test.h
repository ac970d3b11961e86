/* How tests are written. A test declares itself, so a new file needs no row in any table.
 *
 * Each runs in an empty working folder of its own, with tune=off and no wisdom. Contexts, memory
 * and texts that come from here are freed when it ends. */
#ifndef TEST_H
#define TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>
#include <kernwise.h>

#include "base/random.h"
#include "base/text.h"

/* ---- Declaring ---- */

typedef enum test_kind { TEST_PLAIN, TEST_ON_DEVICE, TEST_ON_HARDWARE } test_kind;

void register_test(const char *file, const char *name, test_kind kind, void (*body)(kw_context *));

#define DECLARE_TEST(name, kind)                                                                   \
    static void name(kw_context *context);                                                         \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(__FILE__, #name, kind, name);                                                \
    }                                                                                              \
    static void name(__attribute__((unused)) kw_context *context)

/* Runs once, and has no context. */
#define TEST(name) DECLARE_TEST(name, TEST_PLAIN)
/* Runs with `context` on each back end, and under Oclgrind, where NVRTC sees its kernels too. */
#define DEVICE_TEST(name) DECLARE_TEST(name, TEST_ON_DEVICE)
/* The same for work that is too much for Oclgrind, or breaks its rules on purpose. */
#define HARDWARE_TEST(name) DECLARE_TEST(name, TEST_ON_HARDWARE)

/* ---- Asserting ---- */

/* Ends the test. */
_Noreturn void fail_at(const char *file, int line, const char *format, ...) KWI_PRINTF(3);
#define check(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))

#define check_ok(call) check((call) == KW_OK, "%s failed: %s", #call, kw_last_error())

/* The text holds each of the strings. */
void check_parts_at(const char *file, int line, const char *text, const char *const *parts);
#define check_contains(text, ...)                                                                  \
    check_parts_at(__FILE__, __LINE__, text, (const char *const[]){__VA_ARGS__, NULL})

/* The call fails with that status, and its message holds each of the strings. */
#define check_fails(call, status, ...)                                                             \
    (check((call) == (status), "%s did not give %s; the last error: %s", #call, #status,           \
           kw_last_error()),                                                                       \
     check_contains(kw_last_error(), __VA_ARGS__))

/* They differ by no more than `tolerance`, and neither is NaN. */
void check_near_at(const char *file, int line, const char *what, double found, double expected,
                   double tolerance);
#define check_near(found, expected, tolerance)                                                     \
    check_near_at(__FILE__, __LINE__, #found, found, expected, tolerance)

/* ---- Contexts and kernels ---- */

/* Another context on the device under test. `assignments` are "name=value name=value". */
kw_context *open_context(const char *assignments);
/* Destroys one before the test ends. */
void close_context(kw_context *context);
void steer(kw_context *context, const char *assignments);

/* All that this test's contexts have logged, a line each. */
const char *logged(void);

bool is_on(const kw_context *context, const char *backend);
/* Under Oclgrind, where a million cells take minutes. */
bool is_simulated(void);
/* On a real GPU. */
bool is_on_gpu(const kw_context *context);
/* OpenCL on a CPU, whose builds are slow, and where a long test shows little that host has not. */
static inline bool repeats_host(const kw_context *context)
{
    return is_on(context, "opencl") && kw_context_device(context)->type == KW_DEVICE_CPU;
}

/* `make test` runs what the sanitized build leaves out. */
static inline bool is_sanitized(void)
{
#ifdef __SANITIZE_ADDRESS__
    return true;
#else
    return false;
#endif
}

kw_grid *make_grid(kw_context *context, const kw_grid_params *params);
kw_field *make_field(kw_grid *grid, const kw_field_params *params);
/* `values` may be NULL. */
kw_field *make_array(kw_context *context, kw_type type, int64_t length, const void *values);
/* From text, which messages call test.kw. */
kw_kernel *make_kernel(kw_context *context, const char *name, const char *text);

/* The interior of level 0, as doubles whatever the field's type. */
double *read_values(kw_field *field);
void write_values(kw_field *field, const double *values);

/* ---- Memory and files ---- */

/* Zeros. */
void *temporary(size_t count, size_t size);
char *text_of(const char *format, ...) KWI_PRINTF(1);

void write_file(const char *path, const char *text);
char *read_file(const char *path);
bool file_exists(const char *path);

/* Absolute paths: in the checkout, in the build folder, and in the folder of other people's files
 * that KERNWISE_TEST_DATA names. Without that folder, the last skips the test. */
char *source_path(const char *relative);
char *build_path(const char *relative);
char *data_path(const char *relative);

/* ---- Programs ---- */

typedef struct outcome {
    int status; /* 128 and up for a signal */
    char *output, *errors;
    json_t *json; /* of the output, or NULL */
} outcome;

/* `words` end with NULL. The device under test reaches the program through the environment. */
outcome run_words(const char *const *words);
#define run_program(...) run_words((const char *const[]){__VA_ARGS__, NULL})
#define run_kernwise(...) run_program(command_path(), __VA_ARGS__)
const char *command_path(void);

/* The same under mpirun. Skips the test if Kernwise was built without MPI. */
outcome run_words_on_ranks(int ranks, const char *const *words);
#define run_on_ranks(ranks, ...) run_words_on_ranks(ranks, (const char *const[]){__VA_ARGS__, NULL})

/* Passes on an outcome that has this exit status. */
outcome check_status_at(const char *file, int line, outcome result, int status);
#define check_status(result, status) check_status_at(__FILE__, __LINE__, result, status)

/* The value at a path such as "kernels.0.name", which must be there. */
json_t *json_at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);

#endif
