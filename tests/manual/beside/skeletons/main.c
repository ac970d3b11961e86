#include <assert.h>
#include <kernwise.h>

int main(void)
{
    const kw_skeleton_params params =
#include "peak.inc"
        ;
    struct {
        float value;
        int64_t at;
    } peak;
    kw_context *context;
    kw_field *x, *output;
    kw_skeleton *skeleton;
    assert(!kw_context_create(&context, NULL));
    assert(!kw_array_create(context, &(kw_array_params){.length = 4}, &x));
    assert(!kw_field_write(x, (float[]){1, 2, 7, 3}));
    assert(!kw_skeleton_create(context, &params, &skeleton) && !kw_skeleton_bind(skeleton, "x", x));
    assert(!kw_skeleton_reduce(skeleton, &peak, sizeof peak) && peak.value == 7 && peak.at == 2);

    int64_t crossover = -1;
    assert(!kw_array_create(context, &(kw_array_params){KW_U8, 4 * sizeof peak}, &output));
#include "plan.inc"
    assert(crossover >= 0);
    kw_context_destroy(context);
}
