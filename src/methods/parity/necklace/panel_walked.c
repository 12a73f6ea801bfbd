/* Fills a table by the walked join.
 *
 * A walk starts from the cell that has B for its columns, slid to the corner of the board. The
 * other lattice then lies wherever each slot puts it, perhaps off the board. So one walk serves
 * every slot in which the start has that shape, and those slots share most of its steps. */
#include "methods/parity/necklace/panel.h"

#include "methods/parity/joins/spread.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct sighting {
    uint32_t word, other, slot;
} sighting;

static int by_shape(const void *first, const void *second) {
    const sighting *a = first, *b = second;
    if (a->word != b->word) return a->word < b->word ? -1 : 1;
    return (a->other > b->other) - (a->other < b->other);
}

/* Lists the slots as seen from the word `fixed`, and returns how many there are. */
static uint32_t list_sightings(const nq_axis *axis, uint32_t colour, uint32_t fixed,
                               sighting *list) {
    uint32_t count = 0;
    for (const nq_product *p = axis->product[colour]; p < axis->product[colour] + NQ_PRODUCTS; p++)
        for (uint32_t i = 0; i < p->count[fixed]; i++) {
            uint32_t word = p->word[fixed][i], slid = word ? nq_lowest(word) : 0;
            uint32_t shift = NQ_WALK_ORIGIN - slid - p->parity[fixed];
            for (uint32_t j = 0; j < p->count[!fixed]; j++)
                list[count++] =
                    (sighting){word >> slid, p->word[!fixed][j] << shift,
                               p->first_slot + i * p->step[fixed] + j * p->step[!fixed]};
        }
    qsort(list, count, sizeof *list, by_shape);
    return count;
}

static nq_status find_shapes(nq_shapes *shapes, const nq_axis *axis, uint32_t colour,
                             uint32_t fixed) {
    const size_t most = axis->slots[colour];
    size_t words = axis->product[colour][0].count[fixed] + axis->product[colour][1].count[fixed];
    shapes->shape = nq_buffer_reserve(&shapes->shape_buffer, words, sizeof *shapes->shape, 0);
    shapes->other = nq_buffer_reserve(&shapes->list_buffer, 2 * most, sizeof *shapes->other, 0);
    sighting *list = shapes->shape && shapes->other ? malloc((most + 1) * sizeof *list) : NULL;
    if (!list) return NQ_NO_MEMORY;
    shapes->slot = shapes->other + most;
    shapes->count = 0;
    for (uint32_t i = 0, count = list_sightings(axis, colour, fixed, list); i < count; i++) {
        if (i == 0 || list[i].word != list[i - 1].word)
            shapes->shape[shapes->count++] = (nq_shape){list[i].word, i, 0};
        shapes->shape[shapes->count - 1].count++;
        shapes->other[i] = list[i].other;
        shapes->slot[i] = list[i].slot;
    }
    free(list);
    return NQ_OK;
}

nq_status nq_panel_build_routes(nq_tabler *tabler, const nq_table *table, nq_control *control) {
    nq_panel_lists *lists = table->lists;
    nq_shapes *shapes = &lists->shapes;
    assert(!lists->routes);
    nq_status status = find_shapes(shapes, &table->panel->columns, table->colour, NQ_FIRST);
    if (status != NQ_OK) return status;
    lists->routes = calloc(shapes->count + 1, sizeof *lists->routes);
    if (!lists->routes) return NQ_NO_MEMORY;
    for (uint32_t i = 0; i < shapes->count && status == NQ_OK; i++) {
        const uint32_t *cells = shapes->other + shapes->shape[i].first;
        status = nq_control_poll(control);
        if (status == NQ_OK)
            status = nq_routes_build(&lists->routes[i], cells, shapes->shape[i].count,
                                     nq_popcount(cells[0]), &tabler->walker.look_up);
    }
    return status;
}

/* Moves to the front the row sets that can be walked together with the first, and counts them. */
static uint32_t gather_companions(uint32_t *sets, uint32_t *slots, uint32_t count) {
    uint32_t taken = 1;
    for (uint32_t common = sets[0]; taken < count; common &= sets[taken++]) {
        uint32_t best = taken;
        for (uint32_t i = taken + 1; i < count; i++)
            if (nq_popcount(common & sets[i]) > nq_popcount(common & sets[best])) best = i;
        nq_swap(&sets[taken], &sets[best]);
        nq_swap(&slots[taken], &slots[best]);
        if (!nq_walk_can_share(sets, taken + 1)) break;
    }
    return taken;
}

/* The spread of a slot whose fixed word has been slid to line 0. */
static uint32_t spread_of(uint32_t word, uint32_t other) {
    uint64_t lines =
        nq_set_lines(other & 0xffff, NQ_ODD) | (uint64_t)nq_set_lines(other >> 16, NQ_ODD) << 32;
    return nq_spread_of(lines | (uint64_t)nq_set_lines(word, NQ_EVEN) << 2 * NQ_WALK_ORIGIN);
}

/* Walks from one shape of the columns, for some slots of one shape of the rows. */
static nq_status walk_and_store(nq_tabler *tabler, const nq_table *table, nq_shape rows,
                                uint32_t column_shape, nq_control *control) {
    const nq_panel_lists *lists = table->lists;
    const nq_shape columns = lists->shapes.shape[column_shape];
    const uint32_t *sets = tabler->row_shapes.other + rows.first;
    const size_t entries = (size_t)rows.count * columns.count;
    uint32_t *counts = nq_buffer_reserve(&tabler->counts, entries, sizeof *counts, 0);
    if (!counts) return NQ_NO_MEMORY;

    bool may_fit = false;
    for (uint32_t s = 0; s < rows.count; s++)
        may_fit |=
            nq_may_fit(nq_popcount(rows.word) + nq_popcount(sets[s]),
                       spread_of(rows.word, sets[s]) + table->panel->columns.widest[table->colour]);
    nq_walk walk = {table->n, rows.word,  columns.word,
                    sets,     rows.count, &lists->routes[column_shape]};
    nq_status status = NQ_OK;
    if (may_fit)
        status = nq_walk_count(&tabler->joiner, &tabler->walker, &walk, counts, control);
    else
        memset(counts, 0, entries * sizeof *counts);

    for (uint32_t s = 0; s < rows.count && status == NQ_OK; s++)
        for (uint32_t c = 0; c < columns.count; c++)
            *nq_table_at(table, tabler->row_shapes.slot[rows.first + s],
                         lists->shapes.slot[columns.first + c]) = *counts++;
    return status;
}

nq_status nq_table_fill_walked(nq_tabler *tabler, const nq_table *table, nq_control *control) {
    const nq_shapes *columns = &table->lists->shapes;
    nq_shapes *rows = &tabler->row_shapes;
    /* B goes with A in black, and with A2 in white. */
    nq_status status = find_shapes(rows, table->rows, table->colour,
                                   table->colour == NQ_BLACK ? NQ_FIRST : NQ_SECOND);
    for (uint32_t r = 0; r < rows->count && status == NQ_OK; r++)
        for (nq_shape left = rows->shape[r]; left.count && status == NQ_OK;) {
            nq_shape part = left;
            part.count =
                gather_companions(rows->other + left.first, rows->slot + left.first, left.count);
            for (uint32_t c = 0; c < columns->count && status == NQ_OK; c++)
                if (nq_tabler_takes(tabler))
                    status = walk_and_store(tabler, table, part, c, control);
            left.first += part.count;
            left.count -= part.count;
        }
    return status;
}
