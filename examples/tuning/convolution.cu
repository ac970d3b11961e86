/* A picture of SIDE x SIDE pixels, convolved with a filter of TAPS x TAPS in constant memory. The
 * input has a border, so that every pixel has all of its neighbours.
 *
 * A thread computes tile_size_x by tile_size_y pixels. With use_shared, the block first copies its
 * part of the input to shared memory. */
#define SIDE 4096
#define TAPS 9
#define PITCH (SIDE + TAPS - 1)
#define WIDTH (block_size_x * tile_size_x)
#define HEIGHT (block_size_y * tile_size_y)

__constant__ float filter[TAPS][TAPS];

__global__ void __launch_bounds__(block_size_x * block_size_y)
convolve(float *__restrict__ output, const float *__restrict__ input)
{
    const int left = blockIdx.x * WIDTH, top = blockIdx.y * HEIGHT;
    const float *corner = input + top * PITCH + left;
#if use_shared
    __shared__ float part[HEIGHT + TAPS - 1][WIDTH + TAPS - 1];
    for (int y = threadIdx.y; y < HEIGHT + TAPS - 1; y += block_size_y)
        for (int x = threadIdx.x; x < WIDTH + TAPS - 1; x += block_size_x)
            part[y][x] = corner[y * PITCH + x];
    __syncthreads();
#define PIXEL(y, x) part[y][x]
#else
#define PIXEL(y, x) corner[(y) * PITCH + (x)]
#endif

#pragma unroll
    for (int column = 0; column < tile_size_x; column++) {
        const int x = threadIdx.x + column * block_size_x, y = threadIdx.y * tile_size_y;
        float sums[tile_size_y] = {};
#pragma unroll
        for (int dx = 0; dx < TAPS; dx++)
#pragma unroll
            for (int dy = 0; dy < TAPS; dy++)
#pragma unroll
                for (int row = 0; row < tile_size_y; row++)
                    sums[row] += filter[dy][dx] * PIXEL(y + row + dy, x + dx);
#pragma unroll
        for (int row = 0; row < tile_size_y; row++)
            output[(top + y + row) * SIDE + left + x] = sums[row];
    }
}
