#include "input/samples.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "io/market.h"
#include "job/case/case.h"
#include "job/kernels/kernel_job.h"
#include "jobs.h"
#include "settings/settings.h"
#include "source/cell_source.h"
#include "source/translate.h"
#include "store/wisdom_entries.h"
#include "tune/formats/recording.h"
#include "tune/formats/t1.h"
#include "tune/tables/table.h"

static void add_numbers(kwi_text *result, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        kwi_text_printf(result, "%s ", kwi_real_label(values[i]).text);
}

static void add_json(kwi_text *result, const json_t *json)
{
    KWI_FREED char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(6));
    kwi_text_printf(result, "%s ", text);
}

static void add_pragmas(kwi_text *result, const kwi_pragmas *pragmas)
{
    for (size_t i = 0; i < pragmas->tunable_count; i++)
        for (size_t at = 0; at < pragmas->tunables[i].count; at++)
            kwi_text_printf(result, "%s=%s ", pragmas->tunables[i].name,
                            pragmas->tunables[i].values[at]);
    kwi_text_printf(result, "under %zu ", pragmas->requirement_count);
}

static kw_status read_job(const char *path, kwi_text *result)
{
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    KWI_TRY(kw_job_create(&job, &(kw_job_params){path, .kind = KW_JOB_KERNELS}));
    KWI_TRY(kw_settings_set(kw_job_settings(job), "device", "host"));
    KWI_TRY(kw_job_open(job));
    const kernel_job *work = job->state;
    const kwj_variable *u = work->variables;
    kwi_text_printf(result, "%s %s x%d on line %d; %s %d times; formats %u; tolerance %g; ",
                    kw_type_name(u->shape.type), u->name, kw_field_describe(u->field)->levels,
                    kwj_get(job->root, "fields").line, work->entries->name, (int)job->steps,
                    job->formats, kw_context_settings(job->context)->tune_tolerance);
    add_numbers(result, read_values(u->field), kwi_tensor_count(&u->shape));
    return KW_OK;
}

static kw_status read_case(const char *path, kwi_text *result)
{
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    KWI_TRY(kw_job_create(&job, &(kw_job_params){path, .kind = KW_JOB_CASE}));
    const kw_lbm_params *params = &((kwj_case *)job->state)->params;
    const kw_lbm_face *lid = &params->faces[3];
    kwi_text_printf(result, "%s %s %s %s ", params->lattice,
                    params->collision == KW_LBM_TRT ? "trt" : "bgk",
                    kw_type_name(params->precision), lid->kind == KW_LBM_WALL ? "wall" : "open");
    add_numbers(result, (double[]){(double)params->size[1], params->viscosity, lid->velocity[0]},
                3);
    add_numbers(result, params->obstacles->triangles, 9 * params->obstacles->triangle_count);
    return KW_OK;
}

/* The code as the compiler gets it, with each word's line. */
static kw_status read_kernel(const char *path, kwi_text *result)
{
    KWI_SCOPED(kwi_cell_source_free) kwi_cell_source cell = {0};
    KWI_FREED kwi_token *tokens = NULL;
    size_t count = 0;
    KWI_TEXT(text);
    KWI_TRY(kwi_cell_source_read(&cell, &(kw_source){path}, "k"));
    KWI_TRY(kwi_translate(&cell.unit, &cell.outline, true, &text));
    KWI_TRY(kwi_tokenize(text.data, path, &tokens, &count));
    add_pragmas(result, &cell.pragmas);
    kwi_text_printf(result, "line %d: ", cell.signature.function->name->line);
    for (const kwi_token *token = kwi_token_next(tokens); token->kind != KWI_TOKEN_END;
         token = kwi_token_next(token))
        if (token->kind == KWI_TOKEN_NUMBER)
            kwi_text_printf(result, "%g%c", strtod_l(token->text, NULL, kwi_c_locale()),
                            token->text[token->length - 1]);
        else
            kwi_text_printf(result, "%.*s", KWI_TOKEN_TEXT(token));
    return KW_OK;
}

