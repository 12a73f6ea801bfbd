/* Runs the core for a mode that shows its steps. */
#include "cli/tracing.h"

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
