/* The task of saying how far some counts have got, from their records, checkpoints and runs. */
#include "base/message.h"
#include "run/checkpoint.h"
#include "run/shard_list.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct shard {
    float done; /* the share of its units; 1 only if it is finished */
    bool seen, has_result;
    uint64_t digest; /* of its subtotals, once it has a result */
    char *name;      /* of what gave that result; or NULL */
    uint64_t *runs;  /* a digest of each */
    uint32_t run_count, finishes;
    double core_seconds;
} shard;

typedef struct count {
    nq_subject subject;
    char problem[NQ_SUBJECT_SIZE];
    shard *shard;
    bool *recorded, *failed;
    char *lists; /* of the missing shards, and then of the failed ones */
} count;

struct nq_survey {
    count *count; /* by n, and then by the rest of the subject */
    size_t counts;
    nq_ledger ledger;
};

nq_status nq_survey_new(nq_survey **survey) {
    if (!survey) return NQ_BAD_INPUT;
    *survey = calloc(1, sizeof **survey);
    return *survey ? NQ_OK : NQ_NO_MEMORY;
}

static void free_count(count *c) {
    for (uint32_t i = 0; c->shard && i < c->subject.shards; i++) {
        free(c->shard[i].name);
        free(c->shard[i].runs);
    }
    free(c->shard);
    free(c->recorded);
    free(c->failed);
    free(c->lists);
}

void nq_survey_free(nq_survey *survey) {
    if (!survey) return;
    for (size_t i = 0; i < survey->counts; i++) free_count(&survey->count[i]);
    free(survey->count);
    free(survey);
}

static int compare(const count *a, const count *b) {
    if (a->subject.n != b->subject.n) return a->subject.n < b->subject.n ? -1 : 1;
    int order = strcmp(a->problem, b->problem);
    return order
               ? order
               : (a->subject.shards > b->subject.shards) - (a->subject.shards < b->subject.shards);
}

