/* The rules of attack, and all that each variant changes in them.
 *
 *     NQ_TOROIDAL   diagonals and knight moves wrap around the edges
 *     NQ_KNIGHT     a queen also attacks the eight squares a knight's move away
 *
 * A method lists the variants that it can honour, and is refused any other. */
#ifndef NQ_MODEL_RULES_H
#define NQ_MODEL_RULES_H

#include "base/number.h"

enum { NQ_ALL_RULES = NQ_TOROIDAL | NQ_KNIGHT };

/* The column of a row that has no queen. */
#define NQ_NONE NQ_NO_QUEEN

/* As records spell a sum of variants. */
const char *nq_rules_name(unsigned rules);

/* A diagonal's key, below 2n - 1. On the torus, keys that differ by n are one diagonal. */
static inline uint32_t nq_wrap_key(uint32_t n, unsigned rules, uint32_t key) {
    return (rules & NQ_TOROIDAL) && key >= n ? key - n : key;
}

static inline uint32_t nq_sum_key(uint32_t n, unsigned rules, uint32_t row, uint32_t column) {
    return nq_wrap_key(n, rules, row + column);
}

static inline uint32_t nq_difference_key(uint32_t n, unsigned rules, uint32_t row,
                                         uint32_t column) {
    return nq_wrap_key(n, rules, row + (n - 1) - column);
}

/* Polya's theorem: a torus whose size shares a factor with 6 has no placement. */
static inline bool nq_torus_forbids(uint32_t n, unsigned rules) {
    return (rules & NQ_TOROIDAL) && n > 0 && (n % 2 == 0 || n % 3 == 0);
}

/* How many of the queens in the nearby rows of `columns` are a knight's move from a square. If
 * `row_found` is not NULL it gets the row of one of them. */
uint32_t nq_knight_attackers(uint32_t n, unsigned rules, const uint32_t *columns, uint32_t row,
                             uint32_t column, uint32_t *row_found);

enum { NQ_MOST_ATTACKED = 7 };

/* Lists, perhaps with repeats, the columns that a queen attacks in a row `rows_apart` from hers.
 * Returns how many it listed. */
uint32_t nq_attacked_columns(uint32_t n, unsigned rules, uint32_t column, uint32_t rows_apart,
                             uint32_t attacked[NQ_MOST_ATTACKED]);

#endif
