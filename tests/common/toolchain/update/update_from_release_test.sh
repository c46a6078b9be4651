#!/bin/bash
# A real clone of version 0.1.0 comes to this checkout's files through its own `./workbook update`.
# shellcheck disable=SC2317 # the tests are found by name
# shellcheck source=tests/common/toolchain/update/clone.sh
. "$(dirname "$0")/clone.sh"
release=f6e07b6
git -c safe.directory='*' -C "$project" cat-file -e "$release^{commit}" 2>/dev/null ||
  { echo "skipped: this copy lacks the history of version 0.1.0" && exit 77; }

copy_checkout() {
  git rm -r --quiet .
  git -c safe.directory='*' -C "$project" ls-files -z --cached --others --exclude-standard |
    tar --create --directory "$project" --null --ignore-failed-read --files-from - | tar --extract
}

released_clone() {
  top=$1
  mkdir -p "$top/origin" && : >"$top/said" && git init --quiet "$top/origin"
  git -c safe.directory='*' -C "$project" archive $release | tar --extract --directory "$top/origin"
  upstream true
  git clone --quiet "$top/origin" "$top/my clone"
  cd "$top/my clone" || exit
  upstream copy_checkout
}

test_every_answer_the_progress_and_the_backups_come_through() {
  local file
  for file in exercises/0[12]-*/*; do echo "// mine" >>"$file"; done
  git config user.name a && git config user.email a@example.com && commit mine
  for file in exercises/*/*; do echo "// $file" >>"$file"; done
  mkdir -p .workbook/backups && echo mine | tee .workbook/progress.json >.workbook/backups/copy_rows-001.cu
  find exercises .workbook -type f -exec cksum {} + | sort >"$top/before"
  update 0
  says "Your answers and your progress are as they were"
  # That version lets git name each answer whose starter has changed.
  for file in $(git -c diff.renames=false diff --name-only --diff-filter=M 'origin/HEAD~' origin/HEAD -- exercises); do
    sed -i "\\|^Auto-merging $file\$|d" "$top/said"
  done
  [[ $(wc -l <"$top/said") == $((1 + $(grep -c 'newer starter' "$top/said"))) ]] || fail "it said more"
  find exercises .workbook -type f -exec cksum {} + | sort | comm -13 - "$top/before" >"$top/lost"
  [[ ! -s $top/lost ]] || fail "these changed: $(<"$top/lost")"
  cmp workbook "$project/workbook" && is_gone common/setup
  update 0
  says "This is the newest version"
}

run_tests released_clone "$@"
