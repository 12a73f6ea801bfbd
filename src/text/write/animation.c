/* The animation is a strip of film. Each step is a frame below the last, and one CSS animation
 * pulls the strip past a window. Where that does not run, the strip rests on one telling frame. */
#include "text/write/steps.h"
#include "text/write/svg.h"

#include <assert.h>
#include <inttypes.h>

/* In pixels. The board is on the left, and the three arrays are on the right. */
enum { SQUARE = SVG_SQUARE, MARGIN = 20, BOARD_X = 44, BOARD_Y = 76, GAP = 32 };
enum { CELL = 28, ARRAY_Y = 52, ARRAY_PITCH = 76, NARROWEST_ARRAYS = 290, WIDEST_PIXELS = 1200 };

/* A frame lasts this long, and a solution or the result lasts several. */
enum { FRAME_MILLISECONDS = 600, SOLUTION_FRAMES = 4 };

enum { ARRAYS = 3 };
static const char *const inks[ARRAYS] = {"#0b5cad", "#a34700", "#7a2fa8"};

/* The line of each array, through a square; and through a cell, where it marks a taken key. */
static const char *const lines[ARRAYS] = {"m20 0v40", "m40 0l-40 40", "l40 40"};
static const char *const marks[ARRAYS] = {"m14 5v18", "m22 6l-16 16", "m6 6l16 16"};

typedef struct film {
    const recording *recording;
    stage stage;
    uint32_t n, width, height, arrays_x; /* of a frame */
    uint32_t frames, still, solutions;
    uint32_t queens[LARGEST_FRAME];
} film;

static uint32_t key_at(const film *f, nq_test array, uint32_t row, uint32_t column) {
    const uint32_t keys[ARRAYS] = {column, row + column, row - column + f->n - 1};
    return f->stage.toroidal ? keys[array] % f->n : keys[array];
}

/* The top left corner of a key's cell. */
static uint32_t cell_x(const film *f, uint32_t key) { return f->arrays_x + key * CELL; }
static uint32_t cell_y(nq_test array) { return ARRAY_Y + (uint32_t)array * ARRAY_PITCH + 24; }

/* The still is the first solution, or else the first of the fullest boards. */
static void lay_out(film *f) {
    const uint32_t arrays = keys_in(f->n, NQ_TEST_SUM) * CELL, board = BOARD_Y + f->n * SQUARE;
    const uint32_t below_arrays = ARRAY_Y + ARRAYS * ARRAY_PITCH + 12;
    f->arrays_x = BOARD_X + (f->n > 4 ? f->n : 4) * SQUARE + GAP;
    f->width = f->arrays_x + (arrays > NARROWEST_ARRAYS ? arrays : NARROWEST_ARRAYS) + MARGIN;
    f->height = (board > below_arrays ? board : below_arrays) + MARGIN;
    uint32_t depth = 0, best = 0;
    for (uint32_t i = 0; i < f->recording->steps; i++) {
        const nq_step_kind kind = f->recording->step[i].kind;
        if (kind == NQ_STEP_PLACE) depth++;
        if (kind == NQ_STEP_REMOVE) depth--;
        const uint32_t merit = depth + (kind == NQ_STEP_SOLUTION);
        if (merit > best) {
            best = merit;
            f->still = f->frames;
        }
        f->frames += kind == NQ_STEP_SOLUTION ? SOLUTION_FRAMES : 1;
        f->solutions += kind == NQ_STEP_SOLUTION;
    }
    f->frames += SOLUTION_FRAMES;
}

/* A queen, her three lines on the board, and her three keys in the arrays. */
static void define_queen(const film *f, const nq_step *step) {
    sink *out = f->stage.out;
    sink_format(out, "<g id=\"q%" PRIu32 "-%" PRIu32 "\">", step->row, step->column);
    for (nq_test array = NQ_TEST_COLUMN; array <= NQ_TEST_DIFFERENCE; array++) {
        const uint32_t key = key_of(step, array);
        sink_format(out, "<path stroke=\"%s\" stroke-width=\"2\" d=\"", inks[array]);
        for (uint32_t row = 0; row < f->n; row++)
            for (uint32_t column = 0; column < f->n; column++)
                if (row != step->row && key_at(f, array, row, column) == key)
                    sink_format(out, "M%" PRIu32 " %" PRIu32 "%s", BOARD_X + column * SQUARE,
                                BOARD_Y + row * SQUARE, lines[array]);
        sink_format(out,
                    "\"/><path fill=\"%s\" d=\"M%" PRIu32 " %" PRIu32 "h%dv%dh-%dz\"/>"
                    "<path stroke=\"#fff\" stroke-width=\"3\" d=\"M%" PRIu32 " %" PRIu32 "%s\"/>",
                    inks[array], cell_x(f, key), cell_y(array), CELL, CELL, CELL, cell_x(f, key),
                    cell_y(array), marks[array]);
    }
    sink_format(out, "<use xlink:href=\"#queen\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"/></g>\n",
                BOARD_X + step->column * SQUARE, BOARD_Y + step->row * SQUARE);
}

