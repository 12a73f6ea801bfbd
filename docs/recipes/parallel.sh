#!/bin/sh
# Counts in shards with GNU parallel, and prints the total. Run it again to do what is missing.
#
#     parallel.sh DIRECTORY SHARDS NQUEENS-ARGUMENT...
#
# Options for parallel itself, such as -j, go in the variable PARALLEL.
set -eu
directory=$1 shards=$2
shift 2
missing=$(sh "$(dirname "$0")/missing.sh" "$directory" "$shards" "$@")

# parallel would rewrite any {} in its arguments, so these reach the jobs through the environment.
arguments=
for argument; do arguments="$arguments '$(printf %s "$argument" | sed "s/'/'\\\\''/g")'"; done
export NQUEENS_DIRECTORY="$directory" NQUEENS_SHARDS="$shards" NQUEENS_ARGUMENTS="$arguments"

# parallel runs one job per CPU, so each job takes one thread. Many shards get a folder for each
# thousand, unless they were begun without. A record gets its name only when it is whole.
# shellcheck disable=SC2016
job='i=$1 m=$NQUEENS_SHARDS d=$NQUEENS_DIRECTORY
     eval "set -- $NQUEENS_ARGUMENTS"
     [ "$m" -le 1000 ] || [ -e "$d/$i.checkpoint" ] || d=$d/$((i - i % 1000))
     mkdir -p "$d" || exit
     errors=$(nqueens "$@" --threads 1 --shard "$i/$m" --checkpoint "$d/$i.checkpoint" \
         --receipt "$d/$i.receipt" 2>&1 >"$d/$i.new")
     status=$?
     printf "%s\n" "$errors" | grep -v -e "would be faster" -e "^$" >&2
     [ $status = 0 ] && mv "$d/$i.new" "$d/$i.record"'
[ -z "$missing" ] || echo "$missing" | parallel --quote sh -c "$job" sh

[ -f "$directory/only" ] || nqueens --merge "$directory"
