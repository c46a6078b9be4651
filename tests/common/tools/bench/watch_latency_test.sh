#!/bin/sh
# watch_latency_test.sh TREE, from the workbook's root. `true` plays an nvcc that nothing beats.
tree=$1
watch_latency() { "$tree/bin/watch-latency" --tree "$tree" "$@"; }
program=watch_latency
id=$(basename "$(grep -rl --include '*.cu' __global__ solutions | sort | head -n 1)" .cu)

# shellcheck source=tests/common/tools/bench/expect.sh
. "$(dirname "$0")/expect.sh"

learners_files() { find exercises .workbook -type f -exec cksum {} + 2>&1; }

before=$(learners_files)
expect 1 "/$id \(CUDA\) (\| [0-9.]+ ){4}\| under 1: missed" --nvcc true --rounds 2 "$id"
expect 2 "the yardstick, failed" --nvcc false "$id"
expect 2 "no exercise is called no_such_one" --nvcc true no_such_one
[ "$(learners_files)" = "$before" ] || { echo "The learner's files changed." && exit 1; }
