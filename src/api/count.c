/* Counting: pick a method, resume a checkpoint if there is one, and let the pool work. */
#include "api/count.h"

#include "api/call.h"
#include "api/choice.h"
#include "methods/bitset/bitset.h"
#include "run/checkpoint.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

nq_status nq_count_jobs(nq_call *call, nq_board *board, const nq_method *method, nq_work *work) {
    nq_status status = NQ_OK;
    uint32_t parts = call->options.unique ? NQ_PARTS : 1;
    for (uint32_t part = 0; part < parts && status == NQ_OK; part++) {
        nq_job *job = &work->job[part];
        status = part == NQ_TOTAL ? method->count(call, board, job) : nq_turn_job(board, part, job);
        work->jobs += status == NQ_OK;
    }
    return status;
}

static nq_status work_with_checkpoint(nq_call *call, nq_pool_run *run, nq_checkpoint *checkpoint,
                                      const nq_subject *subject, nq_ledger *ledger) {
    nq_status status = nq_checkpoint_match(checkpoint, subject, nq_work_units(run->work));
    if (status != NQ_OK || (checkpoint->exists && !ledger->ranges)) return status;
    status = nq_checkpoint_save(checkpoint, ledger); /* a bad path must fail before the work */
    if (status != NQ_OK) return status;
    run->save = nq_checkpoint_save;
    run->save_context = checkpoint;
    run->save_every = call->options.checkpoint_every;
    status = nq_pool_work(run, ledger, &call->watch);
    nq_status saved = nq_checkpoint_save(checkpoint, ledger);
    if (status == NQ_OK) return NQ_OK; /* the answer stands; a failed save is left as a warning */
    if (saved != NQ_OK || status == NQ_SYSTEM_ERROR) return NQ_SYSTEM_ERROR;
    return nq_explain(&call->report, status, "%s; %.1f%% is done and saved in %s",
                      nq_status_text(status), 100 * call->watch.fraction, checkpoint->path);
}

/* `subject` names the shard, and gets the scheme. */
static nq_status count(nq_call *call, nq_subject *subject, nq_tally *tally) {
    nq_checkpoint checkpoint = {.path = call->options.checkpoint, .report = &call->report};
    nq_work work = {.shard = subject->shard, .shards = subject->shards};
    nq_pool_run run = {.work = &work, .threads = call->options.threads};
    nq_ledger *ledger = NULL;
    nq_board board;
    nq_status status = nq_board_reduce(call->problem, &board);
    if (status == NQ_OK && checkpoint.path) status = nq_checkpoint_open(&checkpoint, &ledger);
    if (status == NQ_OK) {
        const char *stored = checkpoint.exists ? checkpoint.subject.scheme : NULL;
        status = nq_count_jobs(call, &board, nq_choose_to_count(call, &board, stored), &work);
    }
    if (status == NQ_OK && call->lasting) {
        assert(work.job[0].scheme);
        (void)snprintf(subject->scheme, sizeof subject->scheme, "%s", work.job[0].scheme);
    }
    if (status == NQ_OK && !ledger) ledger = nq_ledger_new(&work);
    if (status == NQ_OK && !ledger) status = NQ_NO_MEMORY;
    if (status == NQ_OK) {
        status = checkpoint.path ? work_with_checkpoint(call, &run, &checkpoint, subject, ledger)
                                 : nq_pool_work(&run, ledger, &call->watch);
        *tally = ledger->tally;
        call->report.threads = run.threads;
        call->report.nodes = work.job[0].counts_nodes ? tally->nodes : 0;
    }
    free(ledger);
    nq_work_free(&work);
    nq_checkpoint_close(&checkpoint);
    return status;
}

nq_status nq_count(const nq_problem *problem, const nq_options *options, nq_u128 *result,
                   nq_report *report) {
    nq_call call;
    nq_status status =
        nq_call_begin(&call, NQ_TASK_COUNT, result ? problem : NULL, options, report);
    if (status != NQ_OK) return nq_call_end(&call, status, report);

    nq_subject subject = nq_subject_of(problem, call.options.unique);
    nq_tally tally;
    subject.shards = 1;
    status = count(&call, &subject, &tally);
    if (status == NQ_OK && !nq_tally_result(&tally, problem->n, subject.unique, result))
        status = nq_explain(&call.report, NQ_OVERFLOW,
                            "the subtotals do not add up to a whole number of classes");
    return nq_call_end(&call, status, report);
}

nq_status nq_count_shard(const nq_problem *problem, const nq_options *options, uint32_t index,
                         uint32_t shards, char record[NQ_RECORD_SIZE], nq_report *report) {
    nq_call call;
    nq_status status =
        nq_call_begin(&call, NQ_TASK_COUNT, record ? problem : NULL, options, report);
    if (status == NQ_OK) status = nq_call_shard(&call, index, shards);
    if (status != NQ_OK) return nq_call_end(&call, status, report);

    nq_subject subject = nq_subject_of(problem, call.options.unique);
    nq_tally tally;
    subject.shard = index;
    subject.shards = shards;
    status = count(&call, &subject, &tally);
    if (status == NQ_OK)
        nq_document_seal(record, nq_document_start(record, NQ_RECORD_KIND, ' ', &subject, &tally));
    return nq_call_end(&call, status, report);
}
