#include "support/arrays.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "io/npy.h"
#include "support/runner.h"

double *read_npy(const char *path, const char *shape)
{
    kwi_tensor tensor = {0};
    check_ok(kwi_npy_read(path, &tensor));
    check_ok(kwi_tensor_convert(&tensor, KW_F64));
    release_later(tensor.values, free);
    check_contains(read_file(path) + 10, text_of("'shape': %s", shape));
    return tensor.values;
}

void write_npy(const char *path, const char *header, const void *bytes, size_t size)
{
    KWI_TEXT(file);
    kwi_text_append(&file, "\x93NUMPY\x01\x00\x76\x00", 10);
    kwi_text_printf(&file, "%-117s\n", header);
    kwi_text_append(&file, bytes, size);
    check_ok(kwi_file_write(path, file.data, file.size));
}
