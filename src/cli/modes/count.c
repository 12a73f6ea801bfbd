/* The mode --count. */
#include "cli/numbers.h"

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

static outcome count_size(program *p, const nq_problem *problem) {
    return answer_with(p, problem, p->request.shards ? count_shard : count);
}

outcome run_count(program *p) { return with_problem(p, NQ_TASK_COUNT, count_size); }
