/* Multiplies the two colours' counts together. */
#ifndef NQ_METHODS_PARITY_KERNELS_PRODUCTS_H
#define NQ_METHODS_PARITY_KERNELS_PRODUCTS_H

#include "methods/parity/kernels/vector.h"

/* A count is below 2^25 and a weight at most 8, so 64 bits hold this many vectors of products. */
enum { MOST_PRODUCTS = 256 };

/* Loads 8 x 8 words, with rows and columns swapped. */
NQ_ALWAYS_INLINE void load_transposed(vec square[8], const uint32_t *corner, size_t stride) {
    for (size_t i = 0; i < 8; i++) square[i] = vec_load(corner + i * stride);
    vec_transpose(square);
}

static void add_crossed_products(nq_matrix x, nq_matrix y, const uint32_t *weights, nq_u128 *sum) {
    for (size_t row = 0; row < x.rows; row += 8) {
        vec weight = vec_load(weights + row);
        for (size_t column = 0; column < y.rows;) {
            wide_sum products = wide_zero();
            for (size_t end = nq_min(y.rows, (uint32_t)column + MOST_PRODUCTS); column < end;
                 column += 8) {
                vec square[8];
                load_transposed(square, x.entry + row * x.columns + column, x.columns);
                for (size_t i = 0; i < 8; i++) {
                    vec other = vec_load(y.entry + (column + i) * y.columns + row);
                    products = wide_add_products(products, square[i], vec_multiply(other, weight));
                }
            }
            nq_u128_accumulate(sum, wide_total(products));
        }
    }
}

#endif
