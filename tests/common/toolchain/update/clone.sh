# shellcheck shell=bash
# A toy workbook upstream, and a learner's clone of it.
project=$(readlink -f "$(dirname "$(readlink -f "$0")")/../../../..")
command -v git >/dev/null || { echo "skipped: it needs git" && exit 77; }
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
# shellcheck source=tests/common/toolchain/run_tests.sh
. "$project/tests/common/toolchain/run_tests.sh"

fail() { echo "$1" && cat "$top/said" && exit 1; }
as_someone() { git -c user.name=a -c user.email=a@example.com "$@"; }
commit() { git add --all && as_someone commit --quiet -m "$1"; }
says() { grep -qF -- "$1" "$top/said" || fail "it should say: $1"; }
holds() { [[ $(cat "$1") == "$2" ]] || fail "$1 holds: $(cat "$1")"; }
is_gone() { [[ ! -e $1 ]] || fail "$1 is still there"; }
git_status_is() { [[ $(git status --short | xargs) == "$1" ]] || fail "git status: $(git status --short)"; }

# workbook STATUS ARGUMENT...
workbook() { ./workbook "${@:2}" >"$top/said" 2>&1; [[ $? == "$1" ]] || fail "the status is not $1"; }
update() { workbook "$1" update; }
another_command() { workbook 7 list; } # which the toy's set-up ends

# The first and last lines lie so far apart that git would mix two versions without a conflict.
text() { printf '%s\n' "$1" 2 3 4 5 6 7 "$2"; }

# upstream COMMAND... runs it there, and commits.
upstream() { (cd "$top/origin" && "$@" && commit "$1") || fail "upstream could not $1"; }

# starters TASK NAME...
starters() {
  mkdir -p chapters/01-a/starters exercises/01-a
  for name in "${@:2}"; do text "$1" TODO | tee "chapters/01-a/starters/$name.cu" >"exercises/01-a/$name.cu"; done
  echo "$1" >README.md
}
move() {
  mkdir -p "chapters/$2/starters" "exercises/$2"
  mv "chapters/01-a/starters/$1.cu" "chapters/$2/starters" && mv "exercises/01-a/$1.cu" "exercises/$2"
}
drop() { rm "chapters/01-a/starters/$1.cu" "exercises/01-a/$1.cu"; }
answer() { text old "$2" >"exercises/01-a/$1.cu"; }

# What the update of version 0.1.0 began with.
old_stash() { as_someone stash push --quiet --message 'answers, during ./workbook update' -- exercises; }

new_clone() {
  top=$1
  mkdir -p "$top/origin/common/toolchain/setup" && : >"$top/said"
  cp "$project"/{workbook,.gitattributes,.gitignore} "$top/origin"
  cp -r "$project"/common/toolchain/{basics.sh,resources.sh,update} "$top/origin/common/toolchain"
  cp "$project/common/toolchain/setup/state.sh" "$top/origin/common/toolchain/setup"
  echo 'exit 7' >"$top/origin/common/toolchain/setup/set-up"
  git init --quiet "$top/origin"
  upstream starters old a b c d
  git clone --quiet "$top/origin" "$top/my clone"
  cd "$top/my clone" || exit
}
