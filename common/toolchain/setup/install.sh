# shellcheck shell=sh
# The two ways to get packages. Each says why when it fails.

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

can_use_apt() {
  has apt-get || { say "there is no apt-get here" && return 1; }
  [ "$(id -u)" = 0 ] || { has sudo && sudo true; } ||
    { say "apt-get needs root or sudo" && return 1; }
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 \
    -o Acquire::Retries=1 -o Acquire::http::Timeout=20 "$@"
}

# install_with_apt LIST. Without recommendations and removals, apt leaves GPU drivers as they are.
install_with_apt() {
  can_use_apt || return 1
  say "installing with apt-get"
  apt_get update || say "going on with the package lists that apt already has"
  # shellcheck disable=SC2046 # a list of words
  apt_get install --yes --no-install-recommends --no-remove $(apt_names "$1") ||
    { say "apt-get could not install them" && return 1; }
}

# install_absent LIST installs those of the missing packages that apt does not have already.
install_absent() {
  absent=$(not_installed "$1")
  [ -n "$absent" ] || return 1
  say "missing packages: $(apt_names "$absent")"
  install_with_apt "$absent"
}

# conda's compiler does not work from a path with a space, so then build/conda is only a link.
prepare_conda_prefix() {
  conda_prefix="${root:?}/build/conda"
  rm -rf "$conda_prefix" # what an interrupted run left
  case $root in *" "*) ;; *) return 0 ;; esac
  checksum=$(printf %s "$root" | cksum)
  conda_prefix="${XDG_CACHE_HOME:-$HOME/.cache}/gpu-image-workbook/conda-${checksum%% *}"
  say "conda's compiler cannot live in a path with a space, so it goes to $conda_prefix"
  [ -f "$conda_prefix/made-in.txt" ] || rm -rf "$conda_prefix"
  ln -s "$conda_prefix" "$root/build/conda"
}

# Installs all of environment.yml, because conda's libraries go with conda's compiler.
install_with_conda() {
  for conda in micromamba "${MAMBA_EXE:-mamba}" "${CONDA_EXE:-conda}" ''; do
    [ -n "$conda" ] || { say "there is no conda, mamba or micromamba here" && return 1; }
    has "$conda" && break
  done
  say "installing environment.yml into build/conda with ${conda##*/}"
  [ -f "${conda_mark:?}" ] || prepare_conda_prefix || return 1
  if [ -f "$conda_mark" ]; then action=update; else action=create; fi
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$conda" env "$action" --file "${root:?}/environment.yml" --prefix "$conda_prefix" ||
    { say "${conda##*/} could not install them" && return 1; }
  printf '%s\n' "$conda_prefix" >"$conda_mark"
}
