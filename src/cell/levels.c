#include "cell/levels.h"

#include "launch/inherit.h"

static const kw_box *cells_of(const kw_kernel *kernel)
{
    return kernel->cells ? &kernel->cells->bounds : &kernel->task.launch;
}

/* Such a read is nearly always a slip for the past level. Reading the cells around a box that has
 * been written is not: that is how fixed boundary values are meant. */
static bool reads_unwritten(const kw_kernel *kernel, size_t index)
{
    const kwi_binding *binding = &kernel->bindings[index];
    const kwi_level *level = kwi_bound_level(binding);
    if (!binding->is_read || binding->has_writer || !kwi_box_cells(&kernel->task.launch) ||
        kwi_argument(kernel, index)->role == KW_ROLE_ADD || kwi_argument(kernel, index)->is_trusted)
        return false;
    return level->is_unwritten || (level->is_written_in_box && binding->is_written &&
                                   kernel->slots[index].is_on_grid && !binding->writes_ghosts &&
                                   !kwi_box_contains(&binding->field->changing, cells_of(kernel)));
}

kw_status kwi_levels_before_launch(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (kernel->bindings[i].field && reads_unwritten(kernel, i))
            return kwi_fail_argument(kernel, i,
                                     "is read at level 0 of %s, where nothing has written it since "
                                     "the cycle. Its latest "
                                     "values are one level back: read '%s_p', and write '%s' as "
                                     "KW_OUT; or give the field one level",
                                     kernel->bindings[i].field->label,
                                     kwi_argument(kernel, i)->name, kwi_argument(kernel, i)->name);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_binding *binding = &kernel->bindings[i];
        kwi_cell_argument *argument = &kernel->arguments[i];
        argument->is_first_writer = argument->keeps_to_box = false;
        if (!binding->field || binding->field->info.levels == 1 || !binding->is_written)
            continue;
        kwi_level *level = kwi_bound_level(binding);
        /* A trusted output on a list has no cells that matter but those. */
        if (binding->replaces_cells &&
            (binding->covers_interior || kwi_argument(kernel, i)->is_trusted))
            level->awaits_past = false;
        argument->is_first_writer = level->awaits_past && binding->replaces_cells && !kernel->cells;
        if (level->awaits_past)
            KWI_TRY(kwi_field_inherit(binding->field,
                                      argument->is_first_writer ? &kernel->task.launch : NULL));
        argument->keeps_to_box = level->agrees_outside && kernel->slots[i].is_on_grid &&
                                 !binding->writes_ghosts &&
                                 kwi_box_contains(&binding->field->changing, cells_of(kernel));
        argument->is_first_writer |= level->is_written_in_box && argument->keeps_to_box;
    }
    return KW_OK;
}

void kwi_levels_after_launch(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        if (kernel->arguments[i].keeps_to_box)
            kwi_bound_level(&kernel->bindings[i])->agrees_outside = true;
        if (kernel->arguments[i].is_first_writer)
            kwi_bound_level(&kernel->bindings[i])->is_written_in_box = true;
    }
}
