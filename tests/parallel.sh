#!/bin/sh
# The recipes: they resume, redo only what is missing, and refuse another count's directory. Slurm
# is mocked here; tests/slurm runs the real one.
PATH=$1:$PATH
. "$(dirname "$0")/common.sh"
parallel --version 2>/dev/null | grep -q GNU || skip "GNU parallel"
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

# Odd names, and a link to the folder.
mkdir "it's {} {.}"
ln -s "it's {} {.}" link
printf '....\n....\n...Q\n....\n' >"a {}'s board"
expect 1 "$recipe" "it's {} {.}" 2 --board "a {}'s board"
[ -f "it's {} {.}/1.record" ] || fail "the folder's name was changed"
expect 1 "$recipe" link 2 --board "a {}'s board"

for script in parallel missing recount slurm-submit slurm; do
    if "$root/docs/recipes/$script.sh" --help 2>errors; then fail "$script.sh took --help"; fi
    grep -q '^usage: ' errors || fail "$script.sh has no usage line: $(cat errors)"
done
if script -qec true /dev/null 2>/dev/null; then
    script -qec "'$recipe' shown 3 -n 12" /dev/null | grep -q '100%' || fail "no progress was shown"
fi

# With the PATH of cron, an installed recipe finds the program that was installed with it.
mkdir -p prefix/bin prefix/share/doc/nqueens/docs
cp -R "$root/docs/recipes" prefix/share/doc/nqueens/docs
cp "$1/nqueens" prefix/bin
expect "0" env PATH=/usr/bin:/bin prefix/share/doc/nqueens/docs/recipes/missing.sh cron 1 -n 8

# A folder is finished under the scheme that it was begun with.
for folder in begun begun-for-slurm; do
    mkdir $folder
    nqueens -n 13 --toroidal -m bitset --shard 1/3 >$folder/1.record
done
expect 4524 "$recipe" begun 3 -n 13 --toroidal
for task in 0 2; do
    SLURM_ARRAY_TASK_ID=$task "$root/docs/recipes/slurm.sh" begun-for-slurm 3 0 -n 13 --toroidal 2>log
done
expect 4524 nqueens --merge begun-for-slurm

# The manual's steps for machines that share no disk.
# shellcheck disable=SC2016
sed -n '/^## Machines that share no disk/,/^## /p' "$root/docs/long-runs.md" |
    sed -n '/^```sh/,/^```$/p' | sed -e '/^```/d' -e "s|docs/recipes|'$root'/&|" -e 's/-n 29/-n 14/' \
    -e 's/4000/8/; s/1999/3/; s/2000 3999/4 7/' >apart.sh
expect 365596 sh -e apart.sh

# A shard that failed starts again, and the rest are suspect until they have been counted twice.
mv q/1.checkpoint q/1.checkpoint.failed
rm q/1.record
expect 14200 "$recipe" q 4 -n 12 2>errors
grep -q 'self-check failed in shard 1,' errors || fail "the failure was not told: $(cat errors)"
expect "confirmed 4 suspect none" sh -c "nqueens --status q | grep -E '^(suspect|conf)' | paste -s -d' ' -"

# A recount raises `confirmed`, by the portable kernel.
recount=$root/docs/recipes/recount.sh
confirmed() { "$recount" parallel r 8 "$1" -n 14 | sed -n 's/^confirmed //p'; }
if "$recount" parallel r 8 25 -n 14 2>errors; then fail "a count that never ran was recounted"; fi
expect 365596 "$recipe" r 8 -n 14
expect 2 confirmed 25
expect 2 confirmed 25
expect 4 confirmed 50
expect 4 sh -c 'cat r/recount/*.receipt | grep -c portable'
expect 365596 nqueens --merge r

# Over 1,000 shards are spread, except those that already have a checkpoint at the top.
mkdir wide
printf '7\n8\n1001\n' >wide/only
nqueens -n 13 --shard 7/1002 --checkpoint wide/7.checkpoint >/dev/null
"$recipe" wide 1002 -n 13 2>errors
ls wide/7.record wide/0/8.record wide/1000/1001.record >/dev/null || fail "the files are not spread"

mkdir bin
# shellcheck disable=SC2016
printf '#!/bin/sh\n[ "$1" != --all ] || [ -n "${SQUEUE_STATES:-}" ] || cat queue\n' >bin/squeue
printf '#!/bin/sh\ncat config\n' >bin/scontrol
chmod +x bin/squeue bin/scontrol
: >queue
: >config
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

# Once nothing is missing, the suspect shards are submitted.
cp s/1.checkpoint s/1.checkpoint.failed
"$submit" s 3 -n 13 2>errors
expect 73712 nqueens --merge s
ls s/suspect-1/0.record s/suspect-1/2.record >/dev/null || fail "the suspects were not recounted"

# A task is told where the program is, and asks for no more time than its partition gives.
printf '#!/bin/sh\nprintf "long 2-00:00:00\\nshort* 1:30:00\\n"\n' >bin/sinfo
chmod +x bin/sinfo
# shellcheck disable=SC2016
echo 'echo "$SBATCH_EXPORT ${SBATCH_TIMELIMIT:-}"' >bin/sbatch
expect "NQUEENS,NQUEENS_SECONDS 90" env SBATCH_EXPORT=NONE "$submit" asks 1 -n 17
expect "ALL " env SBATCH_EXPORT=ALL SBATCH_PARTITION=long "$submit" asks 1 -n 17

# At MaxJobCount, sbatch would go on trying.
printf '#!/bin/sh\necho "sbatch: error: sleeping and retrying" >&2; exec sleep 1000\n' >bin/sbatch
if "$submit" full 4 -n 17 2>errors; then fail "a full cluster was not reported"; fi
grep -q retrying errors || fail "no reason: $(cat errors)"

# shellcheck disable=SC2016
echo 'echo "${2%%,*}..${2##*,} $6"' >bin/sbatch
expect "--array=0..999 0
--array=0..1 1000" "$submit" many 1002 -n 17

# The cluster's limits, and a queue that already has some of the shards.
printf 'MaxArraySize = 4\nMaxJobCount = 50\n' >config
expect "--array=0..3 0
--array=0..3 4
--array=0..1 8" "$submit" limited 30 -n 17 2>errors
grep -q '20 shards wait' errors || fail "the rest were not mentioned"
cat >bin/sbatch <<'END'
#!/bin/sh
indexes=$(echo "${2#*=}" | tr , ' ')
[ $(($(wc -l <queue) + $(echo "$indexes" | wc -w))) -le "$LIMIT" ] || exit 1
for index in $indexes; do echo "$SBATCH_JOB_NAME $index"; done >>queue
END
queued() { awk '{ sub(/.*-/, "", $1); print $1 + $2 }' queue | paste -s -d' ' -; }
LIMIT=7 "$submit" limited 30 -n 17 2>errors
expect "0 1 2 3 4 5 6" queued
SQUEUE_STATES=R LIMIT=99 "$submit" limited 30 -n 17 2>errors
expect "0 1 2 3 4 5 6 7 8 9" queued
: >queue
if LIMIT=0 "$submit" limited 30 -n 17 2>errors; then fail "nothing was submitted, in silence"; fi
