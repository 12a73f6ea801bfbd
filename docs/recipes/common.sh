# shellcheck shell=sh
# What the recipes share. Each sets $recipes, $directory and $shards, and then reads this file.
mkdir -p "$directory"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Under cron, PATH has only the system's folders. So look also where these scripts were installed or
# built, and in the usual prefixes.
NQUEENS=$(
    PATH=$PATH:$recipes/../../../../../bin:$recipes/../../build:${HOME:-}/.local/bin:/usr/local/bin
    command -v "${NQUEENS:-nqueens}"
) || { echo "$0: nqueens was not found; set NQUEENS to its path" >&2; exit 2; }
NQUEENS=$(cd "$(dirname "$NQUEENS")" && pwd -P)/$(basename "$NQUEENS")
export NQUEENS

# survey NQUEENS-ARGUMENT...: reads the directory's status, and sets $method to the one that its
# files were begun with. Refuses a directory that holds another count, or a damaged file.
survey() {
    for method in auto parity necklace necklace-2 bitset torus; do
        # A checkpoint names its count exactly, so make one. Only reading a --board needs any time.
        rm -f "$scratch/0.checkpoint"
        for seconds in 0.000001 0.1 10; do
            [ ! -e "$scratch/0.checkpoint" ] || break
            "$NQUEENS" -m $method "$@" --shard "0/$shards" --checkpoint "$scratch/0.checkpoint" \
                --time-limit $seconds >/dev/null 2>"$scratch/errors" || [ $? = 4 ] || break
        done
        if [ ! -e "$scratch/0.checkpoint" ]; then
            [ $method != auto ] || { cat "$scratch/errors" >&2; exit 2; }
            continue
        fi
        "$NQUEENS" --status "$scratch/0.checkpoint" "$directory" >"$scratch/status" || exit
        [ "$(grep -c '^problem' "$scratch/status")" != 1 ] || return 0
    done
    echo "$0: $directory holds another count; use a new directory for this one:" >&2
    "$NQUEENS" --status "$directory" | grep -E '^(problem|shards)' | paste - - >&2
    exit 2
}

# listed KEY: expands the ranges on that line of the status.
listed() {
    sed -n "s/^$1 //p" "$scratch/status" | tr , '\n' |
        awk -F- '$1 != "none" { for (i = $1; i <= $NF; i++) print i }'
}

# Prints the shards that have no record. If the directory has a file named "only", just the shards
# that it lists are wanted.
missing() {
    listed missing >"$scratch/unrecorded"
    again=$(listed failed | cat - "$scratch/unrecorded" | sort -n | uniq -d | paste -s -d, -)
    [ -z "$again" ] || echo "$0: a self-check failed in shard $again, which is counted again from" \
        "the start; suspect the machine that its receipt names" >&2
    if [ -f "$directory/only" ]; then
        tr -d '\r' <"$directory/only" | sort -nu | sort -n - "$scratch/unrecorded" | uniq -d
    else
        cat "$scratch/unrecorded"
    fi
}

# recount_suspects RECIPE NQUEENS-ARGUMENT...: counts the suspect shards again, by the portable
# kernel, in the first folder that lacks a record of one of them. False if none is suspect.
recount_suspects() {
    recipe=$1 round=1
    shift
    listed suspect >"$scratch/suspect"
    [ -s "$scratch/suspect" ] && [ ! -f "$directory/only" ] || return 1
    echo "$0: a self-check has failed, so shard $(sed -n 's/^suspect //p' "$scratch/status") is" \
        "suspect and is counted again" >&2
    while
        folder=$directory/suspect-$round
        mkdir -p "$folder" && cp "$scratch/suspect" "$folder/only" || exit
        left=$(sh "$recipes/missing.sh" "$folder" "$shards" -m "$method" "$@") || exit
        [ -z "$left" ]
    do round=$((round + 1)); done
    sh "$recipes/$recipe" "$folder" "$shards" -m "$method" --kernel portable "$@" || exit
}
