/* Each thread walks a range of units in order, so that neighbouring units share what they can. One
 * that runs out takes a range that nobody has, or else the back half of the longest. */
#include "run/pool.h"

#include "base/number.h"
#include "platform/machine.h"

#include <stdlib.h>

typedef struct claim {
    nq_range range;
    bool owned; /* then its first unit is being worked on */
} claim;

typedef struct pool {
    nq_pool_run *run;
    nq_watch *watch;
    nq_ledger *ledger; /* only the calling thread touches it */
    double next_save;
    nq_monitor *monitor; /* guards the rest */
    nq_tally tally;
    claim *claims;
    uint32_t capacity, helpers_done;
} pool;

/* In the monitor. */
static claim *find_work(pool *p) {
    claim *unused = NULL, *longest = NULL;
    uint64_t most = 1;
    for (claim *c = p->claims; c < p->claims + p->capacity; c++) {
        uint64_t units = c->range.end - c->range.first;
        if (!units)
            unused = c;
        else if (!c->owned)
            return c;
        else if (units > most)
            most = units, longest = c;
    }
    if (!longest || !unused) return NULL;
    unused->range = (nq_range){longest->range.end - most / 2, longest->range.end};
    longest->range.end = unused->range.first;
    return unused;
}

static nq_status run_unit(const nq_work *work, void **workers, uint64_t unit, nq_watch *watch,
                          nq_tally *tally) {
    uint32_t j = nq_work_locate(work, &unit);
    const nq_job *job = &work->job[j];
    if (!workers[j]) workers[j] = job->open ? job->open(job->plan) : job->plan;
    nq_status status = workers[j] ? nq_watch_poll(watch) : NQ_NO_MEMORY;
    return status == NQ_OK ? job->run(workers[j], unit, watch, tally) : status;
}

static void work_until_done(pool *p, nq_watch *watch) {
    const nq_work *work = p->run->work;
    void *workers[NQ_PARTS] = {NULL};
    nq_monitor_enter(p->monitor);
    for (claim *mine = find_work(p); mine;) {
        uint64_t unit = mine->range.first;
        nq_tally tally = {0};
        mine->owned = true;
        nq_monitor_leave(p->monitor);
        nq_status status = run_unit(work, workers, unit, watch, &tally);
        nq_monitor_enter(p->monitor);
        if (status == NQ_OK && !nq_tally_add(&p->tally, &tally)) status = NQ_OVERFLOW;
        if (status != NQ_OK) {
            nq_watch_stop(watch, status);
            break;
        }
        if (++mine->range.first == mine->range.end) mine = find_work(p);
    }
    nq_monitor_leave(p->monitor);
    for (uint32_t j = 0; j < work->jobs; j++)
        if (workers[j] && work->job[j].close) work->job[j].close(workers[j]);
}

static void help(void *argument) {
    pool *p = argument;
    nq_watch watch = {.leader = p->watch};
    work_until_done(p, &watch);
    nq_monitor_enter(p->monitor);
    p->helpers_done++;
    nq_monitor_wake_all(p->monitor);
    nq_monitor_leave(p->monitor);
}

static int ascending(const void *a, const void *b) {
    uint64_t first = ((const nq_range *)a)->first, second = ((const nq_range *)b)->first;
    return (first > second) - (first < second);
}

/* Brings the ledger and the progress up to date. */
static void take_stock(pool *p) {
    nq_ledger *ledger = p->ledger;
    ledger->ranges = 0;
    nq_monitor_enter(p->monitor);
    ledger->tally = p->tally;
    for (const claim *c = p->claims; c < p->claims + p->capacity; c++)
        if (c->range.first < c->range.end) ledger->left[ledger->ranges++] = c->range;
    nq_monitor_leave(p->monitor);
    qsort(ledger->left, ledger->ranges, sizeof *ledger->left, ascending);

    double left = 0;
    for (const nq_range *r = ledger->left; r < ledger->left + ledger->ranges; r++)
        left += (double)(r->end - r->first) / (double)nq_work_units(p->run->work);
    p->watch->fraction = left < 1 ? 1 - left : 0;
}

static nq_status on_tick(void *argument) {
    pool *p = argument;
    take_stock(p);
    if (!p->run->save || nq_now() < p->next_save) return NQ_OK;
    p->next_save = nq_now() + p->run->save_every;
    return p->run->save(p->run->save_context, p->ledger);
}

/* The calling thread works too, and afterwards keeps the watch going until the helpers are done. A
 * thread that cannot start is only one helper fewer. */
static void lead(pool *p, nq_thread **helpers) {
    uint32_t started = 0;
    while (started + 1 < p->run->threads && (helpers[started] = nq_thread_start(help, p)) != NULL)
        started++;
    p->run->threads = started + 1;
    work_until_done(p, p->watch);
    nq_monitor_enter(p->monitor);
    while (p->helpers_done < started) {
        nq_monitor_wait(p->monitor, NQ_TICK_SECONDS);
        nq_monitor_leave(p->monitor);
        nq_watch_poll(p->watch);
        nq_monitor_enter(p->monitor);
    }
    nq_monitor_leave(p->monitor);
    while (started) nq_thread_join(helpers[--started]);
}

nq_status nq_pool_work(nq_pool_run *run, nq_ledger *ledger, nq_watch *watch) {
    uint64_t units = 0;
    for (uint32_t i = 0; i < ledger->ranges; i++)
        units += ledger->left[i].end - ledger->left[i].first;
    run->threads = nq_max(1, units < run->threads ? (uint32_t)units : run->threads);

    pool p = {.run = run,
              .watch = watch,
              .ledger = ledger,
              .next_save = nq_now() + run->save_every,
              .monitor = nq_monitor_new(),
              .tally = ledger->tally,
              .capacity = nq_max(run->threads, ledger->ranges)};
    p.claims = calloc(p.capacity, sizeof *p.claims);
    nq_thread **helpers = calloc(run->threads, sizeof(nq_thread *));
    nq_status status = NQ_NO_MEMORY;
    if (p.monitor && p.claims && helpers) {
        for (uint32_t i = 0; i < ledger->ranges; i++) p.claims[i].range = ledger->left[i];
        take_stock(&p);
        watch->first_fraction = watch->fraction;
        watch->on_tick = on_tick;
        watch->tick_context = &p;
        lead(&p, helpers);
        watch->on_tick = NULL;
        watch->tick_context = NULL;
        take_stock(&p);
        status = ledger->ranges ? nq_watch_poll(watch) : NQ_OK;
    }
    free(helpers);
    free(p.claims);
    nq_monitor_free(p.monitor);
    return status;
}

nq_ledger *nq_ledger_new(const nq_work *work) {
    nq_ledger *ledger = malloc(sizeof *ledger);
    if (!ledger) return NULL;
    ledger->tally = (nq_tally){0};
    ledger->left[0] = (nq_range){0, nq_work_units(work)};
    ledger->ranges = ledger->left[0].end != 0;
    return ledger;
}

nq_status nq_pool_work_all(nq_pool_run *run, nq_tally *tally, nq_watch *watch) {
    nq_ledger *ledger = nq_ledger_new(run->work);
    if (!ledger) return NQ_NO_MEMORY;
    nq_status status = nq_pool_work(run, ledger, watch);
    *tally = ledger->tally;
    free(ledger);
    return status;
}
