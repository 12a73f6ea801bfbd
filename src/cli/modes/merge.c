/* The mode --merge. */
#include "cli/evidence.h"
#include "cli/numbers.h"

/* A receipt's record counts as any other, so that a recount that disagrees is never missed. */
static nq_status add_record(void *merge, const nq_evidence *e, nq_report *report) {
    const char *record = e->kind == NQ_EVIDENCE_RUN ? e->record : e->text;
    return *record ? nq_merge_add_named(merge, record, e->name, report) : NQ_OK;
}

outcome run_merge(program *p) {
    const request *r = &p->request;
    nq_merge *merge = NULL;
    nq_report report = NQ_REPORT_INIT;
    outcome result = conclude(p, nq_merge_new(&merge), NULL);
    if (result == DONE)
        result = read_evidence(p, &(evidence_reader){add_record, merge, "-", false});

    uint32_t n = 0;
    nq_u128 total = {0, 0};
    if (result == DONE) result = conclude(p, nq_merge_total(merge, &n, &total, &report), &report);
    if (result == DONE && r->sized && r->n != n)
        result =
            say(p, BAD_INPUT, "the records are for n = %" PRIu32 ", but -n is %" PRIu32, n, r->n);
    if (result == DONE) write_count(p, n, total);
    nq_merge_free(merge);
    write_own_stats(p, "merge");
    return result;
}
