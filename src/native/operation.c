/* The launch of a native kernel as an operation. A step records the arguments, the size and the
 * symbols, and borrows the kernel whenever it must plan the launch for them. */
#include <stdlib.h>
#include <string.h>

#include "halo/arguments.h"
#include "native/native.h"

typedef struct native_launch {
    kwi_operation operation;
    kw_native *native;
    kwi_native_call *call;
    int64_t size[3];
    const kwi_symbol_binding *symbols;
    size_t symbol_count;

    /* What a recorded copy owns. Its bindings are followed by one for each symbol. */
    kwi_native_call own_call;
    kwi_symbol_binding *own_symbols;
    uint64_t generation; /* the context's, while its call holds */
} native_launch;

static void swap_arguments(native_launch *launch)
{
    kw_native *native = launch->native;
    kwi_binding *bindings = native->bindings;
    native->bindings = launch->operation.bindings;
    launch->operation.bindings = bindings;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t size = native->size[axis];
        native->size[axis] = launch->size[axis];
        launch->size[axis] = size;
    }
    native->is_decided = native->is_shaped = false;
    /* The precision may follow the fields, and then the whole plan does. */
    for (size_t i = 0; i < kwi_native_count(native); i++)
        if (kwi_native_parameter(native, i)->is_real && native->bindings[i].field &&
            native->bindings[i].field->info.type != native->precision)
            native->generation = 0;
}

static kw_status plan_copy(native_launch *launch)
{
    kw_native *native = launch->native;
    swap_arguments(launch);
    kw_status status = kw_native_prepare(native);
    if (!status)
        status = kwi_native_call_make(native, &native->decision.point, native->decision.program,
                                      NULL, launch->call);
    swap_arguments(launch);
    launch->generation = status ? 0 : native->object.context->generation;
    return status;
}

static kw_status prepare(kwi_operation *operation)
{
    native_launch *launch = (native_launch *)operation;
    if (!operation->originals)
        return kw_native_prepare(launch->native);
    return launch->generation == operation->context->generation ? KW_OK : plan_copy(launch);
}

static kw_status keep_symbols(native_launch *copy)
{
    const kw_native *native = copy->native;
    kwi_operation *operation = &copy->operation;
    kwi_binding *all =
        realloc(operation->bindings, (operation->count + native->symbol_count + 1) * sizeof *all);
    operation->bindings = all ? all : operation->bindings;
    if (!all || !(copy->symbols = copy->own_symbols =
                      calloc(native->symbol_count + 1, sizeof *copy->symbols)))
        return kwi_out_of_memory();
    for (; copy->symbol_count < native->symbol_count; copy->symbol_count++) {
        const kwi_symbol_binding *symbol = &native->symbols[copy->symbol_count];
        copy->own_symbols[copy->symbol_count] = *symbol;
        all[operation->count++] = (kwi_binding){kwi_object_retain(symbol->array), .is_read = true,
                                                .was_destroyed = symbol->array->is_destroyed};
    }
    return KW_OK;
}

static kw_status keep(kwi_operation *operation, kwi_operation **kept)
{
    kw_native *native = ((native_launch *)operation)->native;
    native_launch *copy = calloc(1, sizeof *copy);
    if (!copy)
        return kwi_out_of_memory();
    *(*kept = &copy->operation) = *operation;
    copy->operation.originals = native->bindings;
    copy->native = kwi_object_retain(native);
    copy->call = &copy->own_call;
    memcpy(copy->size, native->size, sizeof copy->size);
    KWI_TRY(kwi_bindings_copy(native->bindings, operation->count, &copy->operation.bindings));
    KWI_TRY(keep_symbols(copy));

    bool is_complete = true;
    for (size_t i = 0; i < operation->count; i++) {
        const kwi_parameter_info *parameter = kwi_native_parameter(native, i);
        kwi_binding *binding = &copy->operation.bindings[i];
        if (parameter->passing != KWI_BY_VALUE || binding->has_value)
            continue;
        binding->counts_steps =
            strcmp(parameter->name, "step") == 0 && (parameter->has_type || parameter->is_real);
        copy->operation.needs_host |= binding->counts_steps;
        is_complete &= binding->counts_steps;
    }
    /* The kernel's macros and geometry may change before the step first runs. */
    return is_complete ? plan_copy(copy) : KW_OK;
}

static void free_copy(kwi_operation *operation)
{
    native_launch *copy = (native_launch *)operation;
    kwi_bindings_free(operation->context, operation->bindings, operation->count);
    kwi_native_call_free(&copy->own_call);
    kwi_object_release(copy->native);
    free(copy->own_symbols);
    free(copy);
}

static bool shapes_the_launch(const kw_native *native, size_t index)
{
    const size_t variable = native->pragmas.tunable_count + KWI_BUILT_IN_COUNT + index;
    for (size_t i = 0; i < KWI_FORMULA_COUNT; i++)
        if (kwi_expression_uses(&native->formulas[i].expression, variable))
            return true;
    for (size_t i = 0; i < kwi_native_count(native); i++)
        if (kwi_expression_uses(&native->arguments[i].local.expression, variable))
            return true;
    return false;
}

/* The call points at a number in its binding, so it sees a new one. Bytes may have moved. */
static void notice(kwi_operation *operation, size_t index)
{
    native_launch *launch = (native_launch *)operation;
    if (shapes_the_launch(launch->native, index) || operation->bindings[index].bytes.capacity)
        launch->generation = 0;
}

static kw_status pass_step_number(native_launch *launch)
{
    kw_context *context = launch->operation.context;
    for (size_t i = 0; i < kwi_native_count(launch->native); i++) {
        kwi_binding *binding = &launch->operation.bindings[i];
        const kwi_parameter_info *parameter = kwi_native_parameter(launch->native, i);
        if (!binding->counts_steps)
            continue;
        if (kwi_binding_set_number(binding, context, parameter->is_real ? KW_F64 : parameter->type,
                                   (kwi_value){.integer = context->step_number}))
            return kwi_native_blame(launch->native, i, KW_ERROR_INPUT);
        binding->has_value = false;
        notice(&launch->operation, i);
    }
    return prepare(&launch->operation);
}

static kw_status run(kwi_operation *operation)
{
    native_launch *launch = (native_launch *)operation;
    if (operation->needs_host)
        KWI_TRY(pass_step_number(launch));
    if (kwi_native_call_is_empty(launch->call))
        return KW_OK;
    KWI_TRY(kwi_bindings_gather(operation->bindings, operation->count, false));
    KWI_TRY(kwi_native_send_symbols(launch->symbols, launch->symbol_count, launch->call->program));
    const kwi_work work = {launch->native->source.name, (double)launch->size[0] *
                                                            (double)launch->size[1] *
                                                            (double)launch->size[2]};
    operation->context->counters.launches++;
    KWI_TRY(kwi_profile_launch(operation->context, &work, &launch->call->launch, 1));
    return kwi_bindings_note_writes(operation->bindings, operation->count);
}

static void describe(const kwi_operation *operation, kwi_text *text)
{
    kwi_text_printf(text, "launch the native kernel '%s'",
                    ((const native_launch *)operation)->native->source.name);
}

kw_status kw_native_run(kw_native *native)
{
    static const kwi_operation_kind kind = {keep, free_copy, notice, prepare, run, describe};
    KWI_REQUIRE(native);
    native_launch launch = {
        {&kind, native->object.context, native->bindings, kwi_native_count(native)},
        native,
        &native->call,
        {native->size[0], native->size[1], native->size[2]},
        native->symbols,
        native->symbol_count};
    return kwi_operation_submit(&launch.operation);
}
