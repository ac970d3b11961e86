/* What a test holds until it ends: memory, texts and paths. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"
#include "support/runner.h"

static struct held {
    void *pointer;
    void (*release)(void *);
} * held;
static size_t held_count;
static char checkout[PATH_MAX], build[PATH_MAX], data[PATH_MAX];

void *release_later(void *pointer, void (*release)(void *))
{
    *(struct held *)KWI_APPEND(held, held_count) = (struct held){pointer, release};
    return pointer;
}

void release_now(void *pointer)
{
    for (size_t i = held_count; pointer && i-- > 0;)
        if (held[i].pointer == pointer) {
            held[i].pointer = NULL;
            held[i].release(pointer);
            return;
        }
}

void release_all(void)
{
    for (; held_count; held_count--)
        release_now(held[held_count - 1].pointer);
    free(held);
    held = NULL;
}

void *temporary(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    check(memory, "out of memory");
    return release_later(memory, free);
}

char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)kwi_vformat(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = temporary(size, 1);
    va_start(arguments, format);
    kwi_vformat(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void write_file(const char *path, const char *text)
{
    const char *slash = strrchr(path, '/');
    if (slash)
        check_ok(kwi_folder_create(text_of("%.*s", (int)(slash - path), path), false));
    check_ok(kwi_file_write(path, text, strlen(text)));
}

char *read_file(const char *path)
{
    kwi_text text = {0};
    check_ok(kwi_file_read(path, SIZE_MAX, &text));
    return text.data ? release_later(text.data, free) : temporary(1, 1);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

void find_folders(void)
{
    check(realpath(".", checkout) && realpath("/proc/self/exe", build), "cannot find the checkout");
    *strrchr(build, '/') = '\0';
    const char *folder = getenv("KERNWISE_TEST_DATA");
    check(!folder || realpath(folder, data), "KERNWISE_TEST_DATA names no folder");
}

char *source_path(const char *relative)
{
    return text_of("%s/%s", checkout, relative);
}

char *build_path(const char *relative)
{
    return text_of("%s/%s", build, relative);
}

char *data_path(const char *relative)
{
    if (!*data)
        skip();
    return text_of("%s/%s", data, relative);
}
