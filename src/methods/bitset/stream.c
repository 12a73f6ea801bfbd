/* Lists placements on several threads without losing their order.
 *
 * The calling thread lists the ways to fill the first rows, and queues each as a task. Helpers
 * complete them into the task's buffer. The calling thread empties the oldest task first. The queue
 * and the buffers are of fixed size, so when the visitor is slow the helpers wait. */
#include "methods/bitset/rows.h"

#include <stdlib.h>
#include <string.h>

/* More of either keeps helpers busy past an uneven task, and costs memory. */
enum { TASKS_PER_HELPER = 8, BUFFER_BYTES = 1 << 16, MOST_HELPERS = 64 };

typedef struct task {
    uint8_t prefix[NQ_ROWS_LIMIT];
    nq_shared filled; /* bytes that the helper has written */
    uint32_t emptied; /* bytes that have been visited */
    bool full, done;  /* in the monitor */
    uint8_t buffer[BUFFER_BYTES];
} task;

typedef struct stream {
    const nq_board *board;
    nq_placement_fn *visit;
    void *context;
    nq_control *control;
    uint32_t prefix_rows, capacity;
    task *tasks; /* a ring */
    uint64_t oldest;
    nq_monitor *monitor; /* guards the rest */
    uint64_t next, queued, nodes;
    bool closing;
} stream;

typedef struct helper {
    stream *s;
    task *t;
} helper;

static nq_status visit_one(void *context, const uint8_t *narrow) {
    const stream *s = context;
    uint32_t columns[NQ_ROWS_LIMIT], n = s->board->n;
    for (uint32_t row = 0; row < n; row++) columns[row] = narrow[row];
    return s->visit(s->context, columns, n) ? NQ_OK : NQ_STOPPED;
}

static nq_status store(void *context, const uint8_t *columns) {
    stream *s = ((helper *)context)->s;
    task *t = ((helper *)context)->t;
    uint32_t n = s->board->n, filled = nq_shared_get(&t->filled);
    memcpy(t->buffer + filled, columns, n);
    nq_shared_set(&t->filled, filled + n);
    if (filled + 2 * n <= BUFFER_BYTES) return NQ_OK;

    nq_monitor_enter(s->monitor);
    t->full = true;
    nq_monitor_wake_all(s->monitor);
    while (t->full && !s->closing) nq_monitor_wait(s->monitor, 0.5);
    nq_status status = t->full ? NQ_STOPPED : NQ_OK;
    nq_monitor_leave(s->monitor);
    return status;
}

static void help(void *argument) {
    stream *s = argument;
    nq_control control = {.leader = s->control};
    helper h = {s, NULL};
    nq_rows search = {.board = s->board,
                      .control = &control,
                      .depth = s->board->n,
                      .found = store,
                      .context = &h};
    nq_monitor_enter(s->monitor);
    while (!s->closing) {
        if (s->next == s->queued) {
            nq_monitor_wait(s->monitor, 0.5);
            continue;
        }
        h.t = &s->tasks[s->next++ % s->capacity];
        nq_monitor_leave(s->monitor);
        memcpy(search.columns, h.t->prefix, s->prefix_rows);
        nq_status status = nq_rows_search(&search, s->prefix_rows);
        nq_monitor_enter(s->monitor);
        if (status != NQ_OK) break;
        h.t->done = true;
        /* Waking the calling thread for every task would cost more than the tasks take. */
        if (s->queued - s->next <= s->capacity / 2) nq_monitor_wake_all(s->monitor);
    }
    s->nodes += search.tally.nodes;
    nq_monitor_leave(s->monitor);
}

/* Visits all that is ready. With `wait`, first gives the oldest task a moment to get further. */
static nq_status drain(stream *s, bool wait) {
    for (; s->oldest < s->queued; s->oldest++, wait = false) {
        task *t = &s->tasks[s->oldest % s->capacity];
        nq_monitor_enter(s->monitor);
        if (wait && !t->done && !t->full) nq_monitor_wait(s->monitor, NQ_TICK_SECONDS / 4);
        bool done = t->done, full = t->full;
        nq_monitor_leave(s->monitor);
        for (uint32_t filled = nq_shared_get(&t->filled); t->emptied < filled;
             t->emptied += s->board->n)
            if (visit_one(s, t->buffer + t->emptied) != NQ_OK) return NQ_STOPPED;
        if (full) {
            nq_monitor_enter(s->monitor);
            nq_shared_set(&t->filled, t->emptied = 0);
            t->full = false;
            nq_monitor_wake_all(s->monitor);
            nq_monitor_leave(s->monitor);
        }
        if (!done) break;
    }
    return NQ_OK;
}

static nq_status drain_on_tick(void *context) { return drain(context, false); }

static nq_status drain_down_to(stream *s, uint32_t tasks) {
    nq_status status = NQ_OK;
    while (status == NQ_OK && s->queued - s->oldest > tasks) {
        status = nq_control_poll(s->control);
        if (status == NQ_OK) status = drain(s, true);
    }
    return status;
}

static nq_status enqueue(void *context, const uint8_t *prefix) {
    stream *s = context;
    nq_status status = drain_down_to(s, s->capacity - 1);
    if (status != NQ_OK) return status;
    task *t = &s->tasks[s->queued % s->capacity];
    memcpy(t->prefix, prefix, s->prefix_rows);
    nq_monitor_enter(s->monitor);
    nq_shared_set(&t->filled, t->emptied = 0);
    t->full = t->done = false;
    s->queued++;
    nq_monitor_wake_all(s->monitor);
    nq_monitor_leave(s->monitor);
    return NQ_OK;
}

static nq_status lead(stream *s, nq_rows *search) {
    search->depth = s->prefix_rows;
    search->found = enqueue;
    s->control->on_tick = drain_on_tick;
    s->control->tick_context = s;
    nq_status status = nq_rows_search(search, 0);
    if (status == NQ_OK) status = drain_down_to(s, 0);
    s->control->on_tick = NULL;
    s->control->tick_context = NULL;
    nq_control_stop(s->control, status);
    nq_monitor_enter(s->monitor);
    s->closing = true;
    nq_monitor_wake_all(s->monitor);
    nq_monitor_leave(s->monitor);
    return status;
}

nq_status nq_rows_stream(const nq_board *board, uint32_t *threads, nq_placement_fn *visit,
                         void *context, nq_control *control, nq_tally *tally) {
    /* This leaves tasks of about a millisecond, whose placements fit a buffer. */
    uint32_t n = board->n, task_rows = nq_max(12, 5 + n / 2), started = 0;
    uint32_t wanted = n > task_rows && *threads > 1 ? nq_min(*threads, MOST_HELPERS) : 0;
    stream s = {.board = board, .visit = visit, .context = context, .control = control};
    nq_thread *helpers[MOST_HELPERS];
    if (wanted) {
        s.prefix_rows = n - task_rows;
        s.capacity = wanted * TASKS_PER_HELPER;
        s.tasks = calloc(s.capacity, sizeof *s.tasks);
        s.monitor = nq_monitor_new();
    }
    while (s.tasks && s.monitor && started < wanted &&
           (helpers[started] = nq_thread_start(help, &s)) != NULL)
        started++;
    *threads = nq_max(started, 1);

    nq_rows search = {
        .board = board, .control = control, .depth = n, .found = visit_one, .context = &s};
    nq_status status = started ? lead(&s, &search) : nq_rows_search(&search, 0);
    while (started) nq_thread_join(helpers[--started]);
    tally->nodes += search.tally.nodes + s.nodes;
    nq_monitor_free(s.monitor);
    free(s.tasks);
    return status;
}
