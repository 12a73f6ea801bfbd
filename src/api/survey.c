/* Gathers the records, checkpoints and runs of counts, to say how far each has got, which of its
 * results can be believed, and what they add up to. */
#include "api/methods.h"
#include "run/checkpoint.h"
#include "run/work.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOW_TO_SETTLE                                                                              \
    "count it a third time on another machine, and delete the record, receipt and checkpoint of "  \
    "the run that is outvoted"

/* Texts are known by their checksums. */
typedef struct run {
    uint64_t text, host;
} run;

typedef struct shard {
    nq_u128 result[NQ_PARTS];
    char *name; /* of what gave the result; or NULL */
    run *run;   /* those that did not fail a check */
    uint32_t runs, finishes;
    uint32_t failed_files, failed_runs;
    double core_seconds;
    float done; /* the share of its units; 1 only if it is finished */
    bool has_checkpoint, has_result, has_record;
} shard;

typedef struct survey_count {
    nq_subject subject;
    char problem[NQ_SUBJECT_SIZE];
    shard *shard;
    nq_tally sum;
    uint32_t results;
    const char *first_name; /* of a result; or NULL */
    bool has_failure;
    char *lists; /* for its standing */
} survey_count;

struct nq_survey {
    survey_count *count; /* by n, and then by the rest of the subject */
    size_t counts;
    run *failure; /* the runs that failed a check, in any count */
    uint32_t failures;
    bool takes_one_count;
};

struct nq_merge {
    nq_survey survey;
};

/* ---- Gathering ---- */

static nq_status out_of_memory(nq_report *report) {
    return nq_explain(report, NQ_NO_MEMORY, "%s", nq_status_text(NQ_NO_MEMORY));
}

static int compare_counts(const survey_count *a, const survey_count *b) {
    if (a->subject.n != b->subject.n) return a->subject.n < b->subject.n ? -1 : 1;
    const int order = strcmp(a->problem, b->problem);
    if (order) return order;
    return (a->subject.shards > b->subject.shards) - (a->subject.shards < b->subject.shards);
}

