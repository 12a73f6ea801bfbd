/* Finds the name that is nearest to a mistyped one. */
#include "cli/options.h"

#include "base/number.h"

#include <string.h>

enum { LONGEST_WORD = 24 };

/* Insertions, deletions, changes and swaps of neighbours, each counting 1. Case is free. */
static uint32_t edit_distance(const char *word, uint32_t length, const char *name) {
    uint32_t d[LONGEST_WORD + 1][LONGEST_WORD + 1],
        size = nq_min((uint32_t)strlen(name), LONGEST_WORD);
    for (uint32_t i = 0; i <= length; i++)
        for (uint32_t j = 0; j <= size; j++) {
            d[i][j] = i + j;
            if (!i || !j) continue;
            uint32_t change = d[i - 1][j - 1] + ((word[i - 1] | ('a' - 'A')) != name[j - 1]);
            d[i][j] = nq_min(change, nq_min(d[i - 1][j], d[i][j - 1]) + 1);
            if (i > 1 && j > 1 && word[i - 1] == name[j - 2] && word[i - 2] == name[j - 1])
                d[i][j] = nq_min(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[length][size];
}

const char *nearest_name(const char *word, size_t length, name_fn *names) {
    const char *nearest = NULL;
    uint32_t least = 1 + (uint32_t)(length + 1) / 3;
    for (size_t i = 0; length <= LONGEST_WORD && names(i); i++) {
        uint32_t distance = edit_distance(word, (uint32_t)length, names(i));
        if (length >= 3 && strncmp(word, names(i), length) == 0) distance = nq_min(distance, 1);
        if (distance < least) least = distance, nearest = names(i);
    }
    return nearest;
}
