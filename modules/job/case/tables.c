/* A case's CSV files: their heads and their rows. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "job/case/case.h"

/* Each head follows the step, and in SI units the time. */
static const struct {
    const char *file, *heads[2]; /* in two and in three dimensions */
} tables[KWJ_TABLE_COUNT] = {
    {"totals.csv",
     {"mass,energy,greatest_speed,mean_u_x,mean_u_y",
      "mass,energy,greatest_speed,mean_u_x,mean_u_y,mean_u_z"}},
    {"forces.csv", {"obstacle,f_x,f_y,c_x,c_y", "obstacle,f_x,f_y,f_z,c_x,c_y,c_z"}},
    {"torques.csv", {"obstacle,t_z", "obstacle,t_x,t_y,t_z"}},
    {"probes.csv", {"u_x,u_y", "u_x,u_y,u_z"}},
    {"heat.csv", {"surface,heat_flow,nusselt", "surface,heat_flow,nusselt"}},
};

static bool is_kept(const kwj_case *flow, int table)
{
    if (table == KWJ_FORCES || table == KWJ_TORQUES)
        return kwj_has_forces(flow);
    return table == KWJ_TOTALS ||
           (table == KWJ_HEAT ? flow->params.heat != NULL : flow->probe_count > 0);
}

kw_status kwj_expect_tables(const kwj_case *flow)
{
    for (int table = 0; table < KWJ_TABLE_COUNT; table++)
        if (is_kept(flow, table))
            KWI_TRY(kwj_folder_expect(&flow->job->folder, tables[table].file, false));
    return KW_OK;
}

const char *kwj_table_name(int table)
{
    return tables[table].file;
}

double kwj_reference_force(const kwj_case *flow)
{
    return flow->speed * flow->speed * flow->area / 2 * kwj_unit(flow, 1, flow->axes - 2, -2);
}

/* What the rows depend on, of the things that may change between a run and its resumption. */
static void describe_meaning(const kwj_case *flow, int table, kwi_text *meaning)
{
    for (size_t i = 0; table == KWJ_PROBES && i < flow->probe_count; i++)
        for (int axis = 0; axis < flow->axes; axis++)
            kwi_text_printf(meaning, "%" PRId64 " ", flow->probes[i].first[axis]);
    for (size_t i = 0;
         (table == KWJ_FORCES || table == KWJ_TORQUES) && i < flow->params.obstacle_count; i++)
        kwi_text_printf(meaning, "%s %.17g\n", kwj_obstacle_name(flow, i, &(kwi_label){""}),
                        kwj_reference_force(flow));
}

kw_status kwj_open_tables(kwj_case *flow)
{
    for (int table = 0; table < KWJ_TABLE_COUNT; table++) {
        KWI_TEXT(meaning);
        describe_meaning(flow, table, &meaning);
        KWI_TRY(kwi_text_status(&meaning));
        char head[128];
        kwi_format(head, sizeof head, "step,%s%s%s", flow->is_si ? "time," : "",
                   table != KWJ_PROBES     ? ""
                   : kwj_has_pascals(flow) ? "probe,pressure,"
                                           : "probe,density,",
                   tables[table].heads[flow->axes - 2]);
        const kwj_table wanted = {tables[table].file, head, meaning.data};
        if (is_kept(flow, table))
            KWI_TRY(kwj_folder_open_table(&flow->job->folder, &wanted, flow->job->step,
                                          &flow->tables[table]));
    }
    return KW_OK;
}

/* What is not known is left empty. */
static void put_numbers(FILE *stream, const double *values, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(stream, ",%s", isnan(values[i]) ? "" : kwi_real_label(values[i]).text);
}

static void put_step(const kwj_case *flow, FILE *stream)
{
    fprintf(stream, "%" PRId64, flow->job->step);
    put_numbers(stream, &(double){(double)flow->job->step * flow->units.time}, flow->is_si);
}

static void put_velocity(const kwj_case *flow, FILE *stream, const double *velocity)
{
    for (int axis = 0; axis < flow->axes; axis++)
        put_numbers(stream, &(double){velocity[axis] * kwj_unit(flow, 0, 1, -1)}, 1);
    fputc('\n', stream);
}

