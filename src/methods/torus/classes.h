/* The symmetries of the n x n torus, for n that shares no factor with 6.
 *
 * Besides sliding, a placement can be scaled by a unit, turned, mirrored, and turned by an eighth:
 * (row, column) to (row + column, row - column). The steps from one queen to another fall into
 * classes under these maps. */
#ifndef NQ_METHODS_TORUS_CLASSES_H
#define NQ_METHODS_TORUS_CLASSES_H

#include "model/rules.h"

enum { NQ_TORUS_SIZE = 64, NQ_TORUS_MOST_MAPS = 8 * NQ_TORUS_SIZE, NQ_TORUS_MOST_CLASSES = 32 };

typedef struct nq_torus_step {
    uint32_t down, across;
} nq_torus_step;

/* What becomes of one step down, and of one across. */
typedef struct nq_torus_map {
    nq_torus_step down, across;
} nq_torus_map;

typedef struct nq_torus {
    uint32_t n, maps, classes;
    nq_torus_map map[NQ_TORUS_MOST_MAPS];
    nq_torus_step least[NQ_TORUS_MOST_CLASSES]; /* of each class, ascending; no attack is in any */
    /* For each class and each number of rows down: the steps across that attack, or are of an
     * earlier class. */
    uint64_t barred[NQ_TORUS_MOST_CLASSES + 1][NQ_TORUS_SIZE];
} nq_torus;

/* 5 <= n < NQ_TORUS_SIZE. */
void nq_torus_init(nq_torus *torus, uint32_t n);

/* Takes a placement with queens at 0,0 and `step`. If it is the least of its images that also have
 * both, returns how many images it has in all. Else 0. */
uint32_t nq_torus_weight(const nq_torus *torus, nq_torus_step step, const uint8_t *columns);

#endif
