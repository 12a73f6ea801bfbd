/* The trace of a heuristic: its conflicts after each step, and then the placement that it found. */
#include "cli/tracing.h"

#include "platform/process.h"
#include "text/write/chart.h"

#include <inttypes.h>

typedef struct conflict_trace {
    program *p;
    uint32_t n;
    chart chart;
} conflict_trace;

static bool show_conflicts(void *context, uint64_t step, uint64_t conflicts) {
    conflict_trace *t = context;
    if (t->p->request.format == FORMAT_SVG) {
        chart_add(&t->chart, conflicts);
        return true;
    }
    const field fields[] = {{"step", NUMERAL("%" PRIu64, step), false},
                            {"conflicts", NUMERAL("%" PRIu64, conflicts), false},
                            {0}};
    if (!write_as_table(t->p, fields))
        sink_format(&t->p->out, "%s\t%s\n", fields[0].text, fields[1].text);
    return !t->p->out.error;
}

/* As the core's trace writes it. A table and a chart have no place for it. */
static bool show_placement(void *context, uint32_t first_row, const uint32_t *columns,
                           uint32_t count) {
    const conflict_trace *t = context;
    sink *out = &t->p->out;
    const request *r = &t->p->request;
    const bool json = r->format == FORMAT_JSON;
    if (r->format == FORMAT_CSV || r->format == FORMAT_SVG) return true;
    if (first_row == 0)
        sink_text(out, json ? "{\"step\":\"solution\",\"placement\":[" : "solution");
    for (uint32_t i = 0; i < count; i++) {
        if (!json || first_row + i) sink_char(out, json ? ',' : ' ');
        sink_format(out, "%" PRIu32, columns[i] + !r->zero_based);
    }
    if (first_row + count == t->n) sink_text(out, json ? "]}\n" : "\n");
    return !out->error;
}

static bool is_within_flood(void *flooded, uint64_t step, uint64_t conflicts) {
    (void)conflicts;
    *(bool *)flooded = step > FLOOD_STEPS;
    return step <= FLOOD_STEPS;
}

static bool ignore_placement(void *context, uint32_t first_row, const uint32_t *columns,
                             uint32_t count) {
    (void)context, (void)first_row, (void)columns, (void)count;
    return true;
}

static bool would_flood(program *p, const nq_problem *problem) {
    const nq_options options = call_options(p);
    bool flooded = false;
    if (!options.steps && p->request.format != FORMAT_SVG && is_terminal(stdout))
        nq_trace_heuristic(problem, &options, is_within_flood, ignore_placement, &flooded, NULL);
    return flooded;
}

outcome trace_conflicts(program *p, const nq_problem *problem) {
    const request *r = &p->request;
    if (r->format_given && r->format != FORMAT_CSV && r->format != FORMAT_JSON &&
        r->format != FORMAT_SVG)
        return say(
            p, BAD_INPUT,
            "--format %s cannot go with the trace of a heuristic, which takes only json, csv, svg",
            format_name(r->format));
    if (r->limit)
        return say(p, BAD_INPUT,
                   "--limit cannot go with a heuristic, which finds one placement; use --steps");
    if (would_flood(p, problem))
        return say(p, BAD_INPUT,
                   "there are more than %d steps; use --steps K to stop at the K-th, -f svg for a "
                   "chart, or a pipe for all",
                   FLOOD_STEPS);
    conflict_trace t = {.p = p, .n = nq_problem_size(problem)};
    const nq_options options = call_options(p);
    nq_report report = NQ_REPORT_INIT;
    const nq_status status =
        nq_trace_heuristic(problem, &options, show_conflicts, show_placement, &t, &report);
    if (t.chart.points && (status == NQ_OK || status == NQ_GAVE_UP))
        write_chart(&p->out, &t.chart, report.method, t.n, options.seed);
    return conclude(p, status, &report);
}
