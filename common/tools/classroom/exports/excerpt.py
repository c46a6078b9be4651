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
        left_out += [each.hidden_tests for each in chosen]
    if not can_grade:
        left_out += sources.FOR_GRADING

    folders = ["common", *(each.folder for each in chapters.values())]
    folders += [each.tests_folder for each in chosen]
    package = Package()
    for path, file in sources.without(book.files, tuple(left_out)).items():
        if "/" not in path or path.startswith(tuple(f"{each}/" for each in folders)):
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
