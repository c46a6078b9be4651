# shellcheck shell=bash
# Runs clang-tidy cheaply. Nearly all of its time goes into the headers, so the files of a few related
# folders are first read as one text. Only if that is not clean are they read folder by folder, and
# then one by one, which gives the right lines, and forgives two files that merely use the same name.

tidy_scratch=build/ci/tidy

# Every include folder and definition of the cpu tree. One set for all gives a command also to files
# that have none of their own: solutions, and the members of a unity build.
project_flags() {
  local command word words previous=''
  sed -n 's/^ *"command": "\(.*\)",$/\1/p' build/cpu/compile_commands.json |
    sed 's/\\\(.\)/\1/g' | while IFS= read -r command; do
    eval "words=($command)"
    for word in "${words[@]}"; do
      [[ $previous != -isystem ]] || printf '%s\n' "-isystem$word"
      [[ $word != -[ID]* || $word == */chapters/*/include ]] || printf '%s\n' "$word"
      previous=$word
    done
  done | awk -F = '!seen[$1]++'
}

# What cpu-nvcc gives clang. The C++ library's folders come first, and so hide clang's cuda_wrappers.
cuda_flags() {
  printf '%s\n' -x cuda --cuda-host-only -nocudainc -nocudalib --cuda-path=/nonexistent \
    -Xclang -target-sdk-version=11.5 -Xclang -fno-cuda-host-device-constexpr \
    -Xclang -fcuda-allow-variadic-functions -D__noinline__= -include cuda_runtime.h
  sed -n 's/^ *"tools": .*"system_includes": \[\([^]]*\)\].*/\1/p' build/cpu/toolchain.json |
    grep -o '"[^"]*/c++[^"]*"' | sed 's/^"\(.*\)"$/-isystem\1/'
}

# Lists the solutions and tests of GPU-only exercises, in every book.
gpu_only_files() {
  sed -En 's|^ *\{"chapter": "([^"]*)", "name": "([^"]*)".*"gpu_only": true.*|\1/\2|p' \
    build/cpu/*.json | sed 's|.*|solutions/&.cu\ntests/&_test.cpp|'
}

is_gpu_only() { grep -qFf "$tidy_scratch/gpu-only" <<<"$1"; }

# Those files call what the CPU device lacks, so they get these headers from the toolkit. The
# runtime's stay the CPU device's, because clang-tidy cannot read a newer CUDA than it knows.
borrow_toolkit_headers() {
  local nvcc folder header
  nvcc=$(common/toolchain/find-nvcc) || return 1
  folder=$(dirname "$(readlink -f "$nvcc")")/..
  for folder in "$folder"/include "$folder"/targets/*/include /usr/local/cuda/include /usr/include; do
    [[ -f $folder/nvrtc.h ]] || continue
    grep -qs cufftXtSetJITCallback "$folder/cufftXt.h" || continue
    mkdir "$tidy_scratch/toolkit"
    for header in cufft.h cufftXt.h cudalibxt.h nvrtc.h; do
      { echo '#pragma clang system_header' && cat "$folder/$header"; } >"$tidy_scratch/toolkit/$header"
    done
    return 0
  done
  return 1
}

# A toolkit may come without NPP, so the benchmark's calls are read with NVIDIA's Python package.
npp_headers=build/ci/npp/nvidia/cu13/include
fetch_npp_headers() {
  [[ -d $npp_headers ]] || pip_install --no-deps --target build/ci/npp 'nvidia-npp==13.0.*'
}

folders_of() { printf '%s\n' "${@%/*}" | sort -u; }

# tidy_as TEXT FILE... checks TEXT with the options that the files, all of one kind, call for.
tidy_as() {
  local text=$1 folder flags options=(--quiet --config-file=.clang-tidy)
  shift
  mapfile -t flags <"$tidy_scratch/flags"
  ! is_gpu_only "$1" || flags=("-I$tidy_scratch/toolkit" "${flags[@]}")
  flags+=(-std=c++17 "-isystem$npp_headers")
  while IFS= read -r folder; do
    [[ ! $folder =~ ^(.*/)?(chapters|solutions|tests)/([^/]+) ]] ||
      flags=("-I$PWD/${BASH_REMATCH[1]}chapters/${BASH_REMATCH[3]}/include" "${flags[@]}")
  done < <(folders_of "$@")
  [[ $1 != *.cu ]] || mapfile -t -O ${#flags[@]} flags <"$tidy_scratch/cuda-flags"
  if [[ $1 == tests/* ]]; then
    options+=('--checks=-clang-analyzer-*')
  else # a tenth of the analyzer's usual budget for each function
    flags+=(-Xclang -analyzer-config -Xclang max-nodes=22500)
  fi
  clang-tidy "${options[@]}" "$text" -- "${flags[@]}" 2>&1 |
    sed -E '/^[0-9]+ (warning|error)s? .*generated/d; /^Error while processing/d'
}

# Programs, tests and answers are never linked with their neighbours, and reuse names freely. A file
# with a header of its own name defines what that declares.
stands_alone() {
  [[ $1 =~ ^(tests|solutions)/ && ! -f ${1%.*}.hpp ]] || grep -q '^int main(' "$1"
}

# These would spoil a text: the twin of another tree's file, those that name their own namespace from
# the top, and those that define what a header declares in it.
never_joins() {
  [[ $1 =~ /(no_npp\.cpp|gpu_observer\.cpp|conformance/launches\.cu|cufft/execute\.cpp|owning_plan\.cu)$ ]] ||
    [[ $1 == solutions/10-d-mem/* ]] || grep -q '::exercise::' "$1"
}

# Files are joined if this and their extension are the same: five chapters, or one part of common/.
group_of() {
  if never_joins "$1"; then
    echo "${1%.*}"
  elif [[ $1 =~ ^(chapters|solutions|tests)/([0-9]+)- ]]; then
    echo "${BASH_REMATCH[1]}-$(((10#${BASH_REMATCH[2]} - 1) / 5))"
  elif [[ $1 =~ ^(common/(devices/cpu_device|tools/author|[^/]+)/[^/]+|tests/common)/ ]]; then
    echo "${BASH_REMATCH[1]}"
  else
    echo "${1%/*}"
  fi
}

# Prints a file, with full paths for the headers beside it.
relocated() {
  local line pattern='^#include "([^"]+)"'
  while IFS= read -r line; do
    [[ ! $line =~ $pattern || ! -f ${1%/*}/${BASH_REMATCH[1]} ]] ||
      line="#include \"$PWD/${1%/*}/${BASH_REMATCH[1]}\""
    printf '%s\n' "$line"
  done <"$1"
}

joined() {
  local file number=0
  for file; do
    if stands_alone "$file"; then
      relocated "$file" | grep -E '^#(include|define|undef|if|el|endif)' | grep -v '\\$'
      echo "namespace exercise {}"
      echo "namespace file$((++number)) { namespace exercise { using namespace ::exercise; }"
      relocated "$file"
      echo "}"
    else
      relocated "$file"
    fi
  done
}

# tidy_group LIST prints the findings in the files of LIST, and fails if there are any.
tidy_group() {
  local file files folder folders list status=0 text=${1%.list}
  set -o pipefail
  mapfile -t files <"$1"
  mapfile -t folders < <(folders_of "${files[@]}")
  if ((${#files[@]} > 1)); then
    joined "${files[@]}" >"$text"
    tidy_as "$text" "${files[@]}" >"$text.log" && return 0
    if ! grep -qF -e "$text" -e clang-diagnostic-error "$text.log"; then
      cat "$text.log" # only headers are at fault, and their lines are right
      return 1
    fi
    echo "${folders[*]}: reading in smaller parts, because of $text.log"
  fi
  if ((${#folders[@]} == 1)); then
    for file in "${files[@]}"; do tidy_as "$file" "$file" || status=1; done
    return $status
  fi
  for folder in "${folders[@]}"; do
    list=${text%.*}+${folder//\//-}.${text##*.}.list
    for file in "${files[@]}"; do [[ ${file%/*} != "$folder" ]] || echo "$file"; done >"$list"
    tidy_group "$list" || status=1
  done
  return $status
}

# tidy_files FILE...
tidy_files() {
  local file group
  rm -rf "$tidy_scratch" && mkdir -p "$tidy_scratch"
  project_flags >"$tidy_scratch/flags"
  cuda_flags >"$tidy_scratch/cuda-flags"
  gpu_only_files >"$tidy_scratch/gpu-only"
  for file; do
    group=$(group_of "$file")
    [[ $file != */npp.cpp ]] || fetch_npp_headers || return
    if is_gpu_only "$file"; then
      group+=-gpu-only
      [[ -d $tidy_scratch/toolkit ]] || borrow_toolkit_headers ||
        { echo "$file: not read, for want of a recent CUDA toolkit's headers" && continue; }
    fi
    echo "$file" >>"$tidy_scratch/${group//\//-}.${file##*.}.list"
  done
  compgen -G "$tidy_scratch/*.list" >/dev/null || return "${nothing_to_check:?}"
  export tidy_scratch npp_headers
  export -f is_gpu_only folders_of tidy_as stands_alone relocated joined tidy_group
  # The longest first, so that no core is left idle at the end.
  # shellcheck disable=SC2016,SC2011 # for the inner shell; the names are plain
  ls -S "$tidy_scratch"/*.list |
    xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'found=$(tidy_group "$1"); status=$?
      [[ -z $found ]] || echo "$found"; exit $status' bash
}
