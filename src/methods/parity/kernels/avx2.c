/* The kernel over AVX2's 256-bit registers. */
#include <immintrin.h>

typedef __m256i partials;
typedef __m256i strip;

enum { NQ_PARTIALS = 4 };

#include "methods/parity/kernels/avx_slices.h"
#include "methods/parity/kernels/half_bytes.h"

NQ_ALWAYS_INLINE partials partials_load(const uint64_t *list) {
    return _mm256_load_si256((const void *)list);
}
NQ_ALWAYS_INLINE partials partials_splat(uint64_t mask) {
    return _mm256_set1_epi64x((long long)mask);
}
NQ_ALWAYS_INLINE partials partials_or(partials a, partials b) { return _mm256_or_si256(a, b); }
NQ_ALWAYS_INLINE uint32_t partials_disjoint(partials a, partials b) {
    __m256i fits = _mm256_cmpeq_epi64(_mm256_and_si256(a, b), _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(fits));
}

/* A word doubled into 64 bits rotates as it shifts. */
NQ_ALWAYS_INLINE uint32_t partials_with_room(partials p, nq_walk_row row, uint32_t columns) {
    __m256i sums = _mm256_srl_epi64(_mm256_shuffle_epi32(p, 0xa0), _mm_cvtsi32_si128((int)row.sum));
    __m256i differences =
        _mm256_srl_epi64(_mm256_shuffle_epi32(p, 0xf5), _mm_cvtsi32_si128((int)row.difference));
    return 15 ^ partials_disjoint(vec_not(vec_or(sums, differences)), partials_splat(columns));
}

#define KEEP(a, b, c, d)                                                                           \
    {                                                                                              \
        { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1 } \
    }
NQ_ALWAYS_INLINE uint64_t *partials_keep(uint64_t *end, partials p, uint32_t chosen) {
    static const nq_slice orders[16] = {
        KEEP(0, 0, 0, 0), KEEP(0, 0, 0, 0), KEEP(1, 0, 0, 0), KEEP(0, 1, 0, 0),
        KEEP(2, 0, 0, 0), KEEP(0, 2, 0, 0), KEEP(1, 2, 0, 0), KEEP(0, 1, 2, 0),
        KEEP(3, 0, 0, 0), KEEP(0, 3, 0, 0), KEEP(1, 3, 0, 0), KEEP(0, 1, 3, 0),
        KEEP(2, 3, 0, 0), KEEP(0, 2, 3, 0), KEEP(1, 2, 3, 0), KEEP(0, 1, 2, 3)};
    _mm256_storeu_si256((void *)end, _mm256_permutevar8x32_epi32(p, vec_load(orders[chosen].word)));
    return end + _mm_popcnt_u64(chosen);
}

NQ_ALWAYS_INLINE void zip_bytes(vec rows[8], size_t distance) {
    for (size_t i = 0; i < 8; i++) {
        if (i & distance) continue;
        vec low = _mm256_unpacklo_epi8(rows[i], rows[i + distance]);
        rows[i + distance] = _mm256_unpackhi_epi8(rows[i], rows[i + distance]);
        rows[i] = low;
    }
}

/* Each zip moves the top bit of a byte's place, within its half of a register, into the index of
 * the register. The first moves out which mask it is; the next three, which of its bytes. */
NQ_ALWAYS_INLINE void vec_gather_bytes(const uint64_t *masks, vec bytes[8]) {
    for (size_t i = 0; i < 8; i++) bytes[i] = partials_load(masks + NQ_PARTIALS * i);
    zip_bytes(bytes, 1);
    zip_bytes(bytes, 4);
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