static void define_queens(const film *f) {
    bool defined[LARGEST_FRAME][LARGEST_FRAME] = {{false}};
    for (uint32_t i = 0; i < f->recording->steps; i++) {
        const nq_step *step = &f->recording->step[i];
        if (step->kind != NQ_STEP_PLACE || defined[step->row][step->column]) continue;
        defined[step->row][step->column] = true;
        define_queen(f, step);
    }
}

static void draw_backdrop(const film *f) {
    sink *out = f->stage.out;
    sink_format(out,
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                "<g transform=\"translate(%d %d)\"><use xlink:href=\"#board\" opacity=\".75\"/>\n",
                BOARD_X, BOARD_Y);
    for (uint32_t row = 0; row < f->n; row++)
        for (uint32_t column = 0; column < f->n; column++)
            if (nq_problem_is_placed(f->stage.problem, row, column))
                svg_use(out, "queen", row, column, " fill=\"#1746a2\"");
    sink_text(out, "</g>\n<g font-size=\"12\" text-anchor=\"middle\" fill=\"#444\">\n");
    for (nq_test array = NQ_TEST_COLUMN; array <= NQ_TEST_DIFFERENCE; array++)
        for (uint32_t key = 0; key < keys_in(f->n, array); key++)
            sink_format(out,
                        "<rect x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" width=\"%d\" height=\"%d\" "
                        "fill=\"#f4f4f4\" stroke=\"#888\"/>"
                        "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\">%" PRIu32 "</text>\n",
                        cell_x(f, key), cell_y(array), CELL, CELL, cell_x(f, key) + CELL / 2,
                        cell_y(array) + CELL + 16, key);
    sink_text(out, "</g>\n");
}

static void draw_ring(sink *out, uint32_t x, uint32_t y, uint32_t side) {
    sink_format(out, "<use xlink:href=\"#ring%" PRIu32 "\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"/>",
                side, x, y);
}

static void draw_arrays(const film *f, const nq_step *step) {
    sink *out = f->stage.out;
    for (nq_test array = NQ_TEST_COLUMN; array <= NQ_TEST_DIFFERENCE; array++) {
        const bool stands_out = key_stands_out(step, array);
        sink_format(out, "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" fill=\"%s\"%s>", f->arrays_x,
                    cell_y(array) - 8, inks[array], stands_out ? " font-weight=\"bold\"" : "");
        write_key_line(&f->stage, step, array);
        sink_text(out, "</text>");
        if (stands_out) draw_ring(out, cell_x(f, key_of(step, array)), cell_y(array), CELL);
    }
}

static void draw_square(const film *f, const nq_step *step) {
    sink *out = f->stage.out;
    const uint32_t x = BOARD_X + step->column * SQUARE, y = BOARD_Y + step->row * SQUARE;
    if (step->kind == NQ_STEP_SOLUTION) {
        sink_format(out,
                    "<rect x=\"%d\" y=\"%d\" width=\"%" PRIu32 "\" height=\"%" PRIu32
                    "\" fill=\"none\" stroke=\"#1a7f37\" stroke-width=\"6\"/>",
                    BOARD_X, BOARD_Y, f->n * SQUARE, f->n * SQUARE);
        return;
    }
    if (step->kind != NQ_STEP_PLACE)
        sink_format(out, "<use xlink:href=\"#%s\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"/>",
                    step->kind == NQ_STEP_REJECT ? "rejected" : "removed", x, y);
    draw_ring(out, x, y, SQUARE);
    if (f->stage.base)
        sink_format(out,
                    "<text x=\"%" PRIu32 "\" y=\"%d\" fill=\"#555\">from 0, the square is %" PRIu32
                    ",%" PRIu32 "</text>",
                    f->arrays_x, ARRAY_Y + ARRAYS * ARRAY_PITCH + 12, step->row, step->column);
}

static void draw_frame(const film *f, nq_step step, uint32_t frame) {
    sink *out = f->stage.out;
    sink_format(out, "<g transform=\"translate(0 %" PRIu32 ")\">", frame * f->height);
    for (uint32_t row = 0; row < f->n; row++)
        if (f->queens[row] != NQ_NO_QUEEN &&
            !nq_problem_is_placed(f->stage.problem, row, f->queens[row]))
            sink_format(out, "<use xlink:href=\"#q%" PRIu32 "-%" PRIu32 "\"/>", row,
                        f->queens[row]);
    draw_square(f, &step);
    draw_arrays(f, &step);
    step.queens = f->queens;
    sink_format(out, "<text class=\"step\" x=\"%d\" y=\"34\" font-size=\"20\">", MARGIN);
    write_step(&f->stage, &step);
    sink_text(out, "</text></g>\n");
}

