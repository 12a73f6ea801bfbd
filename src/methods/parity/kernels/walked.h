/* The loops of the walked join: filter lists of partial placements, and fill the tail. */
#ifndef NQ_METHODS_PARITY_KERNELS_WALKED_H
#define NQ_METHODS_PARITY_KERNELS_WALKED_H

#include "methods/parity/kernels/vector.h"

_Static_assert(NQ_MOST_PARTIALS % NQ_MASKS == 0, "a list is padded to whole steps");

enum { STRIP_SLICES = sizeof(strip) / sizeof(nq_slice) };

static uint32_t extend(const nq_source *source, size_t sources, nq_partials list,
                       const nq_scratch *scratch) {
    size_t kept = 0;
    for (; sources; sources--, source++) {
        const mask_vec sum = masks_splat(source->sum), difference = masks_splat(source->difference);
        const nq_partials from = source->list;
        for (size_t i = 0, count = source->count; i < count; i += NQ_MASKS) {
            const mask_vec sums = masks_load(from.sums + i),
                           differences = masks_load(from.differences + i);
            const uint32_t fit = masks_disjoint(sums, sum, differences, difference);
            kept += masks_keep(nq_partials_from(list, kept), masks_or(sums, sum),
                               masks_or(differences, difference), fit, scratch);
        }
    }
    nq_partials_pad(nq_partials_from(list, kept), NQ_MASKS);
    return (uint32_t)kept;
}

/* The table has an entry for each column, from the lowest, and each row of the tails. An entry is
 * `slices` long, and has the partial placements that leave that square free. */
NQ_ALWAYS_INLINE void tabulate_tails(const nq_finish *job, nq_scratch *scratch, size_t slices) {
    const nq_tails *tails = job->tails;
    const uint32_t rows = tails->rows, lowest = nq_lowest(job->columns);
    for (uint32_t rest = job->columns; rest; rest &= rest - 1) {
        const uint32_t column = nq_lowest(rest);
        nq_slice *entry = scratch->tail_table + (size_t)(column - lowest) * rows * slices;
        for (uint32_t r = 0; r < rows; r++, entry += slices) {
            const nq_walk_row row = tails->row[r];
            const nq_slice *sum = scratch->tail_holds[nq_walk_sum(row, column)];
            const nq_slice *difference = scratch->tail_holds[nq_walk_difference(row, column)];
            for (size_t s = 0; s < slices; s += STRIP_SLICES)
                strip_store(entry + s,
                            strip_neither(strip_load(sum + s), strip_load(difference + s)));
        }
    }
}

/* The ways for two rows to take the columns whose entries start at `a` and `b`, in either order. A
 * byte of the result cannot carry: it gains at most 8 for each order and slice. */
NQ_ALWAYS_INLINE vec ways_to_fill(const nq_slice *a, const nq_slice *b, size_t upper, size_t lower,
                                  size_t slices) {
    _Static_assert(8 * 2 * NQ_TAIL_SLICES < 256, "a byte holds a tail's count");
    strip ways = strip_zero();
    for (size_t s = 0; s < slices; s += STRIP_SLICES)
        ways = strip_tally(ways, strip_and(strip_load(a + upper + s), strip_load(b + lower + s)),
                           strip_and(strip_load(b + upper + s), strip_load(a + lower + s)));
    return strip_fold(ways);
}

/* Leaves in the scratch a count for each ending, and then each tail. Eight endings at a time fill
 * whole slices of counts. */
NQ_ALWAYS_INLINE void fill_tails(const nq_finish *job, nq_scratch *scratch, size_t slices) {
    const nq_tails *tails = job->tails;
    const size_t count = tails->count, column_step = tails->rows * slices;
    const uint32_t lowest = nq_lowest(job->columns);
    uint32_t *counts = scratch->tail_counts;
    tabulate_tails(job, scratch, slices);
    for (uint32_t first = 0; first < job->endings; first += NQ_WORDS) {
        nq_slice *ways = scratch->tail_ways;
        for (uint32_t e = first, end = nq_min(first + NQ_WORDS, job->endings); e < end; e++) {
            const nq_ending ending = job->ending[e];
            const nq_slice *a = scratch->tail_table + (ending.first - lowest) * column_step;
            const nq_slice *b = scratch->tail_table + (ending.second - lowest) * column_step;
            for (size_t t = 0; t < count; t++)
                vec_store(ways++->word, ways_to_fill(a, b, tails->place[t][0] * slices,
                                                     tails->place[t][1] * slices, slices));
        }
        for (const nq_slice *from = scratch->tail_ways; from < ways; from += NQ_WORDS) {
            vec_store(counts, vec_add_up_bytes(from));
            counts += NQ_WORDS;
        }
    }
}

NQ_NEVER_INLINE void credit_cells(const nq_finish *job, const nq_scratch *scratch) {
    const nq_tails *tails = job->tails;
    const size_t count = tails->count, stride = job->stride;
    const uint32_t *found = scratch->tail_counts;
    uint32_t *counts = job->counts;
    for (const nq_ending *e = job->ending, *end = e + job->endings; e < end; e++, found += count) {
        const uint32_t *spared = tails->spared[e->second - e->first];
        uint32_t *to = counts + e->cell * stride;
        for (size_t t = 0; t < count; t += NQ_WORDS)
            vec_store_any(to + t, vec_add(vec_load_any(to + t),
                                          vec_and(vec_load_any(found + t), vec_load(spared + t))));
    }
}

static void finish(const nq_finish *job, nq_partials list, uint32_t count, nq_scratch *scratch) {
    const uint32_t padded = nq_divide_up(count, NQ_TAIL_LANES) * NQ_TAIL_LANES;
    nq_partials_pad(nq_partials_from(list, count), padded - count);
    for (uint32_t done = 0; done < count;) {
        size_t slices = 0;
        for (; slices < NQ_TAIL_SLICES && done < count; slices += STRIP_SLICES) {
            strip_transpose(nq_partials_from(list, done), nq_min(count - done, strip_lanes()),
                            scratch->tail_holds, slices);
            done += strip_lanes();
        }
        /* With a constant number of slices, the loops over them unroll. */
        switch (slices / STRIP_SLICES) {
        case 1: fill_tails(job, scratch, 1 * STRIP_SLICES); break;
        case 2: fill_tails(job, scratch, 2 * STRIP_SLICES); break;
        case 3: fill_tails(job, scratch, 3 * STRIP_SLICES); break;
        case 4: fill_tails(job, scratch, 4 * STRIP_SLICES); break;
        default: fill_tails(job, scratch, slices);
        }
        credit_cells(job, scratch);
    }
}

#endif
