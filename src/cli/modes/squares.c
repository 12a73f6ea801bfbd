/* The mode --squares. */
#include "cli/program.h"

#include "platform/process.h"
#include "text/write/heat.h"

#include <inttypes.h>
#include <stdlib.h>

/* A CSV table's header numbers the columns. */
static void write_numbers(program *p, const nq_u128 *counts, uint32_t n) {
    sink *out = &p->out;
    const bool json = p->request.format == FORMAT_JSON, csv = p->request.format == FORMAT_CSV;
    const char *between = json || csv ? "," : " ", *quote = json ? "\"" : "";
    char text[NQ_U128_TEXT_SIZE];
    if (json) sink_format(out, "{\"n\":%" PRIu32 ",\"squares\":[", n);
    for (uint32_t i = 0; i < n && csv; i++)
        sink_format(out, "column_%" PRIu32 "%c", i + !p->request.zero_based,
                    i + 1 < n ? ',' : '\n');
    for (uint32_t row = 0; row < n; row++) {
        if (json) sink_text(out, row ? ",[" : "[");
        for (uint32_t column = 0; column < n; column++)
            sink_format(out, "%s%s%s%s", column ? between : "", quote,
                        nq_u128_text(*counts++, text), quote);
        sink_char(out, json ? ']' : '\n');
    }
    if (json) sink_text(out, "]}\n");
}

static outcome count_squares(program *p, const nq_problem *problem) {
    const uint32_t n = nq_problem_size(problem);
    nq_u128 *counts = calloc((size_t)n * n + 1, sizeof *counts);
    nq_options options = call_options(p);
    nq_report report = NQ_REPORT_INIT;
    defer_signals(); /* there may be a bar to erase */
    nq_status status = counts ? nq_count_squares(problem, &options, counts, &report) : NQ_NO_MEMORY;
    erase_progress(p);
    if (status == NQ_OK && p->request.format == FORMAT_SVG)
        write_heat_map(&p->out, counts, n, !p->request.zero_based);
    else if (status == NQ_OK)
        write_numbers(p, counts, n);
    free(counts);
    return conclude(p, status, &report);
}

outcome run_squares(program *p) { return with_problem(p, NQ_TASK_SQUARES, count_squares); }
