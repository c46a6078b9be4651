#!/bin/bash
# launcher_test.sh [TEST...]: ./workbook and common/toolchain/setup, on pretend machines.
# shellcheck disable=SC2317 # the tests are found by name
here=$(dirname "$(readlink -f "$0")")
project=$here/../../../..
# shellcheck source=tests/common/toolchain/setup/machine.sh
. "$here/machine.sh"
# shellcheck source=tests/common/toolchain/run_tests.sh
. "$here/../run_tests.sh"

needs_a_compiler() { echo "  - gxx  # g++ | all | compiler g++ 11 clang 14" >>"$checkout/environment.yml"; }

test_root_installs_only_what_is_missing() {
  with apt-get sudo
  installed toy-driver
  launch 0 -- selftest
  has err "missing packages: toy-tool toy-base toy-fibers"
  has calls "--no-install-recommends --no-remove toy-tool toy-base toy-fibers"
  lacks calls toy-driver
  lacks calls sudo
  has err "building in build/cpu [" && has out "input the learner's"
  [[ $(wc -l <out) == 4 ]] || fail "set-up wrote to standard output"
  ran_from cpu
}

test_a_user_goes_through_sudo_and_gets_the_name_that_apt_knows() {
  with apt-get sudo conda
  launch 0 USER_ID=1000 APT_LACKS=toy-base
  has calls "sudo env" && has calls "toy-tool toy-legacy toy-fibers toy-driver"
  lacks calls conda
}

test_without_a_compiler_dpkg_is_asked_and_apt_is_called_once() {
  with apt-get
  rm usr/bin/c++ usr/packages
  installed toy-driver
  needs_a_compiler
  launch 0
  has calls "--no-remove toy-tool g++ toy-base toy-fibers"
  [[ $(grep -c '^apt-get.* install' calls) == 1 ]] || fail "apt-get was not called exactly once"
}

test_an_old_program_is_named_and_not_installed_again() {
  with apt-get
  fully_installed
  sed -i s/2.10.1/2.9/ usr/bin/toy-tool
  launch 2
  has err "$MACHINE/usr/bin/toy-tool is version 2.9, and 2.10 or later is needed"
  lacks err "apt-get install" && lacks calls apt-get
}

test_an_old_cmake_first_on_the_path_is_named_and_passed_over() {
  fully_installed
  first_on_path cmake 'echo cmake version 3.16.3; [ $# = 1 ]'
  launch 0
  has err "first/cmake is version 3.16.3, and 3.22 or later is needed; using $real_tools/cmake"
  launch 0
  is_empty err && ran_from cpu
}

test_cxx_may_have_several_words() {
  fully_installed && needs_a_compiler
  first_on_path ccache 'exec "$@"'
  launch 0 CXX='ccache c++ -O0'
  ran_from cpu
}

test_an_unfit_cxx_is_named_and_nothing_is_installed() {
  with apt-get conda
  fully_installed && needs_a_compiler
  first_on_path old-clang 'echo clang 13' && first_on_path old-g++ 'echo g++ 10' && first_on_path broken false
  launch 2 CXX=old-clang && has err "first/old-clang is clang 13, and g++ 11 or clang 14 or later is needed"
  launch 2 CXX='old-g++ -m64' && has err "is g++ 10, and"
  launch 2 CXX=broken && has err "first/broken cannot build a C++17 program"
  launch 2 CXX='ccache g++' && has err "CXX is 'ccache g++', and there is no program ccache"
  lacks calls apt-get && lacks calls conda && lacks err "apt-get install"
}

test_a_library_that_cmake_finds_and_cannot_link_is_missing() {
  with apt-get
  installed toy-tool toy-base toy-driver
  echo 'link_libraries(toy_fibers_library)' >usr/ToyFibersConfig.cmake
  launch 0
  has calls "--no-remove toy-fibers" && ran_from cpu
  echo 'message(FATAL_ERROR damaged)' >usr/ToyBaseConfig.cmake
  launch 2 -- doctor
  has err "missing  toy-base" && has err "found    toy-fibers" && has err "install --reinstall toy-base"
}

test_a_package_that_can_be_done_without_does_not_hold_up_the_rest() {
  with apt-get
  launch 0 APT_LACKS=toy-driver
  has err "going on without OpenCL on the CPU" && ran_from cpu
}

