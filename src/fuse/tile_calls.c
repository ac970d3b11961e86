#include "fuse/tile_calls.h"

#include <inttypes.h>
#include <string.h>

#include "cell/dispatch/function.h"
#include "fuse/tiles.h"
#include "source/lowering/lower.h"
#include "source/lowering/pointers.h"
#include "source/translate.h"

/* With `declares` as parameters, else as arguments. */
static void list_passed(const kw_kernel *kernel, size_t at, bool declares, kwi_text *text)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        if (!kwi_is_passed_to_tiles(kernel, i))
            continue;
        kwi_text_add(text, ", ");
        if (declares && kernel->bindings[i].field)
            kwi_text_printf(text, "%s %s *", kernel->bindings[i].is_written ? "KW_OUT" : "KW_IN",
                            kw_type_spelling(kernel->slots[i].type));
        else if (declares)
            kwi_text_printf(text, "%s ", kw_type_spelling(kernel->slots[i].type));
        kwi_text_printf(text, "kw_given_%zu_%zu", at, i);
        if (kernel->slots[i].guard)
            kwi_text_printf(text, ", %skw_bounds_%zu_%zu", declares ? "kw_bounds " : "", at, i);
    }
}

void kwi_declare_member(const kwi_survey *survey, size_t at, kwi_text *text)
{
    const kw_kernel *kernel = survey->members[at].kernel;
    if (kernel->cells)
        kwi_text_printf(text, ", KW_IN int *kw_list_%zu", at);
    if (!survey->members[at].is_tapped)
        list_passed(kernel, at, true, text);
    for (size_t i = 0; survey->members[at].is_tapped && i < kwi_argument_count(kernel); i++)
        if (kernel->slots[i].is_on_grid)
            kwi_text_printf(text, ", KW_OUT %s *kw_taps_%zu_%zu",
                            kw_type_spelling(kernel->slots[i].type), at, i);
}

static void rename_one(const kwi_token *name, size_t at, kwi_text *begin, kwi_text *end)
{
    KWI_TEXT(word);
    kwi_translate_name(name, &word);
    kwi_text_printf(begin, "#define %s kw_own_%zu_%s\n", kwi_text_string(&word), at,
                    kwi_text_string(&word));
    kwi_text_printf(end, "#undef %s\n", kwi_text_string(&word));
    begin->failed |= word.failed;
}

/* Two launches may come from one file, so all that it declares gets the launch's number. */
static void rename_all(const kwi_syntax *syntax, size_t at, kwi_text *begin, kwi_text *end)
{
    for (size_t i = 0; i < syntax->item_count; i++) {
        const kwi_node *item = syntax->items[i];
        if (item->kind == KWI_NODE_FUNCTION)
            rename_one(item->at, at, begin, end);
        if (item->kind != KWI_NODE_DECLARATION)
            continue;
        for (int n = 0; n < item->count; n++)
            rename_one(item->children[n]->at, at, begin, end);
        bool is_in_enum = false;
        for (const kwi_token *token = item->first; token < item->last; token++) {
            is_in_enum =
                kwi_token_is(token, "enum") || (is_in_enum && !kwi_token_among(token, " } ; "));
            if (token[1].kind == KWI_TOKEN_WORD &&
                (kwi_token_among(token, " struct union enum ") ||
                 (is_in_enum && kwi_token_among(token, " { , "))))
                rename_one(token + 1, at, begin, end);
        }
    }
}

static kw_status check_text(const kw_kernel *kernel, const char *text)
{
    for (const char *found = text; (found = strstr(found, "kw_no_view()")); found++)
        if (found[strlen("kw_no_view()")] != ';')
            return kwi_fail(KW_ERROR_UNSUPPORTED, "'%s' keeps a pointer in an array or a struct",
                            kernel->cell.name);
    /* The edge of a halo holds made-up values, on which such a loop might never end. */
    if (strstr(text, " while") || strstr(text, "\nwhile") || strstr(text, ";;"))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "'%s' has a loop that is not counted",
                        kernel->cell.name);
    return KW_OK;
}

static bool is_array(const kw_kernel *kernel, size_t index)
{
    return kwi_role_is_pointer(kwi_argument(kernel, index)->role) &&
           !kernel->slots[index].is_on_grid;
}

/* In OpenCL, a function on a box must take its pointers in the address space of registers. */
static bool moves_space(const kwi_survey *survey, size_t at)
{
    return !survey->members[at].kernel->cells &&
           survey->context->device.backend->has_address_spaces;
}

static void pass_array(const kwi_survey *survey, size_t at, size_t i, kwi_text *text)
{
    const kwi_slot *slot = &survey->members[at].kernel->slots[i];
    const bool stands_in = moves_space(survey, at);
    if (stands_in)
        kwi_text_printf(text, "kw_stand_in_%zu, ", i);
    else
        kwi_text_printf(text, "kw_given_%zu_%zu, ", at, i);
    kwi_text_printf(text, "%s%skw_view_of_array(kw_given_%zu_%zu, %" PRId64 ", %zu, %d)",
                    slot->guard ? "kw_with_guard(" : "", stands_in ? "kw_in_registers(" : "", at, i,
                    slot->length, i, slot->guard);
    if (stands_in)
        kwi_text_printf(text, ", kw_stand_in_%zu)", i);
}

