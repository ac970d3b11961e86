/* kernwise lbm run: from the case to a solver, and the report. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "console.h"
#include "lbm/case.h"

static void free_run(lbm_run *run)
{
    for (int table = 0; table < LBM_TABLE_COUNT; table++)
        if (run->tables[table])
            fclose(run->tables[table]);
    kw_lbm_destroy(run->solver);
    kw_context_destroy(run->context);
    json_decref(run->files);
    lbm_case_free(&run->setup);
}

static kw_status take_flags(lbm_run *run)
{
    lbm_case *setup = &run->setup;
    KWI_TRY(cli_flag_integer(run->call, "steps", 0, INT64_MAX / 2, &setup->steps));
    KWI_TRY(cli_flag_integer(run->call, "checkpoint", 1, INT64_MAX / 2, &setup->checkpoint_every));
    if (cli_flag_value(run->call, "fresh") && cli_flag_value(run->call, "resume"))
        return kwi_fail(KW_ERROR_INPUT, "--fresh and --resume contradict each other: give one");
    return setup->steps >= 0 ? KW_OK : cli_require(cli_get(setup->root, "steps"), "10000");
}

/* Quick tuning takes seconds, and so would not repay a run of about as long. */
static kw_status is_too_short_to_tune(const lbm_run *run, bool *is_short)
{
    const char *effort = "";
    KWI_TRY(kw_settings_get(kw_context_settings(run->context), "tune", &effort));
    const kw_device_info *device = kw_context_device(run->context);
    const int64_t *size = run->setup.params.size;
    const double cells = (double)size[0] * (double)size[1] * (double)KWI_MAX(size[2], 1);
    const double per_second = device->compute_units * (device->type == KW_DEVICE_CPU ? 5e7 : 1e8);
    *is_short =
        strcmp(effort, "quick") == 0 &&
        cells * (double)run->setup.steps < 60 * per_second * kw_context_rank_count(run->context);
    return kw_context_broadcast(run->context, is_short, sizeof *is_short);
}

static kw_status make_solver(lbm_run *run)
{
    KWI_TRY(cli_open_context(run->call, NULL, &run->context));
    bool is_short = false;
    KWI_TRY(is_too_short_to_tune(run, &is_short));
    const kw_status status = kw_lbm_create(run->context, &run->setup.params, &run->solver);
    if (status)
        return kwi_fail(status, "%s: %s", run->setup.document.path, kw_last_error());
    kw_lbm_set_tuning(run->solver, !is_short);
    run->info = kw_lbm_describe(run->solver);
    kwi_tensor_free(&run->setup.densities);
    kwi_tensor_free(&run->setup.velocities);
    if ((run->folder = cli_flag_value(run->call, "out")))
        return *run->folder ? KW_OK : kwi_fail(KW_ERROR_INPUT, "--out needs the name of a folder");
    KWI_TRY(kw_settings_get(kw_context_settings(run->context), "out_dir", &run->folder));
    run->folder = *run->folder ? run->folder : "out";
    return KW_OK;
}

static double reynolds_of(const lbm_case *setup)
{
    const double reynolds = setup->speed * setup->length / setup->params.viscosity;
    return reynolds > 0 ? reynolds : NAN;
}

static void announce(const lbm_run *run)
{
    const kw_lbm_info *info = run->info;
    const kw_lbm_params *params = &run->setup.params;
    fprintf(stderr, "%s, %" PRId64 " cells on %s: tau %.6g, Mach number %.3g", params->lattice,
            info->cells, kw_context_device(run->context)->id, info->tau, info->mach);
    if (isfinite(reynolds_of(&run->setup)))
        fprintf(stderr, ", Reynolds number %.6g by length %.6g and velocity %.6g",
                reynolds_of(&run->setup), run->setup.length, run->setup.speed);
    fputc('\n', stderr);
    if (info->mach > 0.3)
        cli_warn("the Mach number %.2g is above 0.3, where compressibility spoils the result and "
                 "the run may blow up: scale the velocities down, and the viscosity with them",
                 info->mach);
    if (params->smagorinsky == 0 && (info->tau < 0.505 || info->tau < 0.5 + info->speed / 8))
        cli_warn("tau %.6g is so near 0.5 that the run may blow up: use more cells, or for "
                 "turbulence 'smagorinsky: 0.17'",
                 info->tau);
    if (params->collision == KW_LBM_TRT && params->magic == 0 && info->tau < 0.5 + info->speed / 3)
        cli_warn("at tau %.6g TRT hardly damps its odd moments, and may blow up where BGK does "
                 "not: use 'collision: bgk', or more cells",
                 info->tau);
    if (info->tau > 2 && params->collision == KW_LBM_BGK)
        cli_warn("at tau %.3g BGK makes walls slip: use 'collision: trt', or a lower viscosity",
                 info->tau);
}

