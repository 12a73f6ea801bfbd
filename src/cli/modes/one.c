/* The mode --one. */
#include "cli/program.h"

#include <inttypes.h>

static bool print_the_one(void *context, uint32_t first_row, const uint32_t *columns,
                          uint32_t count) {
    if (first_row == 0) write_start(context);
    return write_rows(context, first_row, columns, count);
}

static void name_size(nq_report *report, uint32_t n) {
    const nq_report before = *report;
    (void)snprintf(report->message, sizeof report->message, "n = %" PRIu32 ": %.900s", n,
                   before.message);
}

static outcome print_one(program *p, const nq_problem *problem) {
    writer w = writer_for(p, problem);
    if (check_format(p, problem) != DONE) return BAD_INPUT;
    nq_options options = call_options(p);
    nq_report report = NQ_REPORT_INIT;
    w.expected = 1;
    nq_status status = nq_find_one(w.problem, &options, print_the_one, &w, &report);
    if (status == NQ_OK) write_end(&w);
    p->placements = w.written;
    if (p->request.is_range && (status == NQ_NO_SOLUTION || status == NQ_GAVE_UP))
        name_size(&report, nq_problem_size(problem));
    return conclude(p, status, &report);
}

outcome run_one(program *p) { return with_problem(p, NQ_TASK_FIND_ONE, print_one); }
