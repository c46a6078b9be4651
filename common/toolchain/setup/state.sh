# shellcheck shell=sh
# What the last set-up found, so that later runs need not look again.

state_file="${root:?}/build/setup.txt"
conda_prefix="$root/build/conda"
[ ! -L "$conda_prefix" ] || conda_prefix=$(readlink "$conda_prefix")
conda_mark="$root/build/conda/made-in.txt" # written last; holds the prefix

# Changes with what set-up looks for. A time stamp would miss an archive unpacked over this folder.
requirements() { cat "$root/environment.yml" "$root"/common/toolchain/setup/probe/* | cksum; }

# write_state DEVICE LACKING CMAKE
write_state() {
  printf '%s\n' "$root" "$1" "$2" "$3" "$(requirements)" >"$state_file.new"
  mv "$state_file.new" "$state_file"
}

# Sets `device`, the tree that holds the runner; `lacking`, the packages that could not be had; and
# `cmake`.
read_state() {
  [ -f "$state_file" ] || return 1
  { IFS= read -r state_root && read -r device && read -r lacking && IFS= read -r cmake &&
    read -r state_requirements; } <"$state_file" && [ "$state_root" = "$root" ]
}

forget_state() { rm -f "$state_file"; }

# shellcheck disable=SC3013 # dash, bash and BusyBox all have -nt
state_is_current() {
  read_state && [ -f "$root/build/$device/build.ninja" ] && [ -x "$cmake" ] &&
    [ "$state_requirements" = "$(requirements)" ] &&
    { [ -z "$lacking" ] || ! [ /var/lib/dpkg/status -nt "$state_file" ]; }
}

# Puts build/conda first, if set-up made it.
use_conda() {
  [ -f "$conda_mark" ] || return 0
  export PATH="$conda_prefix/bin:$PATH"
  export CXX="$conda_prefix/bin/c++"
  # As conda's own activation does: its libraries may be built with a newer g++ than ours.
  export LDFLAGS="-Wl,--allow-shlib-undefined ${LDFLAGS:-}"
  export CMAKE_PREFIX_PATH="$conda_prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
}
