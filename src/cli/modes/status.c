/* The mode --status. */
#include "cli/evidence.h"

#include "platform/process.h"

#include <inttypes.h>
#include <string.h>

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
