/* totals.csv, forces.csv, torques.csv and probes.csv: their heads and their rows. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "job/case/case.h"

static const struct {
    const char *file, *heads[2]; /* in two and in three dimensions */
} tables[KWJ_TABLE_COUNT] = {
    {"totals.csv",
     {"step,mass,energy,greatest_speed,mean_u_x,mean_u_y",
      "step,mass,energy,greatest_speed,mean_u_x,mean_u_y,mean_u_z"}},
    {"forces.csv", {"step,obstacle,f_x,f_y,c_x,c_y", "step,obstacle,f_x,f_y,f_z,c_x,c_y,c_z"}},
    {"torques.csv", {"step,obstacle,t_z", "step,obstacle,t_x,t_y,t_z"}},
    {"probes.csv", {"step,probe,density,u_x,u_y", "step,probe,density,u_x,u_y,u_z"}},
};

static bool is_kept(const kwj_case *flow, int table)
{
    return table == KWJ_TOTALS ||
           (table == KWJ_PROBES ? flow->probe_count > 0 : kwj_has_forces(flow));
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
    return flow->speed * flow->speed * flow->area / 2;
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
        const kwj_table wanted = {tables[table].file, tables[table].heads[flow->axes - 2],
                                  meaning.data};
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
    for (int axis = 0; axis < 3; axis++)
        load->coefficients[axis] = unit > 0 ? load->force[axis] / unit : NAN;
    load->torque[0] = load->torque[flow->axes == 2 ? 2 : 0];
    return KW_OK;
}

static kw_status append_force(kwj_case *flow, size_t obstacle)
{
    FILE *forces = flow->tables[KWJ_FORCES], *torques = flow->tables[KWJ_TORQUES];
    kwj_load load;
    KWI_TRY(kwj_measure_load(flow, obstacle, &load));
    for (int table = KWJ_FORCES; table <= KWJ_TORQUES; table++) {
        fprintf(flow->tables[table], "%" PRId64, flow->job->step);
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
    fprintf(stream, "%" PRId64 ",%zu", flow->job->step, probe + 1);
    put_numbers(stream, &(double){cell.fluid_cells ? cell.mass : NAN}, 1);
    put_numbers(stream, cell.velocity, flow->axes);
    fputc('\n', stream);
    return KW_OK;
}

kw_status kwj_append_rows(kwj_case *flow)
{
    const kw_lbm_totals *totals = &flow->totals;
    FILE *stream = flow->tables[KWJ_TOTALS];
    fprintf(stream, "%" PRId64, flow->job->step);
    put_numbers(stream, (double[]){totals->mass, totals->energy, totals->greatest_speed}, 3);
    put_numbers(stream, totals->velocity, flow->axes);
    fputc('\n', stream);
    for (size_t i = 0; flow->tables[KWJ_FORCES] && i < flow->params.obstacle_count; i++)
        KWI_TRY(append_force(flow, i));
    for (size_t i = 0; i < flow->probe_count; i++)
        KWI_TRY(append_probe(flow, i));
    return KW_OK;
}
