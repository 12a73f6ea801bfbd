/* The kernel over AVX2's 256-bit registers. */
#include <immintrin.h>

typedef __m256i vec;
typedef __m128i indexes;
typedef __m256i partials;
typedef __m256i wide_sum;

#include "methods/parity/kernels/vector.h"

NQ_ALWAYS_INLINE vec vec_load(const uint32_t *words) {
    return _mm256_load_si256((const void *)words);
}
NQ_ALWAYS_INLINE void vec_store(uint32_t *words, vec v) { _mm256_store_si256((void *)words, v); }
NQ_ALWAYS_INLINE vec vec_splat(uint32_t word) { return _mm256_set1_epi32((int)word); }
NQ_ALWAYS_INLINE vec vec_and(vec a, vec b) { return _mm256_and_si256(a, b); }
NQ_ALWAYS_INLINE vec vec_or(vec a, vec b) { return _mm256_or_si256(a, b); }
NQ_ALWAYS_INLINE vec vec_xor(vec a, vec b) { return _mm256_xor_si256(a, b); }
NQ_ALWAYS_INLINE vec vec_add(vec a, vec b) { return _mm256_add_epi32(a, b); }
NQ_ALWAYS_INLINE vec vec_multiply(vec a, vec b) { return _mm256_mullo_epi32(a, b); }
NQ_ALWAYS_INLINE vec vec_left(vec v, uint32_t bits) { return _mm256_slli_epi32(v, (int)bits); }
NQ_ALWAYS_INLINE vec vec_right(vec v, uint32_t bits) { return _mm256_srli_epi32(v, (int)bits); }
NQ_ALWAYS_INLINE bool vec_any(vec v) { return !_mm256_testz_si256(v, v); }

NQ_ALWAYS_INLINE uint32_t vec_busy_words(vec v) {
    vec idle = _mm256_cmpeq_epi32(v, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(idle)) ^ 0xff;
}

NQ_ALWAYS_INLINE size_t bits_in_byte(uint64_t byte, const nq_scratch *scratch) {
    (void)scratch;
    return (size_t)_mm_popcnt_u64(byte);
}

NQ_ALWAYS_INLINE indexes indexes_splat(uint32_t index) { return _mm_set1_epi16((short)index); }
NQ_ALWAYS_INLINE indexes indexes_add(indexes a, indexes b) { return _mm_add_epi16(a, b); }

NQ_ALWAYS_INLINE wide_sum wide_zero(void) { return _mm256_setzero_si256(); }

NQ_ALWAYS_INLINE wide_sum wide_add_products(wide_sum sum, vec a, vec b) {
    vec odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
    return _mm256_add_epi64(sum, _mm256_add_epi64(_mm256_mul_epu32(a, b), odd));
}

NQ_ALWAYS_INLINE uint64_t wide_total(wide_sum sum) {
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    return (uint64_t)_mm_cvtsi128_si64(half) + (uint64_t)_mm_extract_epi64(half, 1);
}

NQ_ALWAYS_INLINE void vec_transpose(vec rows[8]) {
    vec pairs[8], quads[8];
    for (size_t i = 0; i < 8; i += 2) {
        pairs[i] = _mm256_unpacklo_epi32(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi32(rows[i], rows[i + 1]);
    }
    for (size_t i = 0; i < 4; i++) {
        size_t at = i / 2 * 4 + i % 2;
        quads[2 * i] = _mm256_unpacklo_epi64(pairs[at], pairs[at + 2]);
        quads[2 * i + 1] = _mm256_unpackhi_epi64(pairs[at], pairs[at + 2]);
    }
    for (size_t i = 0; i < 4; i++) {
        rows[i] = _mm256_permute2x128_si256(quads[i], quads[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2x128_si256(quads[i], quads[i + 4], 0x31);
    }
}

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

/* Each packing puts the sums of twice as many slices side by side. None passes 16 bits. */
NQ_ALWAYS_INLINE vec vec_add_up_bytes(const nq_slice slices[8]) {
    vec sums[8];
    for (size_t i = 0; i < 8; i++)
        sums[i] = _mm256_sad_epu8(vec_load(slices[i].word), _mm256_setzero_si256());
    for (size_t left = 4; left >= 2; left /= 2)
        for (size_t i = 0; i < left; i++)
            sums[i] = _mm256_packus_epi32(sums[2 * i], sums[2 * i + 1]);
    vec halves = _mm256_add_epi16(_mm256_permute2x128_si256(sums[0], sums[1], 0x20),
                                  _mm256_permute2x128_si256(sums[0], sums[1], 0x31));
    return _mm256_madd_epi16(halves, _mm256_set1_epi16(1));
}

#include "methods/parity/kernels/loops.h"

const nq_kernel nq_kernel_avx2 = KERNEL_NAMED("avx2");
