/* The task of saying how far some counts have got, from their records and checkpoints. */
#include "base/message.h"
#include "run/checkpoint.h"
#include "run/shard_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct shard {
    float done; /* the share of its units; 1 only if it is finished */
    bool seen;
    uint64_t digest; /* of its subtotals, once it is finished */
} shard;

typedef struct count {
    nq_subject subject;
    char problem[NQ_SUBJECT_SIZE];
    shard *shard;
    bool *recorded;
    char *missing;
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
    free(c->shard);
    free(c->recorded);
    free(c->missing);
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
    nq_subject_text(subject, wanted.problem);
    *strrchr(wanted.problem, ' ') = '\0'; /* the last field is the shard */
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
    if (!wanted.shard || !wanted.recorded) {
        free_count(&wanted);
        return NULL;
    }
    memmove(larger + low + 1, larger + low, (survey->counts++ - low) * sizeof *larger);
    larger[low] = wanted;
    return &larger[low];
}

static nq_status note(nq_survey *survey, const nq_subject *subject, const nq_tally *tally,
                      float done, bool recorded, nq_report *report) {
    count *c = count_of(survey, subject);
    if (!c) return nq_explain(report, NQ_NO_MEMORY, "%s", nq_status_text(NQ_NO_MEMORY));
    shard *s = &c->shard[subject->shard];
    const uint64_t digest = nq_crc64(0, tally->part, sizeof tally->part);
    if (done == 1 && s->done == 1 && digest != s->digest)
        return nq_explain(report, NQ_BAD_INPUT,
                          "it disagrees with another result for shard %" PRIu32 "/%" PRIu32
                          "; count that again",
                          subject->shard, subject->shards);
    if (done >= s->done) *s = (shard){done, true, digest};
    c->recorded[subject->shard] |= recorded;
    return NQ_OK;
}

static nq_status add_checkpoint(nq_survey *survey, const char *text, nq_report *report) {
    const size_t length = strlen(text);
    char *copy = malloc(length + 1);
    if (!copy) return nq_explain(report, NQ_NO_MEMORY, "%s", nq_status_text(NQ_NO_MEMORY));
    nq_subject subject;
    uint64_t units = 0;
    const char *why = nq_checkpoint_parse(memcpy(copy, text, length + 1), length, &subject, &units,
                                          &survey->ledger);
    free(copy);
    if (why) return nq_explain(report, NQ_BAD_INPUT, "not a usable checkpoint: %s", why);
    uint64_t left = nq_ledger_units_left(&survey->ledger);
    float done = left ? 0.9999F * (float)(units - left) / (float)units : 1;
    return note(survey, &subject, &survey->ledger.tally, done, false, report);
}

nq_status nq_survey_add(nq_survey *survey, const char *text, nq_report *report) {
    if (!survey || !text || !nq_is_started(report)) return NQ_BAD_INPUT;
    if (nq_scan_word(&(const char *){text}, NQ_CHECKPOINT_KIND))
        return add_checkpoint(survey, text, report);
    nq_subject subject;
    nq_tally tally;
    nq_status status = nq_record_read(text, &subject, &tally, report);
    return status == NQ_OK ? note(survey, &subject, &tally, 1, true, report) : status;
}

size_t nq_survey_counts(const nq_survey *survey) { return survey ? survey->counts : 0; }

nq_status nq_survey_standing(nq_survey *survey, size_t index, nq_standing *standing) {
    if (index >= nq_survey_counts(survey) || !standing || !nq_is_started(standing))
        return NQ_BAD_INPUT;
    count *c = &survey->count[index];
    const uint32_t shards = c->subject.shards;
    if (!c->missing) c->missing = malloc(nq_missing_room(shards));
    if (!c->missing) return NQ_NO_MEMORY;
    nq_list_missing(c->recorded, shards, c->missing, nq_missing_room(shards));
    nq_standing result = {sizeof result, c->problem, c->missing, 0, shards, 0, 0};
    for (const shard *s = c->shard; s < c->shard + shards; s++) {
        result.fraction += s->done;
        result.finished += s->done == 1;
        result.started += s->seen && s->done < 1;
    }
    result.fraction /= shards;
    nq_copy_fields(standing, &result);
    return NQ_OK;
}
