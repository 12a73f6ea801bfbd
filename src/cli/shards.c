/* The modes --merge and --status. They read what counts leave behind: records, checkpoints and
 * receipts, and folders of them. */
#include "cli/program.h"
#include "cli/receipt.h"
#include "platform/errors.h"
#include "platform/folder.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHECKPOINT_BYTES = 1 << 18 };

/* Repeats are harmless, but input that never ends must be refused. */
#define MOST_LINES (16 * NQ_MAX_SHARDS)

typedef struct reading {
    program *p;
    nq_survey *survey;
    /* As --status does. --merge passes over the checkpoints in use, and ends at a bad file. */
    bool wants_everything;
    const char *path;
    bool in_folder;
    char *checkpoint; /* CHECKPOINT_BYTES */
    uint32_t lines;
    outcome worst;
} reading;

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* A line of 0 means the whole file. */
static void hand_over(const reading *r, source *in, nq_evidence *e, uint64_t line) {
    char name[1024];
    nq_report report = NQ_REPORT_INIT;
    (void)snprintf(name, sizeof name, "%s:%" PRIu64, r->path, line);
    e->name = line ? name : r->path;
    const nq_status status = nq_survey_add_evidence(r->survey, e, &report);
    in->out_of_memory = status == NQ_NO_MEMORY;
    if (status != NQ_OK) source_fail(in, line, "%s", report.message);
    e->name = NULL;
}

static void read_checkpoint(const reading *r, source *in) {
    size_t length = 0;
    do
        length +=
            (size_t)snprintf(r->checkpoint + length, CHECKPOINT_BYTES - length, "%s\n", in->raw);
    while (length < CHECKPOINT_BYTES && source_next(in));
    nq_evidence e = NQ_EVIDENCE_INIT;
    e.text = r->checkpoint;
    if (ends_with(r->path, ".failed")) e.kind = NQ_EVIDENCE_FAILED;
    if (!in->failed) hand_over(r, in, &e, 0);
}

/* A line is empty, a comment, a record, the JSON that --shard prints, or a receipt. */
static void read_line(reading *r, source *in) {
    char *text = in->text + strspn(in->text, " \t");
    size_t length = strlen(text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) text[--length] = '\0';
    if (!*text || *text == '#') return;
    nq_evidence e = NQ_EVIDENCE_INIT;
    receipt_fields fields;
    e.text = text;
    if (*text == '{' && !read_json_line(text, &fields, &e))
        source_fail(in, in->line, "not a usable receipt or record: it is cut short or malformed");
    else
        hand_over(r, in, &e, in->line);
    if (++r->lines > MOST_LINES) source_fail(in, in->line, "more than %u records", MOST_LINES);
    source_found_data(in);
}

/* An empty file is a record that has not been written yet. A checkpoint is never seen half made. */
static void read_file(source *in, void *context) {
    reading *r = context;
    const bool all = r->wants_everything;
    bool more = source_next(in);
    if (!more && all && ends_with(r->path, "checkpoint"))
        source_fail(in, 0, "not a usable checkpoint: it is empty");
    if (more && strstr(in->text, "nqueens-checkpoint")) {
        if (all || ends_with(r->path, ".failed"))
            read_checkpoint(r, in);
        else if (!r->in_folder)
            source_fail(in, 1, "not a usable shard record: it is a checkpoint");
        return;
    }
    for (; more; more = source_next(in)) read_line(r, in);
}

static bool may_go_on(const reading *r) {
    return r->worst == DONE || (r->worst == BAD_INPUT && r->wants_everything);
}

static bool read_path(reading *r, const char *path) {
    r->path = path;
    const outcome result = with_source(r->p, path, read_file, r);
    if (result > r->worst) r->worst = result;
    return may_go_on(r);
}

static bool looks_like_ours(const char *path, const char *start) {
    if (ends_with(path, ".record") || ends_with(path, ".records") || ends_with(path, ".receipt") ||
        ends_with(path, ".checkpoint"))
        return true;
    return strstr(start, "nqueens-shard") || strstr(start, "nqueens-checkpoint") ||
           strstr(start, " rules=");
}

/* A folder also holds logs, locks and files that are about to be renamed. Of the rest, a file is
 * read if its name or its first bytes say that it is one of ours. */
static bool visit_file(void *context, const char *path, int error) {
    reading *r = context;
    if (ends_with(path, ".lock") || ends_with(path, ".tmp") || ends_with(path, ".new")) return true;
    if (!r->wants_everything && ends_with(path, ".checkpoint")) return true;
    char start[48] = "";
    FILE *file = error ? NULL : fopen(path, "rb");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        (void)fclose(file);
        return !looks_like_ours(path, start) || read_path(r, path);
    }
    if (!error && errno == ENOENT) return true;
    if (!error) error = errno;
    r->worst =
        say(r->p, error == ENOMEM ? SYSTEM_FAILED : BAD_INPUT, "%s: %s", path, strerror(error));
    return may_go_on(r);
}

