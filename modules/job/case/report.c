/* What a case adds to the report: its numbers, its rate, and the forces on its obstacles. */
#include <math.h>

#include "base/json.h"
#include "job/case/case.h"

static kw_status add_forces(const kwj_case *flow, json_t *forces)
{
    for (size_t i = 0; i < flow->params.obstacle_count; i++) {
        kwj_load load;
        kwi_label room;
        KWI_TRY(kwj_measure_load(flow, i, &load));
        json_array_append_new(forces,
                              json_pack("{s:o, s:o, s:o}", "name",
                                        kwi_json_text(kwj_obstacle_name(flow, i, &room)), "force",
                                        kwj_json_vector(load.force, flow->axes, 1), "coefficients",
                                        kwj_json_vector(load.coefficients, flow->axes, 1)));
    }
    return KW_OK;
}

/* By Darcy's law, from the flow along the force, as a mean over all cells. That needs a domain
 * which is periodic along the force, and which nothing else drives. */
static double permeability_of(const kwj_case *flow)
{
    const kw_lbm_params *params = &flow->params;
    const kw_lbm_totals *totals = &flow->totals;
    double power = 0, square = 0;
    for (int face = 0; face < 2 * flow->axes; face++) {
        const kw_lbm_face *side = &params->faces[face];
        const double force = params->force[face / 2];
        const bool is_still = (side->kind == KW_LBM_WALL || side->kind == KW_LBM_SLIP) &&
                              force == 0 && side->velocity[0] == 0 && side->velocity[1] == 0 &&
                              side->velocity[2] == 0;
        if (side->kind != KW_LBM_PERIODIC && !is_still)
            return NAN;
        power += force * totals->velocity[face / 2];
        square += force * force;
    }
    return params->viscosity * totals->mass / (double)flow->job->cells * power / square *
           kwj_unit(flow, 0, 2, 0);
}

kw_status kwj_report_case(kw_job *job, json_t *report)
{
    const kwj_case *flow = job->state;
    const kw_lbm_info *info = kw_lbm_describe(flow->solver);
    const double reynolds = flow->speed * flow->length / flow->params.viscosity;
    json_auto_t *forces = json_array();
    if (job->stage >= KWJ_PREPARED && kwj_has_forces(flow))
        KWI_TRY(add_forces(flow, forces));
    json_t *keys = json_pack(
        "{s:s, s:f, s:I, s:I, s:f, s:f, s:f, s:o, s:{s:f, s:f, s:f}, s:b, s:O}", "lattice",
        flow->params.lattice, "mlups", 1e-6 * kwj_cells_per_second(job), "cells",
        (json_int_t)info->cells, "fluid_cells", (json_int_t)info->fluid_cells, "bytes_per_cell",
        info->bytes_per_cell, "tau", info->tau, "mach", info->mach, "reynolds",
        kwi_json_number(reynolds > 0 ? reynolds : NAN), "reference", "length",
        flow->length * flow->units.length, "velocity", flow->speed * kwj_unit(flow, 0, 1, -1),
        "area", flow->area * kwj_unit(flow, 0, flow->axes - 1, 0), "steady", flow->watch.is_steady,
        "forces", forces);
    if (json_object_update_new(report, keys))
        return kwi_out_of_memory();
    keys = json_pack("{s:s, s:I, s:f, s:o, s:[], s:[], s:f, s:f, s:s, s:i}", "collision",
                     kwj_collision_names[info->collision], "ramp", (json_int_t)info->ramp,
                     "porosity", (double)info->fluid_cells / (double)info->cells, "permeability",
                     kwi_json_number(permeability_of(flow)), "obstacles", "heat", "time_step",
                     flow->units.time, "time", (double)job->step * flow->units.time, "streaming",
                     info->streaming == KW_LBM_AB ? "AB" : "AA", "steps_per_pass",
                     info->steps_per_pass);
    if (json_object_update_new(report, keys))
        return kwi_out_of_memory();
    KWI_TRY(kwj_report_heat(flow, json_object_get(report, "heat")));
    return kwj_report_obstacles(flow, json_object_get(report, "obstacles"));
}
