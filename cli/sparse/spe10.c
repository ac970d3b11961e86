/* The pressure equation of model 2 of the Tenth SPE Comparative Solution Project, by two-point
 * fluxes with harmonic means. The pressure is 1 on the low x face and 0 on the high one, and the
 * other faces are closed. */
#include <stdlib.h>

#include "io/npy.h"
#include "sparse/system.h"

enum { NX = 60, NY = 220, NZ = 85 };

/* A cell measures 20 by 10 by 2 feet. */
const double spe10_face_weights[3] = {10 * 2 / 20.0, 20 * 2 / 10.0, 20 * 10 / 2.0};

static void assemble_row(spe10_rock *rock, int32_t row)
{
    static const int32_t strides[] = {1, NX, NX * NY};
    kwi_block_matrix *a = &rock->a;
    int32_t at = a->row_starts[row];
    double *diagonal = &a->values[at];
    a->columns[at++] = row;
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int axis = face / 2, sign = face % 2 ? 1 : -1;
        const int64_t place = row / strides[axis] % rock->size[axis] + sign;
        const double *k = rock->permeabilities[axis == 2].values, weight = spe10_face_weights[axis];
        if (place >= 0 && place < rock->size[axis]) {
            const int32_t other = a->columns[at] = row + sign * strides[axis];
            *diagonal -= a->values[at++] = -weight * 2 / (1 / k[row] + 1 / k[other]);
        } else if (axis == 0) {
            *diagonal += 2 * weight * k[row];
            rock->b[row] += face == KW_X_LOW ? 2 * weight * k[row] : 0;
        }
    }
    a->row_starts[row + 1] = at;
}

kw_status spe10_read(const char *folder, int64_t layers, spe10_rock *rock)
{
    *rock = (spe10_rock){{NX, NY, layers ? layers : NZ}};
    if (layers > NZ)
        return kwi_fail(KW_ERROR_INPUT, "SPE10 has only %d layers", NZ);
    for (int i = 0; i < 2; i++) {
        KWI_TEXT(path);
        kwi_text_printf(&path, "%s/spe10_k%c.npy", folder, "xz"[i]);
        KWI_TRY(kwi_text_status(&path));
        KWI_TRY(kwi_npy_read_like(path.data, &(kwi_tensor){KW_F64, 3, {NZ, NY, NX}},
                                  &rock->permeabilities[i]));
    }
    const size_t rows = (size_t)rock->size[2] * NY * NX;
    rock->a =
        (kwi_block_matrix){(int64_t)rows, 1, calloc(rows + 1, sizeof(int32_t)),
                           calloc(7 * rows, sizeof(int32_t)), calloc(7 * rows, sizeof(double))};
    rock->b = calloc(rows, sizeof *rock->b);
    if (!rock->a.row_starts || !rock->a.columns || !rock->a.values || !rock->b)
        return kwi_out_of_memory();
    for (int32_t row = 0; row < rock->a.rows; row++)
        assemble_row(rock, row);
    return KW_OK;
}

void spe10_free(spe10_rock *rock)
{
    kwi_tensor_free(&rock->permeabilities[0]);
    kwi_tensor_free(&rock->permeabilities[1]);
    kwi_block_matrix_free(&rock->a);
    free(rock->b);
}
