/* The tuner's side of a worker that runs native candidates. serve.c is the other side. */
#include "native/runner.h"

#include <math.h>

#include "base/system.h"

/* In seconds. */
enum { START_TIMEOUT = 120, FIRST_TIMEOUT = 60, LEAST_TIMEOUT = 5 };

kw_status kwi_runner_start(kwi_runner *runner)
{
    runner->has_problem = false;
    runner->loaded = (kwi_hash){0};
    KWI_TRY(kwi_worker_start(&runner->worker, runner->context, false));
    KWI_MESSAGE(request);
    kwi_message_put_number(&request, KWI_LOAD_PROBLEM);
    kwi_message_put_text(&request, runner->problem);
    return kwi_worker_tell(&runner->worker, &request);
}

void kwi_runner_stop(kwi_runner *runner)
{
    kwi_worker_stop(&runner->worker);
    kwi_message_free(&runner->first);
}

static double launch_timeout(const kwi_runner *runner)
{
    if (runner->timeout > 0)
        return runner->timeout + 2 * runner->context->device.record.compiles_at_launch;
    return runner->longest_check > 0 ? fmax(LEAST_TIMEOUT, 30 * runner->longest_check)
                                     : FIRST_TIMEOUT;
}

static kw_status ask(kwi_runner *runner, kwi_request what, double timeout, kwi_message *reply)
{
    KWI_MESSAGE(request);
    kwi_message_put_number(&request, what);
    return kwi_worker_ask(&runner->worker, &request, timeout, reply);
}

static kw_status check_first(kwi_runner *runner)
{
    KWI_MESSAGE(reply);
    runner->loaded = (kwi_hash){0};
    KWI_TRY(kwi_worker_ask(&runner->worker, &runner->first, runner->build_timeout, &reply));
    return ask(runner, KWI_CHECK, FIRST_TIMEOUT + runner->timeout, &reply);
}

static kw_status make_ready(kwi_runner *runner)
{
    KWI_MESSAGE(reply);
    if (!runner->worker.process)
        KWI_TRY(kwi_runner_start(runner));
    if (runner->has_problem)
        return KW_OK;
    KWI_TRY(kwi_worker_await(&runner->worker, kwi_now() + START_TIMEOUT));
    KWI_TRY(kwi_worker_receive(&runner->worker, INFINITY, &reply));
    runner->has_problem = true;
    const kw_status status =
        !runner->has_reference && runner->first.bytes.size ? check_first(runner) : KW_OK;
    if (status)
        return kwi_fail(
            status == KW_ERROR_MEMORY ? status : KW_ERROR_CHECK,
            "the configuration that the others are compared with failed when it was run again: %s",
            kw_last_error());
    return KW_OK;
}

/* A failure to start shows again at the first check. */
bool kwi_runner_is_ready(kwi_runner *runner)
{
    kwi_worker *worker = &runner->worker;
    if (worker->process && !worker->is_ready && kwi_worker_has_replied(worker))
        kwi_worker_await(worker, kwi_now() + START_TIMEOUT);
    return runner->has_problem || !worker->process ||
           (worker->is_ready && kwi_worker_has_replied(worker));
}

static void write_load(const kwi_point *point, const kwi_build *build, kwi_message *request)
{
    kwi_message_put_number(request, KWI_LOAD);
    kwi_message_put(request, point, sizeof *point);
    kwi_message_put_text(request, kwi_text_string(&build->text));
    kwi_message_put(request, build->program.binary.data, build->program.binary.size);
}

static kw_status load(kwi_runner *runner, const kwi_point *point, const kwi_build *build)
{
    if ((runner->fatal = make_ready(runner)))
        return KWI_FATAL;
    if (kwi_hash_equal(runner->loaded, kwi_point_hash(point)))
        return KW_OK;
    KWI_MESSAGE(request);
    KWI_MESSAGE(reply);
    write_load(point, build, &request);
    runner->loaded = kwi_point_hash(point);
    return kwi_worker_ask(&runner->worker, &request, runner->build_timeout, &reply);
}

/* A fault of the device may have spoilt its context. */
static kw_status recover(kwi_runner *runner, kw_status status)
{
    if (status == KW_ERROR_DEVICE || status == KW_ERROR_MEMORY)
        kwi_worker_stop(&runner->worker);
    return status;
}

static kw_status check_once(kwi_runner *runner, const kwi_point *point, const kwi_build *build)
{
    KWI_MESSAGE(reply);
    KWI_TRY(recover(runner, load(runner, point, build)));
    const double start = kwi_now();
    KWI_TRY(recover(runner, ask(runner, KWI_CHECK, launch_timeout(runner), &reply)));
    runner->longest_check = fmax(runner->longest_check, kwi_now() - start);
    if (!runner->first.bytes.size)
        write_load(point, build, &runner->first);
    return kwi_text_status(&runner->first.bytes);
}

/* Whether an earlier candidate's stray writes could be behind this failure. They may have hit the
 * reference; and on a CPU, anything in the worker. */
static bool is_in_doubt(kwi_runner *runner, kw_status status)
{
    if (status != KW_ERROR_CHECK || !runner->first.bytes.size)
        return status == KW_ERROR_DEVICE && kwi_device_is_cpu(&runner->context->device);
    const kwi_failure failure = kwi_error_save();
    const bool is_spoilt = check_first(runner);
    kwi_error_restore(&failure, status);
    return is_spoilt;
}

kw_status kwi_runner_check(kwi_runner *runner, const kwi_point *point, const kwi_build *build)
{
    const bool is_fresh = !runner->has_problem || !runner->worker.process;
    const kw_status status = check_once(runner, point, build);
    if (!is_in_doubt(runner, status))
        return status;
    kwi_worker_stop(&runner->worker);
    if (is_fresh)
        return status;
    const kw_status again = check_once(runner, point, build);
    if (again == KW_ERROR_CHECK)
        kwi_worker_stop(&runner->worker);
    return again;
}

kw_status kwi_runner_time(kwi_runner *runner, const kwi_point *point, const kwi_build *build,
                          double *seconds)
{
    KWI_MESSAGE(reply);
    KWI_TRY(recover(runner, load(runner, point, build)));
    KWI_TRY(recover(runner, ask(runner, KWI_TIME, launch_timeout(runner), &reply)));
    *seconds = kwi_message_take_number(&reply);
    return KW_OK;
}
