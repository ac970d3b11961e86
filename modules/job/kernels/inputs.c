/* The files that a kernel job takes values from: u.npy, or a dataset as in model.h5:speed. With no
 * dataset named, it is the one that has the name of what is being read. */
#include <string.h>

#include "io/hdf5.h"
#include "job/kernels/kernel_job.h"

/* *dataset becomes NULL for an npy file. */
static kw_status find_file(kwj_node node, kwi_text *path, const char **dataset)
{
    const char *text = "";
    KWI_TRY(kwj_text(node, &text));
    const char *ending = strstr(text, ".h5:") ? strstr(text, ".h5:") : strstr(text, ".hdf5:");
    if (!ending) {
        *dataset = kwi_ends_with(text, ".h5") || kwi_ends_with(text, ".hdf5") ? *dataset : NULL;
        return kwj_path(node, path);
    }
    KWI_TEXT(file);
    *dataset = strchr(ending, ':') + 1;
    kwi_text_append(&file, text, (size_t)(*dataset - 1 - text));
    KWI_TRY(kwi_text_status(&file));
    yaml_node_t shortened = *node.yaml;
    shortened.data.scalar.value = (yaml_char_t *)file.data;
    node.yaml = &shortened;
    return kwj_path(node, path);
}

kw_status kwj_read_tensor(kwj_node node, const char *name, kwi_tensor *tensor)
{
    KWI_TEXT(path);
    KWI_TRY(find_file(node, &path, &name));
    return kwj_locate(node, name ? kwi_hdf5_read(path.data, name, tensor)
                                 : kwi_npy_read(path.data, tensor));
}

kw_status kwj_read_start(kwj_node node, const kwj_variable *variable)
{
    KWI_TEXT(path);
    const char *name = variable->name;
    KWI_TRY(find_file(node, &path, &name));
    return kwj_locate(node,
                      name ? kwi_field_read_hdf5(path.data, name, variable->field, &variable->shape)
                           : kwi_field_read_npy(path.data, variable->field, &variable->shape));
}
