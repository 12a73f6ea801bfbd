/* The mode --trace, and the running of the core that --watch shares with it. */
#include "cli/tracing.h"

#include "platform/process.h"
#include "text/write/svg.h"
#include "text/write/tree.h"

#include <inttypes.h>
#include <stdlib.h>

tracing tracing_for(program *p, const nq_problem *problem) {
    return (tracing){.stage = stage_for(p, problem), .limit = p->request.limit};
}

static bool on_step(void *context, const nq_step *step) {
    tracing *t = context;
    t->refused = !t->take(t, step);
    t->steps++;
    return !t->refused && !(step->kind == NQ_STEP_SOLUTION && ++t->solutions == t->limit);
}

nq_status run_core(program *p, tracing *t, nq_report *report) {
    nq_options options = call_options(p);
    nq_status status = nq_trace(t->stage.problem, &options, on_step, t, report);
    if (status != NQ_STOPPED || t->refused || !t->limit || t->solutions != t->limit) return status;
    report->message[0] = '\0';
    t->stage.cut = true;
    return NQ_OK;
}

static bool record_step(tracing *t, const nq_step *step) { return recording_add(t->context, step); }

static outcome refuse_replay(program *p, const replay *kind, uint64_t solutions) {
    if (solutions)
        return say(p, BAD_INPUT,
                   "%s holds at most %" PRIu32 " steps and this search has more; --limit %" PRIu64
                   " or less would fit",
                   kind->name, kind->most_steps, solutions);
    return say(p, BAD_INPUT,
               "%s holds at most %" PRIu32 " steps, and they reach no solution, so not even "
               "--limit 1 would fit; give some queens with --place, or take a smaller board",
               kind->name, kind->most_steps);
}

outcome write_replay(program *p, const nq_problem *problem, const replay *kind) {
    if (nq_problem_size(problem) > kind->largest_n)
        return say(p, BAD_INPUT,
                   "%s takes n up to %" PRIu32 "; --trace alone prints the steps as text",
                   kind->name, kind->largest_n);
    recording steps = {.step = calloc(kind->most_steps, sizeof(nq_step)), .room = kind->most_steps};
    tracing t = tracing_for(p, problem);
    t.take = record_step;
    t.context = &steps;
    nq_report report = NQ_REPORT_INIT;
    const nq_status status = steps.step ? run_core(p, &t, &report) : NQ_NO_MEMORY;
    if (status == NQ_OK) kind->write(&steps, &t.stage);
    free(steps.step);
    return t.refused ? refuse_replay(p, kind, t.solutions) : conclude(p, status, &report);
}

/* ---- A heuristic's conflicts after each step, and then the placement that it found ---- */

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

static outcome trace_conflicts(program *p, const nq_problem *problem) {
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

/* ---- The core's steps ---- */

static bool print_line(tracing *t, const nq_step *step) {
    write_step(&t->stage, step);
    return !t->stage.out->error;
}

static bool print_object(tracing *t, const nq_step *step) {
    write_step_json(&t->stage, step);
    return !t->stage.out->error;
}

static bool print_frame(tracing *t, const nq_step *step) {
    if (t->steps) sink_char(t->stage.out, '\n');
    write_frame(&t->stage, step);
    return !t->stage.out->error;
}

static bool grow_tree(tracing *t, const nq_step *step) { return tree_add(t->context, step); }

static bool count_step(tracing *t, const nq_step *step) {
    (void)step;
    return t->steps < FLOOD_STEPS;
}

static outcome draw_tree(program *p, tracing t) {
    nq_report report = NQ_REPORT_INIT;
    t.take = grow_tree;
    t.context = calloc(1, sizeof(tree));
    nq_status status = t.context ? run_core(p, &t, &report) : NQ_NO_MEMORY;
    if (status == NQ_OK && p->request.format == FORMAT_SVG) write_tree_svg(t.context, &t.stage);
    if (status == NQ_OK && p->request.format == FORMAT_DOT) write_tree_dot(t.context, &t.stage);
    free(t.context);
    if (!t.refused) return conclude(p, status, &report);
    return say(p, BAD_INPUT,
               "a tree is drawn with at most %d nodes and this one has more; use --limit, "
               "--place or a smaller board, or --profile for its shape",
               MOST_TREE_NODES);
}

static const replay page = {"a page", LARGEST_PAGE_BOARD, MOST_PAGE_STEPS, write_page};

static outcome trace(program *p, const nq_problem *problem) {
    const request *r = &p->request;
    const bool frames = r->format_given && r->format == FORMAT_BOARD;
    nq_report report = NQ_REPORT_INIT;
    tracing t = tracing_for(p, problem), ahead = t;
    ahead.take = count_step;
    if (r->format == FORMAT_CSV)
        return say(p, BAD_INPUT,
                   "--format csv cannot go with --trace, unless --method names a heuristic");
    if (r->format == FORMAT_HTML) return write_replay(p, problem, &page);
    if (r->format == FORMAT_SVG || r->format == FORMAT_DOT) return draw_tree(p, t);
    if (frames && nq_problem_size(problem) > LARGEST_FRAME)
        return say(p, BAD_INPUT, "--trace -f board takes n up to %d; leave the format out",
                   LARGEST_FRAME);
    if (!r->limit && is_terminal(stdout) && run_core(p, &ahead, &report) != NQ_OK && ahead.refused)
        return say(p, BAD_INPUT,
                   "there are more than %d steps; use --limit K to stop at the K-th solution, "
                   "--watch to step through them, or a pipe for all",
                   FLOOD_STEPS);
    t.take = r->format == FORMAT_JSON ? print_object : print_line;
    if (frames) t.take = print_frame;
    return conclude(p, run_core(p, &t, &report), &report);
}

outcome run_trace(program *p) {
    if (nq_method_is_heuristic(p->request.options.method))
        return with_problem(p, NQ_TASK_TRACE_HEURISTIC, trace_conflicts);
    return with_problem(p, NQ_TASK_TRACE, trace);
}
