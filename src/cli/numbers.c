/* Asks for one size's number, and writes it with its receipt. */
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

outcome answer_with(program *p, const nq_problem *problem, answer_fn *answer) {
    const request *r = &p->request;
    const outcome writable = write_receipt(p, NQ_OK, NULL);
    if (writable != DONE) return writable;
    defer_signals(); /* there is a checkpoint to save, or a bar to erase */
    if (r->options.checkpoint || r->receipt) cancel_exit(); /* it could cut a save short */
    nq_options options = call_options(p);
    nq_report report = NQ_REPORT_INIT;
    const nq_status status = answer(p, problem, &options, &report);
    const outcome receipt = write_receipt(p, status, &report);
    const outcome result = conclude(p, status, &report);
    if (!sink_flush(&p->out)) return SYSTEM_FAILED;
    return receipt != DONE ? receipt : result;
}
