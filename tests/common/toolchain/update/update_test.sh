#!/bin/bash
# update_test.sh [TEST...]: ./workbook update, in a clone of a toy repository.
# shellcheck disable=SC2317 # the tests are found by name
# shellcheck source=tests/common/toolchain/update/clone.sh
. "$(dirname "$0")/clone.sh"

test_answers_stay_whole_and_the_rest_are_renewed() {
  answer a committed && commit mine
  answer b edited
  rm exercises/01-a/d.cu
  mkdir .workbook && echo mine | tee .workbook/progress.json >exercises/01-a/notes.txt
  upstream starters new a b c d e
  update 0
  holds exercises/01-a/a.cu "$(text old committed)"
  holds exercises/01-a/b.cu "$(text old edited)"
  for name in c d e; do holds "exercises/01-a/$name.cu" "$(text new TODO)"; done
  holds .workbook/progress.json mine && holds exercises/01-a/notes.txt mine && holds README.md new
  says "a has a newer starter" && says "./workbook reset b"
  [[ $(grep -c 'newer starter' "$top/said") == 2 ]] || fail "it names too many starters"
  git_status_is "M exercises/01-a/b.cu ?? exercises/01-a/notes.txt"
  update 0
  says "This is the newest version"
}

test_a_moved_answer_follows_byte_for_byte_and_stays_out_of_the_starter() {
  printf '\xEF\xBB\xBFone\r\ntwo\xE9' | tee "$top/bytes" >exercises/01-a/a.cu
  answer b committed && git add exercises/01-a/b.cu && as_someone commit --quiet -m mine
  for name in a b c d; do upstream move $name "02 b"; done
  update 0
  cmp "$top/bytes" "exercises/02 b/a.cu" || fail "the bytes changed"
  holds "exercises/02 b/b.cu" "$(text old committed)"
  for file in "chapters/02 b"/starters/{a,b}.cu "exercises/02 b/c.cu"; do holds "$file" "$(text old TODO)"; done
  says "a has moved, and your answer with it, to exercises/02 b/a.cu"
  is_gone exercises/01-a && is_gone chapters/01-a
  git_status_is "M exercises/02 b/a.cu"
}

test_the_answer_to_a_dropped_exercise_is_backed_up_and_never_comes_back() {
  mkdir -p .workbook/backups && echo earlier >.workbook/backups/a-009.cu
  answer a dropped && answer b first
  upstream drop a && upstream drop c
  update 0
  says "a is no longer an exercise. Your answer is in .workbook/backups/a-010.cu"
  holds .workbook/backups/a-010.cu "$(text old dropped)" && holds .workbook/backups/a-009.cu earlier
  is_gone exercises/01-a/a.cu && is_gone exercises/01-a/c.cu && is_gone .workbook/backups/c-001.cu
  answer b second
  upstream starters new d
  update 0
  holds exercises/01-a/b.cu "$(text old second)"
}

test_answers_pushed_from_another_computer_arrive() {
  upstream answer d first && update 0
  answer b "not committed" && answer c committed
  git add exercises/01-a/c.cu && as_someone commit --quiet -m mine
  for name in a b c d; do upstream answer $name pushed; done
  update 0
  holds exercises/01-a/a.cu "$(text old pushed)"
  holds exercises/01-a/b.cu "$(text old "not committed")" && holds .workbook/backups/b-001.cu "$(text old pushed)"
  holds exercises/01-a/c.cu "$(text old committed)" && holds .workbook/backups/c-001.cu "$(text old pushed)"
  holds exercises/01-a/d.cu "$(text old pushed)" && holds .workbook/backups/d-001.cu "$(text old first)"
  for name in b c d; do says ".workbook/backups/$name-001.cu"; done
}

