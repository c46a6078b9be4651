# shellcheck shell=sh
# Exercise files by name, and backups of them. The current folder is the workbook's root.
# In every table, fields are separated by tabs, and - stands for none.

journal=.workbook/update

# Nothing that outlives a command may inherit the update's lock.
git() { command git -c core.quotePath=false -c core.fsmonitor= --literal-pathspecs "$@"; }

# exercises_in TREE prints NAME, PATH, STARTER and ANSWER for each exercise. The last two are git's
# hashes. A file that equals its starter is no answer.
exercises_in() {
  git ls-tree -r "$1" -- chapters exercises >"$journal/listing"
  awk -F '\t' -v OFS='\t' '
    { split($1, entry, " "); hash[$2] = entry[3] }
    split($2, part, "/") == 4 && part[1] == "chapters" && part[3] == "starters" {
      path[part[4]] = "exercises/" part[2] "/" part[4]
      starter[part[4]] = entry[3]
    }
    END {
      for (name in path) {
        file = hash[path[name]]
        print name, path[name], starter[name], (file == "" || file == starter[name] ? "-" : file)
      }
    }' "$journal/listing"
}

# is_one_of WORD CHOICE...
is_one_of() {
  word=$1
  shift
  for choice; do [ "$word" != "$choice" ] || return 0; done
  return 1
}

# hash_of FILE prints what git would store it as, so line endings make no difference.
hash_of() { if [ -f "$1" ]; then git hash-object -- "$1"; else echo -; fi; }

# move FROM TO, in one step
move() {
  case $2 in */*) [ -d "${2%/*}" ] || mkdir -p -- "${2%/*}" ;; esac
  mv -fT -- "$1" "$2"
}

# write_blob HASH FILE
write_blob() {
  git cat-file blob "$1" >"$journal/blob"
  move "$journal/blob" "$2"
}

# back_up FILE NAME copies the file to .workbook/backups, numbered as the runner numbers them, and
# prints the copy's path. A step that is repeated after a kill finds the copy that it made before.
back_up() (
  exec 8>>.workbook/backups.lock
  flock 8
  stem=.workbook/backups/${2%.*} newest=0
  extension=${2#"${2%.*}"}
  for copy in "$stem"-[0-9]*"$extension"; do
    ! cmp -s -- "$1" "$copy" || { printf '%s\n' "$copy" && exit; }
    number=${copy#"$stem"-}
    number=${number%%[!0-9]*}
    number=${number#"${number%%[1-9]*}"}
    [ "${number:-0}" -le "$newest" ] || newest=$number
  done
  copy=$(printf '%s-%03d%s' "$stem" $((newest + 1)) "$extension")
  cp -RH -- "$1" "$journal/backup"
  sync "$journal/backup"
  move "$journal/backup" "$copy"
  printf '%s\n' "$copy"
)

# back_up_blob HASH NAME
back_up_blob() {
  git cat-file blob "$1" >"$journal/blob"
  back_up "$journal/blob" "$2"
}

# Adds a line to what the learner is told when the update is complete.
report() { printf '%s\n' "$*" >>"$journal/report"; }
