/* Labels and clues are 64-bit hashes. Two that met by chance would only make a file refused. */
#include "text/read/openings.h"

#include "base/random.h"
#include "text/read/chars.h"

#include <assert.h>

enum { BRACKET_CLUE = STARTS, FIELDS_CLUE, SCRAPS_CLUE, VARIABLE_CLUE };

static uint64_t mix(uint64_t hash, uint64_t value) {
    return nq_random_next(&(nq_random){hash ^ nq_random_next(&(nq_random){value})});
}

label extend_label(label before, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const bool same_number = i && is_digit(text[i - 1]) && is_digit(text[i]);
        if (same_number || is_one_of(text[i], SEPARATORS "[](){}")) continue;
        before = mix(before, is_digit(text[i]) ? '0' : (unsigned char)text[i]);
    }
    return before;
}

clue clue_of_label(label before, start next) {
    assert(next < STARTS);
    return mix(before, next);
}

clue clue_of_bracket(char closer) { return mix((unsigned char)closer, BRACKET_CLUE); }
clue clue_of_fields(uint32_t count) { return mix(count, FIELDS_CLUE); }
clue clue_of_scraps(void) { return mix(0, SCRAPS_CLUE); }
clue clue_of_variable(void) { return mix(0, VARIABLE_CLUE); }
