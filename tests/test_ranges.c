/* Ranges of sizes, for the modes that write or read placements. */
#include "support.h"

TEST(printing_takes_each_size_in_turn) {
    expect_output("nqueens 1..4 -f list", "1\n2 4 1 3\n3 1 4 2\n");
    expect_output("nqueens 4..6 -f json --skip 1 --limit 1",
                  "[3,1,4,2]\n[1,4,2,5,3]\n[3,6,2,5,1,4]\n");
    expect_output("nqueens 1..4 --limit 1", "Q\n\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n");
    expect_failure("nqueens 60..64 --time-limit 0.05", 4, "time limit");
}

TEST(one_goes_on_past_a_size_with_no_placement) {
    const shell_result *r = shell("nqueens 1..5 --one -f list");
    assert_int_equal(r->code, 1);
    assert_string_equal(r->out, "1\n2 4 1 3\n2 4 1 3 5\n");
    assert_string_equal(
        r->err, "nqueens: n = 2: no placement exists\nnqueens: n = 3: no placement exists\n");
    expect_output("nqueens 4..300 --one -f list | nqueens --verify -n 4..300 | grep -c '^valid'",
                  "297\n");
    r = shell("nqueens 40..41 --one -m anneal --steps 1");
    assert_int_equal(r->code, 4);
    assert_contains(r->err, "n = 41: the method 'anneal' gave up");
}

TEST(verify_takes_any_size_of_the_range_in_every_format) {
    static const char *const formats[] = {"board", "list", "list --zero-based", "json", "algebraic",
                                          "fen",   "csv"};
    for (size_t i = 0; i < LENGTH(formats); i++) {
        const shell_result *r =
            shell("nqueens 1..7 -f %s >f; nqueens --verify -n 1..7 f | grep -c '^valid'\n"
                  "nqueens --verify --complete -n 1..7 f",
                  formats[i]);
        assert_string_equal(r->out, "57\ncomplete: f\n");
        assert_string_equal(r->err, "");
    }
    expect_output(
        "nqueens 1..5 -f json | sed 's/^/Solution 7: /' >f; nqueens --verify --complete -n 1..5 f",
        "complete: f\n");
    assert_int_equal(shell("echo 'Solution 8: [1]' | cat f - | nqueens --verify -n 1..5")->code, 2);
}

TEST(verify_finds_a_size_outside_the_range_and_one_that_is_missing) {
    const shell_result *r = shell("nqueens 4..6 -f list -l 1 | nqueens --verify -n 4..5");
    assert_int_equal(r->code, 1);
    assert_string_equal(r->out, "valid\nvalid\ninvalid: -:3: the board has size 6, not 4 to 5\n");
    r = shell("nqueens 4..5 -f list | sed 1d | nqueens --verify --complete -n 4..6 | head -n 3");
    assert_string_equal(r->out, "incomplete: -: 5 missing, 0 repeated, 0 invalid\n"
                                "  missing: 2 4 1 3\n  missing: 2 4 6 1 3 5\n");
    /* The first placement still settles where the numbers start. */
    assert_int_equal(shell("printf '2 4 1 3\\n0 2 4 1 3\\n' | nqueens --verify -n 4..5")->code, 1);
    assert_int_equal(shell("printf '1\\n2 4 1 3\\n1\\n' | nqueens --verify -n 1..5")->code, 2);
    expect_failure("nqueens --verify --complete -n 4..65", 2, "up to 64");
    expect_failure("nqueens --verify -n 4..6 --place a1", 2, "givens");
}

TEST(the_flood_guard_adds_up_the_sizes) {
    need("util-linux's script", "script -qec true /dev/null");
    assert_contains(shell("script -qec 'nqueens 9..10' /dev/null")->out,
                    "more than 1000 placements");
    expect_output("script -qec 'nqueens 4..9 -f list' /dev/null | grep -c .", "500\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printing_takes_each_size_in_turn),
        cmocka_unit_test(one_goes_on_past_a_size_with_no_placement),
        cmocka_unit_test(verify_takes_any_size_of_the_range_in_every_format),
        cmocka_unit_test(verify_finds_a_size_outside_the_range_and_one_that_is_missing),
        cmocka_unit_test(the_flood_guard_adds_up_the_sizes),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
