/* How long work learns that it must stop: every loop that can run for milliseconds polls. */
#ifndef NQ_BASE_CONTROL_H
#define NQ_BASE_CONTROL_H

#include "nqueens/nqueens.h"
#include "platform/compiler.h"
#include "platform/thread.h"

/* Between two calls of the caller's progress function. */
#define NQ_TICK_SECONDS 0.02

typedef struct nq_control {
    struct nq_control *leader; /* a helper thread's control only follows this one; else NULL */
    nq_shared verdict;         /* an nq_status: NQ_OK while the work may go on */
    const nq_options *options;
    double started, next_tick;
    double fraction, seconds_left; /* as in nq_progress */
    /* If not NULL, runs on the calling thread at each tick, and may end the work. */
    nq_status (*on_tick)(void *context);
    void *tick_context;
    char note[1024]; /* the last warning, if the options could not take it */
} nq_control;

/* For the calling thread, which alone reads the clock and runs callbacks. */
void nq_control_start(nq_control *control, const nq_options *options);

/* Gives the caller a warning, from the calling thread. */
NQ_PRINTF(2, 3) void nq_control_note(nq_control *control, const char *format, ...);

/* NQ_OK, or why the work must stop. */
nq_status nq_control_poll(nq_control *control);

/* The same without reading the clock, for the calling thread. */
static inline nq_status nq_control_verdict(const nq_control *control) {
    return (nq_status)nq_shared_get(&control->verdict);
}

/* Lets work go on after a stop. No helper is running. */
static inline void nq_control_resume(nq_control *control) {
    nq_shared_set(&control->verdict, NQ_OK);
}

/* Stops every thread. The first reason stands. */
void nq_control_stop(nq_control *control, nq_status reason);

/* For tight loops: polls when their step counter passes a multiple of 2^14. */
static inline nq_status nq_control_step(nq_control *control, uint64_t steps) {
    return steps & 0x3fff ? NQ_OK : nq_control_poll(control);
}

#endif
