/* The modes that print numbers: --count, --estimate and --forecast. */
#include "cli/program.h"

#include "platform/process.h"

#include <inttypes.h>

/* Starts a line of text, which in a range says whose it is. */
static sink *line_for(program *p, uint32_t n) {
    if (p->request.is_range) sink_format(&p->out, "%" PRIu32 "\t", n);
    return &p->out;
}

#define SIZE_FIELD(n)                                                                              \
    { "n", NUMERAL("%" PRIu32, n), false }

void write_count(program *p, uint32_t n, nq_u128 count) {
    char digits[NQ_U128_TEXT_SIZE];
    nq_u128_text(count, digits);
    if (!write_as_table(p, (const field[]){SIZE_FIELD(n), {"count", digits, true}, {0}}))
        sink_format(line_for(p, n), "%s\n", digits);
}

typedef nq_status answer_fn(program *p, const nq_problem *problem, const nq_options *options,
                            nq_report *report);

static nq_status count(program *p, const nq_problem *problem, const nq_options *options,
                       nq_report *report) {
    nq_u128 total;
    nq_status status = nq_count(problem, options, &total, report);
    if (status == NQ_OK) write_count(p, nq_problem_size(problem), total);
    return status;
}

static nq_status count_shard(program *p, const nq_problem *problem, const nq_options *options,
                             nq_report *report) {
    char record[NQ_RECORD_SIZE];
    nq_status status =
        nq_count_shard(problem, options, p->request.shard, p->request.shards, record, report);
    if (status != NQ_OK) return status;
    const field fields[] = {SIZE_FIELD(nq_problem_size(problem)), {"record", record, true}, {0}};
    if (!write_as_table(p, fields)) sink_format(&p->out, "%s\n", record);
    return status;
}

static nq_status estimate(program *p, const nq_problem *problem, const nq_options *options,
                          nq_report *report) {
    nq_estimates e = NQ_ESTIMATES_INIT;
    nq_status status = nq_estimate(problem, options, &e, report);
    if (status != NQ_OK) return status;
    const uint32_t n = nq_problem_size(problem);
    const field fields[] = {SIZE_FIELD(n),
                            {"solutions", NUMERAL("%.8g", e.solutions), false},
                            {"solutions_error", NUMERAL("%.3g", e.solutions_error), false},
                            {"nodes", NUMERAL("%.8g", e.nodes), false},
                            {"nodes_error", NUMERAL("%.3g", e.nodes_error), false},
                            {0}};
    if (write_as_table(p, fields)) return status;
    sink_format(line_for(p, n), "solutions %s +- %s\n", fields[1].text, fields[2].text);
    sink_format(line_for(p, n), "nodes %s +- %s\n", fields[3].text, fields[4].text);
    return status;
}

static nq_status forecast(program *p, const nq_problem *problem, const nq_options *options,
                          nq_report *report) {
    nq_cost cost = NQ_COST_INIT;
    const request *r = &p->request;
    nq_status status = r->shards
                           ? nq_forecast_shard(problem, options, r->shard, r->shards, &cost, report)
                           : nq_forecast(problem, options, &cost, report);
    if (status != NQ_OK) return status;
    const uint32_t n = nq_problem_size(problem);
    const field fields[] = {SIZE_FIELD(n),
                            {"core_seconds", NUMERAL("%.4g", cost.core_seconds), false},
                            {"core_seconds_error", NUMERAL("%.2g", cost.core_seconds_error), false},
                            {"memory_bytes", NUMERAL("%" PRIu64, cost.memory_bytes), false},
                            {0}};
    if (write_as_table(p, fields)) return status;
    sink_format(line_for(p, n), "core-seconds %s +- %s\n", fields[1].text, fields[2].text);
    sink_format(line_for(p, n), "memory-bytes %s\n", fields[3].text);
    return status;
}

static outcome run_size(program *p, nq_task task, answer_fn *answer, uint32_t n, bool only_check) {
    const request *r = &p->request;
    nq_problem *problem = NULL;
    outcome result = build_problem(p, n, &problem);
    if (result == DONE) result = check_problem(p, task, problem);
    if (result == DONE && !only_check) {
        defer_signals(); /* there is a checkpoint to save, or a bar to erase */
        if (r->options.checkpoint) exit_after(0, "", 0); /* that could cut a save short */
        nq_options options = call_options(p);
        nq_report report = NQ_REPORT_INIT;
        result = conclude(p, answer(p, problem, &options, &report), &report);
        if (!sink_flush(&p->out) || (n < r->last_n && must_stop())) result = SYSTEM_FAILED;
    }
    nq_problem_free(problem);
    return result;
}

static outcome run_sizes(program *p, nq_task task, answer_fn *answer) {
    const request *r = &p->request;
    /* Every limit is an upper one, so the last size of a range answers for the rest. */
    outcome result = r->is_range ? run_size(p, task, answer, r->last_n, true) : DONE;
    bool gave_up = false;
    for (uint32_t n = r->n; n <= r->last_n && result == DONE; n++) {
        result = run_size(p, task, answer, n, false);
        /* One size without an estimate says nothing about the next. */
        if (result == GAVE_UP && task == NQ_TASK_ESTIMATE && !out_of_time(p)) {
            gave_up = true;
            result = DONE;
        }
    }
    return result == DONE && gave_up ? GAVE_UP : result;
}

outcome run_count(program *p) {
    return run_sizes(p, NQ_TASK_COUNT, p->request.shards ? count_shard : count);
}

outcome run_estimate(program *p) { return run_sizes(p, NQ_TASK_ESTIMATE, estimate); }
outcome run_forecast(program *p) { return run_sizes(p, NQ_TASK_FORECAST, forecast); }
