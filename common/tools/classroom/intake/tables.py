"""Reads a CSV file as platforms and spreadsheets save it."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from basics import UsageError

MOST_BYTES = 8 << 20


@dataclass
class Table:
    headings: list[str]
    rows: list[list[str]]  # each as long as the headings
    lines: list[int]  # of the rows, in the file


def read_table(file: Path, encoding: str, is_headings: Callable[[list[str]], bool]) -> Table | None:
    """The line of headings may have others above it, and shows which delimiter is used."""
    if file.stat().st_size > MOST_BYTES:
        raise UsageError(f"{file} is larger than {MOST_BYTES >> 20} MiB")
    try:
        text = file.read_bytes().decode(encoding).removeprefix("\ufeff")
        for delimiter in ",;\t":
            if table := _table_of(file, text, delimiter, is_headings):
                return table
    except UnicodeError as error:
        raise UsageError(
            f'{file} is not {encoding} text. Save it as "CSV UTF-8", or name its encoding: '
            "--encoding utf-16 for Blackboard's .xls and Excel's \"Unicode Text\", or "
            "--encoding cp1252 for Excel's plain CSV in western Europe and the Americas."
        ) from error
    except csv.Error as error:
        raise UsageError(f'{file} cannot be read ({error}). Save it as "CSV UTF-8".') from error
    return None


def _table_of(
    file: Path, text: str, delimiter: str, is_headings: Callable[[list[str]], bool]
) -> Table | None:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    headings = next(filter(is_headings, reader), None)
    if headings is None:
        return None
    table = Table(headings, [], [])
    for row in reader:
        if any(cell.strip() for cell in row[len(headings) :]):
            raise UsageError(
                f"{file}, line {reader.line_num}: there are more cells than headings. "
                "Put a name with a comma in quotes."
            )
        if row != headings and any(cell.strip() for cell in row):
            table.rows.append((row + [""] * len(headings))[: len(headings)])
            table.lines.append(reader.line_num)
    return table
