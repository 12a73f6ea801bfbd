#!/bin/sh
# One task of a Slurm job array counts one shard, and requeues itself until that is done.
#
#     sbatch --array=0-999 slurm.sh DIRECTORY SHARDS FIRST NQUEENS-ARGUMENT...
#
# The task with index i counts shard FIRST + i. DIRECTORY must be shared by all the nodes.
# slurm-submit.sh works out the array for you.
#
#SBATCH --job-name=nqueens
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=2G
#SBATCH --time=4:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=nqueens-%A_%a.log
set -u
directory=$1 shards=$2 shard=$(($3 + SLURM_ARRAY_TASK_ID))
shift 3
mkdir -p "$directory" || exit

# The first task to start notes which count the directory is for, if the files already there agree.
# A checkpoint names its count exactly, so each task makes one. Only a --board needs any time.
identity() { nqueens --status "$@" | grep -E '^(problem|shards)' | cksum; }
probe=$(mktemp -u "$directory/XXXXXXXXXX") || exit
for seconds in 0.000001 0.1 10; do
    [ ! -e "$probe.tmp" ] || break
    nqueens "$@" --shard "0/$shards" --checkpoint "$probe.tmp" --time-limit $seconds \
        >/dev/null 2>"$probe.new" || [ $? = 4 ] || { cat "$probe.new" >&2; exit 2; }
done
mine=$(identity "$probe.tmp")
if [ ! -e "$directory/count" ]; then
    identity "$probe.tmp" "$directory" >"$probe.new"
    [ "$(cat "$probe.new")" != "$mine" ] || ln "$probe.new" "$directory/count" 2>/dev/null
fi
rm -f "$probe.tmp" "$probe.new"
if [ "$(cat "$directory/count" 2>/dev/null)" != "$mine" ]; then
    echo "$directory holds another count; use a new directory for this one" >&2
    exit 2
fi

# Many shards get a folder for each thousand, unless they were begun without.
files=$directory/$shard
if [ "$shards" -gt 1000 ] && [ ! -e "$files.checkpoint" ] && [ ! -e "$files.record" ]; then
    mkdir -p "$directory/$((shard - shard % 1000))" || exit
    files=$directory/$((shard - shard % 1000))/$shard
fi
[ ! -s "$files.record" ] || exit 0
if [ -e "$files.checkpoint.failed" ] && [ ! -e "$files.checkpoint" ]; then
    echo "shard $shard failed a self-check before, and is counted again from the start" >&2
fi

# Slurm does not requeue a job that reaches --time, so stop five minutes short of it. The record
# gets a file of its own, since the log also holds progress and Slurm's own messages.
nqueens "$@" --shard "$shard/$shards" --checkpoint "$files.checkpoint" \
    --receipt "$files.receipt" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --time-limit "${NQUEENS_SECONDS:-14100}" --progress >"$files.new"
status=$?
case $status in
0) mv "$files.new" "$files.record" ;;
4) scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" ;;
*) exit $status ;;
esac
