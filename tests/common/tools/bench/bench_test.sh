#!/bin/sh
# bench_test.sh PROGRAM DEVICE: every contender is right at a small size, and bad options are refused.
program=$1
if [ "$2" = cpu ]; then timed=2; else timed=0; fi
# shellcheck source=tests/common/tools/bench/expect.sh
. "$(dirname "$0")/expect.sh"

expect $timed 'Pipeline, gaussian_blur +(right|[0-9])' --size 45x23 --rounds 1 --no-python
# A card may have no OpenCL.
[ "$2" = gpu ] || expect 2 'RedBlueSwap +right' --size 45x23 --only swap
expect $timed '"correct": true' --size 1x1 --only transpose --no-python --json
for size in 0x5 12 12x 3x4x5 70000x1 99999999999x1; do expect 2 WIDTHxHEIGHT --size $size; done
expect 2 'not in' --only blur
