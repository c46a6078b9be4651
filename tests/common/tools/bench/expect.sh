# shellcheck shell=sh
# expect STATUS PATTERN ARGUMENT... runs $program.
expect() {
  status=$1 pattern=$2
  shift 2
  output=$("${program:?}" "$@" 2>&1)
  [ $? = "$status" ] && printf '%s\n' "$output" | grep -Eq "$pattern" && return
  printf 'With %s, expected status %s and "%s":\n%s\n' "$*" "$status" "$pattern" "$output"
  exit 1
}
