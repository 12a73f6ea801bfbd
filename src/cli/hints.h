/* Names the likely bug behind an incomplete list, if the evidence fits one exactly. */
#ifndef NQ_CLI_HINTS_H
#define NQ_CLI_HINTS_H

#include "cli/judging.h"

/* Where the queen of the first row stands, or that of the first column. */
typedef struct leaning {
    uint64_t first[3];  /* placements, by the side of that queen: low, high or middle */
    uint64_t parted[2]; /* likewise, but one in the middle leaves it to the next queen */
} leaning;

/* It starts zeroed. */
typedef struct symptoms {
    uint64_t valid, invalid;
    unsigned clashes; /* a bit for each kind of line on which invalid placements clash */
    leaning by_row, by_column;
    nq_checklist *classes; /* of the valid placements, while none has come twice */
    bool repeats_class;
} symptoms;

/* Takes each placement that counts. */
outcome note_symptoms(symptoms *s, const judging *j, verdict v);

/* Sets `hint` to a sentence, or to NULL. */
outcome find_hint(const symptoms *s, const judging *j, nq_u128 missing, const char **hint);

static inline void free_symptoms(symptoms *s) { nq_checklist_free(s->classes); }

#endif
