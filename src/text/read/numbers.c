/* Growing lists, and what their values have in common. */
#include "text/read/numbers.h"

#include "base/number.h"
#include "base/random.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

bool numbers_grow(source *in, numbers *list) {
    assert(list->most > 0 && list->count == list->room);
    if (list->count == list->most)
        return source_fail(in, in->line, "too large: more than %" PRIu32 " squares are listed",
                           list->most);
    const uint32_t room = nq_min(list->most, 2 * list->room + 64);
    uint32_t *larger = realloc(list->at, room * sizeof *larger);
    if (!larger) return source_out_of_memory(in);
    list->at = larger;
    list->room = room;
    return true;
}

uint32_t count_below(const uint32_t *values, uint32_t count, uint32_t bound) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) below += values[i] < bound;
    return below;
}

/* By a sum of hashes, which needs no memory. This only decides between judging and refusing, so a
 * list that passed by chance would still get the right verdict. */
bool is_permutation(const uint32_t *values, uint32_t count, uint32_t base) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += nq_random_next(&(nq_random){values[i]}) - nq_random_next(&(nq_random){i + base});
    return sum == 0;
}

bool are_permutations(const uint32_t *values, uint32_t count) {
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) largest = nq_max(largest, values[i]);
    const uint32_t base = count_below(values, count, 1) ? 0 : 1, size = largest + 1 - base;
    if (size < 4 || size >= count || count % size != 0) return false;
    for (uint32_t first = 0; first < count; first += size)
        if (!is_permutation(values + first, size, base)) return false;
    return true;
}

uint32_t count_digits(uint32_t value) {
    uint32_t digits = 0;
    for (; value; value /= 10) digits++;
    return digits;
}

bool spells_columns(uint32_t value, uint32_t digits) {
    if (digits < 4 || digits > 9) return false;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < digits; i++, value /= 10) seen |= 1U << value % 10;
    const uint32_t from_zero = (1U << digits) - 1;
    return seen & 1 ? seen == from_zero : seen >> digits <= 1;
}
