/* Keeps each count as two halves. */
#include "methods/parity/necklace/walked/table.h"

#include <assert.h>
#include <stdlib.h>

static void free_high_halves(nq_count_table *table) {
    for (uint32_t row = 0; table->high && row < table->rows; row++) free(table->high[row]);
    free(table->high);
    table->high = NULL;
}

nq_status nq_count_table_open(nq_count_table *table, uint32_t rows, uint32_t columns) {
    free_high_halves(table);
    table->rows = rows;
    table->columns = columns;
    table->low = nq_buffer_reserve(&table->low_buffer, rows, columns * sizeof *table->low, 0);
    if (!table->low) return NQ_NO_MEMORY;
    table->high = calloc(rows, sizeof *table->high);
    return table->high ? NQ_OK : NQ_NO_MEMORY;
}

void nq_count_table_free(nq_count_table *table) {
    free_high_halves(table);
    nq_buffer_free(&table->low_buffer);
}

nq_status nq_count_table_store(nq_count_table *table, uint32_t row, uint32_t first,
                               const uint32_t *counts, uint32_t count, size_t step) {
    assert(row < table->rows && first + count <= table->columns);
    uint16_t *low = table->low + (size_t)row * table->columns + first;
    uint32_t every_count = 0;
    for (size_t i = 0; i < count; i++) {
        low[i] = (uint16_t)counts[i * step];
        every_count |= counts[i * step];
    }
    if (every_count <= UINT16_MAX) return NQ_OK;
    if (!table->high[row]) table->high[row] = calloc(table->columns, sizeof *low);
    if (!table->high[row]) return NQ_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        table->high[row][first + i] = (uint16_t)(counts[i * step] >> 16);
    return NQ_OK;
}
