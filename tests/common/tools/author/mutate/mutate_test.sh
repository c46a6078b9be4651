#!/bin/sh
# mutate_test.sh PROGRAM, on a copy of the runner's small book.
here=$(dirname "$(readlink -f "$0")")
program=$1
# shellcheck source=tests/common/tools/bench/expect.sh
. "$here/../../bench/expect.sh"
book=$(mktemp -d)
trap 'rm -rf "$book"' EXIT
cp -r "$here"/../../runner/book/* "$book"
solution=$book/solutions/91-sums/fixture_add.cu
pardons=$book/tests/91-sums/mutants.txt
set -- --book fixture --root "$book" fixture_add

echo 'namespace exercise { int add(int a, int b) { return a < b ? a + b : b+a; } }' >"$solution"
expect 1 '^2 mutants, 1 SURVIVED, 1 caught$' "$@"
printf '%s\n' "$output" >"$book/log"

printf '== fixture_add\n# Both branches agree.\n' >"$pardons"
sed -n 's/^SURVIVED fixture_add:1  //p' "$book/log" >>"$pardons"
expect 0 '^2 mutants, 1 caught, 1 pardoned$' "$@" --again "$book/log"
sed -n 's/^caught   fixture_add:1  //p' "$book/log" >>"$pardons"
expect 1 '^REJECTED .*\[\+ => -\]' "$@" --again "$book/log"

echo 'namespace exercise { int add(int a, int b) { return a - b; } }' >"$solution"
expect 1 '^STALE' "$@" --list
expect 2 'fails as it is' "$@"