static kw_status read_par(const char *path, kwi_text *result)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_TRY(kw_settings_create(&settings));
    KWI_TRY(kw_settings_load(settings, path));
    kwi_text_printf(result, "%g %s %d %s", settings->tune_tolerance,
                    settings->memory_model == KWI_MEMORY_MAP ? "map" : "copy", settings->debug,
                    settings->out_dir);
    return KW_OK;
}

static kw_status read_problem(const char *path, kwi_text *result)
{
    KWI_SCOPED(kwi_t1_free) kwi_t1 problem = {0};
    KWI_TRY(kwi_t1_read(&problem, path));
    add_pragmas(result, &problem.pragmas);
    const kwi_t1_argument *argument = problem.arguments;
    double *values = temporary((size_t)argument->count, sizeof *values);
    kwi_text_printf(result, "%s %s %s ", problem.backend, argument->mark,
                    kw_type_name(argument->type));
    KWI_TRY(kwi_t1_fill(argument, &argument->part, values));
    add_numbers(result, values, (size_t)argument->count);
    return KW_OK;
}

static kw_status read_recording(const char *path, kwi_text *result)
{
    KWI_SCOPED(kwi_recording_free) kwi_recording recording = {0};
    KWI_TRY(kwi_recording_read(&recording, path));
    add_json(result, recording.names);
    add_json(result, recording.rows);
    add_numbers(result, recording.seconds, recording.count);
    return KW_OK;
}

static kw_status read_table(const char *path, kwi_text *result)
{
    KWI_TABLE(table);
    KWI_TABLE(column);
    KWI_TRY(kwi_table_read(&table, &(kw_source){path}, NULL, NULL));
    KWI_TRY(kwi_table_select(&table, kwi_table_find_column(&table, "ada"), &column));
    return kwi_table_write_header(&column, result);
}

static kw_status read_matrix(const char *path, kwi_text *result)
{
    KWI_SCOPED(kwi_block_matrix_free) kwi_block_matrix matrix = {0};
    KWI_TRY(kwi_market_read_matrix(path, 0, 8, &matrix));
    add_numbers(result, matrix.values,
                (size_t)matrix.row_starts[matrix.rows] * (size_t)(matrix.block * matrix.block));
    return KW_OK;
}

static kw_status read_mesh(const char *path, kwi_text *result)
{
    KWI_FREED double *corners = NULL;
    size_t count = 0;
    KWI_TRY(kw_lbm_read_stl(path, &corners, &count));
    add_numbers(result, corners, 9 * count);
    return KW_OK;
}

static kw_status read_wisdom(const char *path, kwi_text *result)
{
    json_auto_t *entries = json_array();
    kwi_wisdom_entry entry;
    KWI_TRY(kwi_wisdom_read(path, entries));
    KWI_TRY(kwi_wisdom_unpack(json_array_get(entries, 0), &entry));
    kwi_text_printf(result, "%s %s %g ", entry.kernel, kwi_effort_names[entry.effort],
                    entry.seconds);
    add_json(result, entry.config);
    return KW_OK;
}

#define MESH                                                                                       \
    "`solid`^~\n`facet`^`normal` 0 0 1\n^`outer`^`loop`\n^`vertex` 0^0^@\n^`vertex` 4 0 "          \
    "0\n^`vertex` 0 4 0\n^`endloop`\n`endfacet`\n`endsolid`^~\n"
#define CORNERS "0 0 0.001 4 0 0 0 4 0 "
#define ROWS "[\"n\",\"x\"] [[\"8\",\"0.001\"],[\"16\",\"a\"]] 1e-06 inf "
#define MACROS "#define GPUCA_WARP 32\n#define GPUCA_LB_k 32, 4\n#define GPUCA_PAR_T half\n"

