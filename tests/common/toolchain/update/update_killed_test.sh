#!/bin/bash
# update_killed_test.sh [TEST...]: ./workbook update is stopped before each of its steps in turn.
# A step is a command that may change a file outside the journal. With EVERY_COMMAND=1 it is any call
# of git or of a program that handles files, which takes several times as long.
# shellcheck disable=SC2317 # the tests are found by name
# shellcheck source=tests/common/toolchain/update/clone.sh
. "$(dirname "$0")/clone.sh"

# Programs that count their calls, and at the chosen one signal the whole process group. A killed git
# leaves its lock file behind.
make_counting_programs() {
  mkdir "$top/bin"
  for program in git mv rm rmdir cp mkdir; do
    sed "s|@REAL@|$(type -P $program)|" >"$top/bin/$program" <<'END'
#!/bin/sh
case ${EVERY_COMMAND:+git reset }"${0##*/} $*" in
  git*" fetch "*) lock=refs/remotes/origin/$BRANCH.lock ;;
  git*" update-ref "*) lock=HEAD.lock ;;
  git*" stash drop "*) lock=refs/stash.lock ;;
  git*" reset "*) lock=index.lock ;;
  git* | cp* | mkdir*) exec "@REAL@" "$@" ;;
esac
read -r left <"$COUNTER"
echo $((left - 1)) >"$COUNTER"
if [ "$left" = 1 ]; then
  [ "$SIGNAL" != KILL ] || [ -z "${lock:-}" ] || [ -n "${EVERY_COMMAND:-}" ] || : >"$CLONE/.git/$lock"
  kill -s "$SIGNAL" 0
fi
exec "@REAL@" "$@"
END
    chmod +x "$top/bin/$program"
  done
}

# Something of every kind happens in this update, and the launcher and the update's scripts change too.
eventful_clone() {
  new_clone "$1"
  upstream starters old e f && git pull --quiet
  answer c committed && commit mine
  answer f stashed && old_stash
  printf 'moved\r\n' >exercises/01-a/a.cu && answer b dropped && answer e here
  change_all() {
    move a 02-b && drop b && starters new c d g && answer e pushed
    echo '# newer' | tee -a workbook >>common/toolchain/update/finish
  }
  upstream change_all
  make_counting_programs
  mv "$top/my clone" "$top/before"
}

# stop_update SIGNAL STEP, in a fresh copy of the clone. Fails if the update has fewer steps.
stop_update() {
  cd "$top" && rm -rf "my clone" && cp -a before "my clone" && cd "my clone" || exit
  echo "$2" >"$top/counter"
  { SIGNAL=$1 COUNTER=$top/counter CLONE=$PWD BRANCH=$(git branch --show-current) PATH=$top/bin:$PATH \
    setsid env --default-signal ./workbook update; } >"$top/said" 2>&1
  (($(<"$top/counter") <= 0))
}

is_old() {
  holds exercises/01-a/a.cu $'moved\r' && holds exercises/01-a/b.cu "$(text old dropped)"
  holds exercises/01-a/f.cu "$(text old stashed)" && holds README.md old
  git_status_is "M exercises/01-a/a.cu M exercises/01-a/b.cu M exercises/01-a/e.cu M exercises/01-a/f.cu"
}

is_new() {
  holds exercises/02-b/a.cu $'moved\r' && holds .workbook/backups/b-001.cu "$(text old dropped)"
  holds exercises/01-a/c.cu "$(text old committed)" && holds exercises/01-a/d.cu "$(text new TODO)"
  holds exercises/01-a/e.cu "$(text old here)" && holds .workbook/backups/e-001.cu "$(text old pushed)"
  holds exercises/01-a/f.cu "$(text old stashed)" && holds README.md new
  [[ $(echo .workbook/backups/*) == ".workbook/backups/b-001.cu .workbook/backups/e-001.cu" ]] ||
    fail "the backups are: $(ls .workbook/backups)"
  git_status_is "M exercises/01-a/e.cu M exercises/01-a/f.cu M exercises/02-b/a.cu"
}

test_after_a_kill_at_any_step_the_next_command_finishes_or_undoes_it() {
  local step undone=0 finished=0
  for ((step = 1; ; ++step)); do
    stop_update KILL $step || break
    echo "killed at step $step" >"$top/step"
    trap 'cat "$top/step"' EXIT
    another_command
    is_gone .workbook/update
    if git merge-base --is-ancestor '@{upstream}' HEAD && [[ $(<README.md) == new ]]; then
      ((++finished))
    else
      ((++undone))
      is_old && update 0
    fi
    is_new
  done
  trap - EXIT
  is_new
  echo "$undone updates were undone, and $finished finished"
  ((undone >= 4 && finished >= 10)) || fail "too few steps were counted"
}

test_ctrl_c_says_so_and_leaves_the_old_version_or_the_new() {
  for step in 5 6 7 12; do
    stop_update INT $step || fail "there is no step $step"
    grep -Eq 'interrupted|Updated' "$top/said" || fail "Ctrl-C at step $step went without a word"
    is_gone .workbook/update
    if [[ $(<README.md) == new ]]; then is_new; else is_old; fi
  done
}

test_what_is_edited_between_the_kill_and_the_next_command_is_kept() {
  for ((step = 1; ; ++step)); do
    stop_update KILL $step || fail "the update never took effect"
    [[ $(git log -1 --format=%s) != Merge* ]] || break
  done
  echo later | tee exercises/01-a/{a,b,d}.cu >README.md
  another_command
  for file in exercises/02-b/a.cu exercises/01-a/d.cu .workbook/backups/{b-001.cu,README-001.md}; do
    holds "$file" later
  done
  says .workbook/backups/README-001.md
}

run_tests eventful_clone "$@"
