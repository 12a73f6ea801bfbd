/* Reading boards and placements, through --verify and --board. */
#include "spellings.h"
#include "support.h"

static const shell_result *given(const char *text, const char *arguments) {
    write_file("f", text, strlen(text));
    return shell("nqueens %s", arguments);
}

TEST(every_spelling_reads_the_same_in_both_modes) {
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        const shell_result *r =
            given(spellings[i], "--verify f --place 1,2 && nqueens --board f -f list");
        if (r->code || strcmp(r->out, "valid\n2 4 1 3\n") != 0)
            fail_msg("%s\ngave %s%s", spellings[i], r->out, r->err);
    }
}

TEST(utf16_in_both_byte_orders) {
    for (int big = 0; big < 2; big++) {
        char bytes[128] = {0};
        bytes[big] = '\xff';
        bytes[!big] = '\xfe';
        for (size_t i = 0; i < strlen(GRID); i++) bytes[2 + 2 * i + big] = GRID[i];
        write_file("f", bytes, 2 + 2 * strlen(GRID));
        expect_output("nqueens --verify f", "valid\n");
        expect_failure("tail -c +3 f | nqueens --verify", 2, "byte-order mark");
    }
}

TEST(damaged_utf16_is_refused_at_its_line) {
    expect_failure("printf '\\377\\376a\\0\\n\\0\\0\\334x\\0' | nqueens --verify", 2,
                   "-:2: its UTF-16 is damaged");
}

TEST(a_labelled_placement_of_one_queen_is_read) {
    static const char *const labels[] = {"Solution 1: ", "Solution #1: ", "Solution: ", "1: ",
                                         "0: ",          "Placement 7: ", "q: ",        "q = "};
    static const char *const values[] = {"1", "0", "Q", "|Q|", "[1]", "[0]", "a1"};
    for (size_t i = 0; i < LENGTH(labels) * LENGTH(values); i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%s%s\n", labels[i / LENGTH(values)],
                       values[i % LENGTH(values)]);
        const shell_result *r = given(text, "--verify f");
        if (strcmp(r->out, "valid\n") != 0) fail_msg("%sgave %s%s", text, r->out, r->err);
    }
    assert_string_equal(given("Solution 1: 1\nTotal: 1\n", "--verify f -n 1")->out, "valid\n");
    assert_int_equal(given("Solution 1: 1\n", "--verify f --zero-based")->code, 1);
}

TEST(counts_and_headings_are_not_taken_for_one_queen) {
    static const char *const texts[] = {"Answer: 1\n",
                                        "Found: 0\n",
                                        "Solutions: 1\n",
                                        "3: 0\n",
                                        "Quit: Q\n",
                                        "Solution count: 0\n",
                                        "Solution for n = 3: 0\n",
                                        "1: 1\n2: 0\n3: 0\n",
                                        "Solution: 1\nnot drawn\n",
                                        "Solution 1: 1\nSolution 2: 0\n"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        const shell_result *r = given(texts[i], "--verify f");
        if (r->code != 2 || *r->out) fail_msg("%sgave %s%s", texts[i], r->out, r->err);
    }
    assert_int_equal(given("Solution: 1\n", "--verify f -n 8")->code, 2);
    assert_string_equal(given("Solution: 1\n2 4 1 3\n", "--verify f")->out, "valid\n");
}

TEST(digits_after_a_result_label_are_read_if_they_are_columns) {
    assert_string_equal(
        given("Result: 2413\nFound: 3142\nq: 2413\nFound: 14200\n", "--verify f")->out,
        "valid\nvalid\nvalid\n");
}

