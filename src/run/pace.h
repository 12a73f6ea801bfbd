/* How long the rest of some work will take, from the pace of the parts that are done.
 *
 * The pool takes its chunks in scattered order, so those that are done are a fair sample of the
 * rest, and the model of their cost need be right only roughly. */
#ifndef NQ_RUN_PACE_H
#define NQ_RUN_PACE_H

#include "base/moments.h"

#include <stdbool.h>

typedef struct nq_pace {
    double left_at_start; /* the share of the whole cost that this run began with */
    nq_moments chunks;    /* seconds per cost, of each chunk that it has finished */
    bool trusted;         /* once it is, it stays so */
} nq_pace;

/* `seconds` went into the work that is done, and `pending` into units that are not yet. Negative
 * while there is too little to go on. */
double nq_pace_seconds_left(nq_pace *pace, double left, double seconds, double pending);

#endif
