#include <assert.h>
#include <kernwise.h>

int main(void)
{
    enum { n = 3 };
    float values[n] = {1, 2, 3};
    kw_context *context;
    kw_field *x, *y;
    kw_native *axpy;
    assert(!kw_context_create(&context, NULL));
    assert(!kw_array_create(context, &(kw_array_params){.length = n}, &x));
    assert(!kw_array_create(context, &(kw_array_params){.length = n}, &y));
    assert(!kw_field_write(x, values) && !kw_field_write(y, values));
#include "launch.inc"
    assert(!kw_field_read(y, values) && values[0] == 3 && values[2] == 9);
    kw_context_destroy(context);
}