static void pass_argument(const kwi_survey *survey, size_t at, size_t i, kwi_text *text)
{
    const kw_kernel *kernel = survey->members[at].kernel;
    const kwi_slot *slot = &kernel->slots[i];
    const kw_role role = kwi_argument(kernel, i)->role;
    if (role == KW_ROLE_CONST)
        kwi_emit_constant(text, slot);
    else if (kwi_role_is_result(role))
        kwi_text_printf(text, "kw_%zu", i);
    else if (slot->counts_steps)
        kwi_text_printf(text, "(%s)(kw_first_step + kw_step)",
                        kw_type_spelling(kwi_task_declared_type(&kernel->task, i)));
    else if (!kwi_role_is_pointer(role))
        kwi_text_printf(text, "kw_given_%zu_%zu%s", at, i,
                        survey->members[at].clocks >> i & 1 ? "[kw_step]"
                        : slot->is_on_device                ? "[0]"
                                                            : "");
    else if (!slot->is_on_grid)
        pass_array(survey, at, i, text);
    else if (kernel->cells)
        kwi_text_printf(
            text,
            "kw_%zu, kw_in_patch(kw_view_of_field(kw_%zu, kw_here, %d, KW_AOS, %zu, 0), 0, 0, 1)",
            i, i, slot->components, i);
    else
        kwi_text_printf(text,
                        "kw_%zu, kw_in_registers(kw_in_patch(kw_view_of_field(0, kw_here, %d, "
                        "KW_AOS, %zu, 0), kw_y_%zu, kw_z_%zu, kw_q_%zu), kw_%zu)",
                        i, slot->components, i, i, i, i, i);
    if (slot->guard)
        kwi_text_printf(text, ", kw_here, kw_bounds_%zu_%zu, 0, %zu, 0)", at, i,
                        kw_type_size(slot->type));
}

static kw_status emit_call(const kwi_survey *survey, size_t at, kwi_text *text)
{
    const kw_kernel *kernel = survey->members[at].kernel;
    kwi_text_printf(
        text, "\nKW_FUNC void kw_call_%zu(kw_cell kw_here, int64_t kw_first_step, int kw_step", at);
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        if (kernel->slots[i].is_on_grid || kwi_role_is_result(kwi_argument(kernel, i)->role))
            kwi_text_printf(text, ", %s%s *kw_%zu", kernel->cells ? "KW_OUT " : "",
                            kw_type_spelling(kernel->slots[i].type), i);
        if (kernel->slots[i].is_on_grid && !kernel->cells)
            kwi_text_printf(text, ", int kw_y_%zu, int kw_z_%zu, int kw_q_%zu", i, i, i);
    }
    list_passed(kernel, at, true, text);
    kwi_text_add(text, ")\n{\n    ");
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (is_array(kernel, i) && moves_space(survey, at))
            kwi_text_printf(text, "%s kw_stand_in_%zu[1];\n    ",
                            kw_type_spelling(kernel->slots[i].type), i);
    KWI_TRY(kwi_translate_fragment(kernel->cell.name, &kernel->cell.outline, false, text));
    kwi_text_add(text, "(kw_here");
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kwi_text_add(text, ", ");
        pass_argument(survey, at, i, text);
    }
    kwi_text_printf(text, ");\n}\n#define KW_PASSED_%zu ", at);
    list_passed(kernel, at, false, text);
    kwi_text_add(text, "\n");
    return KW_OK;
}

static void define_access(const kw_kernel *kernel, bool moves, kwi_text *text)
{
    const bool is_guarded = kwi_task_guards(&kernel->task, false);
    bool has_stand_in = false;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        has_stand_in |= moves && is_array(kernel, i);
    kwi_text_printf(text,
                    "#define KW_ACCESS(pointer, index, view, how, line) %s(%s, pointer, index, "
                    "view, kw_%s_of(view), how, line)\n",
                    has_stand_in ? "KW_COPYING_ACCESS" : "KW_DIRECT_ACCESS",
                    is_guarded ? "KW_CHECKED" : "KW_UNCHECKED",
                    kernel->cells ? "base" : "registers");
}

kw_status kwi_emit_member(const kwi_survey *survey, size_t at, kwi_text *text)
{
    const kw_kernel *kernel = survey->members[at].kernel;
    const bool moves = moves_space(survey, at);
    KWI_SCOPED(kwi_reading_free) kwi_reading read = {0};
    KWI_TEXT(end);
    KWI_TRY(kwi_task_read(&kernel->task, &kernel->decision->config, &read));
    KWI_TRY(kwi_trace_pointers(&read.program));
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        if (kwi_role_is_result(kwi_argument(kernel, i)->role))
            kwi_emit_result(&kernel->task, i, kwi_result_number(at, i), text);
    define_access(kernel, moves, text);
    kwi_text_add(text, moves ? "#undef KW_GLOBAL\n#define KW_GLOBAL\n" : "");
    rename_all(&read.program.syntax, at, text, &end);
    const size_t start = text->size;
    KWI_TRY(kwi_lower(
        &read.program,
        &(kwi_lowering){kernel->task.precision == KW_F32, false, kernel->task.may_overrun_locals},
        text));
    KWI_TRY(check_text(kernel, text->data + start));
    kwi_text_add(text, moves ? "\n#undef KW_GLOBAL\n#define KW_GLOBAL KW_MEMORY\n" : "");
    KWI_TRY(emit_call(survey, at, text));
    kwi_text_printf(text, "%s#undef KW_ACCESS\n", kwi_text_string(&end));
    return kwi_text_status(&end);
}