const sample samples[] = {
    {"job.yaml",
     "#^~\n`source`:^my k.kw\n`precision`:^`f64`\n`grid`:^{`size`:^[2,^1],^`edge`: `periodic`}\n"
     "`fields`:\n  u:^{`levels`: 2,^`type`: `real`, `value`:^@}^# ~\n`step`:\n  - "
     "`kernel`:^k\n`steps`:^1e2\n"
     "`settings`:^{`tune_tolerance`:^@,^`debug`: `no`}\n`output`:^{`formats`: [`npy`,^`vti`]}\n",
     read_job, "f64 u x2 on line 5; k 100 times; formats 5; tolerance 0.001; 0.001 0.001 ", true,
     "my k.kw", "//^~\nKW_CELL^void k(kw_cell c, KW_OUT real *u) {}\n"},
    {"case.yaml",
     "`lattice`:^`d2q9`^# ~\n`collision`:^`trt`\n`precision`: "
     "`f16`\n`size`:^[8,^6]\n`viscosity`:^@\n"
     "`faces`:\n  `y-`:^`wall`\n  `y+`:^{`wall`:^[@,^0]}\n`obstacles`:\n  - {`stl`:^my "
     "body.stl,^`name`: ~}\n",
     read_case, "D2Q9 trt f16 wall 6 0.001 0.001 " CORNERS, true, "my body.stl", MESH},
    {"k.kw",
     "//^~\n#include^\"my part.h\"\n#pragma^`kernwise`^`tune`^N^1^2\n#^pragma `kernwise` "
     "`require`^N > @\n"
     "KW_CELL^void^k(kw_cell^c,\n^KW_OUT real *u)^{ *u = f() * @; }^/* ~ */\n",
     read_kernel,
     "N=1 N=2 under 1 line 5: "
     "KW_FUNCrealf(void){return0.001f;}KW_CELLvoidk(kw_cellc,KW_OUTreal*u){*u=f()*0.001f;}",
     false, "my part.h",
     "#ifndef PART\n#define PART^\\\n^continued\nKW_FUNC real f(void)^{ return^@; }^// "
     "~\n#endif\n"},
    {"run.par",
     "`ActiveThorns`^=^\"A\n^B\"^#^~\n$small^=^2^*^@\n`Kernwise::tune_tolerance`^=^$small^/^2\n"
     "`OpenCLRunTime::memory_model`^=^\"`map`\"\n`Kernwise::debug` = `yes`\nA::title = "
     "\"~\"\n`IO::out_dir`^=^\"my out\"\n",
     read_par, "0.001 map 1 my out"},
    {"problem.json",
     "{\"`ConfigurationSpace`\":^{\"`TuningParameters`\":^[\n^{\"`Name`\": \"A\", \"`Values`\": "
     "\"[@, 2]\"},\n"
     "^{\"`Name`\": \"B\", \"`Values`\":^[@,^true]}],\n\"`Conditions`\": [{\"`Expression`\": \"A > "
     "@\"}]},\n"
     "\"`General`\": {\"Note\": \"~\"},\n\"`KernelSpecification`\": {\"`Language`\": \"`OpenCL`\", "
     "\"`KernelName`\": \"k\",\n"
     "^\"`KernelFile`\": \"my k.cl\", \"`ProblemSize`\": 2, \"`Arguments`\": [{\"`Type`\": "
     "\"`double`\",\n"
     "^\"`MemoryType`\": \"`Vector`\", \"`AccessType`\": \"`ReadOnly`\", \"`Size`\": 2, "
     "\"`FillType`\": \"`Constant`\", \"`FillValue`\": @}]}}\n",
     read_problem, "A=0.001 A=2 B=0.001 B=1 under 1 opencl KW_IN f64 0.001 0.001 ", true, "my k.cl",
     ""},
    {"recording.csv", "n,^x,^`time_ms`,`status`\n8,^@,^@,`ok`\n16.0,a,1,~\n", read_recording, ROWS},
    {"tabs.csv", "n\tx\t`time_ms`\t\n8\t@\t@\t~\n16\t\"a\"\t\t\n", read_recording, ROWS},
    {"german.csv", "sep=;\nn;x;`time_ms`\n8;0,001;1,0E-3\n;;\n16,0;a;\n", read_recording, ROWS},
    {"t4.json",
     "{\"`metadata`\":^{\"`timeunit`\": \"`milliseconds`\", \"device\": \"~\"},\n\"`results`\": [\n"
     "^{\"`configuration`\": {\"n\": 8, \"x\": @}, \"`invalidity`\": \"`correct`\", "
     "\"`measurements`\": [{\"`name`\": \"`time`\", \"`value`\": \"@\"}]},\n"
     "^{\"`configuration`\": {\"n\": 16, \"x\": \"a\"}, \"`invalidity`\": \"`timeout`\", "
     "\"`times`\": {\"`runtimes`\": [1]}}]}\n",
     read_recording, ROWS, true},
    {"cache.json",
     "{\"device_name\": \"~\",^\"`tune_params_keys`\": [\"n\", \"x\"],\n\"`cache`\": {\n"
     "^\"8\": {\"n\": 8, \"x\": @, \"`time`\":^@},\n^\"16\": {\"n\": 16, \"x\": \"a\", \"`time`\": "
     "\"InvalidConfig\"}}}\n",
     read_recording, ROWS, true},
    {"table.csv",
     "`Architecture`,^`default`,^`Ada`\n`CORE`:,,\nWARP,^3.2E1,\n`LB`:,,\nk,64,^\"[\"\"WARP\"\",^4]"
     "\"\n`PAR`:,,\nT,half,\n",
     read_table, MACROS},
    {"german table.csv",
     "sep=;\n`Architecture`;`default`;`Ada`\n`version`;1\n`CORE`:;;\nWARP;32;\n`LB`:;;\nk;64;[32, "
     "4]\n`PAR`:;;\nT;half;\n",
     read_table, MACROS},
    {"table.json",
     "{\"`version`\": 1,^\"`CORE`\":^{\"WARP\": {\"`default`\":^3.2e1}},\n^\"`LB`\": {\"k\": "
     "{\"`Ada`\": [\"WARP\",^4]}},\n^\"`PAR`\": {\"T\": {\"`default`\": \"half\"}}}\n",
     read_table, MACROS},
    {"table.h",
     "/*^~ */\n#define^GPUCA_WARP^0X20\n#define GPUCA_LB_k^GPUCA_WARP,^\\\n^4\n#^define "
     "GPUCA_PAR_T^half^// ~\n",
     read_table, MACROS},
    {"a.mtx",
     "%%`MatrixMarket`^`matrix`^`coordinate`^`real`^`symmetric`\n%^~\n%^`ISTL_STRUCT`^`blocked` 2 "
     "2\n2^2^2\n^1^1^4\n2^1^@\n",
     read_matrix, "4 0.001 0.001 0 "},
    {"body.stl", MESH, read_mesh, CORNERS},
    {"wisdom.json",
     "{\"version\": 1,^\"entries\": [\n^{\"version\": 1, \"kernel\": \"k\", \"build\": "
     "\"0123456789abcdef0123456789abcdef\",\n"
     "^\"device\": \"host ~\", \"size\": [8, 1, 1], \"detail\": \"\", \"effort\": "
     "\"`quick`\",\n^\"seconds\":^@, \"config\": {\"N\": \"2\"}}]}\n",
     read_wisdom, "k quick 0.001 {\"N\":\"2\"} ", true},
};
const size_t sample_count = KWI_COUNT(samples);

const sample *sample_named(const char *name)
{
    const sample *found = samples;
    while (strcmp(found->name, name) != 0)
        found++;
    return found;
}