test_a_staged_version_and_a_file_in_the_way_are_kept() {
  answer a staged && git add exercises && answer a later
  answer e "my own"
  answer b moving && mkdir exercises/02-b && echo "in the way" >exercises/02-b/b.cu
  upstream starters new a e && upstream move b 02-b
  update 0
  holds exercises/01-a/a.cu "$(text old later)" && holds .workbook/backups/a-001.cu "$(text old staged)"
  holds exercises/01-a/e.cu "$(text old "my own")"
  holds exercises/02-b/b.cu "$(text old moving)" && holds .workbook/backups/b-001.cu "in the way"
}

test_a_reset_answer_gets_the_newer_starter_and_an_own_exercise_stays() {
  answer a committed && starters old own && commit mine
  answer a TODO
  upstream starters new a
  update 0
  holds exercises/01-a/a.cu "$(text new TODO)" && holds exercises/01-a/own.cu "$(text old TODO)"
}

test_other_commits_are_merged_also_into_a_renamed_file() {
  write_notes() { text "$1" "$2" >"$3"; }
  rename_notes() { rm notes && write_notes new end renamed; }
  upstream write_notes old end notes && update 0
  write_notes old mine notes && commit mine
  upstream rename_notes
  update 0
  holds renamed "$(text new mine)" && is_gone notes && git_status_is ""
}

test_a_file_may_become_a_folder_and_a_folder_a_file() {
  before() { mkdir folder && echo 1 | tee file >folder/x; }
  after() { rm -r file folder && mkdir file && echo 2 | tee folder >file/x; }
  upstream before && update 0
  upstream after && update 0
  holds folder 2 && holds file/x 2 && git_status_is ""
}

test_the_learners_own_stash_stays() {
  echo aside >README.md && as_someone stash --quiet
  answer a edited
  upstream starters new a
  update 0
  holds exercises/01-a/a.cu "$(text old edited)" && holds README.md new
  [[ $(git stash list | wc -l) == 1 ]] || fail "the learner's stash was touched"
}

test_another_change_in_the_way_stops_it_with_nothing_changed() {
  upstream starters new a
  for how in true commit; do
    echo mine >README.md && $how mine
    answer a "$how"
    update 2
    says README.md && says "nothing has changed"
    holds README.md mine && holds exercises/01-a/a.cu "$(text old "$how")"
    holds chapters/01-a/starters/a.cu "$(text old TODO)" && is_gone .workbook/update
  done
}

test_a_file_that_git_does_not_track_is_not_overwritten() {
  echo mine >notes
  upstream cp README.md notes
  update 2
  says notes && holds notes mine
}

test_any_command_rescues_old_stashes_and_keeps_newer_work() {
  answer a oldest && old_stash
  answer a stashed && answer b stashed && answer c stashed && answer d stashed && old_stash
  echo aside >README.md && as_someone stash --quiet
  upstream move c 02-b && upstream drop d && git pull --quiet
  answer b newer
  another_command
  holds exercises/01-a/a.cu "$(text old stashed)" && holds .workbook/backups/a-001.cu "$(text old oldest)"
  holds exercises/01-a/b.cu "$(text old newer)" && holds .workbook/backups/b-001.cu "$(text old stashed)"
  holds exercises/02-b/c.cu "$(text old stashed)" && holds .workbook/backups/d-001.cu "$(text old stashed)"
  for name in a b d; do says ".workbook/backups/$name-001.cu"; done
  [[ $(git stash list | wc -l) == 1 && $(git stash show --name-only) == README.md ]] || fail "$(git stash list)"
}

test_a_stash_that_could_not_be_popped_is_rescued() {
  answer a dropped && answer b kept && old_stash
  upstream drop a && git pull --quiet
  ! git stash pop --quiet >/dev/null || fail "the stash was meant to conflict"
  upstream starters new c
  update 0
  holds .workbook/backups/a-001.cu "$(text old dropped)" && holds exercises/01-a/b.cu "$(text old kept)"
  holds README.md new
}

test_it_says_why_it_cannot() {
  rm -rf "$top/origin"
  update 2 && says "could not be fetched"
  git checkout --quiet --detach
  update 2 && says "follows no other"
  rm -rf .git
  update 2 && says "./workbook import"
}

run_tests new_clone "$@"
