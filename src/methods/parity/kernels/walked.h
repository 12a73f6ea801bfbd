/* The loops of the walked join: filter lists of partial placements, and fill the tail. A partial
 * placement is a mask of diagonals, and a list is padded with masks that hold them all. */
#ifndef NQ_METHODS_PARITY_KERNELS_WALKED_H
#define NQ_METHODS_PARITY_KERNELS_WALKED_H

#include "methods/parity/kernels/vector.h"

#include <string.h>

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

NQ_ALWAYS_INLINE void swap_bits(vec *upper, vec *lower, uint32_t distance, uint32_t mask) {
    vec change = vec_and(vec_xor(vec_right(*upper, distance), *lower), vec_splat(mask));
    *upper = vec_xor(*upper, vec_left(change, distance));
    *lower = vec_xor(*lower, change);
}

/* For each diagonal, the low halves of the bytes of holds[d][slice] say which of NQ_TAIL_LANES
 * partial placements hold it. The high halves mean nothing. */
NQ_ALWAYS_INLINE void slice_partials(const uint64_t *list, nq_slice (*holds)[NQ_TAIL_SLICES],
                                     size_t slice) {
    vec bytes[4][8];
    for (size_t quarter = 0; quarter < 4; quarter++)
        vec_gather_bytes(list + 32 * quarter, bytes[quarter]);
    for (size_t byte = 0; byte < 8; byte++) {
        vec bit[4] = {bytes[0][byte], bytes[1][byte], bytes[2][byte], bytes[3][byte]};
        swap_bits(&bit[0], &bit[1], 1, 0x55555555U);
        swap_bits(&bit[2], &bit[3], 1, 0x55555555U);
        swap_bits(&bit[0], &bit[2], 2, 0x33333333U);
        swap_bits(&bit[1], &bit[3], 2, 0x33333333U);
        for (size_t i = 0; i < 4; i++) {
            vec_store(holds[8 * byte + i][slice].word, bit[i]);
            vec_store(holds[8 * byte + 4 + i][slice].word, vec_right(bit[i], 4));
        }
    }
}

NQ_ALWAYS_INLINE void tabulate_tail(const nq_tail *tail, uint32_t columns, nq_scratch *scratch,
                                    size_t slices) {
    nq_slice(*table)[NQ_TAIL_SLICES] = scratch->tail_table;
    for (uint32_t rest = columns; rest; rest &= rest - 1)
        for (uint32_t r = 0, column = nq_lowest(rest); r < NQ_TAIL_ROWS; r++) {
            const nq_slice *sum = scratch->tail_holds[nq_walk_sum(tail->row[r], column)];
            const nq_slice *difference =
                scratch->tail_holds[nq_walk_difference(tail->row[r], column)];
            for (size_t s = 0; s < slices; s++) {
                vec attacked = vec_or(vec_load(sum[s].word), vec_load(difference[s].word));
                vec_store(table[nq_tail_square(r, column)][s].word,
                          vec_and(vec_not(attacked), vec_splat(0x0f0f0f0fU)));
            }
        }
    for (uint32_t rest = columns; rest; rest &= rest - 1) {
        size_t a = nq_lowest(rest);
        vec first[NQ_TAIL_SLICES], second[NQ_TAIL_SLICES];
        for (size_t s = 0; s < slices; s++) {
            first[s] = vec_load(table[nq_tail_square(0, (uint32_t)a)][s].word);
            second[s] = vec_load(table[nq_tail_square(1, (uint32_t)a)][s].word);
        }
        uint32_t near = rest & (rest - 1) & (uint32_t)nq_low_bits((uint32_t)a + NQ_MAX_WIDTH);
        for (; near; near &= near - 1) {
            uint32_t b = nq_lowest(near);
            for (size_t s = 0; s < slices; s++) {
                vec_store(table[nq_tail_pair((uint32_t)a, b)][s].word,
                          vec_and(first[s], vec_load(table[nq_tail_square(1, b)][s].word)));
                vec_store(table[nq_tail_pair(b, (uint32_t)a)][s].word,
                          vec_and(second[s], vec_load(table[nq_tail_square(0, b)][s].word)));
            }
        }
    }
}

NQ_ALWAYS_INLINE vec tail_entry(const nq_scratch *scratch, size_t place, size_t slice) {
    return vec_load(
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

/* A byte of `ways` cannot carry: it gains at most 4 for each order and slice. */
NQ_ALWAYS_INLINE void fill_tail(const nq_finish *job, size_t set, nq_scratch *scratch,
                                size_t slices) {
    _Static_assert(4 * NQ_TAIL_ORDERS * NQ_TAIL_SLICES < 256, "a byte holds a trio's count");
    const nq_tail *tail = &job->tail[set];
    tabulate_tail(tail, job->columns, scratch, slices);
    nq_slice *found = scratch->tail_ways;
    for (const uint32_t *ending = job->ending, *end = ending + job->endings; ending < end;
         ending++) {
        const nq_trio_entries *trio = &tail->trio[*ending % (1U << NQ_TRIO_BITS)];
        vec ways = vec_splat(0);
        for (size_t i = 0; i < NQ_TAIL_ROWS; i++)
            for (size_t s = 0; s < slices; s++) {
                vec third = tail_entry(scratch, trio->third[i], s);
                ways = vec_add(ways,
                               vec_count_halves(
                                   vec_and(third, tail_entry(scratch, trio->pair[2 * i], s)),
                                   vec_and(third, tail_entry(scratch, trio->pair[2 * i + 1], s))));
            }
        vec_store(found++->word, ways);
    }
    credit_cells(job, job->counts + set * job->cells, scratch);
}

static void finish(const nq_finish *job, uint64_t *list, uint32_t count, nq_scratch *scratch) {
    uint32_t left = nq_divide_up(count, NQ_TAIL_LANES);
    memset(list + count, 0xff, ((size_t)left * NQ_TAIL_LANES - count) * sizeof *list);
    while (left) {
        uint32_t slices = nq_min(left, NQ_TAIL_SLICES);
        left -= slices;
        for (size_t s = 0; s < slices; s++, list += NQ_TAIL_LANES)
            slice_partials(list, scratch->tail_holds, s);
        for (size_t set = 0; set < job->sets; set++) switch (slices) {
            case 1: fill_tail(job, set, scratch, 1); break;
            case 2: fill_tail(job, set, scratch, 2); break;
            case 3: fill_tail(job, set, scratch, 3); break;
            default: fill_tail(job, set, scratch, NQ_TAIL_SLICES);
            }
    }
}

#endif
