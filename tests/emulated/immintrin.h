/* Stands in for the compiler's header, with SIMDe's plain C for each instruction. */
#ifndef TESTS_EMULATED_IMMINTRIN_H
#define TESTS_EMULATED_IMMINTRIN_H

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* What SIMDe 0.7 lacks. */
#undef _mm_popcnt_u64
#undef _mm512_mask_load_epi64
#define __mmask16 simde__mmask16
#define _mm_popcnt_u64 __builtin_popcountll
#define _mm512_mask_load_epi64(other, mask, from)                                                  \
    simde_mm512_mask_mov_epi64(other, mask, simde_mm512_load_si512(from))

#endif
