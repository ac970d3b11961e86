/* The job atmosphere.yaml in plain C, to compare with. It prints the final smoke, x fastest. */
#include <stdio.h>

enum { NX = 160, NZ = 48, STEPS = 400 };

static double smoke[NZ][NX], flux_x[NZ][NX + 1], flux_z[NZ + 1][NX];

static double stream(int i, int k)
{
    const double x = (double)i / NX, z = (double)k / NZ;
    return 1.6 * NZ * x * (1 - x) * z * (1 - z);
}

/* The fluxes through the walls stay 0. */
static void carry(void)
{
    for (int k = 0; k < NZ; k++)
        for (int i = 0; i < NX; i++) {
            const double u = stream(i, k + 1) - stream(i, k), w = stream(i, k) - stream(i + 1, k);
            if (i > 0)
                flux_x[k][i] = u * smoke[k][u > 0 ? i - 1 : i];
            if (k > 0)
                flux_z[k][i] = w * smoke[w > 0 ? k - 1 : k][i];
        }
    for (int k = 0; k < NZ; k++)
        for (int i = 0; i < NX; i++)
            smoke[k][i] -= flux_x[k][i + 1] - flux_x[k][i] + flux_z[k + 1][i] - flux_z[k][i];
}

static double diffusivity(int k)
{
    const double z = 2.0 * k / NZ;
    return z < 1 ? 20 * z * (1 - z) * (1 - z) : 0;
}

/* Gaussian elimination from the top down, and then substitution from the ground up. */
static void mix(int i)
{
    double diagonal[NZ];
    for (int k = 0; k < NZ; k++)
        diagonal[k] = 1 + diffusivity(k) + diffusivity(k + 1);
    for (int k = NZ - 1; k > 0; k--) {
        diagonal[k - 1] -= diffusivity(k) * diffusivity(k) / diagonal[k];
        smoke[k - 1][i] += diffusivity(k) * smoke[k][i] / diagonal[k];
    }
    for (int k = 0; k < NZ; k++)
        smoke[k][i] = (smoke[k][i] + (k > 0 ? diffusivity(k) * smoke[k - 1][i] : 0)) / diagonal[k];
}

int main(void)
{
    for (int k = 0; k < NZ / 4; k++)
        for (int i = NX / 4; i < NX / 2; i++)
            smoke[k][i] = 1;
    for (int step = 0; step < STEPS; step++) {
        carry();
        for (int i = 0; i < NX; i++)
            mix(i);
    }
    for (int k = 0; k < NZ; k++)
        for (int i = 0; i < NX; i++)
            printf("%.17g\n", smoke[k][i]);
}