TEST(a_lone_number_is_columns_only_if_it_starts_with_all_its_digits) {
    static const char *const texts[] = {"-0.",     "[-0.0]",     "[[-0.]]",     "-0.0e+00",
                                        "1.1e+01", "0241.3e+02", "1242.413e+03"};
    static const char *const sizes[] = {"--verify f", "--verify f -n 0", "--verify f -n 1",
                                        "--verify f -n 4"};
    for (size_t i = 0; i < LENGTH(texts); i++)
        for (size_t k = 0; k < LENGTH(sizes); k++) {
            const shell_result *r = given(texts[i], sizes[k]);
            const char *why = strchr(texts[i], '-') ? "no placement" : "a number on its own";
            if (r->code != 2 || r->out[0] || !strstr(r->err, why))
                fail_msg("%s with %s gave %s%s", texts[i], sizes[k], r->out, r->err);
        }
    assert_string_equal(given("1.0e+00", "--verify f")->out, "valid\n");
    assert_string_equal(given("2413.0", "--verify f")->out, "valid\n");
}

TEST(the_number_in_a_label_is_not_judged_in_place_of_what_follows) {
    static const char *const texts[] = {"Solution 2413: 1.5 1111", "Solution 12413: 1.5 1111",
                                        "Solution 2413: -1 2413"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        write_file("f", texts[i], strlen(texts[i]));
        expect_failure("nqueens --verify f", 2, "f:1: ambiguous");
        expect_failure("nqueens --verify f -n 4", 2, "f:1: ambiguous");
    }
    expect_failure("echo 'Solution 1: 1.5 0100' | nqueens --verify", 2, "no placement");
}

TEST(whatever_the_program_prints_it_reads_back) {
    static const char *const formats[] = {
        "board", "board --color",     "list",      "list --zero-based",
        "json",  "json --zero-based", "algebraic", "fen"};
    for (size_t f = 0; f < LENGTH(formats); f++) {
        const shell_result *r = shell(
            "for n in 1 4 5 10; do nqueens $n -f %s | nqueens --verify; done | uniq -c | tr -d ' '",
            formats[f]);
        assert_string_equal(r->out, "737valid\n");
        r = shell(
            "for n in 11 28 703; do LC_ALL=C.UTF-8 nqueens $n --one -f %s | nqueens --verify; done",
            formats[f]);
        assert_string_equal(r->out, "valid\nvalid\nvalid\n");
    }
    expect_output(
        "for f in list json algebraic; do nqueens 400000 --one -f $f | nqueens --verify; done",
        "valid\nvalid\nvalid\n");
}