/* Reads the request's operands, and returns the worst outcome. */
static outcome read_evidence(program *p, nq_survey *survey) {
    const request *asked = &p->request;
    reading r = {.p = p,
                 .survey = survey,
                 .wants_everything = asked->mode == MODE_STATUS,
                 .checkpoint = malloc(CHECKPOINT_BYTES)};
    if (!r.checkpoint) return conclude(p, NQ_NO_MEMORY, NULL);
    for (size_t i = 0; may_go_on(&r) && (i == 0 || i < asked->operand_count); i++) {
        const char *path = r.wants_everything ? "." : "-";
        if (asked->operand_count) path = asked->operands[i];
        r.in_folder = strcmp(path, "-") != 0 && is_folder(path);
        if (r.in_folder)
            walk_folder(path, visit_file, &r);
        else
            read_path(&r, path);
    }
    free(r.checkpoint);
    return r.worst;
}

/* ---- --merge ---- */

outcome run_merge(program *p) {
    const request *r = &p->request;
    nq_survey *survey = NULL;
    nq_report report = NQ_REPORT_INIT;
    outcome result = conclude(p, nq_survey_new(&survey), NULL);
    if (result == DONE) result = read_evidence(p, survey);

    uint32_t n = 0;
    nq_u128 total = {0, 0};
    if (result == DONE) result = conclude(p, nq_survey_total(survey, &n, &total, &report), &report);
    if (result == DONE && r->sized && r->n != n)
        result =
            say(p, BAD_INPUT, "the records are for n = %" PRIu32 ", but -n is %" PRIu32, n, r->n);
    if (result == DONE) write_count(p, n, total);
    nq_survey_free(survey);
    write_own_stats(p, "merge");
    return result;
}

/* ---- --status ---- */

static const char *or_none(const char *shards) { return *shards ? shards : "none"; }

static void write_lines(sink *out, const field *fields) {
    for (const field *f = fields; f->key; f++) {
        for (const char *c = f->key; *c; c++) sink_char(out, (char)(*c == '_' ? '-' : *c));
        sink_char(out, ' ');
        sink_text(out, f->text ? f->text : "unknown");
        sink_char(out, '\n');
    }
}

static void name_shards(program *p, const char *what, const char *shards) {
    if (*shards)
        say(p, DONE, "%s shard number %.60s%s", what, shards, strlen(shards) > 60 ? "..." : "");
}

/* "missing 0" names a shard, but reads like a count. */
static void say_in_words(program *p, const nq_standing *s) {
    if (!*s->missing && !*s->suspect)
        say(p, DONE, "every shard has its record, so --merge can give the total");
    name_shards(p, "not ready to merge: there is no record yet for", s->missing);
    name_shards(p, "a self-check has failed in", s->failed);
    name_shards(p, "not ready to merge: a second run must confirm", s->suspect);
}

static void write_standing(program *p, const nq_standing *s, bool first) {
    /* Rounded down, so that 100 means done. */
    const unsigned tenths = (unsigned)(1000 * s->fraction + 1e-7);
    const char *left = NUMERAL("%.4g", s->core_seconds_left);
    const field fields[] = {{"problem", s->problem, true},
                            {"shards", NUMERAL("%" PRIu32, s->shards), false},
                            {"finished", NUMERAL("%" PRIu32, s->finished), false},
                            {"started", NUMERAL("%" PRIu32, s->started), false},
                            {"missing", or_none(s->missing), true},
                            {"percent", NUMERAL("%u.%u", tenths / 10, tenths % 10), false},
                            {"failed", or_none(s->failed), true},
                            {"confirmed", NUMERAL("%" PRIu64, s->confirmed), false},
                            {"core_seconds", NUMERAL("%.10g", s->core_seconds), false},
                            {"core_seconds_left", s->core_seconds_left < 0 ? NULL : left, false},
                            {"suspect", or_none(s->suspect), true},
                            {0}};
    if (write_as_table(p, fields)) return;
    if (!first) sink_char(&p->out, '\n');
    write_lines(&p->out, fields);
    if (is_terminal(stdout)) say_in_words(p, s);
}

outcome run_status(program *p) {
    nq_survey *survey = NULL;
    outcome worst = conclude(p, nq_survey_new(&survey), NULL);
    if (worst == DONE) worst = read_evidence(p, survey);
    for (size_t i = 0; i < nq_survey_counts(survey) && worst <= BAD_INPUT; i++) {
        nq_standing standing = NQ_STANDING_INIT;
        nq_status status = nq_survey_standing(survey, i, &standing);
        if (status == NQ_OK)
            write_standing(p, &standing, i == 0);
        else
            worst = conclude(p, status, NULL);
    }
    if (worst == DONE && !nq_survey_counts(survey))
        worst = say(p, BAD_INPUT, "no checkpoints or shard records were found");
    nq_survey_free(survey);
    write_own_stats(p, "status");
    return worst;
}
