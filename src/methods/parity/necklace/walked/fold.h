/* Keeps the tabled colour's counts, and multiplies the lead's by them as soon as a walk has made
 * them. */
#ifndef NQ_METHODS_PARITY_NECKLACE_WALKED_FOLD_H
#define NQ_METHODS_PARITY_NECKLACE_WALKED_FOLD_H

#include "methods/parity/data/buffer.h"
#include "methods/parity/necklace/walked/columns.h"
#include "nqueens/nqueens.h"

/* By the slot of the rows and that of the columns. This is most of a large count's memory. Nearly
 * every count fits in 16 bits, so only a row that needs it gets a second half. */
typedef struct nq_count_table {
    uint32_t rows, columns;
    uint16_t *low;
    uint16_t **high; /* for each row; NULL while all its counts fit in `low` */
    nq_buffer low_buffer;
} nq_count_table;

/* The table starts zeroed, and can be opened again. Its counts then mean nothing until stored. */
nq_status nq_count_table_open(nq_count_table *table, uint32_t rows, uint32_t columns);
void nq_count_table_free(nq_count_table *table);

/* Stores counts[0], counts[step] and so on in a row, from column `first`. */
nq_status nq_count_table_store(nq_count_table *table, uint32_t row, uint32_t first,
                               const uint32_t *counts, uint32_t count, size_t step);

static inline const uint16_t *nq_count_table_low(const nq_count_table *table, uint32_t row) {
    return table->low + (size_t)row * table->columns;
}

static inline uint32_t nq_count_table_at(const nq_count_table *table, uint32_t row,
                                         uint32_t column) {
    const uint32_t high = table->high[row] ? table->high[row][column] : 0;
    return high << 16 | nq_count_table_low(table, row)[column];
}

/* The lead's counts for one slot of the rows, and all the slots of one shape of the columns. */
typedef struct nq_lead_counts {
    const nq_columns *columns;
    const nq_shape *shape;
    const uint32_t *count;
    const nq_count_table *table;
} nq_lead_counts;

/* Adds the entries of one setting of the rows that has that slot, and checks a sample of them. */
nq_status nq_fold_setting(const nq_lead_counts *lead, const nq_setting *rows, nq_audit *audit,
                          nq_tally *tally);

#endif