test_a_machine_short_of_something_is_not_taken_to_lack_packages() {
  with apt-get
  installed toy-tool && needs_a_compiler
  first_on_path c++ 'echo "fatal error: No space left on device" >&2; exit 1'
  launch 2
  has err "a disk is full" && lacks calls apt-get
  rm first/c++
  wrapper=(sh -c 'ulimit -v 40000 && exec "$@"' sh)
  launch 2
  has err "allows only 39 MiB of memory" && lacks calls apt-get
}

test_no_processes_left_is_named_and_the_tree_stays() {
  fully_installed
  launch 0
  rm "$checkout/build/setup.txt"
  ((EUID != 0)) || as_another_user
  wrapper+=("$(type -P prlimit)" --nproc=6)
  launch 2
  grep -Eq 'no more processes can be started|fork' err || fail "it does not name the cause"
  [[ -f $checkout/build/cpu/bin/workbook-runner ]] || fail "the tree was emptied"
}

test_files_of_another_user_are_explained() {
  if ((EUID == 0)); then
    mkdir -p "$checkout/build/cpu" && as_another_user
  else
    # Only root can make a file that belongs to another, so find is shown one.
    first_on_path find "exec '$real_tools/find' /usr/share \"\$@\""
  fi
  launch 2 USER_ID=60999
  has err "belongs to root, and you cannot change it" && has err "sudo chown -R 60999:"
  lacks err "Permission denied"
}

test_an_instructor_gets_the_python_that_has_the_modules() {
  with apt-get
  fully_installed && installed toy-python && mkdir -p "$checkout/common/tools/classroom"
  first_on_path python3 'echo Python 3.12.0; [ $# = 1 ]'
  launch 0 -- run doctor.cu -- grade doctor
  lacks calls apt-get
  launch 0 -- --device cpu handout
  has calls "--no-remove toy-module" && has out "python $MACHINE/usr/bin/python3"
}

test_a_cache_that_no_longer_configures_is_made_afresh() {
  fully_installed
  launch 0
  echo 'CMAKE_DISABLE_FIND_PACKAGE_ToyBase:BOOL=ON' >>"$checkout/build/cpu/CMakeCache.txt"
  launch 0 -- doctor
  ran_from cpu
}

test_the_second_run_only_hands_over() {
  with apt-get
  fully_installed
  launch 0
  lacks calls apt-get
  mkdir elsewhere && cd elsewhere && ln -s "$checkout/workbook" .
  checkout=. launch 1 RUNNER_STATUS=1 -- run "a b.cu" -- '' '*'
  has out "folder $MACHINE/elsewhere"
  [[ $(grep ^argument ../out | tr -d '\n') == "$(printf 'argument <%s>' run "a b.cu" -- '' '*')" ]] ||
    fail "the arguments changed"
  is_empty err && is_empty calls
}

test_a_longer_list_is_noticed() {
  with apt-get
  installed toy-tool toy-base toy-fibers
  sed -i /driver/d "$checkout/environment.yml"
  launch 0
  cp "$here/toy/environment.yml" "$checkout" && touch -d 2001-01-01 "$checkout/environment.yml"
  launch 0
  has calls "--no-remove toy-driver"
}

test_with_no_way_to_install_it_says_what_to_do() {
  with apt-get
  installed toy-tool
  launch 2 USER_ID=1000 -- list --json
  has err "sudo apt-get install toy-base toy-fibers toy-driver"
  lacks calls apt-get && is_empty out
  launch 2 USER_ID=1000 -- doctor
  has err "found    toy-tool" && has err "missing  toy-base"
}

test_conda_serves_when_sudo_refuses() {
  new_machine "$MACHINE/inner" plain
  with apt-get sudo conda
  launch 2 USER_ID=1000 SUDO_REFUSES=1 OFFLINE=1
  has err "conda could not install them"
  launch 0 USER_ID=1000 SUDO_REFUSES=1
  has calls "conda env create --file $checkout/environment.yml --prefix $checkout/build/conda"
  lacks calls apt-get && lacks out talks && ran_from cpu

  rm "$checkout/build/conda/ToyDriverConfig.cmake"
  launch 0 -- doctor
  has calls "conda env update" && lacks calls apt-get

  mv "$checkout" moved && checkout=$MACHINE/moved
  launch 0 USER_ID=1000 SUDO_REFUSES=1
  has calls "conda env create" && ran_from cpu
}

