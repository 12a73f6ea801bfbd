/* Options in, reports out. */
#include "api/call.h"

#include "api/checks.h"
#include "platform/machine.h"

const char *nq_version(void) { return NQ_VERSION; }

const char *nq_status_text(nq_status status) {
    switch (status) {
    case NQ_OK: return "done";
    case NQ_NO_SOLUTION: return "no placement exists";
    case NQ_BAD_INPUT: return "bad input";
    case NQ_UNSUPPORTED: return "not supported";
    case NQ_TOO_LARGE: return "the board is too large";
    case NQ_NO_MEMORY: return "out of memory";
    case NQ_SYSTEM_ERROR: return "a system call failed";
    case NQ_OVERFLOW: return "the count is too large to hold";
    case NQ_TIME_LIMIT: return "gave up at the time limit";
    case NQ_STOPPED: return "stopped on request";
    case NQ_GAVE_UP: return "gave up without an answer";
    case NQ_CHECK_FAILED: return "a self-check failed";
    }
    return "unknown status";
}

static nq_status take_options(nq_call *call, const nq_options *options) {
    nq_options *own = &call->options;
    if (options) *own = *options;
    if (!(own->time_limit >= 0) || !(own->checkpoint_every >= 0))
        return nq_explain(&call->report, NQ_BAD_INPUT, "a number of seconds cannot be negative");

    /* Far more threads than CPUs would only take memory, and be slow to stop. */
    uint32_t cpus = own->threads == 1 ? 1 : nq_cpu_count();
    call->default_threads = own->threads == 0;
    own->threads = nq_min(own->threads ? nq_min(own->threads, 16 * cpus) : cpus, NQ_MAX_THREADS);
    call->stored = own->checkpoint != NULL;
    call->report.threads = 1;
    call->report.kernel = nq_kernel_resolve(own->kernel);
    if (!call->report.kernel)
        return nq_explain(&call->report, NQ_UNSUPPORTED,
                          "the kernel '%s' is not available on this CPU; 'portable' always is",
                          own->kernel);
    own->kernel = call->report.kernel;
    return NQ_OK;
}

nq_status nq_call_begin(nq_call *call, nq_task task, const nq_problem *problem,
                        const nq_options *options) {
    *call = (nq_call){.problem = problem, .options = NQ_OPTIONS_INIT, .report = NQ_REPORT_INIT};
    nq_control_start(&call->control, &call->options);
    nq_status status = take_options(call, options);
    if (status != NQ_OK) return status;
    if (!problem) return NQ_BAD_INPUT;
    return nq_check_call(call, task);
}

nq_status nq_call_shard(nq_call *call, uint32_t index, uint32_t shards) {
    call->stored = true;
    if (index < shards && shards <= NQ_MAX_SHARDS) return nq_check_call(call, NQ_TASK_COUNT);
    return nq_explain(&call->report, NQ_BAD_INPUT, "a shard I/M needs 0 <= I < M <= %u",
                      NQ_MAX_SHARDS);
}

nq_status nq_call_end(nq_call *call, nq_status status, nq_report *report) {
    call->report.seconds = nq_now() - call->control.started;
    if (status != NQ_OK && !call->report.message[0])
        nq_explain(&call->report, status, "%s", nq_status_text(status));
    if (status == NQ_OK && !call->report.message[0])
        nq_explain(&call->report, status, "%s", call->control.note);
    if (report) *report = call->report;
    return status;
}

nq_status nq_check(nq_task task, const nq_problem *problem, const nq_options *options,
                   nq_report *report) {
    nq_call call;
    return nq_call_end(&call, nq_call_begin(&call, task, problem, options), report);
}
