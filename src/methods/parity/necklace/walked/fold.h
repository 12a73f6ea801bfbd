/* Multiplies the lead's counts by the tabled ones, as soon as a walk has made them. */
#ifndef NQ_METHODS_PARITY_NECKLACE_WALKED_FOLD_H
#define NQ_METHODS_PARITY_NECKLACE_WALKED_FOLD_H

#include "methods/parity/necklace/walked/columns.h"
#include "methods/parity/necklace/walked/table.h"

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
