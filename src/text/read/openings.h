/* How a placement begins: with a label, which may be empty, and then with data of some kind.
 *
 *     Solution 12: [3, 1, 4, 2]
 *     `----------' `
 *        label     a bracket, and then numbers
 *
 * A placement leaves a clue for each way in which a broken copy of it could begin. Text leaves one
 * for each such way in which it does begin. A file in which the two share a clue is refused. */
#ifndef NQ_TEXT_READ_OPENINGS_H
#define NQ_TEXT_READ_OPENINGS_H

#include <stddef.h>
#include <stdint.h>

/* A hash of a label's words and signs. Its numbers, brackets and separators play no part. */
typedef uint64_t label;
#define NO_LABEL ((label)0)

label extend_label(label before, const char *text, size_t length);

/* What follows the label. */
typedef enum start {
    START_ANYTHING,   /* text leaves this clue after a label that ends in a sign, as "Best:" does */
    START_NUMBERS,    /* several, or a hole such as -1 or null */
    START_ONE_NUMBER, /* all that is left of a list that was cut short */
    START_SQUARE,
    START_MARKS,
    START_FEN,
    START_BRACKET,
    START_ROW_WORD, /* "row 1, column 2" */
    STARTS
} start;

typedef struct opening {
    label label;
    unsigned starts; /* a bit for each */
    char closer;     /* of the bracket that the data is in, or 0 */
} opening;

typedef uint64_t clue;

clue clue_of_label(label before, start next);

/* These hold whatever the label is. */
clue clue_of_bracket(char closer);   /* a bracket with nothing but numbers */
clue clue_of_fields(uint32_t count); /* a line with so many fields, some of them numbers */
clue clue_of_scraps(void);           /* holes among marks or signs, with no word: "? . Q . ." */
clue clue_of_variable(void);         /* a name such as q_2 */

#endif
