#!/bin/sh
# Counts in shards with GNU parallel, and prints the total. Run it again to do what is missing.
# Options for parallel itself, such as -j, go in the variable PARALLEL.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 DIRECTORY SHARDS NQUEENS-ARGUMENT..." >&2; exit 2; }
recipes=$(dirname "$0") directory=$1 shards=$2
shift 2
. "$recipes/common.sh"
survey "$@"
missing >"$scratch/missing"

# parallel would rewrite any {} in its arguments, so these reach the jobs through the environment.
arguments="-m $method"
for argument; do arguments="$arguments '$(printf %s "$argument" | sed "s/'/'\\\\''/g")'"; done

# parallel runs one job per CPU, so each job takes one thread. Many shards get a folder for each
# thousand, unless they were begun without. A record gets its name only when it is whole.
# shellcheck disable=SC2016
export NQUEENS_JOB='i=$1 m=$NQUEENS_SHARDS d=$NQUEENS_DIRECTORY
    eval "set -- $NQUEENS_ARGUMENTS"
    [ "$m" -le 1000 ] || [ -e "$d/$i.checkpoint" ] || d=$d/$((i - i % 1000))
    mkdir -p "$d" && "$NQUEENS" "$@" --threads 1 --shard "$i/$m" --checkpoint "$d/$i.checkpoint" \
        --receipt "$d/$i.receipt" >"$d/$i.new" && mv "$d/$i.new" "$d/$i.record"'
export NQUEENS_DIRECTORY="$directory" NQUEENS_SHARDS="$shards" NQUEENS_ARGUMENTS="$arguments"
bar=
[ ! -t 2 ] || bar=--bar
# shellcheck disable=SC2016
parallel --no-run-if-empty $bar --quote sh -c 'eval "$NQUEENS_JOB"' sh <"$scratch/missing"

[ ! -f "$directory/only" ] || exit 0
while survey "$@" && recount_suspects parallel.sh "$@"; do :; done
"$NQUEENS" --merge "$directory"
