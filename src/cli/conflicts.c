/* The trace of a heuristic: its conflicts after each step, and then the placement that it found. */
#include "cli/tracing.h"

#include "platform/process.h"
#include "text/write/chart.h"

#include <inttypes.h>

typedef struct conflict_trace {
    program *p;
    stage stage;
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

/* A table and a chart have no place for it. */
static bool show_placement(void *context, uint32_t first_row, const uint32_t *columns,
                           uint32_t count) {
    const conflict_trace *t = context;
    const format f = t->p->request.format;
    if (f != FORMAT_CSV && f != FORMAT_SVG)
        write_solution(&t->stage, f == FORMAT_JSON, first_row, columns, count);
    return !t->p->out.error;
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
    conflict_trace t = {.p = p, .stage = stage_for(p, problem)};
    const nq_options options = call_options(p);
    nq_report report = NQ_REPORT_INIT;
    const nq_status status =
        nq_trace_heuristic(problem, &options, show_conflicts, show_placement, &t, &report);
    if (t.chart.points && (status == NQ_OK || status == NQ_GAVE_UP))
        write_chart(&p->out, &t.chart, report.method, nq_problem_size(problem), options.seed);
    return conclude(p, status, &report);
}
