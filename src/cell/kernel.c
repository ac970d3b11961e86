/* Making a kernel, and all that the caller says of it besides its arguments. */
#include "cell/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/memory.h"

static void finish(void *object)
{
    kw_kernel *kernel = object;
    kw_context *context = kernel->object.context;
    kwi_call_free(&kernel->call, context);
    for (size_t i = 0; kernel->arguments && i < kwi_argument_count(kernel); i++)
        kwi_sums_free(context, &kernel->arguments[i].sums);
    kwi_bindings_free(context, kernel->bindings, kwi_argument_count(kernel));
    for (size_t i = 0; i < kernel->macro_count; i++) {
        free(kernel->macros[i].name);
        free(kernel->macros[i].value);
    }
    kwi_object_release(kernel->grid);
    kwi_object_release(kernel->cells);
    free(kernel->macros);
    free(kernel->arguments);
    free(kernel->slots);
    free(kernel->values);
    kwi_text_free(&kernel->listing);
    kwi_analyses_free(&kernel->analyses);
    if (!kernel->original)
        kwi_cell_source_free(&kernel->cell);
    kwi_object_release(kernel->original);
}

/* Goes on from the bindings, which may be NULL for want of memory. */
static kw_status make_lists(kw_kernel *kernel)
{
    const size_t count = kwi_argument_count(kernel);
    kernel->operation.context = kernel->object.context;
    kernel->operation.bindings = kernel->bindings;
    kernel->operation.count = count;
    kernel->arguments = calloc(count + 1, sizeof *kernel->arguments);
    kernel->slots = calloc(count + 1, sizeof *kernel->slots);
    kernel->values = calloc(count + 1, sizeof *kernel->values);
    return kernel->bindings && kernel->arguments && kernel->slots && kernel->values
               ? KW_OK
               : kwi_out_of_memory();
}

static kw_status set_up(kw_kernel *kernel, const kw_source *source, const char *name)
{
    kernel->precision = KWI_UNSET;
    KWI_TRY(kwi_cell_source_read(&kernel->cell, source, name));
    kernel->bindings = calloc(kwi_argument_count(kernel) + 1, sizeof *kernel->bindings);
    return make_lists(kernel);
}

kw_status kwi_kernel_copy(kw_kernel *kernel, kw_kernel **copy)
{
    kw_kernel *made = *copy = kwi_object_create(kernel->object.context, sizeof *made, finish);
    if (!made)
        return kwi_out_of_memory();
    made->object.is_held = false;
    made->original = kwi_object_retain(kernel);
    made->operation = (kwi_operation){kernel->operation.kind, .originals = kernel->bindings};
    made->cell = kernel->cell;
    made->precision = kernel->precision;
    made->grid = kwi_object_retain(kernel->grid);
    made->cells = kwi_object_retain(kernel->cells);
    made->box = kernel->box;
    made->has_box = kernel->has_box;
    made->is_untuned = kernel->is_untuned;
    KWI_TRY(kwi_bindings_copy(kernel->bindings, kwi_argument_count(kernel), &made->bindings));
    KWI_TRY(make_lists(made));
    for (size_t i = 0; i < kernel->macro_count; i++)
        KWI_TRY(kw_kernel_define(made, kernel->macros[i].name, kernel->macros[i].value));
    return KW_OK;
}

kw_status kw_kernel_create(kw_context *context, const kw_source *source, const char *name,
                           kw_kernel **kernel)
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(source);
    KWI_REQUIRE(name);
    KWI_REQUIRE(kernel);
    if (!(*kernel = kwi_object_create(context, sizeof **kernel, finish)))
        return kwi_out_of_memory();
    const kw_status status = set_up(*kernel, source, name);
    if (status) {
        kw_kernel_destroy(*kernel);
        *kernel = NULL;
    }
    return status;
}

void kw_kernel_destroy(kw_kernel *kernel)
{
    kwi_object_destroy(kernel);
}

const kw_argument_info *kw_kernel_argument(const kw_kernel *kernel, size_t index)
{
    return kernel && index < kwi_argument_count(kernel) ? kwi_argument(kernel, index) : NULL;
}

kw_status kw_kernel_define(kw_kernel *kernel, const char *name, const char *value)
{
    KWI_REQUIRE(kernel);
    KWI_REQUIRE(name);
    KWI_REQUIRE(value);
    KWI_TRY(kwi_macro_check(name, value));
    kernel->generation = 0;
    for (size_t i = 0; i < kernel->macro_count; i++)
        if (strcmp(kernel->macros[i].name, name) == 0)
            return kwi_string_set(&kernel->macros[i].value, value);
    const kwi_macro made = {strdup(name), strdup(value)};
    kwi_macro *macro =
        made.name && made.value ? KWI_APPEND(kernel->macros, kernel->macro_count) : NULL;
    if (!macro) {
        free(made.name);
        free(made.value);
        return kwi_out_of_memory();
    }
    *macro = made;
    return KW_OK;
}

kw_status kw_kernel_set_precision(kw_kernel *kernel, kw_type precision)
{
    KWI_REQUIRE(kernel);
    if (precision != KW_F32 && precision != KW_F64)
        return kwi_fail(KW_ERROR_INPUT, "the precision is f32 or f64, not %s",
                        kw_type_name(precision));
    kernel->precision = (int)precision;
    kernel->generation = 0;
    return KW_OK;
}

static void set_domain(kw_kernel *kernel, const kw_box *box, kw_cells *cells)
{
    kwi_object_retain(cells);
    kwi_object_release(kernel->cells);
    kernel->cells = cells;
    kernel->has_box = box;
    kernel->box = box ? *box : kernel->box;
    kernel->generation = 0;
}

kw_status kw_kernel_set_box(kw_kernel *kernel, const kw_box *box)
{
    KWI_REQUIRE(kernel);
    set_domain(kernel, box, NULL);
    return KW_OK;
}

static kw_status check_context(const kw_kernel *kernel, const kwi_object *object)
{
    if (object && object->context != kernel->object.context)
        return kwi_fail(KW_ERROR_INPUT, "'%s' was given a grid of another context",
                        kernel->cell.name);
    return KW_OK;
}

kw_status kw_kernel_set_cells(kw_kernel *kernel, kw_cells *cells)
{
    KWI_REQUIRE(kernel);
    KWI_TRY(check_context(kernel, (kwi_object *)cells));
    set_domain(kernel, NULL, cells);
    return KW_OK;
}

kw_status kw_kernel_set_grid(kw_kernel *kernel, kw_grid *grid)
{
    KWI_REQUIRE(kernel);
    KWI_TRY(check_context(kernel, (kwi_object *)grid));
    kwi_object_retain(grid);
    kwi_object_release(kernel->grid);
    kernel->grid = grid;
    kernel->generation = 0;
    return KW_OK;
}

void kw_kernel_set_tuning(kw_kernel *kernel, bool tuning)
{
    if (kernel) {
        kernel->is_untuned = !tuning;
        kernel->generation = 0;
    }
}
