/* The loops of the walked join: filter lists of partial placements, and fill the tail. A partial
 * placement is a mask of diagonals, and a list is padded with masks that hold them all. */
#ifndef NQ_METHODS_PARITY_KERNELS_WALKED_H
#define NQ_METHODS_PARITY_KERNELS_WALKED_H

#include "methods/parity/kernels/vector.h"

#include <string.h>

_Static_assert(NQ_MOST_PARTIALS % NQ_PARTIALS == 0, "a list is padded to whole steps");

enum { STRIP_SLICES = sizeof(strip) / sizeof(nq_slice) };

static uint32_t extend(const nq_source *source, size_t sources, uint64_t *list) {
    uint64_t *end = list;
    for (; sources; sources--, source++) {
        const partials held = partials_splat(source->held);
        for (const uint64_t *from = source->list, *last = from + source->count; from < last;
             from += NQ_PARTIALS) {
            partials p = partials_load(from);
            end = partials_keep(end, partials_or(p, held), partials_disjoint(p, held));
        }
    }
    memset(end, 0xff, NQ_PARTIALS * sizeof *end);
    return (uint32_t)(end - list);
}

static uint32_t prune(uint64_t *list, uint32_t count, const nq_walk_row *row, uint32_t rows,
                      uint32_t columns) {
    uint64_t *end = list;
    for (const uint64_t *from = list; from < list + count; from += NQ_PARTIALS) {
        partials p = partials_load(from);
        uint32_t alive = (1U << NQ_PARTIALS) - 1;
        for (uint32_t r = 0; r < rows; r++) alive &= partials_with_room(p, row[r], columns);
        end = partials_keep(end, p, alive);
    }
    memset(end, 0xff, NQ_PARTIALS * sizeof *end);
    return (uint32_t)(end - list);
}

NQ_ALWAYS_INLINE void tabulate_tail(const nq_tail *tail, uint32_t columns, nq_scratch *scratch,
                                    size_t slices) {
    nq_slice(*table)[NQ_TAIL_SLICES] = scratch->tail_table;
    for (uint32_t rest = columns; rest; rest &= rest - 1)
        for (uint32_t r = 0, column = nq_lowest(rest); r < NQ_TAIL_ROWS; r++) {
            const nq_slice *sum = scratch->tail_holds[nq_walk_sum(tail->row[r], column)];
            const nq_slice *difference =
                scratch->tail_holds[nq_walk_difference(tail->row[r], column)];
            for (size_t s = 0; s < slices; s += STRIP_SLICES)
                strip_store(table[nq_tail_square(r, column)] + s,
                            strip_neither(strip_load(sum + s), strip_load(difference + s)));
        }
    for (uint32_t rest = columns; rest; rest &= rest - 1) {
        size_t a = nq_lowest(rest);
        strip first[NQ_TAIL_SLICES], second[NQ_TAIL_SLICES];
        for (size_t s = 0; s < slices; s += STRIP_SLICES) {
            first[s] = strip_load(table[nq_tail_square(0, (uint32_t)a)] + s);
            second[s] = strip_load(table[nq_tail_square(1, (uint32_t)a)] + s);
        }
        uint32_t near = rest & (rest - 1) & (uint32_t)nq_low_bits((uint32_t)a + NQ_MAX_WIDTH);
        for (; near; near &= near - 1) {
            uint32_t b = nq_lowest(near);
            for (size_t s = 0; s < slices; s += STRIP_SLICES) {
                strip_store(table[nq_tail_pair((uint32_t)a, b)] + s,
                            strip_and(first[s], strip_load(table[nq_tail_square(1, b)] + s)));
                strip_store(table[nq_tail_pair(b, (uint32_t)a)] + s,
                            strip_and(second[s], strip_load(table[nq_tail_square(0, b)] + s)));
            }
        }
    }
}

NQ_ALWAYS_INLINE strip tail_entry(const nq_scratch *scratch, size_t place, size_t slice) {
    return strip_load(
        (const void *)((const char *)scratch->tail_table + 8 * place + slice * sizeof(nq_slice)));
}

NQ_NEVER_INLINE void credit_cells(const nq_finish *job, uint32_t *restrict counts,
                                  nq_scratch *scratch) {
    const size_t endings = job->endings;
    const uint32_t *ending = job->ending;
    uint32_t *ways = scratch->tail_counts;
    for (size_t i = 0; i < endings; i += 8)
        vec_store(ways + i, vec_add_up_bytes(scratch->tail_ways + i));
    for (size_t i = 0; i < endings; i++) counts[ending[i] >> NQ_TRIO_BITS] += ways[i];
}

/* A byte of `ways` cannot carry: it gains at most 8 for each order and slice. */
NQ_ALWAYS_INLINE void fill_tail(const nq_finish *job, size_t set, nq_scratch *scratch,
                                size_t slices) {
    _Static_assert(8 * NQ_TAIL_ORDERS * NQ_TAIL_SLICES < 256, "a byte holds a trio's count");
    const nq_tail *tail = &job->tail[set];
    tabulate_tail(tail, job->columns, scratch, slices);
    nq_slice *found = scratch->tail_ways;
    for (const uint32_t *ending = job->ending, *end = ending + job->endings; ending < end;
         ending++) {
        const nq_trio_entries *trio = &tail->trio[*ending % (1U << NQ_TRIO_BITS)];
        strip ways = strip_zero();
        for (size_t i = 0; i < NQ_TAIL_ROWS; i++)
            for (size_t s = 0; s < slices; s += STRIP_SLICES) {
                strip third = tail_entry(scratch, trio->third[i], s);
                ways =
                    strip_tally(ways, strip_and(third, tail_entry(scratch, trio->pair[2 * i], s)),
                                strip_and(third, tail_entry(scratch, trio->pair[2 * i + 1], s)));
            }
        vec_store(found++->word, strip_fold(ways));
    }
    credit_cells(job, job->counts + set * job->cells, scratch);
}

static void finish(const nq_finish *job, uint64_t *list, uint32_t count, nq_scratch *scratch) {
    const uint32_t padded = nq_divide_up(count, NQ_TAIL_LANES) * NQ_TAIL_LANES;
    memset(list + count, 0xff, (padded - count) * sizeof *list);
    for (uint32_t done = 0; done < count;) {
        size_t strips = 0;
        for (; strips * STRIP_SLICES < NQ_TAIL_SLICES && done < count; done += strip_lanes())
            strip_transpose(list + done, nq_min(count - done, strip_lanes()), scratch->tail_holds,
                            strips++ * STRIP_SLICES);
        for (size_t set = 0; set < job->sets; set++) switch (strips * STRIP_SLICES) {
            case 1: fill_tail(job, set, scratch, 1); break;
            case 2: fill_tail(job, set, scratch, 2); break;
            case 3: fill_tail(job, set, scratch, 3); break;
            default: fill_tail(job, set, scratch, NQ_TAIL_SLICES);
            }
    }
}

#endif
