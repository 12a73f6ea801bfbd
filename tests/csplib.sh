#!/bin/sh
# Solves CSPLib's blocked-queens instances, if they are in $CSPLIB, with an expected.tsv.
PATH=$1:$PATH
. "$(dirname "$0")/common.sh"
data=${CSPLIB:-}
[ -f "$data/expected.tsv" ] || skip "the instances in \$CSPLIB"

tail -n +2 "$data/expected.tsv" >expected
[ -s expected ] || fail "no instances"
while read -r file solvable; do
    status=0
    nqueens --board "$data/$file" --one --quiet -f list >placement || status=$?
    [ $status = $((1 - solvable)) ] || fail "$file: exit $status"
    [ $status = 1 ] || expect valid nqueens --board "$data/$file" --verify placement
done <expected
