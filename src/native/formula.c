/* The caller's expressions for the sizes of a native launch, which plan.c turns into its shape. */
#include <math.h>
#include <stdlib.h>

#include "native/native.h"

kw_status kwi_formula_parse(const kw_native *native, kwi_formula *formula)
{
    const kwi_tunables *tunables = &native->tunables;
    kwi_expression_free(&formula->expression);
    if (!formula->text)
        return KW_OK;
    const kw_status status =
        native->has_python_formulas
            ? kwi_expression_parse_python(&formula->expression, formula->text, tunables->names,
                                          tunables->variable_count, NULL)
            : kwi_expression_parse(&formula->expression, formula->text, tunables->names,
                                   tunables->variable_count);
    return status ? kwi_fail(status, "the launch size '%.200s' of '%s': %s", formula->text,
                             native->source.name, kw_last_error())
                  : KW_OK;
}

void kwi_formula_free(kwi_formula *formula)
{
    kwi_expression_free(&formula->expression);
    free(formula->text);
    formula->text = NULL;
}

kw_status kwi_formula_evaluate(const kw_native *native, const kwi_formula *formula, int64_t *value)
{
    if (!formula->text)
        return KW_OK;
    kwi_value result = {0};
    kw_status status =
        kwi_expression_evaluate(&formula->expression, native->tunables.variables, &result);
    const double real = kwi_value_real(result);
    if (!status && !(real >= 0 && real < 0x1p62))
        status = kwi_fail(KW_ERROR_INPUT, "it is %g", real);
    if (status)
        return kwi_fail(status, "the launch size '%.200s' of '%s': %s", formula->text,
                        native->source.name, kw_last_error());
    *value = result.is_real ? (int64_t)ceil(real) : result.integer;
    return KW_OK;
}
