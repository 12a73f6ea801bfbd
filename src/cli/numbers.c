/* Goes through a range of sizes, and checks them all before the first. */
#include "cli/numbers.h"

#include "cli/receipt.h"
#include "platform/process.h"

#include <inttypes.h>

sink *line_for(program *p, uint32_t n) {
    if (p->request.is_range) sink_format(&p->out, "%" PRIu32 "\t", n);
    return &p->out;
}

void write_count(program *p, uint32_t n, nq_u128 count) {
    char digits[NQ_U128_TEXT_SIZE];
    nq_u128_text(count, digits);
    if (!write_as_table(p, (const field[]){SIZE_FIELD(n), {"count", digits, true}, {0}}))
        sink_format(line_for(p, n), "%s\n", digits);
}

static outcome run_size(program *p, nq_task task, answer_fn *answer, uint32_t n, bool only_check) {
    const request *r = &p->request;
    nq_problem *problem = NULL;
    outcome result = build_problem(p, n, &problem);
    if (result == DONE) result = check_problem(p, task, problem);
    if (result == DONE) result = write_receipt(p, NQ_OK, NULL);
    if (result == DONE && !only_check) {
        defer_signals(); /* there is a checkpoint to save, or a bar to erase */
        if (r->options.checkpoint || r->receipt) cancel_exit(); /* it could cut a save short */
        nq_options options = call_options(p);
        nq_report report = NQ_REPORT_INIT;
        const nq_status status = answer(p, problem, &options, &report);
        const outcome receipt = write_receipt(p, status, &report);
        result = conclude(p, status, &report);
        if (receipt != DONE) result = receipt;
        if (!sink_flush(&p->out) || (n < r->last_n && must_stop())) result = SYSTEM_FAILED;
    }
    nq_problem_free(problem);
    return result;
}

outcome run_sizes(program *p, nq_task task, answer_fn *answer) {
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
