#!/bin/bash
# neighbours_test.sh CMAKE [CMAKE_OPTION...]
#
# Configures neighbours/ with dmem first and last, through FetchContent and add_subdirectory. Then it
# links the one library of ours that holds fmt. common/dmem_fetch builds and runs all of dmem.
set -euo pipefail
cmake=$1
shift
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for route in fetch add_subdirectory; do
  for order in 'dmem;own;fmt;catch2' 'own;fmt;catch2;dmem'; do
    echo "== $route: $order"
    "$cmake" -S "$here/neighbours" -B "$work" -DWORKBOOK_DEVICE=cpu "-DROUTE=$route" "-DORDER=$order" \
      "-Ddmem_folder=$(readlink -f "$here/../../../..")" "$@"
  done
done
"$cmake" --build "$work" --target dmem_sys
