/* `kernwise embed` on its own, for the kernels that the library itself carries. */
#include <stdlib.h>

#include "command.h"

extern const cli_command cli_embed;

int main(int count, char **words)
{
    cli_call call = {.command = &cli_embed};
    kw_status status = cli_parse(&call, count - 1, words + 1);
    if (!status)
        status = cli_embed.run(&call);
    if (status)
        fprintf(stderr, "kernwise: %s\n", kw_last_error());
    free(call.given);
    return status ? 1 : 0;
}
