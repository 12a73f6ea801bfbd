/* Where a line's comment starts. */
#ifndef NQ_TEXT_READ_COMMENTS_H
#define NQ_TEXT_READ_COMMENTS_H

#include <stdbool.h>

/* NULL if it has none. On a board of one square, a line of just '#' is that square. */
char *find_comment(char *text, bool one_square);

#endif
