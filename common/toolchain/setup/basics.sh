# shellcheck shell=sh
# What all of the toolchain's scripts use.

say() { printf 'workbook: %s\n' "$*" >&2; }

has() { command -v "$1" >/dev/null; }

# locked FILE COMMAND...
locked() (
  exec 9>>"$1"
  shift
  flock --nonblock 9 || { say "waiting for another ./workbook" && flock 9; }
  "$@"
)
