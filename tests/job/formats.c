/* HDF5 files, lists of frames, and the page of a run. */
#include <string.h>

#include "io/hdf5.h"
#include "support/arrays.h"

static void write_job(const char *path, const char *text)
{
    write_file("k.kw", "KW_CELL void add(kw_cell c, KW_INOUT real *u, KW_SUM real *all)\n"
                       "{ u(0, 0, 0, 1) += c.i + 10 * c.j; *all += 1; }\n");
    write_file(
        path,
        text_of("source: k.kw\ngrid: {size: [5, 4], spacing: 2, origin: [7, 8]}\nstep: [add]\n%s",
                text));
}

TEST(ranks_write_hdf5_that_its_library_and_a_later_job_read)
{
    if (kwi_hdf5_load())
        skip();
    write_job("first.yaml", "fields: {u: {components: 2}, m: {type: i16, value: -3}}\narrays: {a: "
                            "[1, 2, 3]}\nsteps: 4\n"
                            "output: {formats: [h5, vti], arrays: [a], every: 2}\n");
    check_status(run_on_ranks(2, command_path(), "run", "first.yaml", "--out", "first"), 0);
    KWI_SCOPED(kwi_tensor_free) kwi_tensor u = {0};
    check_ok(kwi_hdf5_read("first/fields_000002.h5", "u", &u));
    check(u.type == KW_F32 && u.dimensions == 3 && u.shape[0] == 4 && u.shape[1] == 5,
          "the shape is wrong");
    for (int j = 0; j < 4; j++)
        for (int i = 0; i < 5; i++)
            check_near(((float *)u.values)[10 * j + 2 * i + 1], 2 * (i + 10 * j), 0);
    check_contains(read_file("first/fields.xdmf"), "fields_000002.h5:/u", "fields_000004.h5:/m",
                   ">0 8 7<");
    check_contains(read_file("first/u.pvd"), "u_000002.vti", "u_000004.vti");

    write_job(
        "job.yaml",
        "fields: {u: {components: 2, from: first/fields.h5}, v: {from: 'first/fields.h5:m'}}\n"
        "arrays: {a: first/fields.h5}\noutput: {arrays: [a]}\n");
    check_status(run_kernwise("run", "job.yaml"), 0);
    check_near(read_npy("out/u.npy", "(4, 5, 2)")[39], 5 * 34, 0);
    check_near(read_npy("out/v.npy", "(4, 5)")[19], -3, 0);
    check_near(read_npy("out/a.npy", "(3,)")[2], 3, 0);

    static const char *const cases[][2] = {
        {"first/fields.h5:m", "the dataset 'm' of first/fields.h5 has the shape (4, 5)"},
        {"first/fields.h5:w", "has no dataset 'w'"},
        {"text.h5", "text.h5 is no HDF5 file"}};
    write_file("text.h5", "text");
    for (size_t i = 0; i < KWI_COUNT(cases); i++) {
        write_job("job.yaml", text_of("fields: {u: {components: 2, from: '%s'}}\n", cases[i][0]));
        check_contains(check_status(run_kernwise("run", "job.yaml"), 2).errors, "job.yaml:4",
                       cases[i][1]);
    }
}

TEST(the_page_holds_the_frames_and_rows_and_keeps_the_users_text_as_text)
{
    write_job("<b>.yaml", "# </script><h1>\nfields: {u: {components: 2}}\nsteps: 4\noutput: "
                          "{formats: [png], every: 2}\n");
    check_status(run_kernwise("run", "<b>.yaml"), 0);
    const char *page = read_file("out/report.html"),
               *start = strstr(page, "application/json\">") + strlen("application/json\">");
    json_auto_t *data = json_loadb(start, strcspn(start, "<"), 0, NULL);
    check(data, "the data does not reach the end of its element");
    assert_string_equal(json_string_value(json_at(data, "title")), "<b>.yaml");
    assert_string_equal(json_string_value(json_at(data, "setup")), read_file("<b>.yaml"));
    assert_string_equal(json_string_value(json_object_get(json_at(data, "tables"), "results.csv")),
                        read_file("out/results.csv"));
    check_near(number_at(data, "pictures.0.most"), 2 * 34, 0);
    check_near(number_at(data, "pictures.0.up.2"), 8 + 3.5 * 2, 0);
    assert_string_equal(json_string_value(json_at(data, "pictures.1.png")),
                        run_program("base64", "-w0", "out/u_000004.png").output);
}
