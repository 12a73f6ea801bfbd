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

# parallel runs one job per CPU, so each job takes one thread. A record gets its name only when it
# is whole.
# shellcheck disable=SC2016
job='d=$1 i=$2 m=$3; shift 3
     nqueens "$@" --threads 1 --shard "$i/$m" --checkpoint "$d/$i.checkpoint" >"$d/$i.new" &&
         mv "$d/$i.new" "$d/$i.record"'
[ -z "$missing" ] ||
    echo "$missing" | parallel --quote sh -c "$job" sh "$directory" {} "$shards" "$@"

find "$directory" -name '*.record' -exec cat {} + | nqueens --merge
