/* The mode --forecast. */
#include "cli/numbers.h"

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

static outcome forecast_size(program *p, const nq_problem *problem) {
    return answer_with(p, problem, forecast);
}

outcome run_forecast(program *p) { return with_problem(p, NQ_TASK_FORECAST, forecast_size); }
