/* Tells which files are ours, and what each holds. */
#include "cli/evidence.h"

#include "cli/receipt.h"
#include "platform/errors.h"
#include "platform/folder.h"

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

outcome read_evidence(program *p, nq_survey *survey) {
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
