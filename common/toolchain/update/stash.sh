# shellcheck shell=sh
# Version 0.1.0 kept the answers in a git stash while it updated, and left them there if it was
# interrupted or could not put them back. It still runs the first update of every clone made from it.
# shellcheck disable=SC2154 # answers.sh sets journal

# A failed `git stash pop` leaves conflicts, in a starter too if git took that for the answer's file.
clear_stash_conflicts() {
  ! git rev-parse --verify --quiet MERGE_HEAD >/dev/null || return 0
  git diff --name-only --diff-filter=U -- exercises chapters >"$journal/conflicts"
  while IFS= read -r file; do
    case $file in chapters/*/starters/*)
      if starter=$(git rev-parse --verify --quiet "HEAD:$file"); then
        [ ! -f "$file" ] || back_up "$file" "${file##*/}" >/dev/null
        write_blob "$starter" "$file"
      fi
      ;;
    esac
    git reset --quiet -- "$file"
  done <"$journal/conflicts"
}

# rescue_file STASH PATH never replaces work that is newer than the stash.
rescue_file() {
  name=${2##*/} place=$2 starter=-
  saved=$(git rev-parse "$1:$2")
  before=$(git rev-parse --verify --quiet "$1^:$2") || before=-
  if row=$(NAME=$name awk -F '\t' '$1 == ENVIRON["NAME"] { print; found = 1 } END { exit !found }' "$journal/old"); then
    place=$(printf '%s\n' "$row" | cut -f 2) starter=$(printf '%s\n' "$row" | cut -f 3)
  elif [ "$before" != - ] && [ -z "$(git ls-tree HEAD -- "$2")" ]; then
    place='' # the exercise is gone
  fi
  hash=$(hash_of "$place")
  if [ -n "$place" ] && is_one_of "$hash" - "$starter" "$before"; then
    say "an earlier update left your $name in a git stash. It is back in $place"
    write_blob "$saved" "$place"
  elif [ "$hash" != "$saved" ]; then
    copy=$(back_up_blob "$saved" "$name")
    say "an earlier update left a version of your $name in a git stash. It is now in $copy"
  fi
}

# The newest first, so that its answers are the ones that go back in place.
rescue_stashes() {
  while stash=$(git stash list --format='%gd %gs' | grep -m 1 ': answers, during \./workbook update$'); do
    stash=${stash%% *}
    exercises_in HEAD >"$journal/old"
    clear_stash_conflicts
    git diff-tree -r --name-only --diff-filter=d "$stash^" "$stash" -- exercises >"$journal/stashed"
    while IFS= read -r file; do rescue_file "$stash" "$file"; done <"$journal/stashed"
    sync --file-system "$journal"
    git stash drop --quiet "$stash"
  done
}
