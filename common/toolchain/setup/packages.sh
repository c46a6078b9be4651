# shellcheck shell=sh
# Finds out which of the packages in environment.yml are missing. A package counts as there when it
# works, wherever it came from. Lists hold one `APT PACKAGE|NEEDED FOR|CHECK` a line, and a list of
# missing packages adds `|REASON` where there is more to say than that it is absent.

# declared_packages PURPOSE...
declared_packages() {
  sed -n 's/^ *- [^#]*# *\(.*|.*|.*\)/\1/p' "${root:?}/environment.yml" | sed 's/ *| */|/g' |
    awk -F '|' -v purposes=" $* " 'index(purposes, " " $2 " ")'
}

learner_packages() { declared_packages all cuda-cpu thrust opencl-cpu; }

is_at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

# Each check_KIND below either succeeds and prints what it found, or fails and prints the reason.

# check_program NAME [LEAST VERSION [PYTHON MODULE]] takes the first on PATH that will do. With
# `verbose` set, it says why it passed over another.
check_program() (
  reason=''
  set -f
  IFS=:
  for folder in $PATH; do
    program=$folder/$1
    if [ ! -f "$program" ] || [ ! -x "$program" ]; then continue; fi
    [ $# -gt 1 ] || { printf '%s\n' "$program" && exit; }
    version=$("$program" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1)
    if [ -z "$version" ]; then
      reason=${reason:-"$program does not run"}
    elif ! is_at_least "$version" "$2"; then
      reason=${reason:-"$program is version $version, and $2 or later is needed"}
    elif [ $# -gt 2 ] && ! "$program" -E -c "import $3" >/dev/null 2>&1; then
      reason=${reason:-"$program cannot import $3"}
    else
      [ -z "$reason" ] || [ -z "${verbose:-}" ] || say "$reason; using $program instead"
      printf '%s\n' "$program" && exit
    fi
  done
  printf '%s\n' "$reason"
  exit 1
)

# check_finder SCRIPT
check_finder() { sh "$root/common/toolchain/$1" | grep .; }

# As CMake reads it, CXX is one path, or else a program and its arguments, such as `ccache g++`.
run_compiler() { if has "$cxx"; then "$cxx" "$@"; else $cxx "$@"; fi; }

# check_compiler g++ LEAST_VERSION clang LEAST_VERSION
check_compiler() (
  cxx=${CXX:-c++}
  if has "$cxx"; then
    shown=$(command -v "$cxx")
  elif has "${cxx%% *}"; then
    shown="\`$cxx\`"
  else
    [ -z "${CXX:-}" ] || echo "there is no program ${cxx%% *}"
    exit 1
  fi
  # shellcheck disable=SC2046 # two words
  set -- "$1" "$2" "$3" "$4" $(run_compiler -x c++ -E -P - 2>>"$probe_log" <<'END'
#ifdef __clang__
clang __clang_major__
#else
g++ __GNUC__
#endif
END
  )
  if [ "${5:-}" = "$1" ]; then least=$2; else least=$4; fi
  if [ $# = 6 ] && ! is_at_least "$6" "$least"; then
    echo "$shown is $5 $6, and $1 $2 or $3 $4 or later is needed"
    exit 1
  fi
  printf '#include <new>\nint main() { delete new int; }\n' |
    run_compiler -std=c++17 -x c++ - -o "$probe_tree/program" >>"$probe_log" 2>&1 ||
    { echo "$shown cannot build a C++17 program; build/probe.log has its errors" && exit 1; }
  printf '%s\n' "$shown"
)

# check_library NAME builds and runs the program of that name in probe/libraries.cmake. CMake is started
# anew for each, because a damaged package can make it stop.
check_library() {
  {
    echo "== $1"
    "$cmake" -S "$root/common/toolchain/setup/probe" -B "$probe_tree" -G Ninja "-DLIBRARY=$1" &&
      "$cmake" --build "$probe_tree" && "$probe_tree/probe-$1"
  } >>"$probe_log" 2>&1
}

dpkg_has_any() { dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | grep -qx installed; }

# missing_among LIST
missing_among() {
  printf '%s\n' "$1" | while IFS='|' read -r names purpose check; do
    [ -n "$names" ] || continue
    # shellcheck disable=SC2086 # both are lists of words
    case ${can_build:-true},$check in
      false,library*) reason='' && dpkg_has_any $names ;;
      *) reason=$(check_$check) ;;
    esac || printf '%s\n' "$names|$purpose|$check|$reason"
  done
}

# Sets `missing`, and `cmake` to the CMake to use. Until there are tools to build with, dpkg's word on
# the libraries has to do.
find_missing_packages() {
  probe_tree=$root/build/probe probe_log=$root/build/probe.log can_build=true
  rm -rf "$probe_tree"
  mkdir "$probe_tree"
  : >"$probe_log"
  missing=$(missing_among "$(learner_packages | grep -v '|library ')")
  # shellcheck disable=SC2046 # a list of words
  cmake=$(verbose=1 check_program $(learner_packages | sed -n 's/.*|program \(cmake.*\)/\1/p')) || cmake=cmake
  ! printf '%s\n' "$missing" | grep -Eq '\|(compiler|program (cmake|ninja))' || can_build=false
  missing=$({ echo "$missing" && missing_among "$(learner_packages | grep '|library ')"; } | sed '/^$/d')
  rm -rf "$probe_tree"
}

# needed_for PURPOSE LIST
needed_for() { printf '%s\n' "$2" | grep -qF "|$1|"; }

# Prints a list's names for apt on one line. Of alternatives that apt does not know, it is the last.
apt_names() {
  printf '%s\n' "$1" | while IFS='|' read -r names _; do
    for name in $names; do
      if [ "$name" = "${names##* }" ] || apt-cache show "$name" 2>&1 | grep -q '^Package:'; then
        echo "$name"
        break
      fi
    done
  done | paste -s -d ' '
}

# The part of a list that apt has not installed. Installing the rest again would change nothing.
not_installed() {
  printf '%s\n' "$1" | while IFS= read -r package; do
    [ -z "$package" ] || dpkg_has_any "$(apt_names "$package")" || printf '%s\n' "$package"
  done
}

# Says what is wrong with each of a list's packages that is more than absent.
explain_missing() {
  printf '%s\n' "$1" | while IFS='|' read -r names _ check reason; do
    name=$(apt_names "$names")
    if [ "${check%% *}" = compiler ] && [ -n "${CXX:-}" ]; then
      say "CXX is '$CXX', and $reason. Set CXX to another compiler, or unset it."
    elif [ "${check%% *}" = compiler ] && [ -n "$reason" ]; then
      say "$reason. Name another compiler in CXX."
    elif [ -n "$reason" ]; then
      say "$reason. Put one that will do on PATH."
    elif [ -n "$name" ] && dpkg_has_any "$name"; then
      say "$name is installed, but does not work; build/probe.log says why. If its files are" \
        "damaged, run: sudo apt-get install --reinstall $name"
    fi
  done
}
