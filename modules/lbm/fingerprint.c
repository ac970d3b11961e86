/* Checkpoints hold the fingerprint, so it must never change. It is made of what the caller gave,
 * not of the rates derived from that. A new parameter may enter it only where it is set. */
#include "lbm/fingerprint.h"

#include <xxhash.h>

#include "lbm/solver.h"

/* Adding zero takes the sign off a zero. */
static uint64_t fold(uint64_t hash, const double *numbers, size_t count)
{
    double block[512];
    for (size_t first = 0, used = 0; numbers && first < count; first += used) {
        for (used = 0; used < KWI_COUNT(block) && first + used < count; used++)
            block[used] = numbers[first + used] + 0.0;
        hash = XXH3_64bits_withSeed(block, used * sizeof *block, hash);
    }
    return hash;
}

static uint64_t fold_heat(uint64_t hash, const kw_lbm_params *params, size_t cells)
{
    const kw_lbm_heat *heat = params->heat;
    hash = fold(hash, (double[]){heat->diffusivity, heat->neutral, heat->initial}, 3);
    for (const kw_lbm_face *face = params->faces; face < params->faces + KW_FACE_COUNT; face++)
        hash = fold(hash, (double[]){face->has_temperature != 0, face->temperature}, 2);
    for (size_t i = 0; i < params->obstacle_count; i++)
        hash = fold(
            hash,
            (double[]){params->obstacles[i].has_temperature, params->obstacles[i].temperature}, 2);
    return fold(fold(hash, heat->buoyancy, 3), heat->temperatures, cells);
}

uint64_t kwm_lbm_fingerprint(const kw_lbm_params *params, const kw_lbm_info *info,
                             const uint16_t *solids)
{
    const double magic = params->magic > 0 ? params->magic : 3.0 / 16;
    const double numbers[] = {params->viscosity,
                              params->diffusivity,
                              params->collision == KW_LBM_TRT ? magic : 0,
                              params->smagorinsky,
                              (double)KWI_MAX(params->ramp, 0),
                              kwm_lbm_excess(params, params->density)};
    const size_t cells = (size_t)info->cells;
    uint64_t hash = fold(0, numbers, KWI_COUNT(numbers));
    hash = fold(fold(hash, params->force, 3), params->velocity, 3);
    for (const kw_lbm_face *face = params->faces; face < params->faces + KW_FACE_COUNT; face++) {
        const double row[] = {face->kind, face->is_parabolic,
                              kwm_lbm_excess(params, face->density)};
        hash = fold(fold(hash, row, KWI_COUNT(row)), face->velocity, 3);
    }
    hash = solids ? XXH3_64bits_withSeed(solids, cells * sizeof *solids, hash) : hash;
    hash = params->heat ? fold_heat(hash, params, cells) : hash;
    hash = fold(hash, params->densities, cells);
    return fold(hash, params->velocities, cells * (size_t)info->axes);
}

uint64_t kwm_lbm_method_print(const kw_lbm *lbm)
{
    double numbers[2 + KW_FACE_COUNT] = {lbm->info.collision,
                                         lbm->params.ramp == KW_LBM_SMOOTH_START};
    for (int face = 0; face < KW_FACE_COUNT; face++)
        numbers[2 + face] = lbm->params.faces[face].is_rigid != 0;
    return fold(lbm->rows ? lbm->cuts_hash : 0, numbers, KWI_COUNT(numbers));
}