/* Finds or adds a subject's count. NULL if memory ran out. */
static survey_count *count_of(nq_survey *survey, const nq_subject *subject) {
    survey_count wanted = {.subject = *subject};
    nq_problem_text(subject, wanted.problem);
    size_t low = 0;
    for (size_t high = survey->counts; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = compare_counts(&survey->count[middle], &wanted);
        if (order == 0) return &survey->count[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    survey_count *larger = realloc(survey->count, (survey->counts + 1) * sizeof *larger);
    if (!larger) return NULL;
    survey->count = larger;
    wanted.shard = calloc(subject->shards, sizeof *wanted.shard);
    if (!wanted.shard) return NULL;
    memmove(larger + low + 1, larger + low, (survey->counts++ - low) * sizeof *larger);
    larger[low] = wanted;
    return &larger[low];
}

/* Holds a shard's subtotals to any that it already has. */
static nq_status add_result(survey_count *c, uint32_t index, const nq_tally *tally,
                            const char *name, nq_report *report) {
    shard *s = &c->shard[index];
    if (s->has_result && memcmp(s->result, tally->part, sizeof s->result) == 0) return NQ_OK;
    if (s->has_result)
        return nq_explain(report, NQ_BAD_INPUT,
                          "two records of shard %" PRIu32 "/%" PRIu32
                          " disagree, this one and %s; " HOW_TO_SETTLE,
                          index, c->subject.shards, s->name ? s->name : "an earlier one");
    char *copy = name ? nq_copy_text(name) : NULL;
    if (name && !copy) return out_of_memory(report);
    if (!nq_tally_add(&c->sum, tally)) {
        free(copy);
        return nq_explain(report, NQ_BAD_INPUT, "the records add up to more than 128 bits");
    }
    memcpy(s->result, tally->part, sizeof s->result);
    s->name = copy;
    s->has_result = true;
    if (!c->results++) c->first_name = copy;
    return NQ_OK;
}

static nq_status refuse_two_counts(const nq_subject *a, const char *a_name, const nq_subject *b,
                                   const char *b_name, nq_report *report) {
    const char *difference = nq_subject_difference(a, b);
    const nq_method *of_a = nq_method_for_scheme(a->scheme),
                    *of_b = nq_method_for_scheme(b->scheme);
    char a_text[NQ_SUBJECT_SIZE], b_text[NQ_SUBJECT_SIZE], advice[192] = "";
    if (strcmp(difference, "scheme") == 0 && of_a && of_b)
        (void)snprintf(advice, sizeof advice,
                       "; finish the set of %s with -m %s, or that of %s with -m %s, and merge "
                       "only that set",
                       a->scheme, of_a->name, b->scheme, of_b->name);
    return nq_explain(report, NQ_BAD_INPUT, "%.200s (%s) has a different %s than %.200s (%s)%s",
                      a_name ? a_name : "this record", nq_problem_text(a, a_text), difference,
                      b_name ? b_name : "the first one", nq_problem_text(b, b_text), advice);
}

static nq_status add_record(nq_survey *survey, const char *text, const char *name,
                            nq_report *report) {
    nq_subject subject;
    nq_tally tally;
    nq_status status = nq_record_read(text, &subject, &tally, report);
    if (status != NQ_OK) return status;
    const survey_count *first = survey->count;
    if (survey->takes_one_count && survey->counts &&
        nq_subject_difference(&subject, &first->subject))
        return refuse_two_counts(&subject, NULL, &first->subject, first->first_name, report);
    survey_count *c = count_of(survey, &subject);
    if (!c) return out_of_memory(report);
    status = add_result(c, subject.shard, &tally, name, report);
    if (status != NQ_OK) return status;
    c->shard[subject.shard].done = 1;
    c->shard[subject.shard].has_record = true;
    return NQ_OK;
}

static nq_status add_ledger(survey_count *c, uint32_t index, const nq_evidence *e,
                            const nq_ledger *ledger, uint64_t units, nq_report *report) {
    shard *s = &c->shard[index];
    if (e->kind == NQ_EVIDENCE_FAILED) {
        s->failed_files++;
        c->has_failure = true;
        return NQ_OK;
    }
    const uint64_t left = nq_ledger_units_left(ledger);
    const nq_status status = left ? NQ_OK : add_result(c, index, &ledger->tally, e->name, report);
    if (status != NQ_OK) return status;
    const float done = left ? 0.9999F * (float)(units - left) / (float)units : 1;
    if (done > s->done) s->done = done;
    s->has_checkpoint = true;
    return NQ_OK;
}

static nq_status add_checkpoint(nq_survey *survey, const nq_evidence *e, nq_report *report) {
    char *copy = nq_copy_text(e->text);
    nq_ledger *ledger = copy ? malloc(sizeof *ledger) : NULL;
    nq_subject subject;
    uint64_t units = 0;
    const char *why =
        ledger ? nq_checkpoint_parse(copy, strlen(copy), &subject, &units, ledger) : NULL;
    survey_count *c = ledger && !why ? count_of(survey, &subject) : NULL;
    nq_status status = NQ_OK;
    if (why)
        status = nq_explain(report, NQ_BAD_INPUT, "not a usable checkpoint: %s", why);
    else if (!c)
        status = out_of_memory(report);
    else
        status = add_ledger(c, subject.shard, e, ledger, units, report);
    free(ledger);
    free(copy);
    return status;
}

static bool has_record(const nq_evidence *e) { return e->record && e->record[0]; }

/* Sets the tally too, if the run has a record. */
static nq_status read_run(const nq_evidence *e, nq_subject *subject, nq_tally *tally,
                          nq_report *report) {
    char text[2 * NQ_SUBJECT_SIZE];
    const char *at = text;
    (void)snprintf(text, sizeof text, "%s shard=%" PRIu32 "/%" PRIu32, e->problem ? e->problem : "",
                   e->shard, e->shards);
    const bool timed = e->core_seconds >= 0 && e->core_seconds < 1e15;
    if (!nq_scan_subject(&at, subject) || *at || !timed)
        return nq_explain(report, NQ_BAD_INPUT,
                          "not a usable receipt: its problem, shard or time is malformed");
    if (!has_record(e)) return NQ_OK;
    nq_subject recorded;
    const nq_status status = nq_record_read(e->record, &recorded, tally, report);
    if (status != NQ_OK) return status;
    if (!nq_subject_difference(subject, &recorded) && subject->shard == recorded.shard)
        return NQ_OK;
    return nq_explain(report, NQ_BAD_INPUT, "not a usable receipt: its record is of other work");
}

static uint64_t checksum_of(const char *text) { return text ? nq_crc64(0, text, strlen(text)) : 0; }

static nq_status add_run(nq_survey *survey, const nq_evidence *e, nq_report *report) {
    nq_subject subject = {0};
    nq_tally tally = {0};
    nq_status status = read_run(e, &subject, &tally, report);
    if (status != NQ_OK) return status;
    survey_count *c = count_of(survey, &subject);
    if (!c) return out_of_memory(report);
    shard *s = &c->shard[subject.shard];
    run **list = e->check_failed ? &survey->failure : &s->run;
    uint32_t *length = e->check_failed ? &survey->failures : &s->runs;
    const run added = {checksum_of(e->text), checksum_of(e->host)};
    for (uint32_t i = 0; i < *length; i++)
        if ((*list)[i].text == added.text) return NQ_OK;
    run *longer = realloc(*list, ((size_t)*length + 1) * sizeof *longer);
    if (!longer) return out_of_memory(report);
    *list = longer;
    if (has_record(e)) status = add_result(c, subject.shard, &tally, e->name, report);
    if (status != NQ_OK) return status;
    longer[(*length)++] = added;
    s->finishes += has_record(e);
    s->failed_runs += e->check_failed;
    s->core_seconds += e->core_seconds;
    c->has_failure |= e->check_failed;
    return NQ_OK;
}

nq_status nq_survey_add_evidence(nq_survey *survey, const nq_evidence *e, nq_report *report) {
    if (!survey || !e || !e->text || (unsigned)e->kind > NQ_EVIDENCE_RUN) return NQ_BAD_INPUT;
    if (e->kind == NQ_EVIDENCE_RUN) return add_run(survey, e, report);
    const char *start = e->text;
    if (e->kind == NQ_EVIDENCE_FAILED || nq_scan_word(&start, NQ_CHECKPOINT_KIND))
        return add_checkpoint(survey, e, report);
    return add_record(survey, e->text, e->name, report);
}

nq_status nq_survey_add(nq_survey *survey, const char *text, nq_report *report) {
    return nq_survey_add_evidence(survey, &(nq_evidence){.text = text}, report);
}

/* ---- What the evidence shows ---- */

typedef struct inquiry {
    const nq_survey *survey;
    const survey_count *count;
    bool blames_all; /* a checkpoint was set aside, and no run says on which host */
} inquiry;

static inquiry inquiry_of(const nq_survey *survey, const survey_count *c) {
    inquiry q = {survey, c, false};
    for (const shard *s = c->shard; s < c->shard + c->subject.shards; s++)
        q.blames_all |= s->failed_files > s->failed_runs;
    return q;
}

typedef bool shard_test(const inquiry *q, const shard *s);

static bool lacks_record(const inquiry *q, const shard *s) { return (void)q, !s->has_record; }
static bool lacks_result(const inquiry *q, const shard *s) { return (void)q, !s->has_result; }
static bool has_failed(const inquiry *q, const shard *s) { return (void)q, s->failed_files > 0; }

/* Any run of a shard may have left its work in the checkpoint that another finished. A result that
 * no run claims could be any host's. */
static bool is_suspect(const inquiry *q, const shard *s) {
    if (!s->has_result || s->finishes >= 2) return false;
    if (q->blames_all || (q->count->has_failure && !s->finishes)) return true;
    for (uint32_t i = 0; i < s->runs; i++)
        for (uint32_t f = 0; f < q->survey->failures; f++)
            if (s->run[i].host == q->survey->failure[f].host) return true;
    return false;
}

/* Writes the shards that pass the test as "0-3,7", which sbatch --array takes, and counts them. A
 * list too long for `room` ends in ",...". */
static uint32_t list_shards(const inquiry *q, shard_test *test, char *text, size_t room) {
    enum { LONGEST_ITEM = 24 };
    const uint32_t shards = q->count->subject.shards;
    uint32_t listed = 0;
    size_t length = 0;
    text[0] = '\0';
    for (uint32_t first = 0, last = 0; first < shards; first = last + 1) {
        last = first;
        if (!test(q, &q->count->shard[first])) continue;
        while (last + 1 < shards && test(q, &q->count->shard[last + 1])) last++;
        listed += last - first + 1;
        if (length + LONGEST_ITEM > room) {
            (void)snprintf(text + length, room - length, ",...");
            continue;
        }
        length +=
            (size_t)snprintf(text + length, room - length, "%s%" PRIu32, length ? "," : "", first);
        if (last > first)
            length += (size_t)snprintf(text + length, room - length, "-%" PRIu32, last);
    }
    return listed;
}

/* Shards are dealt so as to cost about the same. One that was counted twice is two shards' work. */
static void add_up_shards(const survey_count *c, nq_standing *result) {
    double done = 0, timed_work = 0, timed_seconds = 0;
    for (const shard *s = c->shard; s < c->shard + c->subject.shards; s++) {
        const double work = s->finishes ? (double)s->finishes : (double)s->done;
        done += s->done;
        result->finished += s->done == 1;
        result->started += s->has_checkpoint && s->done < 1;
        result->confirmed += s->finishes >= 2;
        result->core_seconds += s->core_seconds;
        if (!s->runs || !(work > 0)) continue;
        timed_work += work;
        timed_seconds += s->core_seconds;
    }
    const double left = c->subject.shards - done;
    result->fraction = done / c->subject.shards;
    if (timed_work > 0)
        result->core_seconds_left = left * timed_seconds / timed_work;
    else
        result->core_seconds_left = left > 0 ? -1 : 0;
}

size_t nq_survey_counts(const nq_survey *survey) { return survey ? survey->counts : 0; }

nq_status nq_survey_standing(nq_survey *survey, size_t index, nq_standing *standing) {
    if (index >= nq_survey_counts(survey) || !standing) return NQ_BAD_INPUT;
    survey_count *c = &survey->count[index];
    const inquiry q = inquiry_of(survey, c);
    const size_t room = 8 * (size_t)c->subject.shards + 32; /* for any list */
    if (!c->lists) c->lists = malloc(3 * room);
    if (!c->lists) return NQ_NO_MEMORY;
    list_shards(&q, lacks_record, c->lists, room);
    list_shards(&q, has_failed, c->lists + room, room);
    list_shards(&q, is_suspect, c->lists + 2 * room, room);
    *standing = (nq_standing){.problem = c->problem,
                              .missing = c->lists,
                              .failed = c->lists + room,
                              .suspect = c->lists + 2 * room,
                              .shards = c->subject.shards};
    add_up_shards(c, standing);
    return NQ_OK;
}

static nq_status check_shards(const nq_survey *survey, const survey_count *c, nq_report *report) {
    const inquiry q = inquiry_of(survey, c);
    char suspect[320], missing[640];
    const uint32_t lacking = list_shards(&q, lacks_result, missing, sizeof missing);
    if (list_shards(&q, is_suspect, suspect, sizeof suspect))
        return nq_explain(
            report, NQ_CHECK_FAILED,
            "a self-check failed on %s, so shard %s is suspect: run the recipe again, "
            "or count it with --receipt until two runs agree%s%.400s",
            q.blames_all ? "a machine that no receipt names" : "a machine of this count", suspect,
            lacking ? "; also missing is shard " : "", missing);
    if (!lacking) return NQ_OK;
    return nq_explain(report, NQ_BAD_INPUT, "missing %" PRIu32 " of %" PRIu32 " shards: %s",
                      lacking, c->subject.shards, missing);
}

nq_status nq_survey_total(const nq_survey *survey, uint32_t *n, nq_u128 *count, nq_report *report) {
    const survey_count *c = NULL;
    for (size_t i = 0; i < nq_survey_counts(survey); i++) {
        const survey_count *other = &survey->count[i];
        if (!other->results) continue;
        if (c)
            return refuse_two_counts(&other->subject, other->first_name, &c->subject, c->first_name,
                                     report);
        c = other;
    }
    if (!c || !count)
        return nq_explain(report, NQ_BAD_INPUT, "there are no shard records to merge");
    const nq_status status = check_shards(survey, c, report);
    if (status != NQ_OK) return status;
    const char *why = nq_impossible_total(&c->subject, c->sum.part[NQ_TOTAL]);
    if (why) return nq_explain(report, NQ_BAD_INPUT, "%s, so a record is wrong", why);
    if (!nq_tally_result(&c->sum, c->subject.n, c->subject.unique, count))
        return nq_explain(
            report, NQ_BAD_INPUT,
            "the records do not add up to a whole number of classes, so one is wrong");
    if (n) *n = c->subject.n;
    return NQ_OK;
}

/* ---- Surveys, and merges, which are surveys of one count's records ---- */

nq_status nq_survey_new(nq_survey **survey) {
    if (!survey) return NQ_BAD_INPUT;
    *survey = calloc(1, sizeof **survey);
    return *survey ? NQ_OK : NQ_NO_MEMORY;
}

void nq_survey_free(nq_survey *survey) {
    if (!survey) return;
    for (size_t i = 0; i < survey->counts; i++) {
        survey_count *c = &survey->count[i];
        for (shard *s = c->shard; s < c->shard + c->subject.shards; s++) {
            free(s->name);
            free(s->run);
        }
        free(c->shard);
        free(c->lists);
    }
    free(survey->count);
    free(survey->failure);
    free(survey);
}

nq_status nq_merge_new(nq_merge **merge) {
    if (!merge) return NQ_BAD_INPUT;
    *merge = calloc(1, sizeof **merge);
    if (!*merge) return NQ_NO_MEMORY;
    (*merge)->survey.takes_one_count = true;
    return NQ_OK;
}

void nq_merge_free(nq_merge *merge) { nq_survey_free(merge ? &merge->survey : NULL); }

nq_status nq_merge_add(nq_merge *merge, const char *record, nq_report *report) {
    return nq_merge_add_named(merge, record, NULL, report);
}

nq_status nq_merge_add_named(nq_merge *merge, const char *record, const char *name,
                             nq_report *report) {
    if (!merge || !record) return nq_explain(report, NQ_BAD_INPUT, "no record was given");
    return add_record(&merge->survey, record, name, report);
}

nq_status nq_merge_total(const nq_merge *merge, uint32_t *n, nq_u128 *count, nq_report *report) {
    return nq_survey_total(merge ? &merge->survey : NULL, n, count, report);
}
