#!/bin/sh
# Holds the code in docs/learning.md to the program: the short search, and the loop at the end.
PATH=$1:$PATH
. "$(dirname "$0")/common.sh"
command -v cc >/dev/null || skip "a C compiler named cc"

block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/docs/learning.md" | sed '/^```/d'; }
block c >search.c
cc -std=c11 -Wall -Wextra -Werror search.c -o search
expect 4 ./search

# The same code, made to print its steps.
cat >printing.sed <<'END'
s/return 1;/{ puts("solution"); & }/
s/continue;/{ printf("reject %d,%d\\n", r, c); & }/
s/\] = 1;/& printf("place %d,%d\\n", r, c);/
s/\] = 0;/& printf("remove %d,%d\\n", r, c);/
END
for n in 1 3 6 8; do
    sed -f printing.sed search.c | sed "s/N = 6/N = $n/" >printing.c
    cc printing.c -o printing
    nqueens $n --trace --zero-based | sed 's/^solution.*/solution/' | cut -d' ' -f1,2 >steps
    nqueens $n --count >>steps
    ./printing | cmp - steps || fail "the short search takes other steps for n = $n"
done

nqueens 4 --trace -f html | sed -n '/<ol id="code">/,/<\/ol>/p' | grep '<li' |
    sed 's/^ *//; s/<[^>]*>//g; s/&lt;/</g' >shown
sed -n '/^int fill/,/^}/p' search.c | diff - shown || fail "the page shows other code"

# Each row of the table of symptoms: its change, and its counts.
sed -n '/^## Symptoms/,/^## /p' "$root/docs/learning.md" | sed -n 's/\\|/!/g; /[0-9] |$/p' |
    sed 1d >symptoms
[ "$(grep -c '' symptoms)" -ge 7 ] || fail "the table of symptoms was not found"
while IFS='|' read -r _ bug old new _ counts _; do
    awk -v old="$old" -v new="$new" '
        function code(text) { gsub(/^ *`?|`? *$/, "", text); gsub(/!/, "|", text); return text }
        BEGIN { old = code(old); new = code(new); print "#include <stdlib.h>" }
        old != "" && (at = index($0, old)) { $0 = substr($0, 1, at - 1) new substr($0, at + length(old)) }
        { sub(/N = 6/, "N = SIZE"); print }' search.c >bug.c
    found=
    for n in 4 5 6 7 8 9; do cc -DSIZE=$n bug.c -o bug && found="$found $(./bug)"; done
    [ "$found " = "$counts" ] || fail "$bug gives$found"
done <symptoms

block sh >loop.sh
sh loop.sh >table
expect 9 grep -c '%' table
grep -q '^local.8.100%.[1-9]' table || fail "the loop's table: $(cat table)"
grep -q '^anneal.128.[0-9][05]%' table || fail "the loop counts runs that gave up: $(cat table)"
