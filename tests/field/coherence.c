/* Fields over the caller's arrays, under each memory model. */
#include <stdlib.h>
#include <string.h>

#include "support/ghost_model.h"

enum { NX = 5, NY = 4, PITCH = 9, CELLS = PITCH * (NY + 2), LEVELS = 3 };
#define AT(i, j) ((i) + 1 + PITCH * ((j) + 1))

static const char kernels[] =
    "KW_CELL void advance(kw_cell c, KW_OUT int *u, KW_IN int *u_p, KW_IN int *u_p_p) {\n"
    "    u[c.id] = (u_p[kw_at(c, -1, 0, 0)] + 2 * u_p[kw_at(c, 1, 1, 0)] + 3 * u_p_p[kw_at(c, 0, "
    "-1, 0)]) % 1000;\n"
    "}\n";

/* The field, and beside it what its levels must hold, ghosts included. */
typedef struct twin {
    kw_context *context;
    kw_field *field;
    kw_kernel *kernel;
    int model[LEVELS][CELLS];
    bool is_unwritten; /* level 0, since the last cycle */
    kwi_random random;
} twin;

static int *page_of_ints(void)
{
    char *memory = temporary(2, 4096);
    return (int *)(memory + 4096 - (uintptr_t)memory % 4096);
}

/* NULL where the device cannot have that memory model. */
static twin *make_twin(kw_context *plain, const char *settings)
{
    if (strstr(settings, "always-mapped") && !kw_context_device(plain)->shares_memory)
        return NULL;
    twin *made = temporary(1, sizeof *made);
    made->context = open_context(settings);
    kw_grid *grid =
        make_grid(made->context, &(kw_grid_params){.size = {NX, NY}, .ghost = 1, .pitch = {PITCH}});
    void *arrays[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
        for (int n = 0; n < CELLS; n++)
            made->model[level][n] = 100 * level + n;
        arrays[level] = memcpy(page_of_ints(), made->model[level], sizeof made->model[level]);
    }
    made->field = make_field(grid, &(kw_field_params){KW_I32, LEVELS, .host_arrays = arrays});
    made->kernel = make_kernel(made->context, "advance", kernels);
    check_ok(kw_kernel_bind(made->kernel, "u", made->field));
    return made;
}

static int draw(twin *both, int bound)
{
    return (int)kwi_random_below(&both->random, (uint64_t)bound);
}

static void compare(const int *array, const int *model)
{
    for (int j = -1; j <= NY; j++)
        for (int i = -1; i <= NX; i++)
            check(array[AT(i, j)] == model[AT(i, j)], "(%d, %d) is %d, not %d", i, j,
                  array[AT(i, j)], model[AT(i, j)]);
}

/* Once it is used, level 0 has the latest values in its interior. */
static void use_level(twin *both, int level)
{
    for (int j = 0; j < NY && both->is_unwritten && !level; j++)
        memcpy(&both->model[0][AT(0, j)], &both->model[1][AT(0, j)], NX * sizeof(int));
    both->is_unwritten &= level != 0;
}

static void access_on_host(twin *both, int level, kw_intent intent)
{
    use_level(both, level);
    int *array = NULL;
    check_ok(kw_field_access_level(both->field, level, intent, (void **)&array));
    if (intent & KW_READ)
        compare(array, both->model[level]);
    for (int n = 0; n < CELLS && intent & KW_WRITE; n++)
        if (intent == KW_WRITE || draw(both, 4) == 0)
            array[n] = both->model[level][n] = draw(both, 1000);
}

static void launch(twin *both, bool on_box)
{
    const kw_box box = {{on_box, on_box}, {NX - 2 * on_box, NY - on_box}};
    check_ok(kw_kernel_set_box(both->kernel, &box));
    check_ok(kw_kernel_run(both->kernel));
    use_level(both, 0);
    int(*u)[CELLS] = both->model;
    for (int j = on_box; j < NY; j++)
        for (int i = on_box; i < NX - on_box; i++)
            u[0][AT(i, j)] =
                (u[1][AT(i - 1, j)] + 2 * u[1][AT(i + 1, j + 1)] + 3 * u[2][AT(i, j - 1)]) % 1000;
}

