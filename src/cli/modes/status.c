/* The mode --status. */
#include "cli/program.h"

#include "platform/errors.h"
#include "platform/folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHECKPOINT_BYTES = 1 << 18 };

typedef struct surveying {
    program *p;
    nq_survey *survey;
    const char *name;
    char *checkpoint; /* CHECKPOINT_BYTES */
    outcome worst;
} surveying;

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static void add(surveying *s, source *in, const char *text, uint64_t line) {
    nq_report report = NQ_REPORT_INIT;
    nq_status status = nq_survey_add(s->survey, text, &report);
    in->out_of_memory = status == NQ_NO_MEMORY;
    if (status != NQ_OK) source_fail(in, line, "%s", report.message);
}

static void read_checkpoint(surveying *s, source *in) {
    size_t length = 0;
    do
        length +=
            (size_t)snprintf(s->checkpoint + length, CHECKPOINT_BYTES - length, "%s\n", in->raw);
    while (length < CHECKPOINT_BYTES && source_next(in));
    if (!in->failed) add(s, in, s->checkpoint, 0);
}

/* An empty file is a record that has not been written yet. A checkpoint is never seen half made. */
static void read_documents(source *in, void *context) {
    surveying *s = context;
    bool more = source_next(in);
    if (!more && ends_with(s->name, "checkpoint"))
        source_fail(in, 0, "not a usable checkpoint: it is empty");
    if (more && strstr(in->text, "nqueens-checkpoint")) {
        read_checkpoint(s, in);
        return;
    }
    for (; more; more = source_next(in)) {
        const char *record = record_in(in->text);
        if (!*record) continue;
        add(s, in, record, in->line);
        in->idle = 0;
    }
}

static bool read_path(surveying *s, const char *path) {
    s->name = path;
    outcome result = with_source(s->p, path, read_documents, s);
    if (result > s->worst) s->worst = result;
    return s->worst <= BAD_INPUT;
}

/* A folder also holds logs, locks and files that are about to be renamed. Of the rest, a file is
 * read if its name or its first bytes say that it is one of ours. */
static bool visit_file(void *context, const char *path, int error) {
    surveying *s = context;
    if (ends_with(path, ".lock") || ends_with(path, ".tmp") || ends_with(path, ".new")) return true;
    char start[48] = "";
    FILE *file = error ? NULL : fopen(path, "rb");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        (void)fclose(file);
    } else if (error || errno != ENOENT) {
        error = error ? error : errno;
        s->worst =
            say(s->p, error == ENOMEM ? SYSTEM_FAILED : BAD_INPUT, "%s: %s", path, strerror(error));
    }
    bool ours = ends_with(path, ".record") || ends_with(path, ".records") ||
                ends_with(path, ".checkpoint") || strstr(start, "nqueens-shard") ||
                strstr(start, "nqueens-checkpoint") || strstr(start, " rules=");
    return file && ours ? read_path(s, path) : s->worst <= BAD_INPUT;
}

static void write_standing(program *p, const nq_standing *standing, bool first) {
    /* Rounded down, so that 100 means done. */
    const unsigned tenths = (unsigned)(1000 * standing->fraction + 1e-7);
    const field fields[] = {{"problem", standing->problem, true},
                            {"shards", NUMERAL("%" PRIu32, standing->shards), false},
                            {"finished", NUMERAL("%" PRIu32, standing->finished), false},
                            {"started", NUMERAL("%" PRIu32, standing->started), false},
                            {"missing", *standing->missing ? standing->missing : "none", true},
                            {"percent", NUMERAL("%u.%u", tenths / 10, tenths % 10), false},
                            {0}};
    if (write_as_table(p, fields)) return;
    if (!first) sink_char(&p->out, '\n');
    for (const field *f = fields; f->key; f++) {
        sink_format(&p->out, "%s ", f->key);
        sink_text(&p->out, f->text);
        sink_char(&p->out, '\n');
    }
}

outcome run_status(program *p) {
    const request *r = &p->request;
    surveying s = {.p = p, .checkpoint = malloc(CHECKPOINT_BYTES)};
    s.worst = conclude(p, s.checkpoint ? nq_survey_new(&s.survey) : NQ_NO_MEMORY, NULL);
    for (size_t i = 0; s.worst <= BAD_INPUT && (i == 0 || i < r->operand_count); i++) {
        const char *path = r->operand_count ? r->operands[i] : ".";
        if (is_folder(path))
            walk_folder(path, visit_file, &s);
        else
            read_path(&s, path);
    }
    for (size_t i = 0; i < nq_survey_counts(s.survey) && s.worst <= BAD_INPUT; i++) {
        nq_standing standing = NQ_STANDING_INIT;
        nq_status status = nq_survey_standing(s.survey, i, &standing);
        if (status == NQ_OK)
            write_standing(p, &standing, i == 0);
        else
            s.worst = conclude(p, status, NULL);
    }
    if (s.worst == DONE && !nq_survey_counts(s.survey))
        s.worst = say(p, BAD_INPUT, "no checkpoints or shard records were found");
    nq_survey_free(s.survey);
    free(s.checkpoint);
    write_own_stats(p, "status");
    return s.worst;
}
