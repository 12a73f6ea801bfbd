/* Checks each problem before a mode runs on it, and says what is wrong with one. */
#include "cli/program.h"

#include "platform/process.h"

#include <inttypes.h>

char *describe_flaw(const nq_flaw *flaw, uint32_t base, char text[FLAW_TEXT_SIZE]) {
    static const char *const verdicts[] = {"share a row",         "share a column",
                                           "share a diagonal",    "are a knight's move apart",
                                           "is off the board",    "is on a blocked square",
                                           "is given but missing"};
    uint32_t row = flaw->row + base, column = flaw->column + base;
    if (flaw->kind <= NQ_FLAW_KNIGHT)
        (void)snprintf(
            text, FLAW_TEXT_SIZE,
            "the queens at %" PRIu32 ",%" PRIu32 " and %" PRIu32 ",%" PRIu32 " (row,column) %s",
            row, column, flaw->other_row + base, flaw->other_column + base, verdicts[flaw->kind]);
    else
        (void)snprintf(text, FLAW_TEXT_SIZE, "the queen at %" PRIu32 ",%" PRIu32 " (row,column) %s",
                       row, column, verdicts[flaw->kind]);
    return text;
}

outcome check_problem(program *p, nq_task task, const nq_problem *problem) {
    nq_report report = NQ_REPORT_INIT;
    nq_flaw flaw = NQ_FLAW_INIT;
    char text[FLAW_TEXT_SIZE];
    nq_status status = nq_check(task, problem, &p->request.options, &report);
    if (status != NQ_OK) return conclude(p, status, &report);
    status = nq_verify_givens(problem, &flaw);
    if (status != NQ_NO_SOLUTION) return conclude(p, status, NULL);
    return say(p, DONE, "the givens leave no solution: %s",
               describe_flaw(&flaw, !p->request.zero_based, text));
}

outcome with_size(program *p, nq_task task, uint32_t n, problem_fn *run) {
    nq_problem *problem = NULL;
    outcome result = build_problem(p, n, &problem);
    if (result == DONE) result = check_problem(p, task, problem);
    if (result == DONE && run) result = run(p, problem);
    nq_problem_free(problem);
    return result;
}

/* A count gives up only at the time limit. A random method may fare better at the next size. */
static bool may_go_on(const program *p, outcome result) {
    if (p->out.error || must_stop()) return false;
    return result == DONE || result == ANSWER_IS_NO || (result == GAVE_UP && !out_of_time(p));
}

outcome with_problem(program *p, nq_task task, problem_fn *run) {
    const request *r = &p->request;
    /* Every limit is an upper one, so the last size of a range answers for the rest. */
    outcome worst = r->is_range ? with_size(p, task, r->last_n, NULL) : DONE;
    if (worst != DONE) return worst;
    for (uint32_t n = r->n;; n++) {
        const outcome result = with_size(p, task, n, run);
        if (result == BAD_INPUT || result == SYSTEM_FAILED) return result;
        if (result > worst) worst = result;
        if (n == r->last_n) return worst;
        if (!may_go_on(p, result)) return result == GAVE_UP ? result : SYSTEM_FAILED;
        if (out_of_time(p)) return conclude(p, NQ_TIME_LIMIT, NULL);
    }
}