TEST(verdicts_say_why) {
    static const char *const cases[][3] = {
        {"2 4 1 5 3", "", "f:1: the queens at 1,2 and 4,5"},
        {"\n1 2 3 4", "", "f:2: the queens at 1,1 and 2,2 (row,column) share a diagonal"},
        {"1 1 1 1", "", "1,1 and 2,1 (row,column) share a column"},
        {"0 1 2 3", "", "0,0 and 1,1"},
        {"2 4 1 5", "", "4,5 (row,column) is off the board"},
        {"2 4 1 3\n1 3 0 2", "", "valid\ninvalid: f:2: the queen at 3,0"},
        {"2 4 1 3\n1 3 5 2 4", "", "f:2: 5 queens, where a board of size 4 needs 4"},
        {"2 4 1 3", "-n 8", "4 queens"},
        {"QQ..\n....\n...Q\n..Q.", "", "share a row"},
        {".Q..\n----\nQ...\n..Q.", "", "3 queens"},
        {"2 4 1 3", "--knight", "a knight's move"},
        {"2 4 1 3", "--toroidal", "share a diagonal"},
        {"2 4 1 3", "--block b4", "blocked"},
        {"2 4 1 3", "--place a1", "given but missing"},
        {"0 1\n1 0", "--input-format list", "f:2:"},
        {"1 2", "-f json", "{\"valid\":false,\"file\":\"f\",\"line\":1,\"reason\":\"the queens"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_file("f", cases[i][0], strlen(cases[i][0]));
        const shell_result *r = shell("nqueens --verify f %s", cases[i][1]);
        assert_contains(r->out, cases[i][2]);
        assert_int_equal(r->code, 1);
    }
    assert_int_equal(given("1 2 3 4\n2 4 x 3\n", "--verify f")->code, 2);
    assert_int_equal(given("1 2 3 4\n", "--verify missing f")->code, 2);
}

TEST(doubtful_input_gets_file_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "f: no placement"},
        {"Nothing here\n# at all\n", "f: no placement"},
        {"[]", "f:1: an empty list"},
        {"\n2 4 one 3", "f:2: expected a list of whole numbers, or text, but found '2 4 one 3'"},
        {"[x, 3, 1, 4, 2]", "f:1: expected only whole numbers"},
        {"3,1,4,2,oops", "f:1: expected only whole numbers, but found 'oops'"},
        {"0 1\n1 3\n2 0\n3 2\n4 nan", "f:5: expected a whole number, but found 'nan'"},
        {"[[0,1],[1,-1],[2,0],[3,2]]", "f:1: expected a whole number, but found '-1"},
        {"[[0,1],[1,x],[2,0],[3,2]]", "f:1: expected a whole number, but found 'x"},
        {"Row 0, column None", "f:1: expected a whole number, but found 'None'"},
        {"--- 1 ---\n.Q..\n...Q\nQ...\n--- 2 ---\n..Q.", "f:2: the board that starts here is not"},
        {"2 4 -1 3", "f:1:"},
        {"#NUM!,4,1,3", "f:1:"},
        {"#N/A\t4\t1\t3", "f:1:"},
        {"2 4 1.5 3", "f:1:"},
        {"2,,1,3", "empty field"},
        {"Solution 2413", "f:1:"},
        {"12345678910", "ambiguous"},
        {"[2,4,1,3", "closing bracket"},
        {"[2,4,1,3)", "closing bracket"},
        {"(1,2) (2,4)", "do not take each row"},
        {"[[1,2],[2,4,1]]", "same kind"},
        {"[[[[[[[1]]]]]]]", "f:1:"},
        {".Q..\n..XQ\nQ...\n..Q.", "f:1: X is ambiguous in the board"},
        {".Q..\n...Q\nQ..\n..Q.", "f:3: this row has 3"},
        {".Q..\n...Q\nQ...\n", "f:1: the board that starts here is not square"},
        {".Q..\n..ZQ\nQ...\n..Q.", "f:2:"},
        {"1Q2/3Q/Q3", "not square"},
        {"1Q2/3K/Q3/2Q1", "f:1:"},
        {"b4 d3 a2 c", "do not take each row"},
        {"letting n = 4", "--board"},
        {"2 4 \033[2J 3", "control character 0x1b"},
        {"2 4 \xc2\x9b 3", "'2 4 ?? 3'"},
        {"2 4 \xc3\xa9 3", "'2 4 \xc3\xa9 3'"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_file("f", cases[i][0], strlen(cases[i][0]));
        expect_failure("nqueens --verify f", 2, cases[i][1]);
    }
}