/* A spreadsheet would take a name such as =A1 for a formula. A row stays on one line. */
static void put_name(FILE *stream, const char *name)
{
    const bool is_formula = *name && strchr("=+-@\t\r", *name);
    const char *quote = is_formula || strpbrk(name, ",\"") ? "\"" : "";
    fprintf(stream, ",%s%s", quote, is_formula ? "'" : "");
    for (; *name; name++)
        fprintf(stream, *name == '"' ? "\"%c" : "%c", strchr("\r\n", *name) ? ' ' : *name);
    fputs(quote, stream);
}

kw_status kwj_measure_load(const kwj_case *flow, size_t obstacle, kwj_load *load)
{
    const double unit = kwj_reference_force(flow);
    KWI_TRY(kw_lbm_force_and_torque(flow->solver, obstacle, load->force, load->torque));
    const bool is_paired =
        flow->paired_step && flow->paired_step == kw_lbm_describe(flow->solver)->step;
    for (int axis = 0; axis < 3; axis++) {
        if (is_paired) {
            load->force[axis] = (load->force[axis] + flow->loads_before[obstacle].force[axis]) / 2;
            load->torque[axis] =
                (load->torque[axis] + flow->loads_before[obstacle].torque[axis]) / 2;
        }
        load->force[axis] *= kwj_unit(flow, 1, flow->axes - 2, -2);
        load->torque[axis] *= kwj_unit(flow, 1, flow->axes - 1, -2);
        load->coefficients[axis] = unit > 0 ? load->force[axis] / unit : NAN;
    }
    load->torque[0] = load->torque[flow->axes == 2 ? 2 : 0];
    return KW_OK;
}

static kw_status append_force(kwj_case *flow, size_t obstacle)
{
    FILE *forces = flow->tables[KWJ_FORCES], *torques = flow->tables[KWJ_TORQUES];
    kwj_load load;
    KWI_TRY(kwj_measure_load(flow, obstacle, &load));
    for (int table = KWJ_FORCES; table <= KWJ_TORQUES; table++) {
        put_step(flow, flow->tables[table]);
        put_name(flow->tables[table], kwj_obstacle_name(flow, obstacle, &(kwi_label){""}));
    }
    put_numbers(forces, load.force, flow->axes);
    put_numbers(forces, load.coefficients, flow->axes);
    put_numbers(torques, load.torque, flow->axes == 2 ? 1 : 3);
    fputc('\n', forces);
    fputc('\n', torques);
    return KW_OK;
}

static kw_status append_probe(kwj_case *flow, size_t probe)
{
    FILE *stream = flow->tables[KWJ_PROBES];
    kw_lbm_totals cell;
    KWI_TRY(kw_lbm_measure(flow->solver, &flow->probes[probe], &cell));
    put_step(flow, stream);
    fprintf(stream, ",%zu", probe + 1);
    const double pascals = flow->units.pressure + (cell.mass - 1) / 3 * kwj_unit(flow, 1, -1, -2);
    put_numbers(stream,
                &(double){!cell.fluid_cells       ? NAN
                          : kwj_has_pascals(flow) ? pascals
                                                  : cell.mass},
                1);
    put_velocity(flow, stream, cell.velocity);
    return KW_OK;
}

static kw_status append_heat(kwj_case *flow, size_t surface)
{
    FILE *stream = flow->tables[KWJ_HEAT];
    kwi_label room;
    const char *name = kwj_heated_name(flow, surface, &room);
    double values[2];
    if (!name)
        return KW_OK;
    KWI_TRY(kwj_measure_heat(flow, surface, values));
    put_step(flow, stream);
    put_name(stream, name);
    put_numbers(stream, values, 2);
    fputc('\n', stream);
    return KW_OK;
}

kw_status kwj_append_rows(kwj_case *flow)
{
    const kw_lbm_totals *totals = &flow->totals;
    FILE *stream = flow->tables[KWJ_TOTALS];
    const double mass = kwj_unit(flow, 1, flow->axes - 3, 0), speed = kwj_unit(flow, 0, 1, -1);
    put_step(flow, stream);
    put_numbers(stream,
                (double[]){totals->mass * mass, totals->energy * mass * speed * speed,
                           totals->greatest_speed * speed},
                3);
    put_velocity(flow, stream, totals->velocity);
    for (size_t i = 0; i < KW_FACE_COUNT + flow->params.obstacle_count; i++)
        KWI_TRY(append_heat(flow, i));
    for (size_t i = 0; flow->tables[KWJ_FORCES] && i < flow->params.obstacle_count; i++)
        KWI_TRY(append_force(flow, i));
    for (size_t i = 0; i < flow->probe_count; i++)
        KWI_TRY(append_probe(flow, i));
    return KW_OK;
}
