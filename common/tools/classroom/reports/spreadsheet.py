"""CSV in which a string stays text."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from basics import printable

Cell = str | float | None


def number(value: float) -> float:
    """3, and not 3.0."""
    return int(value) if value == int(value) else value


def _safe(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell if cell is None else number(cell)
    cell = printable(cell.replace("\r\n", "\n"))
    is_formula = cell.lstrip().startswith(tuple("=+-@＝＋－＠")) and cell != "-"
    return f"'{cell}" if is_formula else cell


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_safe(cell) for cell in row] for row in rows)
    return text.getvalue()
