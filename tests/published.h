/* Published figures, from the OEIS. In field order: A000170, A002562, A032522, A033148, A051906,
 * A051223 and A319283. The entries that the OEIS does not list for n = 0 follow from its one, empty
 * placement. */
#ifndef TESTS_PUBLISHED_H
#define TESTS_PUBLISHED_H

#include <stdint.h>

static const struct {
    uint64_t total, unique, half_turn, quarter_turn, toroidal, knight, nodes;
} published[] = {
    {1, 1, 1, 1, 1, 1, 1},
    {1, 1, 1, 1, 1, 1, 2},
    {0, 0, 0, 0, 0, 0, 3},
    {0, 0, 0, 0, 0, 0, 6},
    {2, 1, 2, 2, 0, 0, 17},
    {10, 2, 2, 2, 10, 0, 54},
    {4, 1, 4, 0, 0, 0, 153},
    {40, 6, 8, 0, 28, 0, 552},
    {92, 12, 4, 0, 0, 0, 2057},
    {352, 46, 16, 0, 0, 0, 8394},
    {724, 92, 12, 0, 0, 4, 35539},
    {2680, 341, 48, 0, 88, 44, 166926},
    {14200, 1787, 80, 8, 0, 156, 856189},
    {73712, 9233, 136, 8, 4524, 1876, 4674890},
    {365596, 45752, 420, 0, 0, 5180, 27358553},
    {2279184, 285053, 1240, 0, 0, 32516, 171129072},
    {14772512, 1846955, 3000, 64, 0, 202900, 1141190303},
    {95815104, 11977939, 8152, 128, 140692, 1330622, 8017021932},
    {666090624, 83263591, 18104, 0, 0, 8924976, 59365844491},
    {4968057848, 621012754, 44184, 0, 820496, 64492432, 461939618824},
};

/* A032522 and A033148 from n = 20 on. */
static const uint64_t published_turns[][2] = {
    {144620, 480}, {375664, 704}, {1250692, 0}, {3581240, 0}, {11675080, 3328}};

/* A059963: by the column of the first row's queen, for the left half of n = 16. */
static const uint64_t published_first_row_16[] = {436228,  569531,  736363,  892999,
                                                  1050762, 1160280, 1249262, 1290831};

#define PUBLISHED_TORUS_23 128850048
#define PUBLISHED_Q20 39029188884
#define PUBLISHED_Q27 234907967154122528.0

#endif
