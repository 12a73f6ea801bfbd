#!/bin/sh
# Counts a random share of the shards a second time, so that `confirmed` rises in --status.
# It uses the portable kernel unless the arguments name another. For other nodes, set a variable of
# sbatch such as SBATCH_PARTITION or SBATCH_CONSTRAINT. Run it again to do what is missing, or with
# a larger share. Its files go in DIRECTORY/recount.
set -eu
[ $# -ge 5 ] ||
    { echo "usage: $0 parallel|slurm DIRECTORY SHARDS PERCENT NQUEENS-ARGUMENT..." >&2; exit 2; }
recipes=$(dirname "$0") how=$1 directory=$2 shards=$3 percent=$4
shift 4
case $how in
parallel) recipe=parallel.sh ;;
slurm) recipe=slurm-submit.sh ;;
*) echo "$0: the first argument is 'parallel' or 'slurm', not '$how'" >&2; exit 2 ;;
esac
wanted=$(awk -v percent="$percent" -v shards="$shards" 'BEGIN {
    if (percent !~ /^[0-9]*\.?[0-9]+$/ || percent <= 0 || percent > 100) exit 1
    print shards - int(shards * (100 - percent) / 100) }') ||
    { echo "$0: the share is a number above 0 and at most 100, not '$percent'" >&2; exit 2; }

# A recount's record must not stand in for a first one.
. "$recipes/common.sh"
survey "$@"
if [ -n "$(missing)" ]; then
    echo "$0: $directory still lacks records; finish the count first" >&2
    exit 2
fi

# The order is drawn once, so that a larger share includes a smaller one.
recount=$directory/recount
mkdir -p "$recount"
if [ ! -f "$recount/order" ]; then
    awk -v shards="$shards" 'BEGIN { srand(); for (i = 0; i < shards; i++) printf "%.9f %d\n", rand(), i }' |
        sort -n | cut -d' ' -f2 >"$recount/order.new"
    mv "$recount/order.new" "$recount/order"
fi
head -n "$wanted" "$recount/order" >"$recount/only"

sh "$recipes/$recipe" "$recount" "$shards" -m "$method" --kernel portable "$@"
[ "$how" = parallel ] || exit 0
while survey "$@" && recount_suspects parallel.sh "$@"; do :; done
"$NQUEENS" --status "$directory"
