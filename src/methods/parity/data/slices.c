/* Turns one mask per piece into one slice per diagonal. */
#include "methods/parity/data/slices.h"

#include "platform/compiler.h"

#include <string.h>

void nq_slab_clear(nq_slab *slab) { memset(slab, 0xff, sizeof *slab); }

NQ_ALWAYS_INLINE void swap_corners(nq_slice *restrict upper, nq_slice *restrict lower,
                                   uint32_t size, uint32_t mask) {
    for (uint32_t w = 0; w < NQ_WORDS; w++) {
        uint32_t change = (upper->word[w] >> size ^ lower->word[w]) & mask;
        upper->word[w] ^= change << size;
        lower->word[w] ^= change;
    }
}

/* Before sealing, a word is half a piece's mask. Empty lanes are all ones, and change nothing. */
static uint32_t common_half(const nq_slice *half) {
    uint32_t common = UINT32_MAX;
    for (uint32_t i = 0; i < NQ_DIFFERENCES; i++)
        for (uint32_t w = 0; w < NQ_WORDS; w++) common &= half[i].word[w];
    return common;
}

/* Transposes 32 x 32 bit matrices by swapping the off-diagonal corners of ever smaller squares. */
uint64_t nq_slab_seal(nq_slab *slab) {
    uint64_t differences = common_half(slab->holds + NQ_DIFFERENCES);
    uint64_t common = differences << NQ_DIFFERENCES | common_half(slab->holds);
    for (uint32_t size = 16, mask = 0xffff; size; size /= 2, mask ^= mask << size)
        for (uint32_t first = 0; first < NQ_DIAGONALS; first += 2 * size)
            for (uint32_t i = first; i < first + size; i++)
                swap_corners(&slab->holds[i], &slab->holds[i + size], size, mask);
    return common;
}
