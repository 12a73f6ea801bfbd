/* Projects the cost of a count by timing a sample of its real work, on one thread. Units are drawn
 * in proportion to their modelled cost. The model only lowers the variance: it adds no bias. */
#include "api/call.h"
#include "api/choice.h"
#include "api/count.h"
#include "base/moments.h"
#include "base/random.h"
#include "platform/machine.h"
#include "run/cost_map.h"

#include <math.h>
#include <stdlib.h>

/* Sampling takes this share of the projected time, but at least a moment, and no more than the job
 * asks. */
#define SAMPLED_SHARE 1e-3
#define SHORT_COUNT_SECONDS 3.0

/* It ends sooner once so many samples have brought the error down to this share, but not with only
 * a few. */
#define PRECISE_ENOUGH 0.03
enum { FEW_SAMPLES = 8, ENOUGH_SAMPLES = 100 };

/* Of this many units from a stretch, one is drawn by its cost. */
enum { CANDIDATES = 16 };

/* What the process needs before any worker starts, and what the allocator keeps on top of a
 * worker's buffers, from the smaller ones that they outgrew. */
enum { BASE_BYTES = 1500000, SLACK_PERCENT = 20 };

typedef struct sampler {
    const nq_work *work;
    nq_cost_map map;
    void *worker;
    nq_random random;
    double where; /* the share of the cost before the last sample */
    nq_moments seconds;
    uint64_t bytes;
} sampler;

static double random_share(nq_random *random) {
    return (double)(nq_random_next(random) >> 11) / (double)nq_bit(53);
}

/* Draws a unit of the first job, and returns how many units it stands for: 0 if all the candidates
 * were empty. Steps of the golden ratio spread any number of samples evenly over the cost. */
static double draw_unit(sampler *s, uint64_t *unit) {
    const nq_cost_map *map = &s->map;
    const double whole = map->before[map->main_stretches];
    s->where = nq_golden_step(s->where);
    uint32_t i = nq_min(nq_cost_map_stretch(map, s->where * whole), map->main_stretches - 1);
    uint64_t units = map->first[i + 1] - map->first[i];
    double all = 0, drawn = 0;
    for (uint32_t tries = 0; tries < CANDIDATES; tries++) {
        uint64_t candidate = map->first[i] + nq_random_next(&s->random) % units;
        double cost = nq_work_cost(s->work, candidate);
        all += cost;
        if (random_share(&s->random) * all >= cost) continue;
        *unit = candidate;
        drawn = cost;
    }
    double chance = (map->before[i + 1] - map->before[i]) / whole;
    return drawn > 0 ? (double)units / chance * all / ((double)CANDIDATES * drawn) : 0;
}

static nq_status take_sample(sampler *s, nq_control *control) {
    const nq_job *job = &s->work->job[0];
    uint64_t unit = 0;
    double weight = draw_unit(s, &unit);
    nq_range family = nq_work_family(s->work, unit);
    nq_sample sample = {0};
    nq_work_locate(s->work, &unit);
    nq_status status = NQ_OK;
    if (weight > 0)
        status = job->sample(s->worker, unit, nq_random_next(&s->random), control, &sample);
    double setup = sample.setup_seconds / (double)(family.end - family.first);
    nq_moments_add(&s->seconds, (sample.seconds + setup) * weight);
    if (sample.bytes > s->bytes) s->bytes = sample.bytes;
    return status == NQ_OK ? nq_control_poll(control) : status;
}

static bool is_enough(const sampler *s, double spent) {
    const double projected = s->seconds.mean;
    const uint64_t samples = (uint64_t)s->seconds.count;
    if (spent < SHORT_COUNT_SECONDS) return samples >= ENOUGH_SAMPLES && spent > projected + 0.05;
    if (spent >= s->work->job[0].sampling_seconds) return true;
    if (samples >= FEW_SAMPLES && spent >= projected * SAMPLED_SHARE) return true;
    return samples >= ENOUGH_SAMPLES &&
           sqrt(nq_moments_uncertainty(s->seconds)) < projected * PRECISE_ENOUGH;
}

/* The searches for symmetric placements cost too little to matter, so only job 0 is timed. */
static nq_status take_samples(nq_call *call, sampler *s) {
    const nq_job *job = &s->work->job[0];
    s->random = nq_random_new(call->options.seed, 0);
    s->where = random_share(&s->random);
    nq_cost_map_init(&s->map, s->work);
    if (!s->map.main_stretches) return NQ_OK;
    s->worker = job->open ? job->open(job->plan) : job->plan;
    if (!s->worker) return NQ_NO_MEMORY;
    double began = nq_now();
    nq_status status = NQ_OK;
    do status = take_sample(s, &call->control);
    while (status == NQ_OK && !is_enough(s, nq_now() - began));
    if (job->close) job->close(s->worker);
    return status;
}

static nq_status forecast(nq_call *call, nq_work *work, nq_cost *cost) {
    nq_board board;
    nq_status status = nq_call_needs(call, cost, "NQ_COST_INIT");
    if (status == NQ_OK) status = nq_board_reduce(call->problem, &board);
    if (status != NQ_OK) return status;
    sampler *s = calloc(1, sizeof *s);
    if (!s) return NQ_NO_MEMORY;
    s->work = work;
    status = nq_count_jobs(call, &board, nq_choose_to_count(call, &board, NULL), work);
    if (status == NQ_OK) status = take_samples(call, s);
    if (status == NQ_OK) {
        uint64_t workers = work->job[0].open ? call->options.threads : 1;
        nq_cost result = {sizeof result, s->seconds.mean, sqrt(nq_moments_uncertainty(s->seconds)),
                          BASE_BYTES + workers * s->bytes * (100 + SLACK_PERCENT) / 100};
        nq_copy_fields(cost, &result);
    }
    call->report.steps = (uint64_t)s->seconds.count;
    call->report.seeded = true;
    nq_work_free(work);
    free(s);
    return status;
}

nq_status nq_forecast(const nq_problem *problem, const nq_options *options, nq_cost *cost,
                      nq_report *report) {
    nq_call call;
    nq_status status = nq_call_begin(&call, NQ_TASK_FORECAST, problem, options, report);
    if (status == NQ_OK) status = forecast(&call, &(nq_work){.shards = 1}, cost);
    return nq_call_end(&call, status, report);
}

nq_status nq_forecast_shard(const nq_problem *problem, const nq_options *options, uint32_t index,
                            uint32_t shards, nq_cost *cost, nq_report *report) {
    nq_call call;
    nq_status status = nq_call_begin(&call, NQ_TASK_FORECAST, problem, options, report);
    if (status == NQ_OK) status = nq_call_shard(&call, index, shards);
    if (status == NQ_OK)
        status = forecast(&call, &(nq_work){.shard = index, .shards = shards}, cost);
    return nq_call_end(&call, status, report);
}
