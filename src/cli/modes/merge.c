/* The mode --merge. */
#include "cli/numbers.h"

#include <inttypes.h>
#include <string.h>

/* Repeats are harmless, but input that never ends must be refused. */
#define MOST_RECORDS (4 * NQ_MAX_SHARDS)

typedef struct merging {
    nq_merge *merge;
    uint32_t records;
    nq_report report;
} merging;

const char *record_in(char *text) {
    static const char key[] = "\"record\":";
    text += strspn(text, " \t");
    char *value = *text == '{' ? strstr(text, key) : NULL;
    if (value) {
        text = value + strlen(key);
        text += strspn(text, " \"");
        text[strcspn(text, "\"")] = '\0';
    }
    size_t length = *text == '#' ? 0 : strlen(text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
    text[length] = '\0';
    return text;
}

static void read_records(source *in, void *context) {
    merging *m = context;
    while (source_next(in)) {
        const char *record = record_in(in->text);
        if (!*record) continue;
        nq_status status = nq_merge_add(m->merge, record, &m->report);
        in->out_of_memory = status == NQ_NO_MEMORY;
        if (status != NQ_OK) source_fail(in, in->line, "%s", m->report.message);
        if (++m->records > MOST_RECORDS)
            source_fail(in, in->line, "more than %u records", MOST_RECORDS);
        in->idle = 0;
    }
}

outcome run_merge(program *p) {
    const request *r = &p->request;
    merging m = {.report = NQ_REPORT_INIT};
    outcome result = conclude(p, nq_merge_new(&m.merge), NULL);
    for (size_t i = 0; result == DONE && (i == 0 || i < r->operand_count); i++)
        result = with_source(p, r->operand_count ? r->operands[i] : "-", read_records, &m);

    uint32_t n = 0;
    nq_u128 total = {0, 0};
    if (result == DONE)
        result = conclude(p, nq_merge_total(m.merge, &n, &total, &m.report), &m.report);
    if (result == DONE && r->sized && r->n != n)
        result =
            say(p, BAD_INPUT, "the records are for n = %" PRIu32 ", but -n is %" PRIu32, n, r->n);
    if (result == DONE) write_count(p, n, total);
    nq_merge_free(m.merge);
    write_own_stats(p, "merge");
    return result;
}
