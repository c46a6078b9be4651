# shellcheck shell=bash
# run_tests PREPARE [TEST...] runs those functions, or all that begin with test_. Each gets a subshell,
# in which PREPARE has been called with a new folder.

scratch=$(readlink -f "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

run_tests() {
  local prepare=$1 tests=("${@:2}") test failed=0
  ((${#tests[@]})) || mapfile -t tests < <(compgen -A function test_)
  for test in "${tests[@]}"; do
    if ("$prepare" "$scratch/$test" && "$test"); then echo "ok $test"; else
      echo "FAILED $test"
      failed=1
    fi
  done
  return $failed
}
