/* The limits of each task, and the options and methods that go with it. */
#include "api/checks.h"

#include "api/methods.h"

#include <inttypes.h>
#include <string.h>

/* NULL, or the words that complete "the method cannot ...". */
static const char *objection_to_task(const nq_method *method, nq_task task) {
    switch (task) {
    case NQ_TASK_SQUARES: return method->count && method->takes_givens ? NULL : "count by square";
    case NQ_TASK_COUNT: return method->count ? NULL : "count";
    case NQ_TASK_ENUMERATE: return method->enumerate ? NULL : "list every placement";
    case NQ_TASK_FIND_ONE: return method->find_one ? NULL : "find just one placement";
    case NQ_TASK_ESTIMATE: return "estimate";
    case NQ_TASK_FORECAST: return method->scheme ? NULL : "be forecast";
    case NQ_TASK_TRACE:
    case NQ_TASK_PROFILE: return method == &nq_method_backtrack ? NULL : "show the core's tree";
    case NQ_TASK_TRACE_HEURISTIC: return method->is_heuristic ? NULL : "show conflicts by step";
    }
    return "do that";
}

static nq_status check_method(nq_call *call, nq_task task, const nq_method *method) {
    const char *lacks = objection_to_task(method, task);
    if (!lacks) lacks = nq_method_objection(method, call->problem);
    if (!lacks && call->options.symmetry && method != &nq_method_bitset)
        lacks = "keep to a symmetry";
    if (!lacks && call->stored && !method->scheme) lacks = "be sharded or checkpointed";
    if (lacks)
        return nq_explain(&call->report, NQ_UNSUPPORTED, "the method '%s' cannot %s; 'auto' can",
                          method->name, lacks);
    if (call->problem->n > method->largest)
        return nq_explain(&call->report, NQ_TOO_LARGE,
                          "the method '%s' takes n up to %" PRIu32 ", not %" PRIu32 "; try 'auto'",
                          method->name, method->largest, call->problem->n);
    return NQ_OK;
}

static bool finds_one(nq_task task) {
    return task == NQ_TASK_FIND_ONE || task == NQ_TASK_TRACE_HEURISTIC;
}

static nq_status check_limits(nq_call *call, nq_task task, const nq_method *method) {
    const nq_problem *problem = call->problem;
    uint32_t open = problem->n - problem->placed;
    bool counts = task == NQ_TASK_COUNT || task == NQ_TASK_FORECAST || task == NQ_TASK_SQUARES;
    if (call->options.symmetry && problem->n > NQ_MAX_OPEN_ROWS)
        return nq_explain(&call->report, NQ_TOO_LARGE, "--symmetry takes n up to %u",
                          NQ_MAX_OPEN_ROWS);
    if (task == NQ_TASK_SQUARES && problem->n > NQ_MAX_SQUARES_SIZE)
        return nq_explain(&call->report, NQ_TOO_LARGE, "--squares takes n up to %u",
                          NQ_MAX_SQUARES_SIZE);
    if (call->options.symmetry) return NQ_OK;
    if (counts && !problem->rules && !nq_has_givens(problem) && problem->n > NQ_MAX_COUNT_SIZE)
        return nq_explain(&call->report, NQ_TOO_LARGE,
                          "counting takes n up to %u, not %" PRIu32 "; --estimate goes up to %u",
                          NQ_MAX_COUNT_SIZE, problem->n, NQ_MAX_OPEN_ROWS);
    bool exact = !finds_one(task) || (method && method->find_one && !method->takes_any_rows);
    if (exact && open > NQ_MAX_OPEN_ROWS)
        return nq_explain(&call->report, NQ_TOO_LARGE,
                          "exact searches and estimates take up to %u rows without a given queen, "
                          "not %" PRIu32 "; --one finds a placement of a larger board",
                          NQ_MAX_OPEN_ROWS, open);
    return NQ_OK;
}

static const char *misplaced_symmetry(nq_task task, const nq_call *call) {
    if ((unsigned)call->options.symmetry > NQ_TURN_QUARTER) return "the symmetry is no nq_turn";
    if (task != NQ_TASK_COUNT && task != NQ_TASK_ENUMERATE)
        return "--symmetry goes only with counting and listing";
    return call->stored ? "--symmetry cannot go with a shard or a checkpoint" : NULL;
}

static const char *misplaced_option(nq_task task, const nq_call *call) {
    const nq_problem *problem = call->problem;
    const nq_options *options = &call->options;
    if (options->symmetry && misplaced_symmetry(task, call)) return misplaced_symmetry(task, call);
    if ((options->skip.low || options->skip.high) && task != NQ_TASK_ENUMERATE)
        return "--skip goes only with listing";
    if (options->unique && nq_has_givens(problem))
        return "--unique cannot go with placed queens or blocked squares, which break the symmetry";
    if (options->unique && task != NQ_TASK_COUNT && task != NQ_TASK_ENUMERATE &&
        task != NQ_TASK_FORECAST)
        return "--unique goes only with counting and listing";
    if (options->checkpoint && task != NQ_TASK_COUNT) return "only a count can be checkpointed";
    if (task == NQ_TASK_ESTIMATE && !options->trials) return "an estimate needs at least one trial";
    return NULL;
}

#define HEURISTICS "--method local, anneal, tabu, genetic or memetic"

static const char *lacks_heuristic(nq_task task, const nq_call *call, const nq_method *method) {
    if (method && method->is_heuristic) return NULL;
    if (call->options.steps) return "--steps needs a heuristic: " HEURISTICS;
    return task == NQ_TASK_TRACE_HEURISTIC ? "a trace of conflicts needs " HEURISTICS : NULL;
}

nq_status nq_check_call(nq_call *call, nq_task task) {
    if ((unsigned)task > NQ_TASK_TRACE_HEURISTIC) return NQ_BAD_INPUT;
    const char *name = call->options.method;
    const nq_method *method = nq_method_named(name);
    if (!method && name && strcmp(name, "auto") != 0)
        return nq_explain(&call->report, NQ_BAD_INPUT, "unknown method '%s'", name);
    const char *misplaced = misplaced_option(task, call);
    if (!misplaced) misplaced = lacks_heuristic(task, call, method);
    if (misplaced) return nq_explain(&call->report, NQ_UNSUPPORTED, "%s", misplaced);
    nq_status status = check_limits(call, task, method);
    return status == NQ_OK && method ? check_method(call, task, method) : status;
}
