/* The operations that a kernel must supply.
 *
 * A kernel's file defines four types, includes this header, defines every function declared here,
 * and then includes the loops, which are written once over these operations.
 *
 *     vec        8 words of 32 bits: one slice
 *     indexes    8 numbers of 16 bits
 *     partials   NQ_PARTIALS masks of 64 diagonals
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

/* `list` is aligned like a slice. */
NQ_ALWAYS_INLINE partials partials_load(const uint64_t *list);
NQ_ALWAYS_INLINE partials partials_splat(uint64_t mask);
NQ_ALWAYS_INLINE partials partials_or(partials a, partials b);

/* Each of these two gives a bit for each mask: whether it shares no diagonal with its partner; and
 * whether it leaves the row a square in one of `columns`. */
NQ_ALWAYS_INLINE uint32_t partials_disjoint(partials a, partials b);
NQ_ALWAYS_INLINE uint32_t partials_with_room(partials p, nq_walk_row row, uint32_t columns);

/* Appends the chosen masks to a list, and returns its new end. May write NQ_PARTIALS masks. */
NQ_ALWAYS_INLINE uint64_t *partials_keep(uint64_t *end, partials p, uint32_t chosen);

/* bytes[b] gets bits 8b to 8b + 7 of each of 32 masks. Any order of the masks will do, if it is the
 * same for every b. */
NQ_ALWAYS_INLINE void vec_gather_bytes(const uint64_t *masks, vec bytes[8]);

/* In each byte, the number of set bits in that byte of `a` and of `b`, which are below 16. */
NQ_ALWAYS_INLINE vec vec_count_halves(vec a, vec b);

/* Word i is the sum of the bytes of slices[i]. */
NQ_ALWAYS_INLINE vec vec_add_up_bytes(const nq_slice slices[8]);

NQ_ALWAYS_INLINE vec vec_not(vec v) { return vec_xor(v, vec_splat(UINT32_MAX)); }

#endif