static void cycle(twin *both)
{
    int oldest[CELLS];
    kw_field_cycle(both->field);
    use_level(both, 0);
    both->is_unwritten = true;
    memcpy(oldest, both->model[LEVELS - 1], sizeof oldest);
    memmove(both->model[1], both->model[0], (LEVELS - 1) * sizeof oldest);
    memcpy(both->model[0], oldest, sizeof oldest);
}

/* As if each face along x bordered a patch like this one. */
static void exchange(twin *both, int level)
{
    int *array = NULL, *model = both->model[level];
    use_level(both, level);
    check_ok(kw_field_exchange_begin(both->field, level, 1 << KW_X_LOW | 1 << KW_X_HIGH,
                                     (void **)&array));
    for (int j = -1; j <= NY; j++) {
        array[AT(-1, j)] = array[AT(NX - 1, j)];
        array[AT(NX, j)] = array[AT(0, j)];
        model[AT(-1, j)] = model[AT(NX - 1, j)];
        model[AT(NX, j)] = model[AT(0, j)];
    }
    check_ok(kw_field_exchange_end(both->field, level));
}

static void poke(twin *both, int level)
{
    const int i = draw(both, NX + 2) - 1, j = draw(both, NY + 2) - 1;
    int value = 0;
    use_level(both, level);
    check_ok(kw_field_read_box(both->field, level, &(kw_box){{i, j}, {1, 1}}, &value));
    assert_int_equal(value, both->model[level][AT(i, j)]);
    both->model[level][AT(i, j)] = ++value;
    check_ok(kw_field_write_box(both->field, level, &(kw_box){{i, j}, {1, 1}}, &value));
}

static void take_random_step(twin *both)
{
    const int level = draw(both, LEVELS), action = draw(both, 12);
    if (action < 3) {
        access_on_host(both, level, (kw_intent)(KW_READ + action));
    } else if (action < 6) {
        launch(both, action == 3);
    } else if (action < 8) {
        cycle(both);
    } else if (action == 8) {
        exchange(both, level);
    } else if (action == 9) {
        poke(both, level);
    } else if (action == 10) {
        use_level(both, 0);
        check_ok(kw_field_copy(both->field, 0, both->field, level));
        memmove(both->model[0], both->model[level], sizeof both->model[0]);
    } else {
        steer(both->context,
              text_of("sync_copy_whole_buffer=%d unroll_size_y=%d", draw(both, 2), 1 + level / 2));
    }
}

static const char *const models[] = {"copy", "map", "always-mapped"};

DEVICE_TEST(any_sequence_of_host_and_device_work_agrees_with_a_model)
{
    for (size_t i = 0; i < KWI_COUNT(models); i++) {
        twin *both = make_twin(context, text_of("specialize=no memory_model=%s", models[i]));
        for (int step = 0; both && step < (is_simulated() ? 200 : 3000); step++)
            take_random_step(both);
        for (int level = 0; both && level < LEVELS; level++)
            access_on_host(both, level, KW_READ);
    }
}

static int64_t bytes_moved(const twin *both)
{
    const kw_counters *counters = kw_context_counters(both->context);
    return counters->bytes_uploaded + counters->bytes_downloaded;
}

DEVICE_TEST(a_steady_time_loop_moves_nothing_and_no_level_moves_twice)
{
    twin *both = make_twin(context, "specialize=no");
    launch(both, false);
    const int64_t before = bytes_moved(both);
    for (int step = 0; step < 10; step++) {
        cycle(both);
        launch(both, false);
    }
    assert_int_equal(bytes_moved(both), before);

    access_on_host(both, 0, KW_READ);
    access_on_host(both, 0, KW_READ);
    cycle(both);
    launch(both, false);
    access_on_host(both, 1, KW_READ);
    access_on_host(both, 2, KW_WRITE);
    assert_int_equal(bytes_moved(both) - before, sizeof both->model[0]);
}

