/* c = a b for square matrices in row order, whose side n is a multiple of 128.
 *
 * A group computes a block of c, and a work item ROWS by COLUMNS values of it. Slices of a and b,
 * DEPTH deep, pass through local memory. A work item's values lie a group apart, so that
 * neighbours read and write side by side. */
#define HEIGHT (GROUP_Y * ROWS)
#define WIDTH (GROUP_X * COLUMNS)

__kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))
void matmul(__global float *c, __global const float *a, __global const float *b, int n)
{
    __local float of_a[DEPTH][HEIGHT + 1], of_b[DEPTH][WIDTH];
    const int x = get_local_id(0), y = get_local_id(1), item = y * GROUP_X + x;
    const int top = get_group_id(1) * HEIGHT, left = get_group_id(0) * WIDTH;
    float sums[ROWS][COLUMNS] = {{0}};

    for (int start = 0; start < n; start += DEPTH) {
        for (int i = item; i < DEPTH * HEIGHT; i += GROUP_X * GROUP_Y)
            of_a[i % DEPTH][i / DEPTH] = a[(top + i / DEPTH) * n + start + i % DEPTH];
        for (int i = item; i < DEPTH * WIDTH; i += GROUP_X * GROUP_Y)
            of_b[i / WIDTH][i % WIDTH] = b[(start + i / WIDTH) * n + left + i % WIDTH];
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int k = 0; k < DEPTH; k++)
            for (int row = 0; row < ROWS; row++)
                for (int column = 0; column < COLUMNS; column++)
                    sums[row][column] += of_a[k][y + row * GROUP_Y] * of_b[k][x + column * GROUP_X];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            c[(top + y + row * GROUP_Y) * n + left + x + column * GROUP_X] = sums[row][column];
}
