/* A job is work cut into numbered units that share nothing. Methods make jobs; the pool, shards,
 * checkpoints and the forecast handle any of them. */
#ifndef NQ_RUN_JOB_H
#define NQ_RUN_JOB_H

#include "base/control.h"
#include "base/number.h"

/* What a count adds up: all placements, and those that a half or a quarter turn leaves alone. */
enum {
    NQ_TOTAL = NQ_TURN_NONE,
    NQ_HALF_TURN = NQ_TURN_HALF,
    NQ_QUARTER_TURN = NQ_TURN_QUARTER,
    NQ_PARTS
};

typedef struct nq_tally {
    nq_u128 part[NQ_PARTS];
    uint64_t nodes, checks;
    uint64_t units, unit_sum; /* how many units it is of, and the sum of their numbers */
    const char *fault;        /* with NQ_CHECK_FAILED, what was found wrong */
    uint64_t table_bytes;     /* with NQ_NO_MEMORY, the size of any table that could be halved */
} nq_tally;

#define NQ_SHORT_OF_MEMORY                                                                         \
    "memory is short, so the count goes on with a smaller table or fewer threads"

typedef struct nq_range {
    uint64_t first, end;
} nq_range;

/* The timing of one unit. */
typedef struct nq_sample {
    double seconds;       /* an unbiased estimate of its own time */
    double setup_seconds; /* of what its family shares */
    uint64_t bytes;       /* that a worker needs */
} nq_sample;

/* Adds a unit's share to `tally`, which is dropped unless the result is NQ_OK. */
typedef nq_status nq_unit_fn(void *worker, uint64_t unit, nq_control *control, nq_tally *tally);

typedef struct nq_job {
    const char *scheme; /* the name that records give its units; NULL if they must not be stored */
    bool counts_nodes;
    void *plan; /* read-only while the job runs */
    void (*free_plan)(void *plan);
    uint64_t units;
    uint32_t block; /* shards are dealt this many neighbouring units at a time; divides `units` */

    /* A worker is one thread's scratch space. With no `open`, the worker is the plan itself. */
    void *(*open)(const void *plan);
    void (*close)(void *worker);
    nq_unit_fn *run;
    uint64_t worker_bytes; /* a generous guess, for choosing the number of threads; or 0 */
    /* Makes later workers do without a table of this size, if they can. No worker is open. */
    bool (*halve_table)(void *plan, uint64_t table_bytes);

    /* A model of a unit's cost, on any scale, and 0 only if it has no work. NULL: all are alike. */
    double (*cost)(const void *plan, uint64_t unit);
    bool cost_is_seconds; /* of one core, to within a factor of two or so */
    /* The neighbours that a worker does faster in a row, as they share a set-up. NULL: none do. */
    nq_range (*family)(const void *plan, uint64_t unit);
    double sampling_seconds; /* the most that a forecast should spend on samples */
    /* For the forecast: times a unit, or in under a second or so a random part of it. */
    nq_status (*sample)(void *worker, uint64_t unit, uint64_t seed, nq_control *control,
                        nq_sample *sample);
} nq_job;

/* For a search that cannot be cut up. */
static inline nq_job nq_job_of_one_unit(void *plan, nq_unit_fn *run) {
    return (nq_job){.counts_nodes = true, .plan = plan, .units = 1, .block = 1, .run = run};
}

#endif
