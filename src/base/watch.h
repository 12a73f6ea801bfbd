/* How long work learns that it must stop: every loop that can run for milliseconds polls. */
#ifndef NQ_BASE_WATCH_H
#define NQ_BASE_WATCH_H

#include "nqueens/nqueens.h"
#include "platform/compiler.h"
#include "platform/thread.h"

/* Between two calls of the caller's progress function. */
#define NQ_TICK_SECONDS 0.02

typedef struct nq_watch {
    struct nq_watch *leader; /* a helper thread's watch only follows this one; else NULL */
    nq_shared verdict;       /* an nq_status: NQ_OK while the work may go on */
    const nq_options *options;
    double started, next_tick;
    double fraction, seconds_left; /* as in nq_progress */
    /* If not NULL, runs on the calling thread at each tick, and may end the work. */
    nq_status (*on_tick)(void *context);
    void *tick_context;
    char note[1024]; /* the last warning, if the options could not take it */
} nq_watch;

/* For the calling thread, which alone reads the clock and runs callbacks. */
void nq_watch_start(nq_watch *watch, const nq_options *options);

/* Gives the caller a warning, from the calling thread. */
NQ_PRINTF(2, 3) void nq_watch_note(nq_watch *watch, const char *format, ...);

/* NQ_OK, or why the work must stop. */
nq_status nq_watch_poll(nq_watch *watch);

/* The same without reading the clock, for the calling thread. */
static inline nq_status nq_watch_verdict(const nq_watch *watch) {
    return (nq_status)nq_shared_get(&watch->verdict);
}

/* Lets work go on after a stop. No helper is running. */
static inline void nq_watch_resume(nq_watch *watch) { nq_shared_set(&watch->verdict, NQ_OK); }

/* Stops every thread. The first reason stands. */
void nq_watch_stop(nq_watch *watch, nq_status reason);

/* For tight loops: polls when their step counter passes a multiple of 2^14. */
static inline nq_status nq_watch_step(nq_watch *watch, uint64_t steps) {
    return steps & 0x3fff ? NQ_OK : nq_watch_poll(watch);
}

#endif
