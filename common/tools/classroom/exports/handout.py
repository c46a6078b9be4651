"""`./workbook handout`"""

from __future__ import annotations

import argparse
import posixpath
import re
import shlex

from assignment import Assignment
from basics import UsageError, counted, template
from book import Book, tools_of
from catalog import Chapter, Exercise
from exports.excerpt import excerpt, tell_private_files
from exports.package import ARCHIVES, Package

FOR_INSTRUCTORS = (
    "docs/autograders.md",
    "docs/course-policy.md",
    "docs/grading.md",
    "docs/platforms.md",
    "docs/sandbox.md",
    "docs/teaching.md",
    "docs/writing-exercises.md",
)
_LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?!\w+:)([^)#\s]+)(?:#[^)\s]*)?\)")
_CODE_OR_LINK = re.compile(rf"(?s:```.*?```)|{_LINK.pattern}|`[^`\n]*`")


def handout(options: argparse.Namespace) -> int:
    """Makes a workbook for students, without solutions. docs/teaching.md is the manual."""
    if options.points and not options.github:
        raise UsageError("--points is for the workflow of --github; give it to `grade` otherwise")
    assignment = Assignment.settle(options)
    book = Book(options.tree, assignment.private_folder(), tools_of(options.tree)["device"])
    assignment.check(book, options)
    chosen = assignment.exercises(book)
    package = excerpt(book, chosen, can_grade=options.github, with_hidden_tests=False)
    package.write("README.md", _readme(book, chosen))
    _add_manual(book, package)
    if options.github:
        words = shlex.join(assignment.point_options(book))
        package.write(
            ".github/workflows/grade.yml",
            template("grade.yml").replace(" @OPTIONS@", f" {words}".rstrip()),
        )

    out = options.out
    if ending := next((each for each in ARCHIVES if out.name.endswith(each)), None):
        package.under(out.name.removesuffix(ending) or "workbook").save_archive(out)
    else:
        package.save_folder(out)
    print(f"Wrote {out}, with {counted(len(chosen), 'exercise')}.")
    tell_private_files(book, package)
    _tell_whole_library(book, chosen)
    _tell_readable(book, chosen, package)
    return 0


def _readme(book: Book, chosen: list[Exercise]) -> str:
    rows = []
    for chapter in dict.fromkeys(exercise.chapter for exercise in chosen):
        names = ", ".join(f"`{each.name}`" for each in chosen if each.chapter == chapter)
        title = f"{chapter.partition('-')[0]} {book.catalog.chapters[chapter].title}"
        title = re.sub(r"[\\`*\[\]<>|&]", r"\\\g<0>", title)
        rows.append(f"| [{title}]({book.catalog.chapters[chapter].lesson}) | {names} |")
    return template("handout.txt").replace("@CHAPTERS@", "\n".join(rows))


def _target(page: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def _add_manual(book: Book, package: Package) -> None:
    """Adds the pages that the lessons link to. A link to what is not there becomes its text."""

    def pages() -> list[str]:
        return [path for path in package.files if path.endswith(".md")]

    for folder in ("docs/", "docs/figures/"):  # the second round is for the new pages' pictures
        for page in pages():
            for _, link in _LINK.findall(package.text(page)):
                path = _target(page, link)
                if path.startswith(folder) and path in book.files and path not in FOR_INSTRUCTORS:
                    package.copy(path, book.files[path])
    present = {*package.files, *(posixpath.dirname(path) for path in package.files)}
    for page in pages():

        def mended(found: re.Match[str], page: str = page) -> str:
            return found[0] if found[2] is None or _target(page, found[2]) in present else found[1]

        package.write(page, _CODE_OR_LINK.sub(mended, package.text(page)))


def _tell_whole_library(book: Book, chosen: list[Exercise]) -> None:
    chapters = {each.chapter: book.catalog.chapters[each.chapter] for each in chosen}
    declared: dict[str, Chapter | Exercise] = {**chapters, **{each.id: each for each in chosen}}
    library = set(book.catalog.dmem_parts)
    if names := [name for name, each in declared.items() if library and library <= {*each.parts}]:
        print(
            f"It has the whole dmem library, with the finished kernels of other chapters, because "
            f"of {', '.join(names)}.\nTo ship less, follow USES dmem with DMEM_PARTS, such as "
            "`DMEM_PARTS core`, and link dmem_core in place of dmem."
        )


def _tell_readable(book: Book, chosen: list[Exercise], package: Package) -> None:
    readable = {
        each.id: paths
        for each in chosen
        if (paths := [path for path in book.answer_files(each) if path in package.files])
    }
    if not readable:
        print("It has no solution, and no file that is declared to give an answer away.")
        return
    print("These answers can still be read, because the chapters need those files:")
    for id, paths in readable.items():
        print(f"  {id}: {', '.join(paths)}")
