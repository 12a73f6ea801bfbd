#!/bin/sh
# The recipes: they resume, redo only what is missing, and refuse another count's directory. Slurm
# is mocked here; tests/slurm runs the real one.
PATH=$1:$PATH
. "$(dirname "$0")/common.sh"
parallel --version 2>/dev/null | grep -q GNU || exit 77
export PARALLEL_HOME="$scratch/home"
mkdir home

recipe=$root/docs/recipes/parallel.sh
if "$recipe" "the count" 6 -n 18 --unique --time-limit 0.01 >total 2>errors || [ -s total ]; then
    fail "an unfinished count gave a total"
fi
grep -q 'saved in' errors || fail "nothing was saved: $(cat errors)"
expect 83263591 "$recipe" "the count" 6 -n 18 --unique
expect 83263591 "$recipe" "the count" 6 -n 18 --unique

refused() {
    if "$@" >total 2>errors || [ -s total ]; then fail "not refused: $*"; fi
    grep -q 'another count' errors || fail "no reason: $(cat errors)"
}
expect 14200 "$recipe" q 4 -n 12
refused "$recipe" q 4 -n 13
refused "$recipe" q 5 -n 12
refused "$recipe" q 4 -n 12 --unique
refused "$recipe" q 4 -n 12 -m necklace
rm q/1.* q/3.record q/0.checkpoint
expect 14200 "$recipe" q 4 -n 12
[ ! -e q/0.checkpoint ] || fail "a shard with a record was counted again"

mkdir bin
cat >bin/sbatch <<'END'
#!/bin/sh
echo "$2 $6" >>submitted
indexes=$(echo "${2#*=}" | tr , ' ')
shift 2
for index in $indexes; do SLURM_ARRAY_TASK_ID=$index "$@" 2>>log || exit; done
END
chmod +x bin/sbatch
PATH=$scratch/bin:$PATH
submit=$root/docs/recipes/slurm-submit.sh
"$submit" s 3 -n 13 -m necklace
expect 73712 nqueens --merge s/0.record s/1.record s/2.record
refused "$submit" s 3 -n 14 -m necklace
for directory in s q; do
    refused env SLURM_ARRAY_TASK_ID=1 "$root/docs/recipes/slurm.sh" $directory 3 0 -n 14
done
rm s/1.record submitted
"$submit" s 3 -n 13 -m necklace
expect "--array=1 0" cat submitted
expect 73712 nqueens --merge s/0.record s/1.record s/2.record
# shellcheck disable=SC2016
echo 'echo "${2%%,*}..${2##*,} $6"' >bin/sbatch
expect "--array=0..999 0
--array=0..1 1000" "$submit" many 1002 -n 20
