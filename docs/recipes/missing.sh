#!/bin/sh
# Prints the shards that have no record in a directory, one a line. Refuses a directory that holds
# another count, or a damaged file. Anything that the user should know before the work starts goes
# to standard error. The other recipes start with this.
#
#     missing.sh DIRECTORY SHARDS NQUEENS-ARGUMENT...
#
# If the directory has a file named "only", just the shards that it lists are wanted.
set -eu
directory=$1 shards=$2
shift 2
mkdir -p "$directory"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A checkpoint names its count exactly, so make one. Only reading a --board needs any time.
for seconds in 0.000001 0.1 10; do
    [ ! -e "$scratch/0.checkpoint" ] || break
    nqueens "$@" --shard "0/$shards" --checkpoint "$scratch/0.checkpoint" --time-limit $seconds \
        >/dev/null 2>"$scratch/errors" || [ $? = 4 ] || { cat "$scratch/errors" >&2; exit 2; }
done
grep 'would be faster' "$scratch/errors" >&2 || true
nqueens --status "$scratch/0.checkpoint" "$directory" >"$scratch/status"
if [ "$(grep -c '^problem' "$scratch/status")" != 1 ]; then
    echo "$0: $directory holds another count; use a new directory for this one:" >&2
    grep -E '^(problem|shards)' "$scratch/status" | paste - - >&2
    exit 2
fi

# shards KEY: expands the ranges on that line of the status.
shards() {
    sed -n "s/^$1 //p" "$scratch/status" | tr , '\n' |
        awk -F- '$1 != "none" { for (i = $1; i <= $NF; i++) print i }'
}
shards missing >"$scratch/missing"
again=$(shards failed | cat - "$scratch/missing" | sort -n | uniq -d | paste -s -d, -)
[ -z "$again" ] || echo "$0: a self-check failed in shard $again, which is counted again from" \
    "the start; suspect the machine that its receipt names" >&2

if [ -f "$directory/only" ]; then
    sort -n "$directory/only" "$scratch/missing" | uniq -d
else
    cat "$scratch/missing"
fi
