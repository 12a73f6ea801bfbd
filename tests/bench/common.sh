# shellcheck shell=sh
# Sourced by the benchmarks. The tests' build has assertions on, so this makes a default one, and
# puts it on the path with the helpers that tests/run built.
. "$(dirname "$0")/../common.sh"
build "$root/build-bench" -S "$root"
PATH=$root/build-bench:$root/build/tests/bench:$PATH
