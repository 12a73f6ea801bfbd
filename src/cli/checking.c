/* Checks a problem before a mode runs on it, and says what is wrong with one. */
#include "cli/program.h"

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

outcome with_problem(program *p, nq_task task,
                     outcome (*run)(program *p, const nq_problem *problem)) {
    nq_problem *problem = NULL;
    outcome result = build_problem(p, p->request.n, &problem);
    if (result == DONE) result = check_problem(p, task, problem);
    if (result == DONE) result = run(p, problem);
    nq_problem_free(problem);
    return result;
}
