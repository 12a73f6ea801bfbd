/* The mode --trace. */
#include "cli/tracing.h"

#include "platform/process.h"
#include "text/write/tree.h"

#include <stdlib.h>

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
