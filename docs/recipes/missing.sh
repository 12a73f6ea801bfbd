#!/bin/sh
# Prints the shards that have no record in a directory, one a line. Refuses a directory that holds
# another count, or a damaged file. The other recipes start with this.
#
#     missing.sh DIRECTORY SHARDS NQUEENS-ARGUMENT...
set -eu
directory=$1 shards=$2
shift 2
mkdir -p "$directory"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A checkpoint names its count exactly, so make one that has no work in it.
nqueens "$@" --shard "0/$shards" --checkpoint "$scratch/0.checkpoint" --time-limit 0.000001 \
    >/dev/null 2>"$scratch/errors" || [ $? = 4 ] || { cat "$scratch/errors" >&2; exit 2; }
nqueens --status "$scratch/0.checkpoint" "$directory" >"$scratch/status"
if [ "$(grep -c '^problem' "$scratch/status")" != 1 ]; then
    echo "$0: $directory holds another count; use a new directory for this one:" >&2
    grep -E '^(problem|shards)' "$scratch/status" | paste - - >&2
    exit 2
fi

sed -n 's/^missing //p' "$scratch/status" | tr , '\n' |
    awk -F- '$1 != "none" { for (i = $1; i <= $NF; i++) print i }'
