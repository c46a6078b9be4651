"""`./workbook new`: starts an exercise as a renamed copy of one that works.

A copy already has the offers, the test helpers and the file types that suit its chapter, and it
passes `selftest`, so an author can change one thing at a time.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from pathlib import Path, PurePosixPath
from typing import Any

Entry = dict[str, Any]  # a chapter or an exercise of the catalogue
COPIED = ("starter", "solution", "hints", "tests", "mistakes", "alternatives")
LIST_ITEM = re.compile(r"^(\d+)\. \[\w+\]\(\.\./\.\./exercises/.*\n(?: +\S.*\n)*", re.MULTILINE)


class Refusal(Exception):
    pass


class Book:
    """The workbook's files, and over them those of a private folder, which takes what is new."""

    def __init__(self, tree: Path, private: Path | None) -> None:
        catalog = json.loads((tree / "workbook.json").read_bytes())
        self.chapters: list[Entry] = catalog["chapters"]
        self.exercises: list[Entry] = catalog["exercises"]
        self.root = Path(json.loads((tree / "toolchain.json").read_bytes())["tools"]["source_dir"])
        self.out = private or self.root

    def read(self, path: str) -> str | None:
        found = [folder / path for folder in (self.out, self.root) if (folder / path).is_file()]
        return found[0].read_text(encoding="utf-8") if found else None

    def chapter_named(self, word: str) -> str:
        names = {each["name"] for each in self.chapters}
        names |= {each.parent.name for each in self.out.glob("chapters/*/CMakeLists.txt")}
        number = word.partition("-")[0].zfill(2)
        for name in sorted(names):
            if word == name or name.startswith(f"{word.zfill(2)}-"):
                return str(name)
            if name.startswith(f"{number}-"):
                raise Refusal(f"chapter {number} is {name}; give that name, or a new number")
        if not re.fullmatch(r"[0-9]{2}(-[a-z0-9]+)+", word):
            raise Refusal(f"there is no chapter {word}; name a new one as in 90-midterm")
        return word

    def model(self, chapter: str, like: str | None) -> Entry:
        if like is None:
            return next((e for e in self.exercises if e["chapter"] == chapter), self.exercises[0])
        for exercise in self.exercises:
            if like in (exercise["name"], f"{exercise['chapter']}/{exercise['name']}"):
                return exercise
        raise Refusal(f"there is no exercise {like} to copy; `./workbook list` shows them")


def moved(path: str, model: Entry, chapter: str, name: str) -> str:
    """Where the new exercise has the file that the model has at `path`."""
    *folders, file = PurePosixPath(path.replace(f"/{model['chapter']}/", f"/{chapter}/")).parts
    return "/".join([*folders, re.sub(rf"^{model['name']}(?=\.|_test\.)", name, file)])


def own_headers(book: Book, model: Entry) -> list[str]:
    """The headers in the model's chapter, which a copy in another chapter needs too."""
    folders = [book.root / model["paths"]["include"], (book.root / model["paths"]["tests"]).parent]
    found = [file for folder in folders for file in folder.rglob("*.hpp")]
    return [file.relative_to(book.root).as_posix() for file in found]


def declared(book: Book, model: Entry, path: str, file: str, title: str) -> str:
    call = model["declaration"].replace(f" {PurePosixPath(model['paths']['file']).name}", file, 1)
    quoted = re.sub(r'["$\\]', r"\\\g<0>", title)
    call = re.sub(r"TITLE .*LESSON \S+", lambda _: f'TITLE "{quoted}"\n  LESSON exercises', call)
    head = book.read(path) or 'workbook_chapter(TITLE "A new chapter")\n'
    return f"{head.rstrip()}\n{call}\n"


def listed(lesson: str, name: str, file: str, title: str) -> str:
    """The lesson, with one more item in its numbered list of exercises."""
    items = list(LIST_ITEM.finditer(lesson))
    end, number = (items[-1].end(), int(items[-1][1]) + 1) if items else (len(lesson), 1)
    return f"{lesson[:end]}{number}. [{name}](../../{file}): {title}\n{lesson[end:]}"


def files_of(book: Book, model: Entry, chapter: str, name: str, title: str) -> dict[str, str]:
    """Every file to write, by its path."""
    new = {kind: moved(path, model, chapter, name) for kind, path in model["paths"].items()}
    files = {}
    for kind in COPIED:
        if (text := book.read(model["paths"][kind])) is not None:
            text = re.sub(r"Lesson: chapters/\S+", f"Lesson: chapters/{chapter}#exercises", text)
            is_answer = kind in ("starter", "solution")
            files[new[kind]] = f"// {title}\n" + text.partition("\n")[2] if is_answer else text
    if book.out == book.root:  # a handout makes the learner's file from the starter
        files[new["file"]] = files[new["starter"]]
    if taken := [path for path in files if book.read(path) is not None]:
        raise Refusal(f"{taken[0]} exists already")
    for path in own_headers(book, model):
        if book.read(target := moved(path, model, chapter, name)) is None:
            files[target] = book.read(path) or ""
    lesson = book.read(new["lesson"]) or "# A new chapter\n\n## Exercises\n\n"
    files[new["lesson"]] = listed(lesson, name, new["file"], title)
    # Last, because the project does not configure while a declared exercise lacks its tests.
    declarations = f"{PurePosixPath(new['lesson']).parent}/CMakeLists.txt"
    file = PurePosixPath(new["file"]).name
    files[declarations] = declared(book, model, declarations, file, title)
    return files


def new(options: argparse.Namespace) -> None:
    book = Book(options.tree, options.private)
    name = options.name
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name):
        raise Refusal("an exercise's name is lower-case letters, digits and _, as in flip_rows")
    starters = {file.stem for file in book.out.glob("chapters/*/starters/*")}
    if name in starters | {exercise["name"] for exercise in book.exercises}:
        raise Refusal(f"the book has an exercise {name} already, and names must be unique")
    chapter = book.chapter_named(options.chapter)
    model = book.model(chapter, options.like)
    title = " ".join((options.title or name.replace("_", " ").capitalize()).split())
    if not title or re.search(r"[\[\]]|\\$", title):
        raise Refusal("a title needs some words, no square brackets, and no \\ at its end")
    files = files_of(book, model, chapter, name, title)
    print(f"{chapter}/{name} starts as a copy of {model['chapter']}/{model['name']}.\n")
    for path, text in files.items():
        file = book.out / path
        print(f"  {'edited' if file.exists() else 'made  '}  {file if options.private else path}")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    private = f" --private {options.private}" if options.private else ""
    print("\nRewrite these files for your task, as docs/writing-exercises.md describes.")
    print(f"Then prove them with: ./workbook selftest {name}{private}")


def main() -> int:
    parser = argparse.ArgumentParser("./workbook new", description="Make an exercise's files.")
    add = parser.add_argument
    add("--tree", type=Path, required=True, help=argparse.SUPPRESS)
    add("chapter", metavar="CHAPTER", help="its number or folder; a new folder makes a chapter")
    add("name", metavar="NAME", help="the new exercise, such as flip_rows")
    add("--title", metavar="TEXT", help="one line that says what the learner does")
    add("--like", metavar="ID", help="the exercise to copy; the chapter's first by default")
    add("--private", metavar="DIR", type=Path, help="write to an instructor's folder instead")
    try:
        new(parser.parse_args())
    except (Refusal, OSError, UnicodeError) as error:
        print(f"workbook: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
