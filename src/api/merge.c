/* Adds up shard records. */
#include "base/message.h"
#include "run/record.h"
#include "run/shard_list.h"
#include "run/work.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct nq_merge {
    nq_subject subject; /* of the first record */
    nq_tally sum;
    nq_u128 (*parts)[NQ_PARTS]; /* of each shard, to tell a repeat from a contradiction */
    bool *seen;
    uint32_t missing;
};

nq_status nq_merge_new(nq_merge **merge) {
    if (!merge) return NQ_BAD_INPUT;
    *merge = calloc(1, sizeof **merge);
    return *merge ? NQ_OK : NQ_NO_MEMORY;
}

void nq_merge_free(nq_merge *merge) {
    if (!merge) return;
    free(merge->parts);
    free(merge->seen);
    free(merge);
}

static bool start(nq_merge *merge, const nq_subject *subject) {
    free(merge->parts);
    merge->parts = calloc(subject->shards, sizeof *merge->parts);
    merge->seen = merge->parts ? calloc(subject->shards, sizeof *merge->seen) : NULL;
    merge->subject = *subject;
    merge->missing = subject->shards;
    return merge->seen != NULL;
}

nq_status nq_merge_add(nq_merge *merge, const char *record, nq_report *report) {
    nq_subject subject;
    nq_tally tally;
    if (!nq_is_started(report)) return NQ_BAD_INPUT;
    if (!merge || !record) return nq_explain(report, NQ_BAD_INPUT, "no record was given");
    nq_status status = nq_record_read(record, &subject, &tally, report);
    if (status != NQ_OK) return status;
    if (!merge->seen && !start(merge, &subject))
        return nq_explain(report, NQ_NO_MEMORY, "%s", nq_status_text(NQ_NO_MEMORY));

    const char *difference = nq_subject_difference(&subject, &merge->subject);
    char own[NQ_SUBJECT_SIZE], first[NQ_SUBJECT_SIZE];
    if (difference)
        return nq_explain(
            report, NQ_BAD_INPUT, "this record (%s) has a different %s than the first one (%s)",
            nq_subject_text(&subject, own), difference, nq_subject_text(&merge->subject, first));
    if (merge->seen[subject.shard]) {
        if (memcmp(merge->parts[subject.shard], tally.part, sizeof tally.part) == 0) return NQ_OK;
        return nq_explain(report, NQ_BAD_INPUT,
                          "two records of shard %" PRIu32 "/%" PRIu32 " disagree; count it again",
                          subject.shard, subject.shards);
    }
    if (!nq_tally_add(&merge->sum, &tally))
        return nq_explain(report, NQ_BAD_INPUT, "the records add up to more than 128 bits");
    memcpy(merge->parts[subject.shard], tally.part, sizeof tally.part);
    merge->seen[subject.shard] = true;
    merge->missing--;
    return NQ_OK;
}

static nq_status name_missing(const nq_merge *merge, nq_report *report) {
    char list[900];
    nq_list_missing(merge->seen, merge->subject.shards, list, sizeof list);
    return nq_explain(report, NQ_BAD_INPUT, "missing %" PRIu32 " of %" PRIu32 " shards: %s",
                      merge->missing, merge->subject.shards, list);
}

nq_status nq_merge_total(const nq_merge *merge, uint32_t *n, nq_u128 *count, nq_report *report) {
    if (!nq_is_started(report)) return NQ_BAD_INPUT;
    if (!merge || !count || !merge->seen)
        return nq_explain(report, NQ_BAD_INPUT, "there are no shard records to merge");
    if (merge->missing) return name_missing(merge, report);
    if (!nq_tally_result(&merge->sum, merge->subject.n, merge->subject.unique, count))
        return nq_explain(
            report, NQ_BAD_INPUT,
            "the records do not add up to a whole number of classes, so one is wrong");
    if (n) *n = merge->subject.n;
    return NQ_OK;
}
