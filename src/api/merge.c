/* Adds up shard records. */
#include "base/message.h"
#include "run/record.h"
#include "run/shard_list.h"
#include "run/work.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct kept_record {
    nq_u128 part[NQ_PARTS];
    char *name; /* or NULL */
} kept_record;

struct nq_merge {
    nq_subject subject; /* of the first record */
    nq_tally sum;
    kept_record *kept; /* for each shard, to tell a repeat from a contradiction */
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
    for (uint32_t i = 0; merge->seen && i < merge->subject.shards; i++) free(merge->kept[i].name);
    free(merge->kept);
    free(merge->seen);
    free(merge);
}

static bool start(nq_merge *merge, const nq_subject *subject) {
    free(merge->kept);
    merge->kept = calloc(subject->shards, sizeof *merge->kept);
    merge->seen = merge->kept ? calloc(subject->shards, sizeof *merge->seen) : NULL;
    merge->subject = *subject;
    merge->missing = subject->shards;
    return merge->seen != NULL;
}

nq_status nq_merge_add(nq_merge *merge, const char *record, nq_report *report) {
    return nq_merge_add_named(merge, record, NULL, report);
}

nq_status nq_merge_add_named(nq_merge *merge, const char *record, const char *name,
                             nq_report *report) {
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
    kept_record *kept = &merge->kept[subject.shard];
    if (merge->seen[subject.shard]) {
        if (memcmp(kept->part, tally.part, sizeof tally.part) == 0) return NQ_OK;
        return nq_explain(report, NQ_BAD_INPUT,
                          "two records of shard %" PRIu32 "/%" PRIu32
                          " disagree%s%s; count it again",
                          subject.shard, subject.shards, kept->name ? ", this one and " : "",
                          kept->name ? kept->name : "");
    }
    char *copy = name ? nq_copy_text(name) : NULL;
    if (name && !copy) return nq_explain(report, NQ_NO_MEMORY, "%s", nq_status_text(NQ_NO_MEMORY));
    if (!nq_tally_add(&merge->sum, &tally)) {
        free(copy);
        return nq_explain(report, NQ_BAD_INPUT, "the records add up to more than 128 bits");
    }
    memcpy(kept->part, tally.part, sizeof tally.part);
    kept->name = copy;
    merge->seen[subject.shard] = true;
    merge->missing--;
    return NQ_OK;
}

static nq_status name_missing(const nq_merge *merge, nq_report *report) {
    char list[900];
    nq_list_shards(merge->seen, false, merge->subject.shards, list, sizeof list);
    return nq_explain(report, NQ_BAD_INPUT, "missing %" PRIu32 " of %" PRIu32 " shards: %s",
                      merge->missing, merge->subject.shards, list);
}

nq_status nq_merge_total(const nq_merge *merge, uint32_t *n, nq_u128 *count, nq_report *report) {
    if (!nq_is_started(report)) return NQ_BAD_INPUT;
    if (!merge || !count || !merge->seen)
        return nq_explain(report, NQ_BAD_INPUT, "there are no shard records to merge");
    if (merge->missing) return name_missing(merge, report);
    const char *why = nq_impossible_total(&merge->subject, merge->sum.part[NQ_TOTAL]);
    if (why) return nq_explain(report, NQ_BAD_INPUT, "%s, so a record is wrong", why);
    if (!nq_tally_result(&merge->sum, merge->subject.n, merge->subject.unique, count))
        return nq_explain(
            report, NQ_BAD_INPUT,
            "the records do not add up to a whole number of classes, so one is wrong");
    if (n) *n = merge->subject.n;
    return NQ_OK;
}
