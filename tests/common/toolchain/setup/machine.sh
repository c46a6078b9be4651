# shellcheck shell=bash
# A pretend machine for one test: a toy checkout, and a PATH that holds only harmless real tools and
# the mocks that the test asks for. No real package manager can be reached from it.

# link_real_tools FOLDER
link_real_tools() {
  local tool
  mkdir "$1"
  for tool in as ld awk cat cksum cmake cp cut df dirname echo env find flock grep head install ln mkdir mv \
    ninja nproc paste readlink rm sed sh sort stat tail tr true; do
    ln -s "$(type -P $tool)" "$1/$tool"
  done
}

# new_machine FOLDER [CHECKOUT'S NAME]
new_machine() {
  export MACHINE=$1
  checkout="$MACHINE/${2:-my workbook}"
  mkdir -p "$MACHINE"/{mocks,first,usr/bin,home} "$checkout/common/toolchain"
  : >"$MACHINE/calls"
  cp -r "${project:?}/common/toolchain" "$checkout/common"
  cp -r "${here:?}"/toy/* "$project"/{workbook,CMakePresets.json} "$checkout"
  with provide id dpkg-query apt-cache
  installed g++
  cd "$MACHINE" || exit
}

with() { for name; do ln -s "$here/mocks/mock" "$MACHINE/mocks/$name"; done; }
installed() { "$MACHINE/mocks/provide" "$MACHINE/usr" "$@"; }
# first_on_path NAME SHELL_COMMAND
first_on_path() { printf '#!/bin/sh\n%s\n' "$2" | install /dev/stdin "$MACHINE/first/$1"; }
fully_installed() { installed toy-tool toy-base toy-fibers toy-driver; }

wrapper=() # a command that starts the launcher

# For root, to whom no permission and no limit on processes applies.
as_another_user() {
  chmod a+x "${scratch:?}"
  cp "$here/mocks/mock" mocks/mock && ln -sf mock mocks/id # the project may be out of that user's reach
  wrapper=("$(type -P setpriv)" --reuid 60999 --regid 60999 --clear-groups)
}

# launch STATUS [VARIABLE=VALUE...] [-- ARGUMENT...] runs the launcher, and expects that exit status.
launch() {
  local expected=$1 status=0 settings=()
  shift
  while (($#)) && [[ $1 != -- ]]; do settings+=("$1") && shift; done
  : >"$MACHINE/calls"
  echo "the learner's" | env -i MACHINE="$MACHINE" REAL_CXX="${REAL_CXX:?}" HOME="$MACHINE/home" \
    PATH="$MACHINE/first:$MACHINE/mocks:$MACHINE/usr/bin:${real_tools:?}" CMAKE_PREFIX_PATH="$MACHINE/usr" \
    CUDACXX=nvcc "${settings[@]}" "${wrapper[@]}" "$checkout/workbook" "${@:2}" >"$MACHINE/out" 2>"$MACHINE/err" ||
    status=$?
  [[ $status == "$expected" ]] || fail "the exit status is $status, not $expected"
}

fail() {
  echo "$1"
  tail -n 40 "$MACHINE"/{out,err,calls}
  exit 1
}

# Each takes out, err or calls, and a text.
has() { grep -qF -- "$2" "$MACHINE/$1" || fail "$1 lacks: $2"; }
lacks() { ! grep -qF -- "$2" "$MACHINE/$1" || fail "$1 has: $2"; }
is_empty() { [[ ! -s $MACHINE/$1 ]] || fail "$1 is not empty"; }
ran_from() { has out "runner $checkout/build/$1/bin/workbook-runner"; }
