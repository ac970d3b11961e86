/* The report's `obstacles`: what was read of each, and the mean loads on it.
 *
 * The means are those of the rows in forces.csv and torques.csv, so a run that has resumed gives
 * the same as one that was never stopped. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/list.h"
#include "job/case/case.h"
#include "job/case/statistics.h"

/* A force that swings by less than this share of its mean has no frequency worth telling. */
static const double least_swing = 1e-3, highest_strouhal = 2;

/* The rows of a table from some step on, in order of step and obstacle. */
typedef struct rows {
    double (*values)[3];
    size_t count;
} rows;

static void free_rows(rows *table)
{
    free(table->values);
}

/* Names may hold commas, so columns are counted from the end. */
static void parse_row(char *line, int columns, int wanted, double *values)
{
    for (char *comma; columns-- && (comma = strrchr(line, ',')); *comma = '\0')
        if (columns < wanted && !kwi_parse_real(comma + 1, &values[columns]))
            values[columns] = NAN;
}

static kw_status read_rows(const kwj_case *flow, int which, int columns, int wanted, rows *table)
{
    const kw_job *job = flow->job;
    if (flow->watch.is_steady || kw_context_rank(job->context) || !flow->tables[which])
        return KW_OK;
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_path(&job->folder, kwj_table_name(which), &path));
    KWI_CLOSED FILE *stream = fopen(path.data, "re");
    KWI_FREED char *line = NULL;
    const int64_t first = kwj_first_averaged(flow);
    for (size_t room = 0; stream && getline(&line, &room, stream) > 0;) {
        if (*line == 's' || strtoll(line, NULL, 10) < first)
            continue;
        double *values = KWI_APPEND(table->values, table->count);
        if (!values)
            return kwi_out_of_memory();
        line[strcspn(line, "\n")] = '\0';
        parse_row(line, columns, wanted, values);
    }
    return KW_OK;
}

/* With no rows, as when the flow is steady, the present value stands for them. */
static kwj_series series_of(const kwj_case *flow, const rows *table, size_t obstacle, int axis,
                            const double *present)
{
    const size_t count = flow->params.obstacle_count;
    if (table->count < count)
        return (kwj_series){present + axis, 1, 1};
    return (kwj_series){table->values[obstacle] + axis, table->count / count, 3 * count};
}

static json_t *summary(const kwj_series *series, int count, double (*statistic)(kwj_series),
                       double unit)
{
    double values[3];
    for (int i = 0; i < count; i++)
        values[i] = unit > 0 ? statistic(series[i]) / unit : NAN;
    return kwj_json_vector(values, count, 1);
}

/* Of the force across the flow that swings most. Rows must come several times in a period. */
static double strouhal_of(const kwj_case *flow, const kwj_series *forces)
{
    const double crossing = flow->length / flow->speed / (double)flow->log_every;
    double size = 0, swing = 0;
    int most = 0;
    for (int axis = 0; axis < flow->axes; axis++) {
        size = hypot(size, kwj_mean(forces[axis]));
        if (axis != flow->main_axis && kwj_deviation(forces[axis]) > swing)
            swing = kwj_deviation(forces[most = axis]);
    }
    if (!(crossing >= 1 && isfinite(crossing) && swing > least_swing * size))
        return NAN;
    return crossing * kwj_frequency(forces[most], highest_strouhal / crossing);
}

static kw_status add_loads(const kwj_case *flow, size_t index, const rows tables[2], json_t *entry)
{
    kwj_load now;
    KWI_TRY(kwj_measure_load(flow, index, &now));
    kwj_series forces[3], torques[3];
    const int axes = flow->axes, turns = axes == 2 ? 1 : 3;
    for (int axis = 0; axis < 3; axis++) {
        forces[axis] = series_of(flow, &tables[0], index, axis, now.force);
        torques[axis] = series_of(flow, &tables[1], index, axis, now.torque);
    }
    const double unit = kwj_reference_force(flow);
    json_t *keys =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I}", "mean_force",
                  summary(forces, axes, kwj_mean, 1), "force_uncertainty",
                  summary(forces, axes, kwj_uncertainty, 1), "mean_coefficients",
                  summary(forces, axes, kwj_mean, unit), "coefficient_uncertainty",
                  summary(forces, axes, kwj_uncertainty, unit), "rms_coefficients",
                  summary(forces, axes, kwj_deviation, unit), "mean_torque",
                  summary(torques, turns, kwj_mean, 1), "torque_uncertainty",
                  summary(torques, turns, kwj_uncertainty, 1), "strouhal",
                  kwi_json_number(strouhal_of(flow, forces)), "samples", (json_int_t)forces->count);
    return json_object_update_new(entry, keys) ? kwi_out_of_memory() : KW_OK;
}

static json_t *describe(const kwj_case *flow, size_t index)
{
    const kw_lbm_obstacle_info *info = kw_lbm_describe_obstacle(flow->solver, index);
    return json_pack(
        "{s:o, s:I, s:o, s:o, s:o, s:f, s:I}", "name",
        kwi_json_text(kwj_obstacle_name(flow, index, &(kwi_label){""})), "cells",
        (json_int_t)info->cells, "from",
        kwj_json_vector(info->from, flow->axes, flow->units.length), "to",
        kwj_json_vector(info->to, flow->axes, flow->units.length), "frontal_area",
        kwi_json_number(info->frontal_area[flow->main_axis] * kwj_unit(flow, 0, flow->axes - 1, 0)),
        "share_outside", info->share_outside, "holes", (json_int_t)info->holes);
}

kw_status kwj_report_obstacles(const kwj_case *flow, json_t *list)
{
    const bool has_loads = flow->job->stage >= KWJ_PREPARED && kwj_has_forces(flow);
    KWI_SCOPED(free_rows) rows forces = {0};
    KWI_SCOPED(free_rows) rows torques = {0};
    const int turns = flow->axes == 2 ? 1 : 3;
    kw_status status =
        has_loads ? read_rows(flow, KWJ_FORCES, 2 * flow->axes, flow->axes, &forces) : KW_OK;
    if (has_loads && !status)
        status = read_rows(flow, KWJ_TORQUES, turns, turns, &torques);
    KWI_TRY(has_loads ? kw_context_agree(flow->job->context, status) : KW_OK);
    for (size_t i = 0; i < flow->params.obstacle_count; i++) {
        if (json_array_append_new(list, describe(flow, i)))
            return kwi_out_of_memory();
        if (has_loads)
            KWI_TRY(add_loads(flow, i, (rows[]){forces, torques}, json_array_get(list, i)));
    }
    return KW_OK;
}
