/* The operations on masks, for a kernel whose mask_vec is its vec. The includer defines the
 * operations on vec first. */
#ifndef NQ_METHODS_PARITY_KERNELS_VEC_MASKS_H
#define NQ_METHODS_PARITY_KERNELS_VEC_MASKS_H

#include "methods/parity/kernels/vector.h"

NQ_ALWAYS_INLINE mask_vec masks_load(const uint32_t *words) { return vec_load(words); }
NQ_ALWAYS_INLINE mask_vec masks_splat(uint32_t word) { return vec_splat(word); }
NQ_ALWAYS_INLINE mask_vec masks_or(mask_vec a, mask_vec b) { return vec_or(a, b); }
NQ_ALWAYS_INLINE uint32_t masks_disjoint(mask_vec a, mask_vec b, mask_vec c, mask_vec d) {
    return vec_busy_words(vec_or(vec_and(a, b), vec_and(c, d))) ^ 0xff;
}

#endif
