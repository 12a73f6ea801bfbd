/* The mode --help. */
#include "cli/options.h"
#include "cli/program.h"

#include <string.h>

enum { HELP_COLUMN = 34, LINE_WIDTH = 79 };

static void write_choices(sink *out, name_fn *choices) {
    size_t column = LINE_WIDTH;
    for (size_t i = 0; choices(i); i++) {
        size_t length = strlen(choices(i)) + 2;
        if (column + length > LINE_WIDTH) {
            sink_format(out, "\n%*s", HELP_COLUMN + 1, "");
            column = HELP_COLUMN + 1;
        }
        sink_format(out, " %s%s", choices(i), choices(i + 1) ? "," : "");
        column += length;
    }
}

outcome run_help(program *p) {
    sink *out = &p->out;
    sink_text(out, "Examples:\n"
                   "  nqueens -n 12 --count           count the placements of 12 queens\n"
                   "  nqueens -n 6                    draw every placement of 6\n"
                   "  nqueens -n 4..16 --count        a table of counts\n"
                   "  nqueens -n 8 --unique -f list   one placement per symmetry class\n"
                   "  nqueens -n 8 --place b4         complete a partial board\n"
                   "  nqueens -n 1000 --one -f list   any one placement of a large board\n"
                   "  echo 2 4 1 3 | nqueens --verify\n\n"
                   "Usage: nqueens [-n] N [MODE] [OPTION]...\n"
                   "       nqueens --verify|--merge [OPTION]... [FILE]...\n"
                   "Count, list or check placements of N queens that do not attack each other.\n");
    for (const option *o = option_table; o->name; o++) {
        char letter[] = "    ", spelling[64];
        bool optional = o->value && o->value[0] == '[';
        if (o->heading) sink_format(out, "\n%s:\n", o->heading);
        if (o->letter) (void)snprintf(letter, sizeof letter, "-%c, ", o->letter);
        (void)snprintf(spelling, sizeof spelling, "  %s--%s%s%s", letter, o->name,
                       optional ? "[=" : " ", o->value ? o->value + optional : "");
        sink_format(out, "%-*s%s", HELP_COLUMN, spelling, o->help);
        if (o->choices) write_choices(out, o->choices);
        sink_char(out, '\n');
    }
    sink_text(out,
              "\nExit status: 0 done; 1 no placement exists, or one is invalid; 2 bad usage or\n"
              "input; 3 the system failed; 4 gave up. The manual page nqueens(1) says more.\n");
    return DONE;
}