static void draw_result(const film *f, uint32_t frame) {
    sink *out = f->stage.out;
    sink_format(out, "<text class=\"step\" x=\"%d\" y=\"%" PRIu32 "\" font-size=\"20\">", MARGIN,
                frame * f->height + 34);
    if (f->stage.cut)
        sink_format(out, "stopped at solution %" PRIu32 "; there may be more", f->solutions);
    else if (f->solutions)
        sink_format(out, "done: %" PRIu32 " solution%s", f->solutions,
                    f->solutions == 1 ? "" : "s");
    else
        sink_text(out, "done: no solution");
    sink_text(out, "</text>\n");
}

static void draw_strip(film *f) {
    for (uint32_t row = 0; row < f->n; row++) {
        f->queens[row] = NQ_NO_QUEEN;
        for (uint32_t column = 0; column < f->n; column++)
            if (nq_problem_is_placed(f->stage.problem, row, column)) f->queens[row] = column;
    }
    for (uint32_t i = 0, frame = 0; i < f->recording->steps; i++) {
        const nq_step *step = &f->recording->step[i];
        if (step->kind == NQ_STEP_PLACE) f->queens[step->row] = step->column;
        if (step->kind == NQ_STEP_REMOVE) f->queens[step->row] = NQ_NO_QUEEN;
        for (uint32_t left = step->kind == NQ_STEP_SOLUTION ? SOLUTION_FRAMES : 1; left; left--)
            draw_frame(f, *step, frame++);
    }
    for (uint32_t frame = f->frames - SOLUTION_FRAMES; frame < f->frames; frame++)
        draw_result(f, frame);
}

static void write_opening(const film *f) {
    const uint32_t pixels = f->width < WIDEST_PIXELS ? f->width : WIDEST_PIXELS;
    sink_format(
        f->stage.out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" width=\"%" PRIu32 "\" height=\"%" PRIu32 "\" "
        "font-family=\"sans-serif\" font-size=\"15\">\n"
        "<title>The backtracking search for %" PRIu32 " queens</title>\n",
        f->width, f->height, pixels, f->height * pixels / f->width, f->n);
    sink_format(f->stage.out,
                "<style>@media (prefers-reduced-motion:no-preference){"
                "#strip{animation:pull %" PRIu32 "ms steps(%" PRIu32 ") infinite}}\n"
                "@keyframes pull{from{transform:translateY(0)}"
                "to{transform:translateY(-%" PRIu32 "px)}}</style>\n",
                f->frames * FRAME_MILLISECONDS, f->frames, f->frames * f->height);
}

static void define_marks(sink *out) {
    static const int sides[] = {CELL, SQUARE};
    for (size_t i = 0; i < 2; i++)
        sink_format(out,
                    "<rect id=\"ring%d\" x=\"-1\" y=\"-1\" width=\"%d\" height=\"%d\" rx=\"3\" "
                    "fill=\"none\" stroke=\"#000\" stroke-width=\"3.5\"/>\n",
                    sides[i], sides[i] + 2, sides[i] + 2);
    sink_text(out,
              "<g id=\"rejected\"><circle cx=\"20\" cy=\"20\" r=\"14\" fill=\"#c62828\"/>"
              "<path d=\"M14 14l12 12M26 14L14 26\" stroke=\"#fff\" stroke-width=\"3.5\"/></g>\n"
              "<use id=\"removed\" xlink:href=\"#queen\" fill=\"#fff\" stroke=\"#000\" "
              "stroke-width=\".6\"/>\n");
}

void write_animation(const recording *r, const stage *s) {
    film f = {.recording = r, .stage = *s, .n = nq_problem_size(s->problem)};
    assert(f.n <= LARGEST_FRAME && r->steps <= MOST_ANIMATION_STEPS);
    f.stage.colour = false;
    f.stage.newline = "";
    lay_out(&f);
    write_opening(&f);
    sink_text(s->out, "<defs>\n");
    svg_define_shapes(s->out);
    svg_define_board(s->out, s->problem, s->base);
    define_marks(s->out);
    define_queens(&f);
    sink_text(s->out, "</defs>\n");
    draw_backdrop(&f);
    sink_format(s->out,
                "<svg width=\"%" PRIu32 "\" height=\"%" PRIu32 "\">"
                "<g id=\"strip\" transform=\"translate(0 -%" PRIu32 ")\">\n",
                f.width, f.height, f.still * f.height);
    draw_strip(&f);
    sink_text(s->out, "</g></svg>");
    svg_end(s->out);
}
