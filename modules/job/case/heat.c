/* A case's `heat`, and the heat that its walls and obstacles give. */
#include <math.h>

#include "base/json.h"
#include "job/case/case.h"

kw_status kwj_read_temperature(const kwj_case *flow, kwj_node map, bool *is_given,
                               double *temperature)
{
    const kwj_node node = kwj_get(map, "temperature");
    *is_given = node.yaml != NULL;
    if (*is_given && !kwj_get(flow->root, "heat").yaml)
        return kwj_fail(node, "a temperature needs heat: add 'heat: {diffusivity: 0.02}'");
    return kwj_read_real(node, temperature);
}

kw_status kwj_read_heat(kwj_case *flow)
{
    const kwj_node node = kwj_get(flow->root, "heat"), initial = kwj_get(node, "initial");
    kw_lbm_heat *heat = &flow->heat;
    if (!node.yaml)
        return KW_OK;
    flow->params.heat = heat;
    KWI_TRY(KWJ_CHECK_MAP(node, "diffusivity", "buoyancy", "initial", "neutral"));
    KWI_TRY(kwj_require(kwj_get(node, "diffusivity"), "0.02"));
    KWI_TRY(kwj_read_positive(kwj_get(node, "diffusivity"), &heat->diffusivity));
    KWI_TRY(kwj_read_vector(flow, kwj_get(node, "buoyancy"), heat->buoyancy));
    const char *text = "";
    KWI_TRY(kwj_text(initial, &text));
    if (kwi_contains_word(text, ".npy")) {
        KWI_TRY(kwj_read_cells(flow, initial, 1, &flow->temperatures));
        heat->temperatures = flow->temperatures.values;
        const size_t count = kwi_tensor_count(&flow->temperatures);
        for (size_t i = 0; i < count; i++)
            heat->initial += heat->temperatures[i] / (double)count;
    } else {
        KWI_TRY(flow->is_si ? kwj_require(initial, "293") : KW_OK);
        KWI_TRY(kwj_read_real(initial, &heat->initial));
    }
    heat->neutral = flow->is_si ? heat->initial : 0;
    return kwj_read_real(kwj_get(node, "neutral"), &heat->neutral);
}

const char *kwj_heated_name(const kwj_case *flow, size_t surface, kwi_label *room)
{
    if (surface < KW_FACE_COUNT)
        return flow->params.faces[surface].has_temperature ? kwj_face_names[surface] : NULL;
    const size_t index = surface - KW_FACE_COUNT;
    return flow->obstacles[index].has_temperature ? kwj_obstacle_name(flow, index, room) : NULL;
}

kw_status kwj_measure_heat(const kwj_case *flow, size_t surface, double values[2])
{
    KWI_TRY(kw_lbm_heat_flow(flow->solver, surface, values));
    const size_t axis = surface / 2;
    const double area =
        surface < KW_FACE_COUNT ? (double)flow->job->cells / (double)flow->params.size[axis] : NAN;
    const double conduction = flow->heat.diffusivity * flow->temperature_span * area / flow->length;
    values[1] = conduction > 0 && isfinite(conduction) ? fabs(values[0]) / conduction : NAN;
    values[0] *= kwj_unit(flow, 0, flow->axes, -1);
    return KW_OK;
}

kw_status kwj_report_heat(const kwj_case *flow, json_t *list)
{
    for (size_t surface = 0; surface < KW_FACE_COUNT + flow->params.obstacle_count; surface++) {
        kwi_label room;
        const char *name = kwj_heated_name(flow, surface, &room);
        double values[2];
        if (!name || flow->job->stage < KWJ_PREPARED)
            continue;
        KWI_TRY(kwj_measure_heat(flow, surface, values));
        if (json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "name", kwi_json_text(name),
                                                  "heat_flow", kwi_json_number(values[0]),
                                                  "nusselt", kwi_json_number(values[1]))))
            return kwi_out_of_memory();
    }
    return KW_OK;
}
