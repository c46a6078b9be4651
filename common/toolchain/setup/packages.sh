# shellcheck shell=sh
# Finds out which of the packages in environment.yml are missing. A package counts as there when it
# works, wherever it came from. Lists hold one `APT PACKAGE|NEEDED FOR|CHECK` a line.

declared_packages() {
  sed -n 's/^ *- [^#]*# *\(.*|.*|.*\)/\1/p' "${root:?}/environment.yml" | sed 's/ *| */|/g'
}

# Those that a learner needs.
all_packages() { declared_packages | grep -Ev '\|(classroom|sandbox)\|'; }

# has_program NAME [LEAST VERSION]
has_program() {
  program=$1
  [ "$program" != c++ ] || program=${CXX:-c++}
  has "$program" || program=${program%% *} # CXX may carry options
  has "$program" || return 1
  [ $# -gt 1 ] || return 0
  version=$("$program" --version 2>&1 | grep -Eo '[0-9]+\.[0-9]+' | head -n 1)
  printf '%s\n' "$2" "$version" | sort --version-sort --check=quiet
}

# apt installs only for /usr/bin/python3. If another Python lacks the module, `grade` gives the cure.
has_module() { python3 -c "import $1" 2>/dev/null || /usr/bin/python3 -c "import $1" 2>/dev/null; }

# Prints the checks that hold. Fails if CMake cannot compile anything yet.
probe_libraries() (
  scratch="$root/build/probe"
  trap 'rm -rf "$scratch"' EXIT
  rm -rf "$scratch"
  checks=$(all_packages | cut -d '|' -f 3 | grep -v '^program ' | tr '\n' ';')
  cmake -S "$root/common/toolchain/setup/probe" -B "$scratch" -G Ninja "-DCHECKS=${checks%;}" \
    >"$root/build/probe.log" 2>&1 && sed -n 's/^passed: //p' "$root/build/probe.log"
)

dpkg_has_any() { dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | grep -qx installed; }

# Until there is a compiler and CMake to ask, dpkg's word on the libraries has to do.
missing_packages() {
  if passed=$(probe_libraries); then probed=true; else probed=false; fi
  all_packages | while IFS='|' read -r names purpose check; do
    # shellcheck disable=SC2086 # both are lists of words
    case $probed,$check in
      *,program\ *) has_$check ;;
      true,*) printf '%s\n' "$passed" | grep -qxF "$check" ;;
      false,*) dpkg_has_any $names ;;
    esac || printf '%s|%s|%s\n' "$names" "$purpose" "$check"
  done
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
