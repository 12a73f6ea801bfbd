/* The mode --estimate. */
#include "cli/numbers.h"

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

static outcome estimate_size(program *p, const nq_problem *problem) {
    return answer_with(p, problem, estimate);
}

outcome run_estimate(program *p) { return with_problem(p, NQ_TASK_ESTIMATE, estimate_size); }
