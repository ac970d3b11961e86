/* Given macros become directives, which the preprocessor reads before the kernel's own text. */
#include "source/syntax/givens.h"

#include <inttypes.h>
#include <string.h>

void kwi_givens_free(kwi_givens *givens)
{
    kwi_text_free(&givens->text);
}

void kwi_givens_add(kwi_givens *givens, const char *name, const char *value)
{
    kwi_text_printf(&givens->text, "#%s %s %s\n", value ? "define" : "undef", name,
                    value ? value : "");
}

void kwi_givens_add_number(kwi_givens *givens, const char *name, int64_t value)
{
    kwi_text_printf(&givens->text, "#define %s %" PRId64 "\n", name, value);
}

void kwi_givens_add_options(kwi_givens *givens, const char *options)
{
    static const char blanks[] = " \t\n";
    for (const char *word = options ? options : ""; *(word += strspn(word, blanks));
         word += strcspn(word, blanks)) {
        const bool defines = kwi_starts_with(word, "-D");
        if (!defines && !kwi_starts_with(word, "-U"))
            continue;
        word += 2 + strspn(word + 2, blanks);
        const int name = (int)strcspn(word, "= \t\n"), all = (int)strcspn(word, blanks);
        kwi_text_printf(&givens->text, "#%s %.*s %.*s\n", defines ? "define" : "undef", name, word,
                        name < all ? all - name - 1 : defines, name < all ? word + name + 1 : "1");
    }
}
