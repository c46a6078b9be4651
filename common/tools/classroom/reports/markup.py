"""HTML in which every plain string is text. A page is one file, and runs no script."""

from __future__ import annotations

import html
from collections.abc import Iterable

from basics import printable, template

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_EMPTY = ("img", "meta")


class Markup(str):
    pass


def _escaped(part: str) -> str:
    return part if isinstance(part, Markup) else html.escape(printable(part))


def tag(element: str, /, *parts: str, **attributes: object) -> Markup:
    """An attribute that is None is left out; `class_` is `class`."""
    given = {
        key.strip("_").replace("_", "-"): value
        for key, value in attributes.items()
        if value is not None
    }
    start = element + "".join(f' {key}="{_escaped(str(value))}"' for key, value in given.items())
    end = "" if element in _EMPTY else f"</{element}>"
    return Markup(f"<{start}>{''.join(map(_escaped, parts))}{end}")


def table(headings: list[str], rows: Iterable[list[str]]) -> Markup:
    head = tag("tr", *(tag("th", each) for each in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body)), class_="scrolls")


def bar(share: float) -> Markup:
    return tag("span", tag("span", style=f"width: {100 * share:.0f}%"), class_="bar")


def page(title: str, *body: str) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(template("page.css"))),
    )
    return (
        f"<!doctype html>\n{tag('html', head, tag('body', tag('h1', title), *body), lang='en')}\n"
    )
