/* Among bare lists, "3" may be all that is left of "3 1 4 2". There a number that could be a column
 * is let off only where programs are known to print one: as the size before any placement, as the
 * number of every placement, or as the count of all the solutions. */
#include "text/read/placements/lone_numbers.h"

#include "nqueens/nqueens.h"

static bool refuse(source *in, uint64_t line) {
    return source_fail(in, line,
                       "ambiguous: a number on its own must be the board's size, a count of the "
                       "placements, or the digits of at most 9 columns");
}

bool lone_add(lone_numbers *l, source *in, lone_number number) {
    lone_number *free_entry = &l->waiting[l->waiting[0].line != 0];
    if (free_entry->line) return refuse(in, l->waiting[0].line);
    *free_entry = number;
    l->heads_next = true;
    return true;
}

/* A larger board has more solutions than columns, and is never written as digits. */
static bool counts_every_solution(uint32_t n, uint32_t value) {
    nq_problem *problem = NULL;
    nq_options options = NQ_OPTIONS_INIT;
    nq_u128 count = {0, 0};
    options.threads = 1;
    const bool counted = n <= 9 && nq_problem_new(n, 0, &problem) == NQ_OK &&
                         nq_count(problem, &options, &count, NULL) == NQ_OK;
    nq_problem_free(problem);
    return counted && count.low == value;
}

/* A number that may be the total is remembered, as only the end of the file can confirm that. */
static bool is_in_doubt(lone_numbers *l, const lone_number *number) {
    if (!number->could_be_cut || (number->value > l->n && !l->had_digits)) return false;
    if (number->value == l->n && !number->figures_before) return false;
    const bool at_an_end = !number->figures_before || number->figures_before == number->value;
    if (!at_an_end || l->total_line || !counts_every_solution(l->n, number->value)) return true;
    l->total = number->value;
    l->total_line = number->line;
    return false;
}

static void explain(lone_numbers *l, uint64_t value) {
    for (lone_number *number = l->waiting; number < l->waiting + 2; number++) {
        if (!number->line || number->value != value) continue;
        if (!l->doubtful_line && is_in_doubt(l, number)) l->doubtful_line = number->line;
        number->line = 0;
    }
}

void lone_see_figure(lone_numbers *l, uint32_t n, uint64_t figures) {
    l->n = n;
    l->headed += l->heads_next;
    l->heads_next = false;
    if (!l->waiting[0].line && !l->waiting[1].line) return;
    explain(l, n);
    explain(l, figures - 1); /* numbered from 0 */
    explain(l, figures);
}

bool lone_end(lone_numbers *l, source *in, uint64_t figures, bool bare_lists) {
    explain(l, figures);
    for (size_t i = 0; i < 2; i++)
        if (l->waiting[i].line) return refuse(in, l->waiting[i].line);
    if (!l->doubtful_line && l->total != figures) l->doubtful_line = l->total_line;
    const bool all_numbered = figures >= 2 && l->headed == figures;
    if (!bare_lists || !l->doubtful_line || all_numbered) return true;
    return source_fail(in, l->doubtful_line,
                       "ambiguous: this number may count the placements, or be one that was cut "
                       "short; put a word such as 'Total:' before it");
}
