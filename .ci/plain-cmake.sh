# shellcheck shell=bash
# The route for people who want no launcher: cmake, cmake --build and ctest, on the first chapter.
# It works in a copy, where one answer is right and another does not compile. It uses clang,
# since every other step builds with g++.

plain_cmake() (
  set -e
  copy=$(mktemp -d "${TMPDIR:-/tmp}/plain cmake.XXXXXX")
  trap 'rm -rf "$copy"' EXIT
  project_files | tar --create --files-from - | tar --extract --directory "$copy"
  cd "$copy"
  # ccache would return dependencies on an earlier copy, and make would then relink under the tests.
  unset CMAKE_CXX_COMPILER_LAUNCHER
  chapters=(chapters/*/)
  chapter=$(basename "${chapters[0]}")
  answers=("exercises/$chapter"/*)
  broken=${answers[0]} solved=${answers[1]}
  echo 'this does not compile' >>"$broken"
  cp "solutions/${solved#exercises/}" "$solved"

  CC=clang CXX=clang++ cmake -S . -B build/cpu -DWORKBOOK_DEVICE=cpu
  cmake --build build/cpu --parallel "$(nproc)" --target "$chapter"
  ctest --test-dir build/cpu --parallel "$(nproc)" --no-tests=error --output-on-failure \
    -L "^$chapter$" -L '^solutions$' | tee solutions.log
  ctest --test-dir build/cpu --parallel "$(nproc)" -L "^$chapter$" -L '^exercises$' >exercises.log 2>&1 ||
    echo "The unsolved exercises fail, as they should."

  expect() { grep -Eq "$1" "$2" || { cat "$2" && echo "Expected a line like: $1" && exit 1; }; }
  for answer in "${answers[@]}"; do
    name=${answer#exercises/}
    expect " solutions/${name%.*} [. ]*Passed" solutions.log
    if [[ $answer == "$solved" ]]; then verdict=Passed; else verdict='\*\*\*Failed'; fi
    expect " ${answer%.*} [. ]*$verdict" exercises.log
  done
)
