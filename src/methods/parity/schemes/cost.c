/* The cost model, fitted to timings at n = 19 to 22. */
#include "methods/parity/schemes/cost.h"

#include <stdlib.h>

/* Each further queen of a colour sharpens the filters, and leaves this share of a pair's cost. */
#define COST_LEFT_PER_QUEEN 0.52

double nq_typical_cell(uint32_t queens, uint32_t width) {
    double pieces = 1, pair_fits = width > 2 ? 1 - 1.5 / width : 1;
    for (uint32_t q = 0; q < queens; q++) {
        pieces *= q + 1;
        for (uint32_t earlier = 0; earlier < q; earlier++) pieces *= pair_fits;
    }
    return pieces;
}

/* Of one (Re, Ro, Ce, Co), in no particular unit. */
static double entry_cost(const nq_stratum *stratum) {
    double cost = 0;
    for (uint32_t colour = 0; colour < 2; colour++) {
        uint32_t queens = nq_colour_queens(stratum, colour), width = stratum->width[NQ_EVEN];
        double pairs =
            nq_typical_cell(queens / 2, width) * nq_typical_cell(queens - queens / 2, width);
        for (uint32_t q = 0; q < queens; q++) pairs *= COST_LEFT_PER_QUEEN;
        cost += pairs;
    }
    return cost;
}

double *nq_tile_positions(const nq_scheme *scheme) {
    double *position = calloc(scheme->tiles + 1, sizeof *position);
    if (!position) return NULL;
    for (uint32_t t = 0; t < scheme->tiles; t++) {
        const nq_tile *tile = &scheme->tile[t];
        double even = nq_tile_limit(tile, NQ_EVEN), odd = nq_tile_limit(tile, NQ_ODD);
        position[t + 1] = position[t] + tile->count * odd * even * odd * entry_cost(tile->stratum);
    }
    for (uint32_t t = 1; t <= scheme->tiles; t++) position[t] /= position[scheme->tiles];
    return position;
}
