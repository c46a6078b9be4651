# shellcheck shell=sh
# Tells a machine that has run out of something from a missing package or a broken build. The runner
# has its own, stricter check for the verdict on an answer: common/tools/runner/machine.cpp.

nest_processes() { [ "$1" = 0 ] || (nest_processes $(($1 - 1)) && :); }

# A script that cannot fork takes the failure for the answer to its question, so this comes first.
require_processes() {
  (nest_processes 16) 2>/dev/null && return 0
  say "no more processes can be started. End some, or raise \`ulimit -u\` or the container's limit."
  exit 2
}

# resource_problem OUTPUT prints why a tool that said this has failed, or fails if it sees no cause.
# shellcheck disable=SC3045 # dash, bash and BusyBox all have these options of ulimit
resource_problem() {
  for folder in "${TMPDIR:-/tmp}" "${root:?}/build"; do
    free_kib=$(df -Pk "$folder" 2>/dev/null | awk 'NR == 2 && $2 > 0 { print $4 }')
    if [ -n "$free_kib" ] && [ "$free_kib" -lt 16384 ]; then
      echo "the disk that holds $folder is full. Free some space there, and try again." && return
    fi
  done
  for option in v d; do
    limit_kib=$(ulimit -$option)
    if [ "$limit_kib" != unlimited ] && [ "$limit_kib" -lt 2097152 ]; then
      echo "\`ulimit -$option\` allows only $((limit_kib / 1024)) MiB of memory. Lift it, and try again." && return
    fi
  done
  case $1 in
    *"No space left on device"* | *"Disk quota exceeded"* | *"File size limit exceeded"* | *SIGXFSZ*)
      echo "a disk is full, or your quota or \`ulimit -f\` is used up. Make room, and try again."
      ;;
    *"Resource temporarily unavailable"* | *"Cannot fork"*)
      echo "no more processes can be started. End some, or raise \`ulimit -u\`, and try again."
      ;;
    *"Killed signal terminated"* | *"execute command: Killed"* | *"Cannot allocate memory"*)
      echo "the compiler was killed, probably because memory ran out. Close other programs, and try again."
      ;;
    *) return 1 ;;
  esac
}
