"""The files of a workbook that has just some exercises, and no answers to them."""

from __future__ import annotations

import sources
from book import Book
from catalog import Exercise
from exports.package import Package


def excerpt(
    book: Book, chosen: list[Exercise], can_grade: bool, with_hidden_tests: bool
) -> Package:
    chapters = {each.chapter: book.catalog.chapters[each.chapter] for each in chosen}
    others = [each for each in book.exercises if each not in chosen and each.chapter in chapters]
    parts = {part for each in chosen for part in (*each.parts, *chapters[each.chapter].parts)}

    left_out = [*sources.ANSWERS, *sources.FOR_AUTHORS]
    left_out += [f"{part}/*" for part in book.catalog.optional_parts if part not in parts]
    for each in others:
        left_out += [each.starter, each.hints, each.tests, each.hidden_tests]
    if not with_hidden_tests:
        left_out += sources.HIDDEN_TESTS
    if not can_grade:
        left_out += sources.FOR_GRADING

    package = Package()
    for path, file in sources.without(book.files, tuple(left_out)).items():
        top, _, rest = path.partition("/")
        in_a_chapter = top in ("chapters", "tests") and rest.partition("/")[0] in chapters
        if not rest or top == "common" or in_a_chapter:
            package.copy(path, file)
    for exercise in chosen:
        package.copy(exercise.path, book.files[exercise.starter])

    # A chapter's declarations are written anew if they name other exercises, or point to answers.
    for name, chapter in chapters.items():
        if any(
            each.chapter == name and (each in others or each.answer_in) for each in book.exercises
        ):
            calls = [each.declaration for each in chosen if each.chapter == name]
            package.write(chapter.declarations_file, "\n".join([chapter.declaration, *calls, ""]))
    return package
