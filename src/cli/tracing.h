/* What --trace and --watch share: running the core up to --limit, and recording it. */
#ifndef NQ_CLI_TRACING_H
#define NQ_CLI_TRACING_H

#include "cli/program.h"
#include "text/write/steps.h"

/* No more steps than this go to a terminal unasked. All of n = 8 does. */
enum { FLOOD_STEPS = 20000 };

typedef struct tracing tracing;
struct tracing {
    bool (*take)(tracing *t, const nq_step *step);
    void *context;
    stage stage;
    uint64_t limit, steps, solutions;
    bool refused; /* by `take` */
};

/* The caller sets `take`. */
tracing tracing_for(program *p, const nq_problem *problem);

/* Reaching the limit is no failure. */
nq_status run_core(program *p, tracing *t, nq_report *report);

/* A file that is made of the whole search. */
typedef struct replay {
    const char *name; /* such as "a page" */
    uint32_t largest_n, most_steps;
    void (*write)(const recording *r, const stage *s);
} replay;

/* Refuses a search that does not fit, before any output. */
outcome write_replay(program *p, const nq_problem *problem, const replay *kind);

#endif
