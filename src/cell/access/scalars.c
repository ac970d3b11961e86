#include "cell/access/scalars.h"

#include "cell/access/judge.h"

static bool is_known_integer(const kw_kernel *kernel, size_t index)
{
    const kwi_binding *binding = &kernel->bindings[index];
    return kwi_argument(kernel, index)->role == KW_ROLE_SCALAR &&
           !kwi_type_is_floating(kernel->slots[index].type) && binding->has_value &&
           !binding->field && !binding->counts_steps && !kernel->task.debug;
}

/* Relies on each scalar that can be, or on none. Says whether there is any. */
static bool rely_on_all(kw_kernel *kernel, bool relies)
{
    bool has_any = false;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        has_any |= kernel->arguments[i].is_relied_on = relies && is_known_integer(kernel, i);
    return has_any;
}

static bool is_proven(kw_kernel *kernel)
{
    return !kwi_kernel_judge(kernel) && !kwi_task_guards(&kernel->task, true);
}

kw_status kwi_kernel_judge_with_scalars(kw_kernel *kernel)
{
    /* The scalars that served the last plan will mostly serve this one. */
    bool has_relied = false;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        has_relied |= kernel->arguments[i].is_relied_on &= is_known_integer(kernel, i);
    if (has_relied && is_proven(kernel))
        return KW_OK;

    rely_on_all(kernel, false);
    KWI_TRY(kwi_kernel_judge(kernel));
    if (!kwi_task_guards(&kernel->task, true) || !rely_on_all(kernel, true))
        return KW_OK;
    if (!is_proven(kernel))
        rely_on_all(kernel, false);
    /* One that is not needed, such as a counter, must not cost a new plan at each launch. */
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        bool *is_relied_on = &kernel->arguments[i].is_relied_on;
        if (*is_relied_on) {
            *is_relied_on = false;
            *is_relied_on = !is_proven(kernel);
        }
    }
    return kwi_kernel_judge(kernel);
}