static kw_status resume(lbm_run *run, const char *path)
{
    const bool is_asked = cli_flag_value(run->call, "resume");
    bool is_there = access(path, F_OK) == 0;
    KWI_TRY(kw_context_broadcast(run->context, &is_there, sizeof is_there));
    if (cli_flag_value(run->call, "fresh") || !(is_asked || is_there))
        return KW_OK;
    const kw_status status = kw_lbm_load(run->solver, path, is_asked);
    if (status)
        return kwi_fail(status, "%s. Give --fresh to start over%s, or --out for another folder",
                        kw_last_error(),
                        strstr(kw_last_error(), "another fluid") ? ", --resume to go on from it"
                                                                 : "");
    if (run->info->step > run->setup.steps)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s is at step %" PRId64 ", past the %" PRId64
                        " steps to run: raise them, or give --fresh to start over",
                        path, run->info->step, run->setup.steps);
    fprintf(stderr, "resuming from %s at step %" PRId64 "\n", path, run->info->step);
    return KW_OK;
}

static json_t *json_vector(const double *values, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, cli_json_number(values[i]));
    return list;
}

static kw_status report_forces(const lbm_run *run, json_t *forces)
{
    const int axes = run->info->axes;
    for (size_t i = 0; run->tables[LBM_FORCES] && i < run->setup.params.obstacle_count; i++) {
        double values[6];
        kwi_label room;
        const char *name = lbm_obstacle_name(&run->setup, i, &room);
        KWI_TRY(lbm_measure_force(run, i, values));
        json_array_append_new(forces, json_pack("{s:o, s:o, s:o}", "name", kwi_json_text(name),
                                                "force", json_vector(values, axes), "coefficients",
                                                json_vector(values + 3, axes)));
        if (run->call->json)
            continue;
        printf("force on obstacle %s:", name);
        for (int k = 0; k < (isnan(values[3]) ? 3 : 6); k++)
            if (k % 3 < axes)
                printf("%s %.6g", k == 3 ? ", coefficients" : "", values[k]);
        putchar('\n');
    }
    return KW_OK;
}

static kw_status report(const lbm_run *run)
{
    const kw_lbm_info *info = run->info;
    const int64_t steps = info->step - run->first_step;
    const double mlups = steps ? 1e-6 * (double)steps * (double)info->cells / run->seconds : 0;
    json_auto_t *forces = json_array();
    if (!run->call->json)
        printf("%" PRId64 " steps in %.3g s: %.1f MLUPS%s\n", steps, run->seconds, mlups,
               run->is_steady ? ", and the flow is steady" : "");
    KWI_TRY(report_forces(run, forces));
    for (size_t i = 0; !run->call->json && i < json_array_size(run->files); i++)
        printf("wrote %s\n", json_string_value(json_array_get(run->files, i)));
    if (run->call->json)
        json_object_update_new(
            run->call->json,
            json_pack("{s:s, s:f, s:I, s:I, s:f, s:I, s:I, s:f, s:f, s:f, s:o, s:b, s:I, s:O, s:O}",
                      "device", kw_context_device(run->context)->id, "mlups", mlups, "steps",
                      (json_int_t)info->step, "first_step", (json_int_t)run->first_step, "seconds",
                      run->seconds, "cells", (json_int_t)info->cells, "fluid_cells",
                      (json_int_t)info->fluid_cells, "bytes_per_cell", info->bytes_per_cell, "tau",
                      info->tau, "mach", info->mach, "reynolds",
                      cli_json_number(reynolds_of(&run->setup)), "steady", run->is_steady, "builds",
                      (json_int_t)kw_context_counters(run->context)->builds, "forces", forces,
                      "files", run->files));
    return KW_OK;
}

kw_status lbm_run_case(const cli_call *call, const char *path)
{
    KWI_SCOPED(free_run) lbm_run run = {call, .files = json_array(), .change = NAN};
    KWI_TEXT(checkpoint);
    KWI_TRY(lbm_case_read(&run.setup, path));
    KWI_TRY(take_flags(&run));
    KWI_TRY(make_solver(&run));
    announce(&run);
    KWI_TRY(lbm_path(&run, "checkpoint", &checkpoint));
    KWI_TRY(resume(&run, checkpoint.data));
    KWI_TRY(kw_context_agree(run.context, kwi_folder_create(run.folder, false)));
    KWI_TRY(kw_lbm_prepare(run.solver));
    KWI_TRY(lbm_tables_open(&run));
    /* Left there, it would be resumed from if this run were killed before its first. */
    if (cli_flag_value(call, "fresh") && lbm_is_first(&run))
        remove(checkpoint.data);
    const kw_status status = lbm_run_steps(&run);
    if (status == KW_ERROR_CHECK && access(checkpoint.data, F_OK) == 0)
        return kwi_fail(status, "%s. %s holds the last good state: mend the case and give --resume",
                        kw_last_error(), checkpoint.data);
    KWI_TRY(status);
    if (run.setup.steady_every && !run.is_steady)
        cli_warn("the flow is not steady yet: it changes by %.2g in 1000 steps, and the tolerance "
                 "is %.2g",
                 run.change, run.setup.steady_tolerance);
    return report(&run);
}
