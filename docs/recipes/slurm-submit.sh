#!/bin/sh
# Submits slurm.sh for every shard that has no record yet, and prints the jobs' numbers. Run it
# again, once the queue is empty, to resubmit what failed.
#
#     slurm-submit.sh DIRECTORY SHARDS NQUEENS-ARGUMENT...
#
# Options for sbatch go in its own variables, such as SBATCH_PARTITION.
set -eu
recipes=$(dirname "$0") directory=$1 shards=$2
shift 2
missing=$(sh "$recipes/missing.sh" "$directory" "$shards" "$@")

# By default Slurm takes array indexes up to 1,000, so each thousand shards are one job.
echo "$missing" | awk 'NF { job = $1 - $1 % 1000; list[job] = list[job] "," $1 % 1000 }
                       END { for (job in list) print job, substr(list[job], 2) }' | sort -n |
    while read -r first indexes; do
        sbatch --parsable --array="$indexes" "$recipes/slurm.sh" "$directory" "$shards" "$first" "$@"
    done
