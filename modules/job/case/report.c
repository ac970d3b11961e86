/* What a case adds to the report: its numbers, its rate, and the forces on its obstacles. */
#include <math.h>

#include "base/json.h"
#include "job/case/case.h"

static json_t *json_vector(const double *values, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, kwi_json_number(values[i]));
    return list;
}

static kw_status add_forces(const kwj_case *flow, json_t *forces)
{
    for (size_t i = 0; i < flow->params.obstacle_count; i++) {
        double values[6];
        kwi_label room;
        KWI_TRY(kwj_measure_force(flow, i, values));
        json_array_append_new(forces,
                              json_pack("{s:o, s:o, s:o}", "name",
                                        kwi_json_text(kwj_obstacle_name(flow, i, &room)), "force",
                                        json_vector(values, flow->axes), "coefficients",
                                        json_vector(values + 3, flow->axes)));
    }
    return KW_OK;
}

kw_status kwj_report_case(kw_job *job, json_t *report)
{
    const kwj_case *flow = job->state;
    const kw_lbm_info *info = kw_lbm_describe(flow->solver);
    const double reynolds = flow->speed * flow->length / flow->params.viscosity;
    json_auto_t *forces = json_array();
    if (job->stage >= KWJ_PREPARED && kwj_has_forces(flow))
        KWI_TRY(add_forces(flow, forces));
    json_t *keys =
        json_pack("{s:s, s:f, s:I, s:I, s:f, s:f, s:f, s:o, s:{s:f, s:f, s:f}, s:b, s:O}",
                  "lattice", flow->params.lattice, "mlups", 1e-6 * kwj_cells_per_second(job),
                  "cells", (json_int_t)info->cells, "fluid_cells", (json_int_t)info->fluid_cells,
                  "bytes_per_cell", info->bytes_per_cell, "tau", info->tau, "mach", info->mach,
                  "reynolds", kwi_json_number(reynolds > 0 ? reynolds : NAN), "reference", "length",
                  flow->length, "velocity", flow->speed, "area", flow->area, "steady",
                  flow->watch.is_steady, "forces", forces);
    return json_object_update_new(report, keys) ? kwi_out_of_memory() : KW_OK;
}
