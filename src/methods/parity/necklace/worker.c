/* Counts a unit a panel at a time: fill a table for each colour, and fold the two together. */
#include "methods/parity/necklace/worker.h"

#include "methods/parity/joins/spread.h"
#include "platform/machine.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The words of B2 in a panel, if a join lists them. More filter better and list fewer probes twice,
 * but make the tables outgrow the cache. A walk takes all of them at once. */
enum { LISTED_WORDS = 300 };

static nq_join_kind kind_of(const nq_necklace_worker *worker, const nq_necklace_unit *unit,
                            uint32_t colour) {
    uint32_t n = unit->stratum->n, black = nq_black_queens(unit->stratum);
    return worker->plan->joins.kind_for(colour == NQ_BLACK ? black : n - black, n);
}

/* Adds panels for a run of B over a run of B2, which is cut into pieces of at most `most`. */
static void add_panels(nq_necklace_worker *worker, nq_range b, nq_range b2, uint32_t most) {
    const uint32_t b2_count = (uint32_t)(b2.end - b2.first), panels = nq_divide_up(b2_count, most);
    nq_panel *elder = worker->panel + worker->panels;
    for (uint32_t i = 0; i < panels && b.first < b.end; i++) {
        uint32_t first = b2_count * i / panels, end = b2_count * (i + 1) / panels;
        worker->panel[worker->panels++] = (nq_panel){
            .first = {(uint32_t)b.first, (uint32_t)b2.first + first},
            .count = {(uint32_t)(b.end - b.first), end - first},
            .elder = elder,
        };
    }
}

/* Puts the B2 that go with every B before those that do not, and counts them. */
static uint32_t sort_b2(const nq_necklace_unit *unit, const nq_necklace **b2) {
    const nq_necklace *list = unit->stratum->necklace[NQ_SECOND];
    uint32_t lesser = 0, greater = unit->b2_count;
    for (const nq_necklace *n = list; n < list + unit->b2_count; n++)
        b2[n->word <= n->mirror ? lesser++ : --greater] = n;
    return lesser;
}

/* Cuts a family's columns into panels. Listed joins want many B and a few B2 in each, and walks
 * the opposite. A B that is its own mirror image goes with only the lesser B2. */
static nq_status plan_panels(nq_necklace_worker *worker, const nq_necklace_unit *unit) {
    const bool walked = kind_of(worker, unit, NQ_BLACK) == NQ_JOIN_WALKED;
    const uint32_t most =
        walked ? unit->b2_count : LISTED_WORDS / nq_max(1, unit->stratum->width[NQ_SECOND]);
    assert(walked == (kind_of(worker, unit, NQ_WHITE) == NQ_JOIN_WALKED));
    nq_necklace_worker_forget(worker);
    worker->family = unit->family_first;
    worker->panel = calloc(unit->b_count + unit->b2_count / most + 2, sizeof *worker->panel);
    worker->b2 = calloc(unit->b2_count, sizeof(const nq_necklace *));
    if (!worker->panel || !worker->b2) return NQ_NO_MEMORY;

    uint32_t lesser = sort_b2(unit, worker->b2), symmetric = 0;
    while (symmetric < unit->b_count && unit->b[symmetric]->word == unit->b[symmetric]->mirror)
        symmetric++;
    if (walked) {
        for (uint32_t i = 0; i < unit->b_count; i++)
            add_panels(worker, (nq_range){i, i + 1},
                       (nq_range){0, i < symmetric ? lesser : unit->b2_count}, most);
    } else {
        add_panels(worker, (nq_range){0, unit->b_count}, (nq_range){0, lesser}, most);
        add_panels(worker, (nq_range){symmetric, unit->b_count}, (nq_range){lesser, unit->b2_count},
                   most);
    }
    return NQ_OK;
}

static nq_status lay_out_panel(const nq_necklace_worker *worker, const nq_necklace_unit *unit,
                               nq_panel *panel) {
    nq_axis_plan plan = {
        .stratum = unit->stratum,
        .necklace = {unit->b + panel->first[NQ_FIRST], worker->b2 + panel->first[NQ_SECOND]},
        .count = {panel->count[NQ_FIRST], panel->count[NQ_SECOND]},
        .columns = true};
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        nq_join_kind kind = panel->colour[colour].kind = kind_of(worker, unit, colour);
        plan.pivot[colour] = kind == NQ_JOIN_WALKED ? NQ_SECOND : nq_probe_word(colour);
    }
    return nq_axis_build(&panel->columns, &plan);
}

static bool may_fit(const nq_necklace_unit *unit, const nq_axis *rows, const nq_axis *columns) {
    uint32_t black = nq_black_queens(unit->stratum);
    return nq_may_fit(black, rows->widest[NQ_BLACK] + columns->widest[NQ_BLACK]) &&
           nq_may_fit(unit->stratum->n - black, rows->widest[NQ_WHITE] + columns->widest[NQ_WHITE]);
}

/* Builds what the panel keeps for the table's colour, unless that has been done. */
static nq_status prepare(nq_necklace_worker *worker, const nq_table *table, nq_control *control) {
    nq_panel_lists *lists = table->lists;
    if (lists->built) return NQ_OK;
    lists->built = true;
    return lists->kind == NQ_JOIN_WALKED ? nq_panel_build_routes(&worker->tabler, table, control)
                                         : nq_panel_build_lanes(&worker->tabler, table, control);
}

