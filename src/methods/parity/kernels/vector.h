/* The operations that a kernel must supply.
 *
 * A kernel's file defines five types and NQ_MASKS, includes this header, defines every function
 * declared here, and then includes the loops, which are written once over these operations.
 *
 *     vec        8 words of 32 bits: one slice
 *     indexes    8 numbers of 16 bits
 *     mask_vec   NQ_MASKS words, each of 32 diagonals
 *     strip      one or more slices, in which a walk's tail is filled
 *     wide_sum   a sum that is exact below 2^64 */
#ifndef NQ_METHODS_PARITY_KERNELS_VECTOR_H
#define NQ_METHODS_PARITY_KERNELS_VECTOR_H

#include "methods/parity/kernels/kernel.h"
#include "platform/compiler.h"

/* `words` is aligned like a slice. */
NQ_ALWAYS_INLINE vec vec_load(const uint32_t *words);
NQ_ALWAYS_INLINE void vec_store(uint32_t *words, vec v);

/* These need no alignment. */
NQ_ALWAYS_INLINE vec vec_load_any(const uint32_t *words);
NQ_ALWAYS_INLINE void vec_store_any(uint32_t *words, vec v);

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

/* `words` is aligned like them all together. */
NQ_ALWAYS_INLINE mask_vec masks_load(const uint32_t *words);
NQ_ALWAYS_INLINE mask_vec masks_splat(uint32_t word);
NQ_ALWAYS_INLINE mask_vec masks_or(mask_vec a, mask_vec b);

/* A bit for each word: whether `a` shares no diagonal with `b`, nor `c` with `d`. */
NQ_ALWAYS_INLINE uint32_t masks_disjoint(mask_vec a, mask_vec b, mask_vec c, mask_vec d);

/* Writes the chosen words to a list, and counts them. May write NQ_MASKS entries. */
NQ_ALWAYS_INLINE size_t masks_keep(nq_partials to, mask_vec sums, mask_vec differences,
                                   uint32_t chosen, const nq_scratch *scratch);

/* A strip has a bit for each of this many partial placements, in any order. */
NQ_ALWAYS_INLINE uint32_t strip_lanes(void);

NQ_ALWAYS_INLINE strip strip_load(const nq_slice *from);
NQ_ALWAYS_INLINE void strip_store(nq_slice *to, strip s);
NQ_ALWAYS_INLINE strip strip_zero(void);
NQ_ALWAYS_INLINE strip strip_and(strip a, strip b);
/* The lanes that are in neither. Any bit that is no lane becomes 0. */
NQ_ALWAYS_INLINE strip strip_neither(strip a, strip b);

/* The strip at holds[d] + slice gets the lanes that hold diagonal d. The list has `count` entries,
 * at most a strip's, and is padded to a multiple of NQ_TAIL_LANES. Lanes past it hold every
 * diagonal.
 */
NQ_ALWAYS_INLINE void strip_transpose(nq_partials list, uint32_t count,
                                      nq_slice (*holds)[NQ_TAIL_SLICES], size_t slice);

/* Adds to each byte of `tally` the lanes in that byte of `a` and of `b`. */
NQ_ALWAYS_INLINE strip strip_tally(strip tally, strip a, strip b);
/* Adds its slices together, byte by byte. */
NQ_ALWAYS_INLINE vec strip_fold(strip tally);

/* Word i is the sum of the bytes of slices[i]. */
NQ_ALWAYS_INLINE vec vec_add_up_bytes(const nq_slice slices[8]);

NQ_ALWAYS_INLINE vec vec_not(vec v) { return vec_xor(v, vec_splat(UINT32_MAX)); }

#endif