test_conda_keeps_out_of_a_path_with_a_space() {
  with micromamba
  launch 0 USER_ID=1000
  has calls "--prefix $MACHINE/home/.cache/gpu-image-workbook/conda-"
  mv "$checkout" "moved on" && checkout="$MACHINE/moved on"
  launch 0 USER_ID=1000
  lacks calls micromamba && ran_from cpu
}

test_offline_with_nvcc_goes_on_without_the_cpu_device() {
  with apt-get nvcc
  installed toy-tool toy-base toy-driver
  launch 0 OFFLINE=1
  has err "going on without the CPU device" && ran_from gpu
  launch 0 OFFLINE=1
  lacks calls apt-get && ran_from gpu
  launch 0 -- doctor
  has calls "--no-remove toy-fibers" && ran_from cpu
}

test_a_broken_nvcc_is_no_way_out() {
  installed toy-tool toy-base toy-driver
  launch 2 CUDACXX=/bin/false
  has err "sudo apt-get install toy-fibers"
}

test_opencl_on_the_cpu_can_be_done_without() {
  installed toy-tool toy-base toy-fibers
  launch 0
  has err "going on without OpenCL on the CPU" && ran_from cpu
}

test_trees_of_a_moved_or_copied_checkout_are_made_afresh() {
  fully_installed
  launch 0
  cp -a "$checkout/build/cpu" "$checkout/build/gpu"
  cp -a "$checkout" copy && checkout=$MACHINE/copy
  echo 'echo copied' >"$checkout/extra" && sed -i "1r $checkout/extra" "$checkout/runner.sh"
  launch 0
  has out copied && has err "build/cpu was made for another folder"
  [[ $(ls "$checkout/build/gpu") == build.lock ]] || fail "build/gpu was not emptied"
  [[ -f "my workbook/build/cpu/bin/workbook-runner" ]] || fail "the original was touched"
}

test_a_failed_build_is_shown_and_runs_no_old_runner() {
  fully_installed
  launch 0
  echo 'if' >>"$checkout/runner.sh"
  launch 2
  has err FAILED && has err "the runner did not build" && is_empty out
}

test_nvcc_builds_the_compiler_and_hands_its_arguments_over() {
  fully_installed
  launch 0 -- nvcc -o demo --device-c a.cu
  has out "bin/cpu-nvcc" && has out "argument <--device-c>"
  [[ ! -e $checkout/build/cpu/bin/workbook-runner ]] || fail "it waited for the runner"
}

test_it_waits_for_the_build_lock_and_does_not_pass_it_on() {
  fully_installed
  sed -i "1a flock --nonblock '$checkout/build/cpu/build.lock' echo the lock is free" "$checkout/runner.sh"
  launch 0
  exec 8>>"$checkout/build/cpu/build.lock" && flock 8
  : >err
  launch 0 8>&- &
  for _ in {1..600}; do [[ -s err ]] || sleep 0.1; done
  has err "waiting for another" && is_empty out
  flock --unlock 8
  wait $! && has out "the lock is free"
}

test_every_package_of_the_real_list_is_well_formed() {
  # shellcheck source=common/toolchain/setup/packages.sh
  listed=$(root=$project && . "$project/common/toolchain/setup/packages.sh" &&
    declared_packages all cuda-cpu thrust opencl-cpu python classroom sandbox)
  [[ $(wc -l <<<"$listed") == $(grep -c '^ *- .*|' "$project/environment.yml") ]] ||
    fail "a line was not read"
  ! grep -Ev '^[a-z0-9+. -]+\|[a-z-]+\|(program|compiler|finder|library) [^|]+$' <<<"$listed" ||
    fail "that line is malformed"
  ! grep -Ei '^[^|]*(nvidia|cuda)' <<<"$listed" || fail "set-up installs no driver or toolkit"
}

export REAL_CXX=${REAL_CXX:-$(command -v c++)}
real_tools=$scratch/tools
link_real_tools "$real_tools"
run_tests new_machine "$@"
