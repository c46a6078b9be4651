#!/bin/bash
# package_test.sh install|archive|fetch DEVICE BUILD_TREE CMAKE [CMAKE_OPTION...]
#
# Builds and runs consumer/ outside the checkout, with dmem by one route.
set -euo pipefail
route=$1 device=$2 tree=$3 cmake=$4
shift 4
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d "${TMPDIR:-/tmp}/dmem package.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$here/consumer" .

fail() { echo "FAILED: $1" && exit 1; }

unwanted=(Catch2 OpenCL CLI11 nlohmann_json)
[[ $device == cpu ]] || unwanted+=(fmt)
options=("$@" --no-warn-unused-cli)
for package in "${unwanted[@]}"; do options+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"); done

case $route in
  install)
    "$cmake" --install "$tree" --prefix "$work/installed" >/dev/null
    mv installed moved
    options+=("-Ddmem_ROOT=$work/moved")
    ;;
  archive)
    "${cmake%/*}/cpack" --config "$tree/CPackConfig.cmake" -B "$work/packed"
    mkdir unpacked
    tar --extract --file packed/dmem-*-"$device"-*.tar.gz --directory unpacked --strip-components 1
    options+=("-Ddmem_ROOT=$work/unpacked")
    ;;
  fetch) # from a repository that has no chapters, and has this checkout's uncommitted changes
    mkdir repository
    cp -r "$here"/../../../../{CMakeLists.txt,LICENSE,common} repository
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C repository init --quiet --initial-branch main
    git -C repository add .
    git -C repository -c user.name=test -c user.email= commit --quiet --message dmem
    options+=("-DDMEM_URL=file://$work/repository" "-DWORKBOOK_DEVICE=$device")
    ;;
esac

"$cmake" -S consumer -B build "${options[@]}"
"$cmake" --build build --parallel "$(nproc)"

libraries=$(ldd build/invert build/blur)
[[ $libraries == *"libdmem.so => $work/"* ]] || fail "dmem comes from elsewhere: $libraries"
[[ $libraries != *OpenCL* && $libraries != *"not found"* ]] || fail "wrong libraries: $libraries"
if [[ $device == gpu ]]; then
  [[ -z $(find . -name '*cpu_device*.so' -o -name cpu-nvcc) ]] || fail "the CPU device came along"
  nvidia-smi -L >/dev/null 2>&1 || { echo "It builds, and there is no GPU to run it on." && exit 77; }
fi

build/operations || fail "the operations gave a wrong result"

printf '1,2,3\n4,5,250\n' >in.csv
build/invert in.csv out.tif out.csv
[[ $(tail -n 2 out.csv) == $'254,253,252\n251,250,5' ]] || fail "it wrote $(cat out.csv)"

# A blur far wider than the image leaves its mean everywhere.
printf '1,2,3\n4,5,9\n' >in.csv
build/blur in.csv out.csv spectrum.png
means=$(tail -n 2 out.csv | awk -F , '{ printf "%.3f %.3f %.3f ", $1, $2, $3 }')
[[ $means == "4.000 4.000 4.000 4.000 4.000 4.000 " ]] || fail "the blur wrote $(cat out.csv)"
[[ -s spectrum.png ]] || fail "there is no picture of the spectrum"

if [[ $device == cpu ]]; then
  line=$(grep -n 'the finding' consumer/invert.cu | cut -d : -f 1)
  if build/invert in.csv out.tif out.csv mistake 2>findings; then fail "a mistake went unseen"; fi
  grep -q "invert.cu:$line: .*\[padding\]" findings || fail "not at line $line: $(cat findings)"
fi
