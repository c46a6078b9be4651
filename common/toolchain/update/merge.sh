# shellcheck shell=sh
# Prepares an update in the journal, and changes nothing else. Git merges everything but the exercise
# files. Those are chosen whole and by name, because git would mix an answer with a newer starter, or
# take a starter for the answer's new place.
# shellcheck disable=SC2154 # `update` sets the commits old, upstream and base

with_scratch_index() (
  export GIT_INDEX_FILE="$root/$journal/index"
  "$@"
)

remove_exercise_files() { git update-index --force-remove --stdin <"$journal/exercise-paths"; }

# without_exercise_files COMMIT prints a tree.
without_exercise_files() { git read-tree "$1" && remove_exercise_files && git write-tree; }

# merge_trees BASE OURS THEIRS prints a tree. Git's messages go to standard error.
merge_trees() {
  GIT_DIR=$(git rev-parse --absolute-git-dir)
  export GIT_DIR GIT_WORK_TREE="$root/$journal/merge"
  mkdir "$GIT_WORK_TREE" && cd "$GIT_WORK_TREE" && git read-tree "$2" &&
    git merge-recursive "$1" -- "$2" "$3" >&2 && git write-tree
}

# Fails if a change that is not committed, or a file that git does not track, would be overwritten.
check_working_tree() {
  cp -p "$real_index" "$journal/index" && remove_exercise_files &&
    git update-index -q --refresh && git read-tree --dry-run -m -u "$old_rest" "$new_rest"
}

# Writes the files that change, and lists those that go.
stage_files() {
  git read-tree "$new_rest"
  git diff-tree -r --name-only --diff-filter=d "$old_rest" "$new_rest" >"$journal/changed"
  git checkout-index --stdin --prefix="$journal/files/" <"$journal/changed"
  git diff-tree -r --name-only --diff-filter=D "$old_rest" "$new_rest" >"$journal/removed"
}

# A row for each exercise: NAME, OLD PATH, NEW PATH, OLD STARTER, NEW STARTER, the answer that is
# committed here, the answer for the new commit, and one from upstream that had to give way to ours.
plan_answers() {
  (cd "$journal" && awk -F '\t' -v OFS='\t' '
    function field(value) { return value == "" ? "-" : value }
    { names[$1]; path[FILENAME, $1] = $2; starter[FILENAME, $1] = $3; answer[FILENAME, $1] = $4 }
    END {
      for (name in names) {
        base = field(answer["base", name])
        ours = field(answer["old", name])
        theirs = field(answer["upstream", name])
        chosen = ours == base || (ours == "-" && theirs != base) ? theirs : ours
        print name, field(path["old", name]), field(path["new", name]), field(starter["old", name]),
          field(starter["new", name]), ours, chosen, (theirs == base || theirs == chosen ? "-" : theirs)
      }
    }' base old upstream new) >"$journal/plan"
  sort -o "$journal/plan" "$journal/plan"
}

commit_merge() {
  git read-tree "$new_rest"
  awk -F '\t' '$3 != "-" { print "100644 " ($7 == "-" ? $5 : $7) "\t" $3 }' "$journal/plan" >"$journal/entries"
  git update-index --index-info <"$journal/entries"
  tree=$(git write-tree)
  git var GIT_COMMITTER_IDENT >/dev/null 2>&1 || set -- -c user.name=workbook -c user.email=workbook@localhost
  git "$@" commit-tree -p "$old" -p "$upstream" -m "Merge the newest version of the workbook" "$tree"
}

# Sets `new`, the commit to move to. Writing it to the journal completes the preparation.
prepare_update() {
  exercises_in "$base" >"$journal/base"
  exercises_in "$old" >"$journal/old"
  exercises_in "$upstream" >"$journal/upstream"
  cut -f 2 "$journal/base" "$journal/old" "$journal/upstream" >"$journal/exercise-paths"
  real_index=$(git rev-parse --git-path index)
  old_rest=$(with_scratch_index without_exercise_files "$old")
  new_rest=$(with_scratch_index without_exercise_files "$upstream")
  if [ "$base" != "$old" ]; then
    base_rest=$(with_scratch_index without_exercise_files "$base")
    new_rest=$(with_scratch_index merge_trees "$base_rest" "$old_rest" "$new_rest" 2>"$journal/log") || {
      cat "$journal/log" >&2
      refuse "git could not merge the newest version with your other commits; nothing has changed"
    }
  fi
  with_scratch_index check_working_tree ||
    refuse "the newest version would overwrite a file that you have changed or added. Commit it, undo" \
      "the change or move the file; nothing has changed"

  exercises_in "$new_rest" >"$journal/new"
  plan_answers
  with_scratch_index stage_files
  new=$upstream
  [ "$base" = "$old" ] || new=$(with_scratch_index commit_merge)
  echo "$old $new" >"$journal/commits"
}