TEST(partial_boards) {
    static const char *const cases[][3] = {
        {"....\n....\n...Q\n....", "", "3 1 4 2\n"},
        {"####\n....\n....\n....", "", ""},
        {"# # . .\n. . . .\n. . . .\n- - - -", "", "3 1 4 2\n"},
        {",,,\n,,,\n,,,Q\n,,,", "", "3 1 4 2\n"},
        {"Title,,,\n,,Q,\n,,,\n,,,\n,,,\n,,,\n", "", "3 1 4 2\n"},
        {",,,\n,,,\n,,,\n,,,", "", "2 4 1 3\n3 1 4 2\n"},
        {"0 0 0 0\n0 0 0 0\n0 0 0 1\n0 0 0 0", "", "3 1 4 2\n"},
        {"0 0 0 0\n0 0 0 0\n* 0 0 0\n0 0 0 0", "", "3 1 4 2\n"},
        {"....\n....\n\n...Q\n....", "", "3 1 4 2\n"},
        {"4/4/3Q/4", "", "3 1 4 2\n"},
        {"d2", "-n 4", "3 1 4 2\n"},
        {"[[3,4]]", "-n 4", "3 1 4 2\n"},
        {"language ESSENCE' 1.0\n$ note\nletting n be 4\nletting init = [[2, 3]]", "", "3 1 4 2\n"},
        {"letting blocks = [[1,2],\n[4,4],\n]\nletting n = 4", "", "3 1 4 2\n"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_file("f", cases[i][0], strlen(cases[i][0]));
        const shell_result *r = shell("nqueens --board f -f list %s", cases[i][1]);
        if (r->code || strcmp(r->out, cases[i][2]) != 0)
            fail_msg("%s\ngave %s%s", cases[i][0], r->out, r->err);
    }
    static const char *const refusals[][2] = {
        {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "'diags' has only 1"},
        {"n = 4\ndiags = [[7,1]]", "f:2: [7, 1] is off the board"},
        {"Blocked squares:\n[[1,2],[2,2]]", "f:1: ambiguous"},
        {GRID "\n" GRID, "f:6: a second board"},
        {"b4 d5", "give it with -n"},
        {"2 0 0 3", "ambiguous"},
        {",,,\n,,,\n,,,Q\n,,,\n,,,", "ambiguous"},
        {"letting n = 4\nletting blocks = [[0,1]]", "f:2: [0, 1] is off the board"},
        {"letting n = 4\nletting m = 4", "f:2:"},
        {"letting init = []", "'letting n' is missing"},
        {"letting n = 10001", "10000"},
    };
    for (size_t i = 0; i < LENGTH(refusals); i++) {
        write_file("f", refusals[i][0], strlen(refusals[i][0]));
        expect_failure("nqueens --board f -c", 2, refusals[i][1]);
    }
    assert_contains(given(GRID, "--board f -n 5")->err, "but -n is 5");
}

TEST(excluded_diagonals_block_what_csplib_says) {
    nq_random dice = {79};
    for (int round = 0; round < 20; round++) {
        puzzle p = {.n = 7 + round % 3};
        const int used = round % 4;
        char text[256];
        int length =
            snprintf(text, sizeof text, "letting n = %d\nletting numdiags = %d\nletting diags = [",
                     p.n, used);
        for (int i = 0; i < 5; i++) {
            int d = (int)nq_random_below(&dice, 2 * p.n - 1), sum = (int)nq_random_below(&dice, 2);
            length += snprintf(text + length, sizeof text - length, "[%d, %d]%s\n", d, sum,
                               i < 4 ? "," : "]");
            for (int r = 0; r < p.n && i < used; r++)
                for (int c = 0; c < p.n; c++)
                    p.blocked[r][c] |= (sum ? r + c : r - c + p.n - 1) == d;
        }
        listing expected = reference_solve(&p);
        const shell_result *r = given(text, "--board f -c");
        assert_int_equal(r->code, 0);
        assert_int_equal(strtoul(r->out, NULL, 10), expected.count);
        free(expected.columns);
    }
}

static bool is_as_expected(const shell_result *r, const char *file, const char *result) {
    char expected[256] = "";
    if (strcmp(result, "not exit 0") == 0) return r->code == 1 || r->code == 2;
    (void)snprintf(expected, sizeof expected, "nqueens: %s:", file);
    if (strcmp(result, "complete") == 0) return !r->code && strstr(r->out, "complete: ") == r->out;
    if (!r->code && strstr(result, "2 4 1 3")) return strcmp(r->out, "2 4 1 3\n") == 0;
    if (r->code == 2 && strstr(result, "refused"))
        return !strstr(r->out, "invalid") && strstr(r->err, expected) == r->err &&
               strtoul(r->err + strlen(expected), NULL, 10);
    const size_t number = strtoul(result, NULL, 10);
    (void)snprintf(expected, sizeof expected, "%zu\n", number);
    for (size_t i = 0; i < number && strstr(result, "valid"); i++)
        (void)snprintf(expected + 6 * i, sizeof expected - 6 * i, "valid\n");
    return number && !r->code && strcmp(r->out, expected) == 0;
}

TEST(files_that_people_bring) {
    char table[1 << 12], file[64], arguments[64], result[64];
    int rows = 0;
    read_file(FIXTURES "/inputs/expected.tsv", table, sizeof table);
    for (const char *line = strchr(table, '\n') + 1; *line; line = strchr(line, '\n') + 1, rows++) {
        assert_int_equal(sscanf(line, "%63[^\t]\t%63[^\t]\t%63[^\n]", file, arguments, result), 3);
        const shell_result *r = shell("cd '%s/inputs' && nqueens %s %s", FIXTURES, arguments, file);
        if (!is_as_expected(r, file, result))
            fail_msg("%s: expected %s, got exit %d: %s%s", file, result, r->code, r->out, r->err);
    }
    assert_int_equal(rows, 70);
}

TEST(placements_in_quotes_variables_and_named_columns) {
    static const char *const texts[] = {
        "['2 4 1 3', '3 1 4 2']",
        "[[b4, d3, a2, c1], [c4, a3, d2, b1]]",
        "q[1] = 2, q[2] = 4, q[3] = 1, q[4] = 3\nQ1: 3, Q2: 1, Q3: 4, Q4: 2",
        "Q1: 2 4 1 3\nQ2: 3 1 4 2",
        "(col, row)\n(2,1) (4,2) (1,3) (3,4)\n(3,1) (1,2) (4,3) (2,4)",
        "[1, 2]\n[2, 4]\n[3, 1]\n[4, 3]\n\n[1, 3]\n[2, 1]\n[3, 4]\n[4, 2]"};
    for (size_t i = 0; i < LENGTH(texts); i++)
        assert_string_equal(given(texts[i], "--convert -f list f")->out, "2 4 1 3\n3 1 4 2\n");
}

TEST(a_sound_file_in_an_unknown_form_is_refused_before_any_verdict) {
    static const char *const cases[][2] = {
        {"2 4 1 3 3 1 4 2", "several placements"},
        {"[2413, 3142]", "several placements"},
        {"b4 d3 a2 c1; c4 a3 d2 b1", "each row"},
        {"0100 0001 1000 0010", "a whole board on one line"},
        {"4 0 1 0 0\n3 0 0 0 1\n2 1 0 0 0\n1 0 0 1 0", "number the columns too"},
        {"1 2 3 4\n. Q . . .", "numbers 4 columns"},
        {",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,\n,,,,\n,,,,", "more blank rows"},
        {"Solution 1: c5\na4\nd3\nb2\ne1", "each row"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_file("f", cases[i][0], strlen(cases[i][0]));
        expect_failure("nqueens --verify f", 2, cases[i][1]);
    }
    assert_int_equal(given("  Q\n      Q\nQ\n    Q\n", "--verify f")->code, 2);
}

TEST(text_that_begins_as_a_placement_is_refused_wherever_it_stands) {
    static const char *const cases[][2] = {{"Solution 1: [2, 4, 1, 3]", "Solution 12: failed"},
                                           {"Solution 1: [2, 4, 1, 3]", "Solution 2:"},
                                           {"Best: [2, 4, 1, 3]", "Start: [-1, -1, -1, -1]"},
                                           {"Best: [2, 4, 1, 3]", "Times: [0.5, 0.25, 2.5]"},
                                           {"[2, 4, 1, 3]", "[None, oops, None]"},
                                           {"Best: 3 1 4 2", "Best: 4"},
                                           {"1 5 8 6 3 7 2 4", "1"}};
    for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
        const shell_result *r = shell("printf '%%s\\n' '%s' '%s' | nqueens --verify",
                                      cases[i / 2][i % 2], cases[i / 2][1 - i % 2]);
        assert_contains(r->err, i % 2 ? "nqueens: -:1: " : "nqueens: -:2: ");
        assert_int_equal(r->code, 2);
    }
}

TEST(text_that_cannot_be_a_placement_is_passed_over) {
    static const char *const texts[] = {
        "4\n2 4 1 3\n3 1 4 2\n",
        "2 4 1 3\n3 1 4 2\n2\n",
        "1\n2 4 1 3\n2\n3 1 4 2\n",
        "2 4 1 3\n3 1 4 2\n2 solutions\n0.003\nNone\n",
        "Queens: 4\nQueens: [2, 4, 1, 3]\nQueens: [3, 1, 4, 2]\n",
        "[*] solve(4) q[1]\n[1] [2, 4, 1, 3]\n[2] [3, 1, 4, 2] (0.1 s)\n",
        ("Board: [2, 4, 1, 3]\nBoard:\n" GRID),
        ("Start: [-1, -1, -1, -1]\n[True, True, True, True]\nq1 = 2\n" GRID GRID)};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        const shell_result *r = given(texts[i], "--verify f");
        if (r->code || strcmp(r->out, "valid\nvalid\n") != 0)
            fail_msg("%sgave %s%s", texts[i], r->out, r->err);
    }
}

