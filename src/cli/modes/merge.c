/* The mode --merge. */
#include "cli/evidence.h"
#include "cli/numbers.h"

outcome run_merge(program *p) {
    const request *r = &p->request;
    nq_survey *survey = NULL;
    nq_report report = NQ_REPORT_INIT;
    outcome result = conclude(p, nq_survey_new(&survey), NULL);
    if (result == DONE) result = read_evidence(p, survey);

    uint32_t n = 0;
    nq_u128 total = {0, 0};
    if (result == DONE) result = conclude(p, nq_survey_total(survey, &n, &total, &report), &report);
    if (result == DONE && r->sized && r->n != n)
        result =
            say(p, BAD_INPUT, "the records are for n = %" PRIu32 ", but -n is %" PRIu32, n, r->n);
    if (result == DONE) write_count(p, n, total);
    nq_survey_free(survey);
    write_own_stats(p, "merge");
    return result;
}