DEVICE_TEST(an_exchange_moves_slabs_unless_whole_buffers_are_asked_for)
{
    twin *both = make_twin(context, "specialize=no");
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        steer(both->context, text_of("sync_copy_whole_buffer=%d", is_whole));
        launch(both, false);
        const int64_t before = bytes_moved(both);
        exchange(both, 0);
        cycle(both);
        launch(both, false);
        assert_int_equal(bytes_moved(both) - before,
                         is_whole ? 2 * sizeof both->model[0] : 4 * sizeof(int) * (NY + 2));
    }
}

DEVICE_TEST(the_only_current_timelevel_settings_narrow_a_declared_access)
{
    for (int is_narrow = 0; is_narrow < 2; is_narrow++) {
        twin *both = make_twin(
            context,
            text_of(
                "specialize=no only_reads_current_timelevel=%d only_writes_current_timelevel=%d",
                is_narrow, is_narrow));
        for (int step = 0; step < LEVELS; step++) {
            cycle(both);
            launch(both, false);
        }
        const kw_counters *counters = kw_context_counters(both->context);
        const int64_t uploads = counters->uploads;
        void *arrays[LEVELS];
        check_ok(kw_field_access(both->field, KW_READ_WRITE, arrays));
        assert_int_equal(counters->downloads, is_narrow ? 1 : LEVELS);
        assert_int_equal(arrays[1] == NULL, is_narrow);
        compare(arrays[0], both->model[0]);
        launch(both, true);
        assert_int_equal(counters->uploads - uploads, is_narrow ? 1 : LEVELS);
    }
}

DEVICE_TEST(the_memory_model_is_fixed_by_a_field_and_limited_by_the_device)
{
    if (!kw_context_device(context)->shares_memory)
        check_fails(kw_context_set(context, "memory_model", "always-mapped"), KW_ERROR_UNSUPPORTED,
                    "host's memory", "copy or map");
    steer(context, "memory_model=map");
    make_array(context, KW_F32, 1, NULL);
    check_fails(kw_context_set(context, "memory_model", "copy"), KW_ERROR_INPUT, "cannot change",
                "fields that exist");
    check_fails(kw_context_set(context, "device", "cuda:9"), KW_ERROR_INPUT, "cannot change");
}

DEVICE_TEST(a_combination_adds_levels_and_may_include_its_target)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {7, 3}, .ghost = 1});
    const kw_field_params params = {KW_F64, 2, 2};
    kw_field *x = make_field(grid, &params), *y = make_field(grid, &params);
    const double *a = draw_values(1, 42), *b = draw_values(2, 42);
    write_values(x, a);
    kw_field_cycle(x);
    write_values(x, b);
    check_ok(kw_field_combine(y, (kw_term[]){{2, x, 1}, {-0.5, x, 0}}, 2));
    check_ok(kw_field_combine(y, (kw_term[]){{1, x, 0}, {4, y, 0}}, 2));
    const double *found = read_values(y);
    for (int n = 0; n < 42; n++)
        check_near(found[n], 8 * a[n] - b[n], 1e-14);
    check_fails(kw_field_combine(y, (kw_term[]){{1, make_field(grid, NULL)}}, 1), KW_ERROR_INPUT,
                "term 0", "differs");
}

/* Long runs take other ways across the bus than short ones. */
HARDWARE_TEST(large_arrays_survive_the_bus)
{
    enum { COUNT = 11000003 };
    int *values = temporary(COUNT, sizeof *values), *back = temporary(COUNT, sizeof *back);
    for (int n = 0; n < COUNT; n++)
        values[n] = n;
    kw_field *source = NULL, *target = make_array(context, KW_I32, COUNT, NULL);
    check_ok(
        kw_array_create(context, &(kw_array_params){KW_I32, COUNT, .host_array = values}, &source));
    check_ok(kw_array_copy(target, 1, source, 0, COUNT - 1));
    check_ok(kw_field_read(target, back));
    kw_field_destroy(source);
    assert_int_equal(back[0], 0);
    assert_true(memcmp(back + 1, values, (COUNT - 1) * sizeof *back) == 0);
}