TEST(stats_count_the_lines_of_text_that_strict_refuses) {
    static const struct {
        const char *text;
        int lines, first;
    } cases[] = {
        {"# note\n\nSolution 1: 2 4 1 3\n# 2\n", 0, 0},
        {"[\n [2, 4, 1, 3]\n]\n", 0, 0},
        {"  a b c d\n+-------+\n" GRID "+-------+\n", 0, 0},
        {"Solution 1: 1\n", 0, 0},
        {"Solution 1:\n" GRID, 1, 1},
        {"4\n\n2 4 1 3\nTime: 3 ms\n", 2, 1},
        {"q = [2, 4, 1, 3];\n----------\n==========\n", 2, 2},
        {"2 4 1 3\n+---+\n", 1, 2},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char part[64];
        (void)snprintf(part, sizeof part, "\nplacements 1\ntext-lines %d\n", cases[i].lines);
        assert_contains(given(cases[i].text, "--verify --stats f")->err, part);
        (void)snprintf(part, sizeof part, "f:%d: this line is not part", cases[i].first);
        const char *const modes[] = {"--verify --strict f", "--convert --strict f"};
        for (size_t mode = 0; mode < LENGTH(modes); mode++) {
            const shell_result *r = given(cases[i].text, modes[mode]);
            assert_int_equal(r->code, cases[i].lines ? 2 : 0);
            if (cases[i].lines) assert_contains(r->err, part);
        }
    }
    assert_contains(given("Mine\n" GRID, "--board f -c --strict")->err, "f:1: this line is not");
    assert_contains(given("Mine\n" GRID, "--board f -c --stats")->err, "text-lines 1\n");
    assert_string_equal(given("letting n = 4\n", "--board f -c --strict")->out, "2\n");
    expect_failure("nqueens 4 --strict", 2, "--strict needs");
}

