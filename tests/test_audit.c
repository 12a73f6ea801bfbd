/* Makes each inner loop of the parity split miscount in turn, through the linker's --wrap. Every
 * error is a multiple of 8, so the total would still look right. The self-check must see it. */
#include "child.h"
#include "methods/parity/joins/audit.h"
#include "methods/parity/kernels/kernel.h"

typedef enum fault { SOUND, DENSE, SPARSE, WALKED, TERMS, PRODUCTS } fault;

static fault injected;
static double share = 0.5; /* far more than the real one, so that the tests end soon */
static nq_kernel sound, faulty;

static nq_status spoil(nq_status status, nq_matrix counts) {
    for (size_t i = 0; i < (size_t)counts.rows * counts.columns; i += 5) counts.entry[i] += 8;
    return status;
}

static nq_status bad_dense(const nq_join *join, nq_matrix counts) {
    return spoil(sound.count_dense(join, counts), counts);
}

static nq_status bad_sparse(const nq_join *join, nq_matrix counts) {
    return spoil(sound.count_sparse(join, counts), counts);
}

static void bad_finish(const nq_finish *job, uint64_t *list, uint32_t count, nq_scratch *scratch) {
    sound.finish(job, list, count, scratch);
    for (size_t i = 0; i < (size_t)job->sets * job->cells; i += 5) job->counts[i] += 8;
}

static uint64_t bad_terms(const nq_slice *black, const nq_slice *white, const nq_term *term,
                          uint32_t count) {
    return sound.add_terms(black, white, term, count) + 8;
}

static void bad_products(nq_matrix x, nq_matrix y, const uint32_t *weights, nq_u128 *sum) {
    sound.add_crossed_products(x, y, weights, sum);
    nq_u128_accumulate(sum, 8);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
const nq_kernel *__real_nq_kernel_find(const char *name);
nq_audit __real_nq_audit_new(double real_share, uint64_t seed);

const nq_kernel *__wrap_nq_kernel_find(const char *name) {
    faulty = sound = *__real_nq_kernel_find(name);
    if (injected == DENSE) faulty.count_dense = bad_dense;
    if (injected == SPARSE) faulty.count_sparse = bad_sparse;
    if (injected == WALKED) faulty.finish = bad_finish;
    if (injected == TERMS) faulty.add_terms = bad_terms;
    if (injected == PRODUCTS) faulty.add_crossed_products = bad_products;
    return &faulty;
}

nq_audit __wrap_nq_audit_new(double real_share, uint64_t seed) {
    return __real_nq_audit_new(share ? share : real_share, seed);
}
// NOLINTEND(bugprone-reserved-identifier)

static void expect_caught(fault f, const char *arguments, const char *what) {
    injected = f;
    const shell_result *r = run_child(program_main, arguments);
    if (r->code != 3 || r->out[0] || !strstr(r->err, "self-check failed") ||
        !strstr(r->err, " in unit ") || !strstr(r->err, what))
        fail_msg("%s with fault %d: exit %d, '%s', '%s'", arguments, f, r->code, r->out, r->err);
}

TEST(a_fault_in_any_join_or_in_the_folding_is_caught) {
    expect_caught(DENSE, "19 -c -m parity", "dense join");
    expect_caught(SPARSE, "19 -c -m parity", "sparse join");
    expect_caught(DENSE, "19 -c -m parity --place 1,4", "dense join");
    expect_caught(PRODUCTS, "19 -c -m parity", "fold");
    expect_caught(DENSE, "19 -c -m necklace", "dense join");
    expect_caught(SPARSE, "19 -c -m necklace", "sparse join");
    expect_caught(WALKED, "28 --shard 5/100000 -m necklace -t1", "walked join");
    expect_caught(TERMS, "19 -c -m necklace", "fold");
    expect_caught(TERMS, "20 -c -m necklace", "fold");
}

TEST(a_sound_count_passes_its_checks) {
    injected = SOUND;
    assert_string_equal(run_child(program_main, "17 -c -m parity")->out, "95815104\n");
    assert_string_equal(run_child(program_main, "17 -c -m necklace")->out, "95815104\n");
}

TEST(the_real_budget_catches_it_too_and_the_checkpoint_stays_good) {
    char before[1 << 12], after[1 << 12];
    share = 0;
    assert_int_equal(shell("nqueens 22 -c -t1 --checkpoint saved --time-limit 0.3")->code, 4);
    read_file("saved", before, sizeof before);
    expect_caught(DENSE, "22 -c -t1 --checkpoint saved --checkpoint-every 1000",
                  "checkpoint is kept");
    read_file("saved", after, sizeof after);
    assert_string_equal(before, after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_in_any_join_or_in_the_folding_is_caught),
        cmocka_unit_test(a_sound_count_passes_its_checks),
        cmocka_unit_test(the_real_budget_catches_it_too_and_the_checkpoint_stays_good),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
