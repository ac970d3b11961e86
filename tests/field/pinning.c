/* The caller's arrays, which a GPU's driver pins by whole pages. */
#include <string.h>

#include "support/test.h"

/* Codes carve their arrays out of one block, so neighbours share a page. */
HARDWARE_TEST(arrays_that_share_pages_keep_their_own_values)
{
    enum { ARRAYS = 3, COUNT = 1200007 };
    int *block = temporary((size_t)ARRAYS * COUNT, sizeof *block);
    kw_field *arrays[ARRAYS];
    for (int n = 0; n < ARRAYS * COUNT; n++)
        block[n] = n;
    for (size_t i = 0; i < ARRAYS; i++)
        check_ok(kw_array_create(context,
                                 &(kw_array_params){KW_I32, COUNT, .host_array = block + i * COUNT},
                                 &arrays[i]));
    check_ok(kw_array_copy(arrays[2], 0, arrays[1], 0, COUNT));
    check_ok(kw_array_copy(arrays[1], 0, arrays[0], 0, COUNT));
    check_ok(kw_field_access(arrays[1], KW_READ, NULL));
    kw_field_destroy(arrays[1]);
    check_ok(kw_field_access(arrays[2], KW_READ, NULL));

    /* Transfers that start in pinned memory and end outside it. */
    kw_field *all = make_array(context, KW_I32, (int64_t)ARRAYS * COUNT, block);
    int *back = temporary((size_t)ARRAYS * COUNT, sizeof *back);
    check_ok(kw_field_read(all, back));
    assert_true(memcmp(back, block, (size_t)ARRAYS * COUNT * sizeof *back) == 0);
    memset(block, 0, (size_t)ARRAYS * COUNT * sizeof *block);
    check_ok(kw_field_read(all, block));
    kw_field_destroy(arrays[0]);
    kw_field_destroy(arrays[2]);
    for (int n = 0; n < ARRAYS * COUNT; n++)
        if (block[n] != (n < COUNT ? n : n - COUNT))
            fail_msg("value %d is %d", n, block[n]);
}
