/* Projects the cost of a count by timing a stratified sample of its real work, on one thread. */
#include "api/call.h"
#include "api/choice.h"
#include "api/count.h"
#include "base/random.h"
#include "platform/machine.h"

#include <math.h>

/* Sampling takes this share of the projected time, within bounds that keep it bearable. */
#define SAMPLED_SHARE 1e-3
#define SHORT_COUNT_SECONDS 3.0
#define MOST_SECONDS 90.0

/* What the process needs before any worker starts, and what the allocator keeps on top of a
 * worker's buffers, from the smaller ones that they outgrew. */
enum { BASE_BYTES = 1500000, SLACK_PERCENT = 20 };

typedef struct stratum {
    nq_moments seconds;
    double spent, where;
} stratum;

typedef struct survey {
    const nq_job *job;
    void *worker;
    nq_random random;
    stratum stratum[NQ_MAX_STRATA];
    uint64_t bytes, samples;
    double seconds, uncertainty;
} survey;

/* Steps of the golden ratio spread any number of samples evenly over a stratum. */
static nq_status take_sample(survey *s, uint32_t index, nq_watch *watch) {
    stratum *at = &s->stratum[index];
    nq_sample sample = {0};
    double began = nq_now();
    at->where += 0.6180339887498949;
    if (at->where >= 1) at->where -= 1;
    nq_status status =
        s->job->sample(s->worker, index, at->where, nq_random_next(&s->random), watch, &sample);
    at->spent += nq_now() - began;
    nq_moments_add(&at->seconds, sample.seconds);
    if (sample.bytes > s->bytes) s->bytes = sample.bytes;
    s->samples++;
    s->seconds = s->uncertainty = 0;
    for (uint32_t i = 0; i < s->job->strata; i++) {
        s->seconds += s->stratum[i].seconds.mean;
        s->uncertainty += nq_moments_uncertainty(s->stratum[i].seconds);
    }
    return status == NQ_OK ? nq_watch_poll(watch) : status;
}

/* The stratum where a second of sampling should remove the most uncertainty. A few samples may
 * agree by luck, so each is taken to vary by at least a tenth of the whole. */
static uint32_t neediest(const survey *s) {
    uint32_t best = 0;
    double most = 0;
    for (uint32_t i = 0; i < s->job->strata; i++) {
        nq_moments m = s->stratum[i].seconds;
        double floor = (m.mean + s->seconds / 10) / 4;
        double need =
            (nq_moments_uncertainty(m) + floor * floor / m.count) / (s->stratum[i].spent + 1e-3);
        if (need > most) most = need, best = i;
    }
    return best;
}

static double budget(double projected) {
    double seconds = projected * SAMPLED_SHARE;
    if (seconds < SHORT_COUNT_SECONDS)
        return projected < SHORT_COUNT_SECONDS ? projected + 0.05 : SHORT_COUNT_SECONDS;
    return seconds < MOST_SECONDS ? seconds : MOST_SECONDS;
}

static nq_status run_survey(survey *s, nq_watch *watch) {
    double began = nq_now();
    nq_status status = NQ_OK;
    for (uint32_t i = 0; i < s->job->strata && status == NQ_OK; i++) {
        s->stratum[i].where = nq_random_below(&s->random, 1000) / 1000.0;
        status = take_sample(s, i, watch);
    }
    while (status == NQ_OK && nq_now() - began < budget(s->seconds))
        status = take_sample(s, neediest(s), watch);
    return status;
}

nq_status nq_forecast(const nq_problem *problem, const nq_options *options, nq_cost *cost,
                      nq_report *report) {
    nq_call call;
    nq_board board;
    nq_status status = nq_call_begin(&call, NQ_TASK_FORECAST, problem, options, report);
    if (status == NQ_OK) status = nq_call_needs(&call, cost, "NQ_COST_INIT");
    if (status == NQ_OK) status = nq_board_reduce(problem, &board);
    if (status != NQ_OK) return nq_call_end(&call, status, report);

    /* The searches for symmetric placements cost too little to matter, so only job 0 is timed. */
    nq_work work = {.shards = 1};
    survey s = {.job = &work.job[0], .random = nq_random_new(call.options.seed, 0)};
    status = nq_count_jobs(&call, &board, nq_choose_to_count(&call, &board, NULL), &work);
    if (status == NQ_OK && s.job->units) {
        s.worker = s.job->open ? s.job->open(s.job->plan) : s.job->plan;
        status = s.worker ? run_survey(&s, &call.watch) : NQ_NO_MEMORY;
        if (s.worker && s.job->close) s.job->close(s.worker);
    }
    if (status == NQ_OK) {
        uint64_t workers = s.job->open ? call.options.threads : 1;
        nq_cost result = {sizeof result, s.seconds, sqrt(s.uncertainty),
                          BASE_BYTES + workers * s.bytes * (100 + SLACK_PERCENT) / 100};
        nq_copy_fields(cost, &result);
    }
    call.report.steps = s.samples;
    call.report.seeded = true;
    nq_work_free(&work);
    return nq_call_end(&call, status, report);
}
