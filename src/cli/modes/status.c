/* The mode --status. */
#include "cli/evidence.h"

#include "platform/process.h"

#include <inttypes.h>
#include <string.h>

static nq_status add_evidence(void *survey, const nq_evidence *e, nq_report *report) {
    return nq_survey_add_evidence(survey, e, report);
}

static const char *or_none(const char *shards) { return *shards ? shards : "none"; }

static void write_lines(sink *out, const field *fields) {
    for (const field *f = fields; f->key; f++) {
        for (const char *c = f->key; *c; c++) sink_char(out, (char)(*c == '_' ? '-' : *c));
        sink_char(out, ' ');
        sink_text(out, f->text ? f->text : "unknown");
        sink_char(out, '\n');
    }
}

/* "missing 0" names a shard, but reads like a count. */
static void say_in_words(program *p, const nq_standing *s) {
    if (!*s->missing)
        say(p, DONE, "every shard has its record, so --merge can give the total");
    else
        say(p, DONE, "not ready to merge: there is no record yet for shard number %.60s%s",
            s->missing, strlen(s->missing) > 60 ? "..." : "");
    if (*s->failed)
        say(p, DONE, "a self-check has failed in shard number %.60s%s", s->failed,
            strlen(s->failed) > 60 ? "..." : "");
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
                            {0}};
    if (write_as_table(p, fields)) return;
    if (!first) sink_char(&p->out, '\n');
    write_lines(&p->out, fields);
    if (is_terminal(stdout)) say_in_words(p, s);
}

outcome run_status(program *p) {
    nq_survey *survey = NULL;
    outcome worst = conclude(p, nq_survey_new(&survey), NULL);
    if (worst == DONE)
        worst = read_evidence(p, &(evidence_reader){add_evidence, survey, ".", true});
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
