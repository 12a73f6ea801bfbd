/* The operations that a kernel must supply.
 *
 * A kernel's file defines three types, includes this header, defines every function declared here,
 * and then includes the loops, which are written once over these operations.
 *
 *     vec        8 words of 32 bits: one slice
 *     indexes    8 numbers of 16 bits
 *     wide_sum   a sum that is exact below 2^64 */
#ifndef NQ_METHODS_PARITY_KERNELS_VECTOR_H
#define NQ_METHODS_PARITY_KERNELS_VECTOR_H

#include "methods/parity/kernels/kernel.h"
#include "platform/compiler.h"

/* `words` is aligned like a slice. */
NQ_ALWAYS_INLINE vec vec_load(const uint32_t *words);
NQ_ALWAYS_INLINE void vec_store(uint32_t *words, vec v);

/* Word by word. */
NQ_ALWAYS_INLINE vec vec_splat(uint32_t word);
NQ_ALWAYS_INLINE vec vec_and(vec a, vec b);
NQ_ALWAYS_INLINE vec vec_or(vec a, vec b);
NQ_ALWAYS_INLINE vec vec_xor(vec a, vec b);
NQ_ALWAYS_INLINE vec vec_add(vec a, vec b);
NQ_ALWAYS_INLINE vec vec_multiply(vec a, vec b);
NQ_ALWAYS_INLINE vec vec_left(vec v, uint32_t bits);
NQ_ALWAYS_INLINE vec vec_right(vec v, uint32_t bits);

/* Whether any bit is set. */
NQ_ALWAYS_INLINE bool vec_any(vec v);

/* Bit w says whether word w is not 0. */
NQ_ALWAYS_INLINE uint32_t vec_busy_words(vec v);

/* Transposes 8 x 8 words. */
NQ_ALWAYS_INLINE void vec_transpose(vec rows[8]);

NQ_ALWAYS_INLINE size_t bits_in_byte(uint64_t byte, const nq_scratch *scratch);

/* No sum of indexes passes 16 bits. */
NQ_ALWAYS_INLINE indexes indexes_splat(uint32_t index);
NQ_ALWAYS_INLINE indexes indexes_add(indexes a, indexes b);

NQ_ALWAYS_INLINE wide_sum wide_zero(void);
/* Adds the 8 products of two words. */
NQ_ALWAYS_INLINE wide_sum wide_add_products(wide_sum sum, vec a, vec b);
NQ_ALWAYS_INLINE uint64_t wide_total(wide_sum sum);

NQ_ALWAYS_INLINE vec vec_not(vec v) { return vec_xor(v, vec_splat(UINT32_MAX)); }

#endif
