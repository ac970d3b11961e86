/* kernwise space: counts the legal configurations of a T1 problem. */
#include "command.h"
#include "tools/tools.h"

static json_t *json_count(double count)
{
    return count < 0x1p53 ? json_integer((json_int_t)count) : kwi_json_number(count);
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(kwi_t1_free) kwi_t1 problem = {0};
    KWI_SCOPED(kwi_tunables_free) kwi_tunables tunables = {0};
    double valid = 0;
    KWI_TRY(kwi_t1_read_space(&problem, call->operands[0]));
    KWI_TRY(kwi_tunables_make(&tunables, &problem.pragmas, 0));
    KWI_TRY(kwi_part_locate(&problem.root, kwi_tunables_count(&tunables, &valid)));
    const double all = kwi_space_size(&tunables.space);
    json_object_update_new(call->json, json_pack("{s:o, s:o, s:I}", "valid", json_count(valid),
                                                 "combinations", json_count(all), "parameters",
                                                 (json_int_t)problem.pragmas.tunable_count));
    if (valid == 0)
        return kwi_tunables_blame(&tunables);
    if (!call->json)
        printf("%.15g legal configurations, of %.15g combinations of %zu parameters\n", valid, all,
               problem.pragmas.tunable_count);
    return KW_OK;
}

const cli_command cli_space = {
    .name = "space",
    .operands = "T1.json",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Counts the legal configurations of a T1 problem.",
    .example = "kernwise space examples/tuning/matmul.json",
    .run = run,
};
