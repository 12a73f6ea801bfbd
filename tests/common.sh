# shellcheck shell=sh
# Sourced by the test scripts: sets $root, and moves to a directory that is removed at the end.
set -eu
root=$(cd "$(dirname "$0")" && while [ ! -d include ]; do cd ..; done && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# skip WHAT-IS-LACKING
skip() {
    echo "skipped: this needs $*"
    exit 77
}

# expect WANTED COMMAND...
expect() {
    wanted=$1
    shift
    got=$("$@") || fail "$* exited with $?"
    [ "$got" = "$wanted" ] || fail "$* printed '$got', not '$wanted'"
}

# build DIRECTORY CMAKE-ARGUMENT...
# Progress messages would take a tenth of the time.
build() {
    mkdir -p "$1"
    cmake -B "$@" -DCMAKE_RULE_MESSAGES=OFF >"$1/configure.log" 2>&1 ||
        fail "configuring $1: $(cat "$1/configure.log")"
    cmake --build "$1" -j "$jobs" >"$1/build.log" 2>&1 || fail "building $1: $(cat "$1/build.log")"
}
