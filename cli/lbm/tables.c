/* totals.csv, forces.csv and probes.csv. They grow as the run goes, so that it can be watched. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/list.h"
#include "lbm/case.h"

static const struct {
    const char *file, *heads[2]; /* in two and in three dimensions */
} tables[LBM_TABLE_COUNT] = {
    {"totals.csv",
     {"step,mass,energy,greatest_speed,mean_u_x,mean_u_y",
      "step,mass,energy,greatest_speed,mean_u_x,mean_u_y,mean_u_z"}},
    {"forces.csv", {"step,obstacle,f_x,f_y,c_x,c_y", "step,obstacle,f_x,f_y,f_z,c_x,c_y,c_z"}},
    {"probes.csv", {"step,probe,density,u_x,u_y", "step,probe,density,u_x,u_y,u_z"}},
};

static kw_status cannot_write(const lbm_run *run, int table)
{
    return kwi_fail(KW_ERROR_FILE, "cannot write %s/%s: %s", run->folder, tables[table].file,
                    strerror(errno));
}

/* The bytes of the head and of the whole rows up to that step. */
static off_t bytes_up_to(FILE *stream, int64_t step)
{
    KWI_FREED char *line = NULL;
    size_t room = 0;
    off_t kept = 0;
    rewind(stream);
    for (ssize_t length; (length = getline(&line, &room, stream)) > 0; kept += length)
        if (line[length - 1] != '\n' || strtoll(line, NULL, 10) > step)
            break;
    return kept;
}

static kw_status open_table(lbm_run *run, int table)
{
    KWI_TEXT(path);
    KWI_TRY(lbm_path(run, tables[table].file, &path));
    FILE *stream = run->tables[table] = fopen(lbm_is_first(run) ? path.data : "/dev/null", "a+e");
    if (!stream || !lbm_is_first(run))
        return stream ? KW_OK : cannot_write(run, table);
    if (flock(fileno(stream), LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return kwi_fail(KW_ERROR_INPUT, "another run is writing to %s: give each its own --out",
                        run->folder);
    const off_t kept = run->info->step ? bytes_up_to(stream, run->info->step) : 0;
    if (fseek(stream, 0, SEEK_END) || ftruncate(fileno(stream), kept))
        return cannot_write(run, table);
    if (!kept)
        fprintf(stream, "%s\n", tables[table].heads[run->info->axes - 2]);
    json_array_append_new(run->files, kwi_json_text(path.data));
    return KW_OK;
}

kw_status lbm_tables_open(lbm_run *run)
{
    const kw_lbm_params *params = &run->setup.params;
    const bool is_kept[LBM_TABLE_COUNT] = {true, params->obstacle_count && params->diffusivity == 0,
                                           run->setup.probe_count};
    for (int table = 0; table < LBM_TABLE_COUNT; table++)
        if (is_kept[table])
            KWI_TRY(kw_context_agree(run->context, open_table(run, table)));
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

kw_status lbm_measure_force(const lbm_run *run, size_t obstacle, double values[6])
{
    const double pressure = run->setup.speed * run->setup.speed * run->setup.area / 2;
    KWI_TRY(kw_lbm_force(run->solver, obstacle, values));
    for (int axis = 0; axis < 3; axis++)
        values[3 + axis] = pressure > 0 ? values[axis] / pressure : NAN;
    return KW_OK;
}

static kw_status append_force(lbm_run *run, size_t obstacle)
{
    FILE *stream = run->tables[LBM_FORCES];
    double values[6];
    kwi_label room;
    KWI_TRY(lbm_measure_force(run, obstacle, values));
    fprintf(stream, "%" PRId64, run->info->step);
    put_name(stream, lbm_obstacle_name(&run->setup, obstacle, &room));
    put_numbers(stream, values, run->info->axes);
    put_numbers(stream, values + 3, run->info->axes);
    fputc('\n', stream);
    return KW_OK;
}

static kw_status append_probe(lbm_run *run, size_t probe)
{
    FILE *stream = run->tables[LBM_PROBES];
    kw_lbm_totals cell;
    KWI_TRY(kw_lbm_measure(run->solver, &run->setup.probes[probe], &cell));
    fprintf(stream, "%" PRId64 ",%zu", run->info->step, probe + 1);
    put_numbers(stream, &(double){cell.fluid_cells ? cell.mass : NAN}, 1);
    put_numbers(stream, cell.velocity, run->info->axes);
    fputc('\n', stream);
    return KW_OK;
}

kw_status lbm_tables_append(lbm_run *run, const kw_lbm_totals *totals)
{
    FILE *stream = run->tables[LBM_TOTALS];
    fprintf(stream, "%" PRId64, run->info->step);
    put_numbers(stream, (double[]){totals->mass, totals->energy, totals->greatest_speed}, 3);
    put_numbers(stream, totals->velocity, run->info->axes);
    fputc('\n', stream);
    for (size_t i = 0; run->tables[LBM_FORCES] && i < run->setup.params.obstacle_count; i++)
        KWI_TRY(append_force(run, i));
    for (size_t i = 0; i < run->setup.probe_count; i++)
        KWI_TRY(append_probe(run, i));
    return KW_OK;
}

kw_status lbm_tables_flush(lbm_run *run, bool to_disk)
{
    kw_status status = KW_OK;
    for (int table = 0; table < LBM_TABLE_COUNT && lbm_is_first(run) && !status; table++) {
        FILE *stream = run->tables[table];
        if (stream && (fflush(stream) || ferror(stream) || (to_disk && fsync(fileno(stream)))))
            status = cannot_write(run, table);
    }
    return kw_context_agree(run->context, status);
}
