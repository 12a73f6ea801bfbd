/* Placements as one SVG picture. */
#ifndef NQ_TEXT_WRITE_SVG_H
#define NQ_TEXT_WRITE_SVG_H

#include "nqueens/nqueens.h"
#include "text/write/sink.h"

enum { SVG_MOST_BOARDS = 1000 };

enum { SVG_SQUARE = 40 };

/* Defines the pattern "squares", and "queen", "blocked" and "given" for one square. */
void svg_define_shapes(sink *out);

/* Defines "board", with its givens. As in a trace, rows count down and columns across from `base`.
 */
void svg_define_board(sink *out, const nq_problem *problem, uint32_t base);

/* Puts a defined shape on a square. */
void svg_use(sink *out, const char *shape, uint32_t row, uint32_t column, const char *attributes);

/* Starts a picture with room for so many boards. */
void svg_start(sink *out, const nq_problem *problem, uint32_t boards, uint32_t base);

/* Draws some rows of the board at an index. */
void svg_rows(sink *out, const nq_problem *problem, uint32_t boards, uint32_t board,
              uint32_t first_row, const uint32_t *columns, uint32_t count);
void svg_end(sink *out);

#endif