/* Sets `wanted` to whether any entry of the panel can have a placement. */
static nq_status set_up(nq_necklace_worker *worker, const nq_necklace_unit *unit, uint32_t index,
                        nq_table table[NQ_COLOURS], bool *wanted, nq_control *control) {
    nq_panel *panel = &worker->panel[index];
    nq_status status = panel->columns.settings ? NQ_OK : lay_out_panel(worker, unit, panel);
    *wanted = status == NQ_OK && may_fit(unit, &worker->rows, &panel->columns);
    if (!*wanted) return status;

    size_t entries[NQ_COLOURS];
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++)
        entries[colour] = (size_t)worker->rows.slots[colour] * panel->columns.slots[colour];
    const size_t all = entries[NQ_BLACK] + entries[NQ_WHITE], had = worker->tables.used;
    uint32_t *entry = nq_buffer_reserve(&worker->tables, all, sizeof *entry, 0);
    if (!entry) return NQ_NO_MEMORY;
    /* The padding is read, though never used. This also takes the page faults out of the joins. */
    if (worker->tables.used > had) memset(entry, 0, worker->tables.used);
    for (uint32_t colour = 0; colour < NQ_COLOURS && status == NQ_OK; colour++) {
        /* Black's lanes do not depend on B2. */
        nq_panel_lists *lists = &(colour == NQ_BLACK ? panel->elder : panel)->colour[colour];
        table[colour] = (nq_table){unit->stratum->n, colour, &worker->rows, panel, lists, entry};
        entry += entries[colour];
        status = prepare(worker, &table[colour], control);
    }
    return status;
}

static nq_status count_panel(nq_necklace_worker *worker, const nq_necklace_unit *unit,
                             uint32_t index, nq_control *control, nq_tally *tally) {
    nq_table table[NQ_COLOURS];
    bool wanted = false;
    double began = nq_thread_seconds();
    nq_status status = set_up(worker, unit, index, table, &wanted, control);
    worker->setup_seconds += nq_thread_seconds() - began;
    if (status != NQ_OK) return status;
    if (!wanted)
        return nq_fold_pass_over(unit, &worker->rows, &worker->panel[index], &worker->audit);

    for (uint32_t colour = 0; colour < NQ_COLOURS && status == NQ_OK; colour++)
        status = worker->panel[index].colour[colour].kind == NQ_JOIN_WALKED
                     ? nq_table_fill_walked(&worker->tabler, &table[colour], control)
                     : nq_table_fill_listed(&worker->tabler, &table[colour], control);
    nq_fold fold = {unit, table, &worker->tabler, &worker->audit, control};
    return status == NQ_OK ? nq_fold_tables(&fold, tally) : status;
}

static size_t panel_bytes(const nq_necklace_worker *worker) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < worker->panels; i++) bytes += nq_panel_bytes(&worker->panel[i]);
    return bytes;
}

/* From the scheme's necklaces alone, without the settings and the panels made of them. */
static uint64_t defined_weight(const nq_necklace_unit *u) {
    const nq_necklace *b2 = u->stratum->necklace[NQ_SECOND];
    const bool ties = u->a2->rank == u->a->rank;
    uint64_t rows = 0, columns = 0;
    for (uint32_t side = 0; side < 2 - u->stratum->n % 2; side++) {
        rows += (uint64_t)u->a->words * u->a2->words * nq_row_weight(u->stratum, u->a, u->a2, side);
        for (uint32_t i = 0; i < u->b_count; i++)
            for (uint32_t j = 0; j < u->b2_count; j++)
                columns += (uint64_t)u->b[i]->words * b2[j].words *
                           nq_column_weight(u->stratum, u->a, ties, u->b[i], &b2[j], side);
    }
    return rows * columns;
}

void nq_necklace_worker_forget(nq_necklace_worker *worker) {
    while (worker->panels) nq_panel_free(&worker->panel[--worker->panels]);
    free(worker->panel);
    free(worker->b2);
    worker->panel = NULL;
    worker->b2 = NULL;
}

nq_status nq_necklace_count_unit(nq_necklace_worker *worker, const nq_necklace_unit *unit,
                                 nq_control *control, nq_tally *tally) {
    nq_status status = NQ_OK;
    worker->audit.weight = 0;
    if (!worker->panel || worker->family != unit->family_first) status = plan_panels(worker, unit);
    nq_axis_plan rows = {.stratum = unit->stratum,
                         .necklace = {&unit->a, &unit->a2},
                         .count = {1, 1},
                         .pivot = {NQ_SECOND, NQ_SECOND}};
    if (status == NQ_OK) status = nq_axis_build(&worker->rows, &rows);
    for (uint32_t i = 0; i < worker->panels && status == NQ_OK; i++)
        status = count_panel(worker, unit, i, control, tally);
    if (status == NQ_OK && worker->tabler.thinning <= 1)
        status = nq_audit_weight(&worker->audit, defined_weight(unit), tally);
    if (status != NQ_OK) nq_necklace_worker_forget(worker); /* a panel may be half built */
    return status;
}

nq_necklace_worker *nq_necklace_worker_new(const nq_necklace_plan *plan) {
    nq_necklace_worker *worker = calloc(1, sizeof *worker);
    if (!worker) return NULL;
    worker->plan = plan;
    worker->audit = nq_audit_new(plan->joins.audit_share, plan->joins.seed);
    if (nq_joiner_init(&worker->tabler.joiner, plan->joins.kernel) == NQ_OK) return worker;
    nq_necklace_worker_free(worker);
    return NULL;
}

size_t nq_necklace_worker_bytes(const nq_necklace_worker *worker) {
    return sizeof *worker + nq_tabler_bytes(&worker->tabler) + nq_axis_bytes(&worker->rows) +
           worker->tables.used + panel_bytes(worker);
}

void nq_necklace_worker_free(nq_necklace_worker *worker) {
    nq_necklace_worker_forget(worker);
    nq_tabler_free(&worker->tabler);
    nq_axis_free(&worker->rows);
    nq_buffer_free(&worker->tables);
    free(worker);
}
