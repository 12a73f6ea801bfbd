/* The mode --trace. */
#include "cli/program.h"

#include "platform/process.h"
#include "text/write/tree.h"

#include <stdlib.h>

/* No more steps than this go to a terminal without --limit. All of n = 8 does. */
enum { FLOOD_STEPS = 20000 };

typedef struct tracing tracing;
struct tracing {
    bool (*take)(tracing *t, const nq_step *step);
    stage stage;
    tree *tree;
    uint64_t limit, steps, solutions;
    bool refused; /* by `take` */
};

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

static bool grow_tree(tracing *t, const nq_step *step) { return tree_add(t->tree, step); }

static bool count_step(tracing *t, const nq_step *step) {
    (void)step;
    return t->steps < FLOOD_STEPS;
}

static bool on_step(void *context, const nq_step *step) {
    tracing *t = context;
    t->refused = !t->take(t, step);
    t->steps++;
    return !t->refused && !(step->kind == NQ_STEP_SOLUTION && ++t->solutions == t->limit);
}

/* Reaching the limit is no failure. */
static nq_status run_core(program *p, tracing *t, nq_report *report) {
    nq_options options = call_options(p);
    nq_status status = nq_trace(t->stage.problem, &options, on_step, t, report);
    if (status != NQ_STOPPED || t->refused || !t->limit || t->solutions != t->limit) return status;
    report->message[0] = '\0';
    return NQ_OK;
}

static outcome draw_tree(program *p, tracing t) {
    nq_report report = NQ_REPORT_INIT;
    t.take = grow_tree;
    t.tree = calloc(1, sizeof *t.tree);
    nq_status status = t.tree ? run_core(p, &t, &report) : NQ_NO_MEMORY;
    if (status == NQ_OK && p->request.format == FORMAT_SVG) write_tree_svg(t.tree, &t.stage);
    if (status == NQ_OK && p->request.format == FORMAT_DOT) write_tree_dot(t.tree, &t.stage);
    free(t.tree);
    if (!t.refused) return conclude(p, status, &report);
    return say(p, BAD_INPUT,
               "a tree is drawn with at most %d nodes and this one has more; use --limit, "
               "--place or a smaller board, or --profile for its shape",
               MOST_TREE_NODES);
}

static outcome trace(program *p, const nq_problem *problem) {
    const request *r = &p->request;
    const bool frames = r->format_given && r->format == FORMAT_BOARD;
    nq_report report = NQ_REPORT_INIT;
    tracing t = {.take = count_step, .stage = stage_for(p, problem), .limit = r->limit}, ahead = t;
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

outcome run_trace(program *p) { return with_problem(p, NQ_TASK_TRACE, trace); }
