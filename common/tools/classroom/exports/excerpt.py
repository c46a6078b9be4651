"""The files of a workbook that has just some exercises, and no answers to them."""

from __future__ import annotations

import posixpath
import re

import sources
from basics import ROOT, printable, to_source
from book import Book
from catalog import Exercise
from exports.package import Package
from marks.solution_hashes import without_comments

HEADERS = (".h", ".hh", ".hpp", ".cuh", ".inc", ".inl", ".cl")
CMAKE_FILES = ("CMakeLists.txt", ".cmake")

_IN_QUOTES = re.compile(r'"([^"\n]+)"|#\s*include\s*<([^>\n]+)>')
_STRING = r'"(?:\\.|[^"\\])*"'
_DECLARATION = re.compile(rf'workbook_(?:chapter|exercise)\s*\((?:{_STRING}|[^()"])*\)')
_LINKED = re.compile(r'\]\(<?([^)#>\s]+)|\bsrc="([^"]+)"|(?m:^\[[^\]\n]+\]: *(\S+))')


def excerpt(
    book: Book, chosen: list[Exercise], can_grade: bool, with_hidden_tests: bool
) -> Package:
    """Of the chapters' folders it has what is declared, and what that includes or links to."""
    chapters = {each.chapter: book.catalog.chapters[each.chapter] for each in chosen}
    ids = {each.id for each in chosen}  # whose points may have been changed
    others = [each for each in book.exercises if each.id not in ids]
    parts = {part for each in chosen for part in (*each.parts, *chapters[each.chapter].parts)}

    left_out = [*sources.ANSWERS, *sources.FOR_AUTHORS, *(() if can_grade else sources.FOR_GRADING)]
    left_out += [f"{part}/*" for part in book.catalog.optional_parts if part not in parts]
    withheld = {path for e in others for path in (e.starter, e.hints, e.tests, e.hidden_tests)}
    withheld |= set() if with_hidden_tests else {each.hidden_tests for each in chosen}
    files = sources.without(book.files, tuple(left_out))
    files = {path: file for path, file in files.items() if path not in withheld}

    package = Package()
    declared = [path for e in chosen for path in (e.starter, e.hints, e.tests, e.hidden_tests)]
    declared += [
        path for each in chapters.values() for path in (each.lesson, each.declarations_file)
    ]
    for path, file in files.items():
        if "/" not in path or path.startswith("common/") or path in declared:
            package.copy(path, file)
    for exercise in chosen:
        package.copy(exercise.path, book.files[exercise.starter])

    # A chapter's declarations are written anew if they name other exercises, or point to answers.
    for name, chapter in chapters.items():
        if any(
            each.chapter == name and (each in others or each.answer_in) for each in book.exercises
        ):
            calls = [each.declaration for each in chosen if each.chapter == name]
            rest = _DECLARATION.sub(
                "", _without_cmake_comments(book.text(chapter.declarations_file))
            )
            lines = [chapter.declaration, *calls, rest.strip()]
            package.write(chapter.declarations_file, "\n".join([*lines, ""]))

    folders = {each.folder for each in chapters.values()} | {each.tests_folder for each in chosen}
    prefixes = tuple(f"{folder}/" for folder in folders)
    candidates = {path: file for path, file in files.items() if path.startswith(prefixes)}
    _add_what_is_named(package, [path for path in declared if path in files], candidates)
    return package


def tell_private_files(book: Book, package: Package) -> None:
    private = [path for path, file in book.files.items() if file != ROOT / path]
    declared = {path for each in book.exercises for path in (each.hints, *each.own_files)}
    lists = {
        "From your private folder it has:": [path for path in private if path in package.files],
        "Left out, because no declaration, #include or link in it names them:": [
            path for path in private if path not in package.files and path not in declared
        ],
    }
    for title, paths in lists.items():
        if paths:
            print(printable("\n  ".join([title, *paths])))


def _add_what_is_named(package: Package, waiting: list[str], candidates: sources.Files) -> None:
    while waiting:
        naming = waiting.pop()
        for name in _names_in(naming, to_source(package.files[naming])):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(naming), name))
            tail = re.sub(r".*\}", "", name).lstrip("/")  # CMake's paths begin with a variable
            found = [beside] if beside in candidates else []
            is_header = not naming.endswith(".md") and name.endswith(HEADERS)
            if not found and (is_header or naming.endswith(CMAKE_FILES)):
                chapter = naming.split("/")[1]
                found = [p for p in candidates if p.endswith(f"/{tail}") and f"/{chapter}/" in p]
            for path in found:
                if path not in package.files:
                    package.copy(path, candidates[path])
                    waiting.append(path)


def _without_cmake_comments(text: str) -> str:
    return re.sub(rf"({_STRING})|#\[\[(?s:.*?)\]\]|#.*", lambda found: found[1] or "", text)


def _names_in(path: str, text: str) -> set[str]:
    """What may be the names of files. A name in a comment asks for nothing."""
    if path.endswith(".md"):
        return {"".join(groups) for groups in _LINKED.findall(text)}
    if path.endswith(CMAKE_FILES):
        calls = re.sub(r"workbook_exercise\s*\(\s*\S+", "", _without_cmake_comments(text))
        return set(re.findall(r'[^\s"()\[\]]+\.\w+', calls))
    return {"".join(groups) for groups in _IN_QUOTES.findall(without_comments(text))}
