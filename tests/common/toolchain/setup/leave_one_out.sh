#!/bin/bash
# leave_one_out.sh [--install] [--system FOLDER] [APT PACKAGE...]
#
# Takes each package in turn out of a complete Debian or Ubuntu, and expects set-up to name exactly that
# one. With no package, it takes all that a learner needs. It works as root in a throw-away overlay of
# this system, or of the one in FOLDER, and changes neither.
#
# Without --install, apt-get is made to fail. With it, set-up has to install the package and finish.
set -euo pipefail
script=$(readlink -f "$0")
root=$(readlink -f "${script%/*}/../../../..")

skip() { echo "skipped: $1" && exit 77; }

inside() { chroot "$work/system" /usr/bin/env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "$@"; }

# A package such as libjpeg-dev has no files of its own, and stands for those it depends on.
remove_package() {
  local packages=("$1")
  if ! inside dpkg --listfiles "$1" | grep -Ev '^/(\.|usr|usr/share|usr/share/doc.*)$' >/dev/null; then
    # shellcheck disable=SC2016 # dpkg's own variable
    mapfile -t -O 1 packages < <(inside dpkg-query --show --showformat '${Depends}' "$1" | tr , '\n' | awk '{ print $1 }')
  fi
  inside dpkg --purge --force-depends --no-triggers "${packages[@]}"
}

# In a mount namespace of its own.
try_without() {
  local package=$1 status=0 expected=2 options=(--packages)
  mount -t tmpfs tmpfs "$work"
  mkdir "$work"/{upper,work,system}
  mount -t overlay overlay -o "lowerdir=$system,upperdir=$work/upper,workdir=$work/work" "$work/system" ||
    skip "it needs overlayfs"
  for folder in dev proc sys; do mount --rbind "/$folder" "$work/system/$folder"; done
  inside dpkg --listfiles "$package" >/dev/null 2>&1 || skip "$package did not come from apt"
  mkdir "$work/system/leave-one-out"
  tar --create --directory "$root" --exclude './build*' --exclude ./.git --exclude ./.workbook . |
    tar --extract --directory "$work/system/leave-one-out"
  remove_package "$package" >"$work/log" 2>&1 || { cat "$work/log" && exit 1; }

  if $install; then
    expected=0 options=()
    cp --remove-destination /etc/resolv.conf /etc/hosts "$work/system/etc"
  else
    ln -sf false "$work/system/usr/bin/apt-get"
  fi
  inside sh /leave-one-out/common/toolchain/setup/set-up "${options[@]}" </dev/null >"$work/log" 2>&1 || status=$?
  [[ $status == "$expected" ]] && grep -qxF "workbook: missing packages: $package" "$work/log" &&
    ! grep -q 'going on without' "$work/log" && return
  cat "$work/log"
  return 1
}

if [[ ${1:-} == --in-namespace ]]; then
  try_without "$2"
  exit
fi

export install=false system=/ work
while [[ ${1:-} == --* ]]; do
  case $1 in
    --install) install=true ;;
    --system) system=$2 && shift ;;
    *) echo "There is no option $1" >&2 && exit 2 ;;
  esac
  shift
done
[[ -x $system/usr/bin/dpkg ]] || skip "it needs Debian or Ubuntu"
unshare --mount true 2>/dev/null || skip "it needs root, and mount namespaces"
# shellcheck source=common/toolchain/setup/packages.sh
. "$root/common/toolchain/setup/packages.sh"
# shellcheck disable=SC2046 # a list of words
(($#)) || set -- $(apt_names "$(learner_packages)")
work=$(mktemp -d)
trap 'rmdir "$work"' EXIT

result=0
for package; do
  status=0
  unshare --mount "$script" --in-namespace "$package" || status=$?
  case $status in
    0) echo "ok without $package" ;;
    77) ((result)) || result=77 ;;
    *) echo "FAILED without $package" && result=1 ;;
  esac
done
exit $result
