/* The kernel over AVX2's 256-bit registers. */
#include <immintrin.h>

typedef __m256i mask_vec;
typedef __m256i strip;

enum { NQ_MASKS = 8 };

#include "methods/parity/kernels/avx_slices.h"
#include "methods/parity/kernels/half_bytes.h"
#include "methods/parity/kernels/vec_masks.h"

NQ_ALWAYS_INLINE size_t masks_keep(nq_partials to, mask_vec sums, mask_vec differences,
                                   uint32_t chosen, const nq_scratch *scratch) {
    const vec order =
        _mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)scratch->bits_of[chosen]));
    vec_store_any(to.sums, _mm256_permutevar8x32_epi32(sums, order));
    vec_store_any(to.differences, _mm256_permutevar8x32_epi32(differences, order));
    return bits_in_byte(chosen, scratch);
}

NQ_ALWAYS_INLINE void zip_bytes(vec rows[4], size_t distance) {
    for (size_t i = 0; i < 4; i++) {
        if (i & distance) continue;
        vec low = _mm256_unpacklo_epi8(rows[i], rows[i + distance]);
        rows[i + distance] = _mm256_unpackhi_epi8(rows[i], rows[i + distance]);
        rows[i] = low;
    }
}

/* The shuffle makes the top two bits of a byte's place, within its half of a register, say which
 * byte of a word it is. Each zip then moves the top bit into the index of the register. */
NQ_ALWAYS_INLINE void vec_gather_bytes(const uint32_t *words, vec bytes[4]) {
    const vec by_byte = _mm256_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 0, 4,
                                         8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    for (size_t i = 0; i < 4; i++)
        bytes[i] = _mm256_shuffle_epi8(vec_load(words + NQ_WORDS * i), by_byte);
    zip_bytes(bytes, 2);
    zip_bytes(bytes, 1);
}

NQ_ALWAYS_INLINE vec vec_count_halves(vec a, vec b) {
    const vec ones = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1, 2, 1,
                                      2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    return _mm256_add_epi8(_mm256_shuffle_epi8(ones, a), _mm256_shuffle_epi8(ones, b));
}

#include "methods/parity/kernels/loops.h"

const nq_kernel nq_kernel_avx2 = KERNEL_NAMED("avx2");
