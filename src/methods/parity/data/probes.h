/* Probes are the side of a join that is walked piece by piece. */
#ifndef NQ_METHODS_PARITY_DATA_PROBES_H
#define NQ_METHODS_PARITY_DATA_PROBES_H

#include "methods/parity/data/slices.h"

enum {
    NQ_MAX_PROBE_CELLS = 1024,
    NQ_MAX_PAIRS = NQ_MAX_WIDTH / 2,
    NQ_ENTRY_SCALE = 8, /* table offsets count in this many bytes, which an x86 address can undo */
    NQ_SORT_BITS = 14   /* at most this many diagonals sort the probes of a sparse join */
};

typedef struct nq_probes {
    nq_lattice lattice;
    uint32_t cells, count;
    uint32_t pairs;   /* table look-ups per probe: one for two queens, and at least one */
    uint16_t *entry;  /* for each probe, its `pairs` offsets into the join's table, then its cell */
    uint32_t slices;  /* per diagonal */
    nq_slice *holds;  /* holds[d * slices + i]: which probes from 256i on hold diagonal d */
    uint64_t *common; /* for each slice, the diagonals that all its probes hold */
    /* A dense join's probes are sorted by cell, and cell c starts at start[c]. */
    uint32_t start[(1 << NQ_SORT_BITS) + 2];
    nq_buffer entry_buffer, holds_buffer, common_buffer;
} nq_probes;

/* The table entry for the queens 2p and 2p + 1 standing in columns a and b. */
static inline uint32_t nq_table_entry(uint32_t width, uint32_t p, uint32_t a, uint32_t b) {
    return (p * width + b) * width + a;
}

nq_status nq_probes_lay_out(nq_probes *probes, nq_pieces *pieces, bool dense);
size_t nq_probes_bytes(const nq_probes *probes);
void nq_probes_free(nq_probes *probes);

#endif
