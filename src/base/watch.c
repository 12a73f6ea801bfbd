/* The time limit, the progress callback, and the verdict that all threads obey. */
#include "base/watch.h"

#include "platform/machine.h"

#include <stdarg.h>
#include <stdio.h>

void nq_watch_start(nq_watch *watch, const nq_options *options) {
    double now = nq_now();
    *watch = (nq_watch){.options = options,
                        .started = now,
                        .next_tick = now + NQ_TICK_SECONDS,
                        .fraction = -1,
                        .seconds_left = -1};
}

void nq_watch_note(nq_watch *watch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(watch->note, sizeof watch->note, format, arguments);
    va_end(arguments);
    if (!watch->options->on_note) return;
    watch->options->on_note(watch->options->progress_context, watch->note);
    watch->note[0] = '\0';
}

static nq_status tick(nq_watch *watch, double seconds) {
    const nq_options *options = watch->options;
    nq_status status = watch->on_tick ? watch->on_tick(watch->tick_context) : NQ_OK;
    if (status != NQ_OK || !options->on_progress) return status;
    nq_progress progress = {seconds, watch->fraction, watch->seconds_left};
    return options->on_progress(options->progress_context, &progress) ? NQ_OK : NQ_STOPPED;
}

nq_status nq_watch_poll(nq_watch *watch) {
    if (watch->leader) return nq_watch_verdict(watch->leader);
    if (nq_watch_verdict(watch) == NQ_OK) {
        double now = nq_now(), seconds = now - watch->started, limit = watch->options->time_limit;
        if (limit > 0 && seconds >= limit) {
            nq_watch_stop(watch, NQ_TIME_LIMIT);
        } else if (now >= watch->next_tick) {
            nq_watch_stop(watch, tick(watch, seconds));
            watch->next_tick = nq_now() + NQ_TICK_SECONDS;
        }
    }
    return nq_watch_verdict(watch);
}

void nq_watch_stop(nq_watch *watch, nq_status reason) {
    nq_shared *verdict = watch->leader ? &watch->leader->verdict : &watch->verdict;
    if (reason != NQ_OK) nq_shared_replace(verdict, NQ_OK, reason);
}
