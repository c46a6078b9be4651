# shellcheck shell=sh
# The build trees, build/cpu and build/gpu. Whoever changes one holds its build.lock.

say() { printf 'workbook: %s\n' "$*" >&2; }

# locked FILE COMMAND...
locked() (
  exec 9>>"$1"
  shift
  flock --nonblock 9 || { say "waiting for another ./workbook" && flock 9; }
  "$@"
)

# in_tree DEVICE COMMAND... runs the command under the tree's lock, with `tree` set to its folder.
in_tree() {
  tree="${root:?}/build/$1"
  shift
  [ -d "$tree" ] || mkdir -p "$tree"
  locked "$tree/build.lock" "$@"
}

# The lock file stays, because others may be waiting on it.
empty_tree() { find "$tree/" -mindepth 1 ! -name build.lock -delete; }

cached() { sed -n "s/^$1:[A-Z]*=//p" "$tree/CMakeCache.txt"; }

# CMake writes absolute paths, and can change neither them nor its generator afterwards.
# shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef
empty_tree_if_foreign() {
  [ -f "$tree/CMakeCache.txt" ] || return 0
  [ "$(cached CMAKE_HOME_DIRECTORY)" -ef "$root" ] && [ "$(cached CMAKE_GENERATOR)" = Ninja ] &&
    return 0
  say "${tree#"$root/"} was made for another folder or generator; making it afresh"
  empty_tree
}

configure_tree() {
  say "configuring ${tree#"$root/"}"
  output=$(cmake -S "$root" --preset "${tree##*/}" 2>&1) && return 0
  printf '%s\n' "$output" >&2
  rm -f "$tree/CMakeCache.txt" "$tree/build.ninja" # so that the next try looks for everything again
  return 1
}

# Shows Ninja's steps, on one line if there is a terminal, and the rest only if the build failed.
show_build() {
  log='' shown=''
  while IFS= read -r line; do
    case $line in
      "["*"] Building "* | "["*"] Linking "*)
        if [ -t 2 ]; then shown='\r\033[K' ending=''; else ending='\n'; fi
        printf '%bworkbook: building the runner %s%b' "$shown" "${line%% *}" "$ending" >&2
        ;;
      "build succeeded") printf '%b' "$shown" >&2 && return 0 ;;
      *) log="$log$line
" ;;
    esac
  done
  printf '%b%s' "$shown" "$log" >&2
  say "the runner did not build. The next run will look at the packages again."
  return 1
}

build_tree() {
  { NINJA_STATUS='[%f/%t] ' cmake --build "$tree" --target "$1" 2>&1 && echo "build succeeded"; } |
    show_build
}

# The runner builds everything else itself, when it needs it.
build_runner() { in_tree "$1" build_tree workbook-runner; }