/* A decimal point and a carriage return keep a line from the two shortcuts for plain lists. */
TEST(plain_lists_read_as_any_others) {
    nq_random dice = {18};
    for (uint32_t round = 0; round < 60; round++) {
        FILE *plain = fopen("plain", "w"), *other = fopen("other", "w");
        const uint32_t width = 3 + round % 3, bound = round % 8 ? 2 + round % 5 : UINT32_MAX;
        for (uint32_t item = 1; item <= 4 * width; item++) {
            const uint32_t number = nq_random_below(&dice, bound);
            assert_true(fprintf(plain, "%u%s", number, item % width ? " " : "\n") > 0);
            assert_true(fprintf(other, "%u.0%s", number, item % width ? " " : "\r\n") > 0);
        }
        assert_true(fclose(plain) == 0 && fclose(other) == 0);
        expect_output("nqueens --verify <plain >a 2>&1; nqueens --verify <other 2>&1 | cmp - a",
                      "");
    }
}

TEST(a_late_zero_gets_a_hint) {
    const char *text = "1 3 1 2\n2 0 3 1\n";
    assert_contains(given(text, "--verify f")->err, "f:2: there is a 0 here");
    assert_contains(given(text, "--verify f")->err, "--zero-based");
    assert_string_equal(given(text, "--verify f --zero-based")->err, "");
}

