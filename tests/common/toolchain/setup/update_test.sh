#!/bin/bash
# ./workbook update, in a clone of a toy repository.
# shellcheck disable=SC2317 # the tests are found by name
project=$(dirname "$(readlink -f "$0")")/../../../..
command -v git >/dev/null || { echo "skipped: it needs git" && exit; }
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

fail() { echo "$1" && cat "$top/said" && exit 1; }
commit() { git add --all && git -c user.name=a -c user.email=a@example.com commit --quiet -m "$1"; }
says() { grep -qF -- "$1" "$top/said" || fail "it should say: $1"; }
holds() { [[ $(cat "$1") == "$2" ]] || fail "$1 holds: $(cat "$1")"; }
update() { ./workbook update >"$top/said" 2>&1; [[ $? == "$1" ]] || fail "the status is not $1"; }

# The first and last lines lie so far apart that git would mix two versions without a conflict.
text() { printf '%s\n' "$1" 2 3 4 5 6 7 "$2"; }

# release TASK NAME...
release() (
  cd "$top/origin" || exit
  mkdir -p chapters/01-a/starters exercises/01-a
  for name in "${@:2}"; do text "$1" TODO | tee "chapters/01-a/starters/$name.cu" >"exercises/01-a/$name.cu"; done
  echo "$1" >README.md
  commit "$1"
)

new_clone() {
  top=$1
  mkdir -p "$top/origin/common/toolchain"
  cp "$project"/{workbook,.gitattributes,.gitignore} "$top/origin"
  cp -r "$project/common/toolchain/setup" "$top/origin/common/toolchain"
  git init --quiet "$top/origin"
  release old a b c d
  git clone --quiet "$top/origin" "$top/my clone"
  cd "$top/my clone" || exit
}

test_answers_stay_whole_and_the_rest_are_renewed() {
  git config user.name a && git config user.email a@example.com
  text old committed >exercises/01-a/a.cu && commit mine
  text old edited >exercises/01-a/b.cu
  rm exercises/01-a/d.cu
  mkdir .workbook && echo mine | tee .workbook/progress.json >exercises/01-a/notes.txt
  release new a b c d e
  update 0
  holds exercises/01-a/a.cu "$(text old committed)"
  holds exercises/01-a/b.cu "$(text old edited)"
  for name in c d e; do holds "exercises/01-a/$name.cu" "$(text new TODO)"; done
  holds .workbook/progress.json mine && holds exercises/01-a/notes.txt mine && holds README.md new
  says "a has a newer starter" && says "./workbook reset b"
  [[ $(grep -c 'newer starter' "$top/said") == 2 && -z $(git stash list) ]] || fail "something is left over"
  update 0
  says "This is the newest version"
}

test_git_need_not_know_the_learner_and_their_own_stash_stays() {
  echo aside >README.md && git stash --quiet
  release new a
  update 0
  text new edited >exercises/01-a/a.cu
  release newest a
  update 0
  holds exercises/01-a/a.cu "$(text new edited)" && holds README.md newest
  [[ $(git stash list | wc -l) == 1 ]] || fail "the learner's stash was touched"
}

test_another_change_in_the_way_stops_it_with_nothing_changed() {
  git config user.name a && git config user.email a@example.com
  release new a
  for how in true commit; do
    echo mine >README.md && $how mine
    text old "$how" >exercises/01-a/a.cu
    update 2
    says README.md && says "nothing has changed"
    holds README.md mine && holds exercises/01-a/a.cu "$(text old "$how")"
    holds chapters/01-a/starters/a.cu "$(text old TODO)"
  done
}

test_the_answers_of_a_killed_update_come_back() {
  text old edited >exercises/01-a/a.cu
  release new a
  git stash push --quiet --message 'answers, during ./workbook update' && git pull --quiet
  update 0
  holds exercises/01-a/a.cu "$(text old edited)"
}

test_it_says_why_it_cannot() {
  rm -rf "$top/origin"
  update 2 && says "could not be fetched"
  git checkout --quiet --detach
  update 2 && says "follows no other"
  rm -rf .git
  update 2 && says "./workbook import"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failed=0
for test in $(compgen -A function test_); do
  if (new_clone "$scratch/$test" && "$test"); then echo "ok $test"; else
    echo "FAILED $test"
    failed=1
  fi
done
exit $failed