/* Finds or adds a subject's count. NULL if memory ran out. */
static count *count_of(nq_survey *survey, const nq_subject *subject) {
    count wanted = {.subject = *subject};
    nq_problem_text(subject, wanted.problem);
    size_t low = 0;
    for (size_t high = survey->counts; low < high;) {
        size_t middle = (low + high) / 2;
        int order = compare(&survey->count[middle], &wanted);
        if (order == 0) return &survey->count[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    count *larger = realloc(survey->count, (survey->counts + 1) * sizeof *larger);
    if (!larger) return NULL;
    survey->count = larger;
    wanted.shard = calloc(subject->shards, sizeof *wanted.shard);
    wanted.recorded = calloc(subject->shards, sizeof *wanted.recorded);
    wanted.failed = calloc(subject->shards, sizeof *wanted.failed);
    if (!wanted.shard || !wanted.recorded || !wanted.failed) {
        free_count(&wanted);
        return NULL;
    }
    memmove(larger + low + 1, larger + low, (survey->counts++ - low) * sizeof *larger);
    larger[low] = wanted;
    return &larger[low];
}

static nq_status out_of_memory(nq_report *report) {
    return nq_explain(report, NQ_NO_MEMORY, "%s", nq_status_text(NQ_NO_MEMORY));
}

/* Holds a shard's subtotals to any that it already has. */
static nq_status add_result(count *c, uint32_t index, const nq_tally *tally, const char *name,
                            nq_report *report) {
    shard *s = &c->shard[index];
    const uint64_t digest = nq_crc64(0, tally->part, sizeof tally->part);
    if (s->has_result && digest != s->digest)
        return nq_explain(report, NQ_BAD_INPUT,
                          "it disagrees with %s for shard %" PRIu32 "/%" PRIu32
                          "; count that again",
                          s->name ? s->name : "another result", index, c->subject.shards);
    if (s->has_result) return NQ_OK;
    s->name = name ? nq_copy_text(name) : NULL;
    if (name && !s->name) return out_of_memory(report);
    s->has_result = true;
    s->digest = digest;
    return NQ_OK;
}

static nq_status add_record(nq_survey *survey, const nq_evidence *e, nq_report *report) {
    nq_subject subject;
    nq_tally tally;
    nq_status status = nq_record_read(e->text, &subject, &tally, report);
    if (status != NQ_OK) return status;
    count *c = count_of(survey, &subject);
    status = c ? add_result(c, subject.shard, &tally, e->name, report) : out_of_memory(report);
    if (!c || status != NQ_OK) return status;
    c->shard[subject.shard].done = 1;
    c->recorded[subject.shard] = true;
    return NQ_OK;
}

static nq_status add_checkpoint(nq_survey *survey, const nq_evidence *e, nq_report *report) {
    char *copy = nq_copy_text(e->text);
    if (!copy) return out_of_memory(report);
    nq_subject subject;
    uint64_t units = 0;
    const char *why = nq_checkpoint_parse(copy, strlen(copy), &subject, &units, &survey->ledger);
    free(copy);
    if (why) return nq_explain(report, NQ_BAD_INPUT, "not a usable checkpoint: %s", why);
    count *c = count_of(survey, &subject);
    if (!c) return out_of_memory(report);
    if (e->kind == NQ_EVIDENCE_FAILED) {
        c->failed[subject.shard] = true;
        return NQ_OK;
    }
    const uint64_t left = nq_ledger_units_left(&survey->ledger);
    const nq_status status =
        left ? NQ_OK : add_result(c, subject.shard, &survey->ledger.tally, e->name, report);
    if (status != NQ_OK) return status;
    shard *s = &c->shard[subject.shard];
    const float done = left ? 0.9999F * (float)(units - left) / (float)units : 1;
    if (done > s->done) s->done = done;
    s->seen = true;
    return NQ_OK;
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

static nq_status add_run(nq_survey *survey, const nq_evidence *e, nq_report *report) {
    nq_subject subject = {0};
    nq_tally tally = {0};
    nq_status status = read_run(e, &subject, &tally, report);
    if (status != NQ_OK) return status;
    count *c = count_of(survey, &subject);
    if (!c) return out_of_memory(report);
    shard *s = &c->shard[subject.shard];
    const uint64_t digest = nq_crc64(0, e->text, strlen(e->text));
    for (uint32_t i = 0; i < s->run_count; i++)
        if (s->runs[i] == digest) return NQ_OK;
    uint64_t *runs = realloc(s->runs, ((size_t)s->run_count + 1) * sizeof *runs);
    if (!runs) return out_of_memory(report);
    s->runs = runs;
    if (has_record(e)) status = add_result(c, subject.shard, &tally, e->name, report);
    if (status != NQ_OK) return status;
    s->runs[s->run_count++] = digest;
    s->finishes += has_record(e);
    s->core_seconds += e->core_seconds;
    return NQ_OK;
}

nq_status nq_survey_add_evidence(nq_survey *survey, const nq_evidence *evidence,
                                 nq_report *report) {
    nq_evidence e = NQ_EVIDENCE_INIT;
    if (!survey || !evidence || !nq_is_started(evidence) || !nq_is_started(report))
        return NQ_BAD_INPUT;
    nq_copy_fields(&e, evidence);
    if (!e.text || e.kind > NQ_EVIDENCE_RUN) return NQ_BAD_INPUT;
    if (e.kind == NQ_EVIDENCE_RUN) return add_run(survey, &e, report);
    const char *start = e.text;
    if (e.kind == NQ_EVIDENCE_FAILED || nq_scan_word(&start, NQ_CHECKPOINT_KIND))
        return add_checkpoint(survey, &e, report);
    return add_record(survey, &e, report);
}

nq_status nq_survey_add(nq_survey *survey, const char *text, nq_report *report) {
    nq_evidence evidence = NQ_EVIDENCE_INIT;
    evidence.text = text;
    return nq_survey_add_evidence(survey, &evidence, report);
}

size_t nq_survey_counts(const nq_survey *survey) { return survey ? survey->counts : 0; }

/* Shards are dealt so as to cost about the same. One that was counted twice is two shards' work. */
static void add_up_shards(const count *c, nq_standing *result) {
    double done = 0, timed_work = 0, timed_seconds = 0;
    for (const shard *s = c->shard; s < c->shard + c->subject.shards; s++) {
        const double work = s->finishes ? (double)s->finishes : (double)s->done;
        done += s->done;
        result->finished += s->done == 1;
        result->started += s->seen && s->done < 1;
        result->confirmed += s->finishes >= 2;
        result->core_seconds += s->core_seconds;
        if (!s->run_count || !(work > 0)) continue;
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

nq_status nq_survey_standing(nq_survey *survey, size_t index, nq_standing *standing) {
    if (index >= nq_survey_counts(survey) || !standing || !nq_is_started(standing))
        return NQ_BAD_INPUT;
    count *c = &survey->count[index];
    const uint32_t shards = c->subject.shards;
    const size_t room = nq_shard_list_room(shards);
    if (!c->lists) c->lists = malloc(2 * room);
    if (!c->lists) return NQ_NO_MEMORY;
    nq_list_shards(c->recorded, false, shards, c->lists, room);
    nq_list_shards(c->failed, true, shards, c->lists + room, room);
    nq_standing result = {.struct_size = sizeof result,
                          .problem = c->problem,
                          .missing = c->lists,
                          .failed = c->lists + room,
                          .shards = shards};
    add_up_shards(c, &result);
    nq_copy_fields(standing, &result);
    return NQ_OK;
}
