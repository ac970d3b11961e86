#include <assert.h>
#include <kernwise.h>
#include <string.h>

int main(void)
{
    kw_context *context;
    const char *unroll;
    assert(!kw_context_create(&context, NULL));
#include "load.inc"
    assert(!kw_context_table_value(context, "UNROLL", &unroll) && strcmp(unroll, "1") == 0);
    kw_context_destroy(context);
}
