/* One step of a 25-point wave on N x N x N cells with four ghosts on each side. A thread takes
 * unroll_y by unroll_z cells. */
#define N 512
#define ROW (N + 8)
#define PLANE (ROW * ROW)

__device__ __forceinline__ float ring(const float *u, int r)
{
    return u[-r] + u[r] + u[-r * ROW] + u[r * ROW] + u[-r * PLANE] + u[r * PLANE];
}

extern "C" __global__ void __launch_bounds__(block_size_x * block_size_y)
wave25(float *__restrict__ next, const float *__restrict__ now, const float *__restrict__ before, float k2)
{
    const int x = blockIdx.x * block_size_x + threadIdx.x;
    const int y = (blockIdx.y * block_size_y + threadIdx.y) * unroll_y;
    const int first = (blockIdx.z * unroll_z + 4) * PLANE + (y + 4) * ROW + x + 4;
    next += first, now += first, before += first;
#pragma unroll
    for (int dz = 0; dz < unroll_z; dz++)
#pragma unroll
        for (int dy = 0; dy < unroll_y; dy++) {
            const int i = dz * PLANE + dy * ROW;
            const float *u = now + i;
            const float laplacian = -205.0f / 24 * *u + 8.0f / 5 * ring(u, 1) - 1.0f / 5 * ring(u, 2)
                                  + 8.0f / 315 * ring(u, 3) - 1.0f / 560 * ring(u, 4);
            next[i] = 2 * *u - before[i] + k2 * laplacian;
        }
}