TEST(file_names_come_out_as_valid_utf8) {
    static const char *const names[][2] = {
        {"\xed\xa0\x80", "???"}, {"\xc0\xaf", "??"},
        {"\xe0\x80\xaf", "???"}, {"\xf4\x90\x80\x80", "????"},
        {"\xe2\x99", "??"},      {"\xe2\x99\x9b\xf0\x9f\x91\x91", "\xe2\x99\x9b\xf0\x9f\x91\x91"}};
    for (size_t i = 0; i < LENGTH(names); i++) {
        char expected[32];
        (void)snprintf(expected, sizeof expected, "<%s>", names[i][1]);
        assert_contains(shell("nqueens --verify '<%s>'", names[i][0])->err, expected);
        const shell_result *r =
            shell("f='<%s>'; echo 1 2 3 4 >\"$f\" || exit 77; nqueens --verify -f json \"$f\"",
                  names[i][0]);
        if (r->code != 77)
            assert_contains(r->out, expected); /* some file systems refuse the name */
    }
}

TEST(endless_input_is_refused) {
    expect_failure("nqueens --verify /dev/zero", 2, "not text");
    expect_failure("yes '' 2>&- | nqueens --verify", 2, "without any data");
    expect_failure("yes '# note' 2>&- | nqueens --merge", 2, "without any data");
    expect_failure("(yes 1 | tr -d '\\n') 2>&- | nqueens --verify", 2, "too long");
    expect_failure("(yes 2 | tr '\\n' ' ') 2>&- | nqueens --board - -c", 2, "too large");
    expect_failure("yes .... 2>&- | nqueens --board - -c", 2, "second board");
    expect_failure(
        "(echo letting n = 8 letting blocks = [; yes '[1,1],') 2>&- | nqueens --board - -c", 2,
        "too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_reads_the_same_in_both_modes),
        cmocka_unit_test(utf16_in_both_byte_orders),
        cmocka_unit_test(damaged_utf16_is_refused_at_its_line),
        cmocka_unit_test(a_labelled_placement_of_one_queen_is_read),
        cmocka_unit_test(counts_and_headings_are_not_taken_for_one_queen),
        cmocka_unit_test(digits_after_a_result_label_are_read_if_they_are_columns),
        cmocka_unit_test(a_lone_number_is_columns_only_if_it_starts_with_all_its_digits),
        cmocka_unit_test(the_number_in_a_label_is_not_judged_in_place_of_what_follows),
        cmocka_unit_test(whatever_the_program_prints_it_reads_back),
        cmocka_unit_test(verdicts_say_why),
        cmocka_unit_test(doubtful_input_gets_file_line_and_cause),
        cmocka_unit_test(partial_boards),
        cmocka_unit_test(excluded_diagonals_block_what_csplib_says),
        cmocka_unit_test(files_that_people_bring),
        cmocka_unit_test(placements_in_quotes_variables_and_named_columns),
        cmocka_unit_test(a_sound_file_in_an_unknown_form_is_refused_before_any_verdict),
        cmocka_unit_test(text_that_begins_as_a_placement_is_refused_wherever_it_stands),
        cmocka_unit_test(text_that_cannot_be_a_placement_is_passed_over),
        cmocka_unit_test(stats_count_the_lines_of_text_that_strict_refuses),
        cmocka_unit_test(plain_lists_read_as_any_others),
        cmocka_unit_test(a_late_zero_gets_a_hint),
        cmocka_unit_test(file_names_come_out_as_valid_utf8),
        cmocka_unit_test(endless_input_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
