/* Merges means and variances. */
#include "base/moments.h"

void nq_moments_merge(nq_moments *moments, nq_moments other) {
    if (!(other.count > 0)) return;
    double gap = other.mean - moments->mean, share = other.count / (moments->count + other.count);
    moments->squares += other.squares + gap * gap * moments->count * share;
    moments->mean += gap * share;
    moments->count += other.count;
}

double nq_moments_uncertainty(nq_moments moments) {
    if (moments.count < 2) return moments.mean * moments.mean;
    return moments.squares / (moments.count - 1) / moments.count;
}
