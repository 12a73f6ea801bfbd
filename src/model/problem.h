/* A problem as the caller stated it. */
#ifndef NQ_MODEL_PROBLEM_H
#define NQ_MODEL_PROBLEM_H

#include "model/rules.h"

struct nq_problem {
    uint32_t n;
    unsigned rules;
    uint32_t placed;  /* rows with a given queen */
    uint32_t *given;  /* each row's given column or NQ_NONE; NULL if no queen is given */
    uint8_t *blocked; /* n * n bits, row by row; NULL if no square is blocked */
    /* A rival is a queen given in a row that had one already. Any leaves no solution. */
    uint8_t *rivals;                  /* as `blocked` */
    uint32_t rival_row, rival_column; /* of the latest, or NQ_NONE */
};

/* The caller frees the copy whatever the result. */
nq_status nq_problem_copy(const nq_problem *problem, nq_problem **copy);

static inline bool nq_has_givens(const nq_problem *problem) {
    return problem->given || problem->blocked;
}

static inline uint32_t nq_given_column(const nq_problem *problem, uint32_t row) {
    return problem->given ? problem->given[row] : NQ_NONE;
}

#endif
