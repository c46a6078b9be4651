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

# require_ownership PATH... exits with 2 if another user has left something there that we cannot
# change. It takes find's options too.
require_ownership() {
  foreign=$(find "$@" ! -type l ! -writable ! -user "$(id -u)" -print -quit 2>/dev/null) || true
  [ -n "$foreign" ] || return 0
  say "$foreign belongs to $(stat -c %U "$foreign"), and you cannot change it." \
    "This happens when ./workbook has been run with sudo, or by another user."
  cat >&2 <<END

./workbook asks for sudo itself when it needs it. This gives the files back to you:

    sudo chown -R $(id -u):$(id -g) '${root:?}'

Without sudo, copy the whole folder with \`cp -r\` and work in the copy, which belongs to you.
END
  exit 2
}
