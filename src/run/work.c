/* Deals units to shards, and adds up what they count. Frozen: checkpoints store these numbers. */
#include "run/work.h"

#include <assert.h>

/* The jobs after the first, which look for symmetric placements, take about this share each. */
#define SIDE_JOB_SHARE 0.001

/* The shard's block in a round of dealing. */
static uint64_t block_in(const nq_work *work, uint64_t round) {
    return round * work->shards + (round % 2 ? work->shards - 1 - work->shard : work->shard);
}

static uint64_t shard_units(const nq_work *work, uint32_t j) {
    assert(work->shard < work->shards && work->job[j].units % work->job[j].block == 0);
    uint64_t blocks = work->job[j].units / work->job[j].block, rounds = blocks / work->shards;
    return (rounds + (block_in(work, rounds) < blocks)) * work->job[j].block;
}

uint64_t nq_work_units(const nq_work *work) {
    uint64_t units = 0;
    for (uint32_t j = 0; j < work->jobs; j++) units += shard_units(work, j);
    return units;
}

uint32_t nq_work_locate(const nq_work *work, uint64_t *unit) {
    assert(*unit < nq_work_units(work));
    uint32_t j = 0;
    while (*unit >= shard_units(work, j)) *unit -= shard_units(work, j++);
    uint32_t block = work->job[j].block;
    *unit = block_in(work, *unit / block) * block + *unit % block;
    return j;
}

double nq_work_position(const nq_work *work, uint64_t unit) {
    if (unit >= nq_work_units(work)) return 1;
    if (unit == 0) return 0;
    uint32_t j = nq_work_locate(work, &unit);
    const nq_job *job = &work->job[j];
    double within =
        job->position ? job->position(job->plan, unit) : (double)unit / (double)job->units;
    double main_share = 1 - (work->jobs - 1) * SIDE_JOB_SHARE;
    return j == 0 ? within * main_share : main_share + (j - 1 + within) * SIDE_JOB_SHARE;
}

void nq_work_free(nq_work *work) {
    for (uint32_t j = 0; j < work->jobs; j++)
        if (work->job[j].free_plan) work->job[j].free_plan(work->job[j].plan);
    work->jobs = 0;
}

bool nq_tally_add(nq_tally *sum, const nq_tally *tally) {
    nq_tally result = *sum;
    for (size_t i = 0; i < NQ_PARTS; i++)
        if (!nq_u128_add(&result.part[i], tally->part[i])) return false;
    result.nodes += tally->nodes;
    if (result.nodes < tally->nodes) return false;
    *sum = result;
    return true;
}

/* Burnside's lemma: the classes number the mean, over the 8 symmetries, of the placements that each
 * leaves alone. A reflection leaves none alone, unless the board is too small to have two queens.
 */
bool nq_tally_result(const nq_tally *tally, uint32_t n, bool unique, nq_u128 *count) {
    nq_u128 result = tally->part[NQ_TOTAL];
    if (unique && n >= 2 &&
        !(nq_u128_add(&result, tally->part[NQ_HALF_TURN]) &&
          nq_u128_add(&result, tally->part[NQ_QUARTER_TURN]) &&
          nq_u128_add(&result, tally->part[NQ_QUARTER_TURN]) && nq_u128_divide(&result, 8) == 0))
        return false;
    *count = result;
    return true;
}
