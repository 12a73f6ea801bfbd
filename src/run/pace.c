/* Decides when the time left can be told, and tells it. */
#include "run/pace.h"

#include <math.h>

/* The pace is trusted after this share of the run; or sooner, if enough chunks agree this well. */
#define TRUSTED_SHARE 0.18
#define TRUSTED_ERROR 0.08
enum { TRUSTED_CHUNKS = 12 };

double nq_pace_seconds_left(nq_pace *pace, double left, double seconds, double pending) {
    const double done = pace->left_at_start - left;
    if (!(done > 0)) return -1;
    bool agreed = pace->chunks.count >= (double)TRUSTED_CHUNKS &&
                  sqrt(nq_moments_uncertainty(pace->chunks)) < TRUSTED_ERROR * pace->chunks.mean;
    if (agreed || done >= TRUSTED_SHARE * pace->left_at_start) pace->trusted = true;
    if (!pace->trusted) return -1;
    /* A unit that has outlasted its estimate still has some way to go. */
    double expected = seconds / done * left, least = expected / 4;
    return expected - pending > least ? expected - pending : least;
}
